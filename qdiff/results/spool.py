"""A spool keeps circuit reports on disk, so that memory stays flat in a long run."""

from __future__ import annotations

import json
import os
import tempfile
import weakref
from array import array
from collections.abc import Sequence
from typing import overload

import msgspec

from qdiff.results.model import CircuitReport


class Spool(Sequence[CircuitReport]):
    """A spool is a list of circuit reports that is kept on disk."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed with this object)
        self._edges = array("q", [0])
        weakref.finalize(self, self._file.close)

    def append(self, circuit: CircuitReport) -> None:
        # Not msgspec's encoder, which refuses the surrogates in a file name that is not UTF-8.
        self._file.write(json.dumps(msgspec.to_builtins(circuit)).encode())
        self._edges.append(self._file.tell())

    def __len__(self) -> int:
        return len(self._edges) - 1

    @overload
    def __getitem__(self, index: int) -> CircuitReport: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[CircuitReport]: ...
    def __getitem__(self, index: int | slice) -> CircuitReport | Sequence[CircuitReport]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        start, end = self._edges[index : index + 2]
        self._file.flush()
        fields = json.loads(os.pread(self._file.fileno(), end - start, start))
        return msgspec.convert(fields, CircuitReport)
