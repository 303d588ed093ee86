"""The circuits that a command is given: files, folders, standard input or text."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from qdiff import qasm
from qdiff.campaign.options import UsageError
from qdiff.qasm.limits import MAX_BYTES

_SUFFIXES = (".qasm", ".qasm2", ".qasm3", ".oq2", ".oq3")


@dataclass(frozen=True)
class Input:
    name: str
    path: Path | None = None
    text: str | None = None  # with neither, it is standard input

    def read(self, params: qasm.Params) -> qasm.Program:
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
        wanted = (name for name in files if name.lower().endswith(_SUFFIXES) and name[0] != ".")
        names += [os.path.join(root, name) for name in wanted]
    if not names:
        raise UsageError(f"{folder}: there is no .qasm file in this folder")
    return [Input(name, Path(name)) for name in sorted(names)]
