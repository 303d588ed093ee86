"""Each command is a source of checks and a way to show them. None imports another.

`qdiff.cli` reads the arguments, and calls the command's `run`, which returns the exit status.
"""
