"""This module records the files that a command has read, so that no output replaces one."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

# By device and inode. Only a command keeps such a record; any of its threads may add to it.
_record: dict[tuple[int, int], Path] | None = None


@contextlib.contextmanager
def recording_reads() -> Iterator[None]:
    global _record
    _record = {}
    try:
        yield
    finally:
        _record = None


def note_read(path: Path) -> None:
    with contextlib.suppress(OSError, ValueError):  # reading it will say what is wrong
        if _record is not None and path.is_file():
            _record[_identity(path)] = path


def was_read(path: Path) -> bool:
    """Says whether the command has read this file, under any of its names."""
    with contextlib.suppress(OSError, ValueError):
        # Once a file is deleted, another may get its inode.
        if _record and (name := _record.get(_identity(path))):
            return path.samefile(name)
    return False


def _identity(path: Path) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_dev, status.st_ino
