"""This module lets `python -m qdiff` run the command line."""

import sys

# `python -m` puts the current folder first, where a stranger's numpy.py would be imported.
if not sys.flags.safe_path:
    del sys.path[0]

from qdiff.cli.main import main

main()
