"""These errors say where in which file the trouble is."""

from __future__ import annotations

from qdiff._text import printable

_EXCERPT_WIDTH = 100


class QasmError(Exception):
    """The text is not valid OpenQASM. Lines and columns count from 1; None means unknown."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        source_line: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = _printable(message)
        self.file = file
        self.line = line
        self.column = column
        self.source_line = source_line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{_printable(place)}: {self.message}" if place else self.message

    def excerpt(self) -> str:
        """Returns the offending line above a caret, or an empty string if there is no line."""
        if self.source_line is None:
            return ""
        caret = (self.column or 1) - 1
        start = max(0, min(caret - _EXCERPT_WIDTH // 2, len(self.source_line) - _EXCERPT_WIDTH))
        end = start + _EXCERPT_WIDTH
        before = "..." if start else ""
        after = "..." if end < len(self.source_line) else ""
        shown = _printable(self.source_line[start:end])
        return f"{before}{shown}{after}\n{' ' * (len(before) + caret - start)}^"


class QasmLimitError(QasmError):
    """The program is past one of the stated limits."""


class QasmUnsupportedError(QasmError):
    """The program may well be valid, but uses a feature that qdiff does not run."""


def quoted(text: str) -> str:
    """Returns a piece of the user's text, short enough for a message."""
    if len(text) == 1 and not " " <= text <= "~":  # it may be invisible, or look like another
        return f"'{text}' (U+{ord(text):04X})"
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def _printable(text: str) -> str:
    return printable(text.replace("\n", " "))
