"""This package shows results on the terminal, and writes them where the user asked."""
