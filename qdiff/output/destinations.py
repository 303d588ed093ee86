"""The files that a command's reports go to."""


class Destinations(dict[str, str]):
    """A path for each wanted form of report. `-` is standard output."""

    has_failed = False  # something could not be saved, so the command must end with 2
