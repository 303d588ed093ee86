"""These small helpers for messages are light enough for the start-up path."""

from __future__ import annotations

from collections.abc import Iterable


def printable(text: str) -> str:
    """Returns the text without the characters that a terminal would obey, or XML cannot hold.

    It gives one character for each, so that a caret stays under its column.
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else "?" for c in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Returns the message for a misspelt name in a file or an argument."""
    import difflib

    names = list(known)
    if close := difflib.get_close_matches(name, names, 1):
        return f"unknown {kind} {name!r}; did you mean {close[0]!r}?"
    return f"unknown {kind} {name!r}; " + (
        f"there are {', '.join(names)}" if names else "it has none"
    )
