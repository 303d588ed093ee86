"""The circuits that a command is given: files, folders, standard input or text."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.qasm.limits import MAX_BYTES

SUFFIXES = (".qasm", ".qasm2", ".qasm3", ".oq2", ".oq3")
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Input:
    name: str
    path: Path | None = None
    text: str | None = None  # with neither, it is standard input
    error: qasm.QasmError | None = None  # met on another machine, which has the file

    @property
    def is_users(self) -> bool:
        """Whether it was named by the user, and is not from the corpus."""
        return self.path is None or self.path == Path(self.name)

    def read_or_refuse(self, params: qasm.Params) -> qasm.Program:
        try:
            return self.read(params)
        except qasm.QasmError as error:
            raise UsageError(f"{error}\n{error.excerpt()}".rstrip()) from None

    def read(self, params: qasm.Params) -> qasm.Program:
        if self.error:
            raise self.error
        if self.path:
            return qasm.read_file(self.path, params=params)
        if self.text is not None:
            return qasm.read_text(self.text, self.name, params=params)
        return qasm.read_bytes(sys.stdin.buffer.read(MAX_BYTES + 1), "<stdin>", params=params)


def expand(arguments: Iterable[str]) -> list[Input]:
    inputs = []
    for argument in arguments:
        if argument == "-":
            inputs.append(Input(argument))
        elif os.path.isdir(argument):
            inputs += _inside(argument)
        else:
            inputs.append(Input(argument, Path(argument)))
    return list(dict.fromkeys(inputs))


def _inside(folder: str) -> list[Input]:
    names = []
    for root, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        wanted = (name for name in files if name.lower().endswith(SUFFIXES) and name[0] != ".")
        names += [os.path.join(root, name) for name in wanted]
    if not names:
        raise UsageError(f"{folder}: there is no .qasm file in this folder")
    return [Input(name, Path(name)) for name in sorted(names)]


def warn_of_unused_params(names: Iterable[str], tell: Callable[[str], None]) -> None:
    for name in sorted(names):
        tell(f"--param {name} had no effect: no circuit that ran reads such an input")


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
