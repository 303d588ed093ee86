"""This module holds the paths that a command's reports go to."""


class Destinations(dict[str, str]):
    """This maps each wanted form of report to its path. `-` is standard output."""

    has_failed = False  # something could not be saved, so the command must end with 2
