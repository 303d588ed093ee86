"""This package reads what a command is given: files, folders, the corpus, and input states."""
