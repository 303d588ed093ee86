"""This package turns what the user gave into cases and routes, with the help of the workers."""
