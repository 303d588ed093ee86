"""This package writes the text of reproducers. It runs none of them."""
