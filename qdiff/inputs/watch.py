"""This module waits until the user saves one of a command's files."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from qdiff.inputs.files import expand

_POLL_SECONDS = 0.02


def saves(arguments: Sequence[str]) -> Iterator[None]:
    """Yields at once, and then after each change to the files or to the includes beside them."""
    seen = None
    while True:
        began = time.monotonic()
        before = _stamps(arguments)
        # A large tree is looked at less often, so that watching stays cheap.
        time.sleep(max(_POLL_SECONDS, 10 * (time.monotonic() - began)) if seen else 0)
        if before != seen and before == _stamps(arguments):  # the editor has finished
            seen = before
            yield


def _stamps(arguments: Sequence[str]) -> dict[Path, tuple[int, int] | None]:
    paths = {each.path for each in expand(arguments) if each.path}
    paths.update(*(folder.glob("*.inc") for folder in {path.parent for path in paths}))
    stamps: dict[Path, tuple[int, int] | None] = dict.fromkeys(paths)
    for path in paths:
        with contextlib.suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
