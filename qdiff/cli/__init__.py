"""This package is the command line, with one module a command.

A command imports its machinery when it runs, so that `--help` need not wait for NumPy.
"""
