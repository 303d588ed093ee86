"""This module wraps standard output and error, so that losing either never cuts a run short."""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import Any, TextIO

from qdiff._text import printable


def tell(message: str) -> None:
    print(f"qdiff: {printable(message)}", file=sys.stderr, flush=True)


class Streams:
    """These streams take the place of `sys.stdout` and `sys.stderr`, for all that prints."""

    def __init__(self) -> None:
        # A descriptor that was closed, as by `2>&-`, would go to the next file that is opened.
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)
        self._output = _Sink(1)
        sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
        sys.stdout = self._output.in_place_of(sys.stdout)
        sys.stderr = _Sink(2).in_place_of(sys.stderr)

    def finish(self) -> bool:
        """Says whether all output arrived that anyone was still reading."""
        sys.stdout.flush()
        if failure := self._output.failure:
            tell(f"cannot write to standard output: {failure.strerror}")
        sys.stderr.flush()
        return not failure


class _Sink(io.FileIO):
    """A sink drops what cannot be written."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self.failure: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if not isinstance(error, ConnectionError) and error.errno != errno.EBADF:
                self.failure = error
            return len(data)

    def in_place_of(self, stream: TextIO | None) -> TextIO:
        is_prompt = getattr(stream, "line_buffering", 0) or getattr(stream, "write_through", 0)
        encoding = stream.encoding if stream else "utf-8"
        buffered = io.BufferedWriter(self)
        return io.TextIOWrapper(buffered, encoding, "backslashreplace", "\n", bool(is_prompt))
