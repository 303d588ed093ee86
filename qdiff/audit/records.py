"""This module reads the files of calls that a program's processes have written."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from qdiff._errors import UsageError
from qdiff_adapters import recording, transport
from qdiff_adapters.recorded_calls import (
    FORMAT,
    SUFFIX,
    CallSite,
    CallTotals,
    RecordedCall,
    RecordHeader,
)


class Records:
    """These are the records in one folder. They are read a call at a time, so memory stays flat."""

    def __init__(self, folder: Path) -> None:
        self._paths = sorted(folder.glob(f"*{SUFFIX}"))
        self.has_started = (folder / recording.STARTED).exists()  # the recorder, in some Python
        # Once all are read: how many calls were made. Of a process that died, at least so many.
        self.totals: Counter[CallSite] = Counter()

    def __iter__(self) -> Iterator[tuple[str, RecordedCall]]:
        """Yields each call, with the interpreter that made it."""
        self.totals.clear()
        for path in self._paths:
            counts, python = dict[CallSite, int](), ""
            for message in _messages(path):
                if isinstance(message, RecordHeader):
                    python = message.python
                elif isinstance(message, CallTotals):
                    counts |= dict(message.totals)
                elif isinstance(message, RecordedCall):
                    counts[message.site] = max(counts.get(message.site, 0), message.number)
                    yield python, message
            self.totals.update(counts)


def _messages(path: Path) -> Iterator[object]:
    """Yields the whole messages. A process may have been killed as it wrote the last."""
    with path.open("rb") as file, contextlib.suppress(EOFError):
        while True:
            message: object = transport.receive(file.read)
            if isinstance(message, RecordHeader) and message.format != FORMAT:
                raise UsageError(f"{path}: its format is {message.format}, and not {FORMAT}")
            yield message
