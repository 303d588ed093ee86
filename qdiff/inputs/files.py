"""This module lists a command's circuits: files, folders, standard input or text."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff._reads import note_read
from qdiff._text import counted, unknown
from qdiff.inputs.containers import parts_of
from qdiff.inputs.folders import Search
from qdiff.inputs.native import original_at, split_argument
from qdiff.qasm.limits import MAX_BYTES
from qdiff.qasm.program import EVERY_OTHER
from qdiff.qasm.source import decode
from qdiff_adapters.protocol import SPECIMEN, Original


@dataclass(frozen=True)
class Input:
    """An input is one circuit as the user gave it, before it is read."""

    name: str
    path: Path | None = None
    text: str | None = None  # with neither, it is standard input
    error: qasm.QasmError | None = None  # met in a folder, or on the machine that has the file
    original: Original | None = None  # if it is in an SDK's own form
    sdk: str | None = None  # of an object, if that is plain
    values: int = 1  # which set of a sweep its inputs get

    @classmethod
    def named(cls, argument: str) -> Input:
        """Returns the one circuit of a file, of FILE:NAME, or of - for standard input."""
        first, *others = _circuits_of(argument)
        if others:
            why = f"it holds {len(others) + 1} circuits: name one, as in {first.name}"
            return replace(first, name=argument, error=qasm.QasmError(why, argument))
        return first

    @property
    def is_users(self) -> bool:
        """Says whether the user named this input, so that it is not from the corpus."""
        is_named = self.path is None or self.path == Path(file_of(self.name))
        return is_named and not self.is_specimen

    @property
    def is_specimen(self) -> bool:
        return bool(self.original and self.original.path == SPECIMEN)

    def read(self, params: qasm.Params) -> qasm.Program:
        if self.error:
            raise self.error
        if self.path:
            return qasm.read_file(self.path, params=params)
        if self.text is not None:
            return qasm.read_text(self.text, self.name, params=params)
        return qasm.read_bytes(sys.stdin.buffer.read(MAX_BYTES + 1), "<stdin>", params=params)


def expand(arguments: Iterable[str], tell: Callable[[str], None] = lambda _: None) -> list[Input]:
    """Returns the inputs that the arguments name, with folders searched.

    `tell` hears what was passed over. A folder that cannot be read is an invalid input.
    """
    inputs: list[Input] = []
    for argument in dict.fromkeys(arguments):
        is_folder = argument != "-" and os.path.isdir(argument)
        inputs += _inside(argument, tell) if is_folder else _circuits_of(argument)
    return once_each(inputs)


def _circuits_of(argument: str) -> list[Input]:
    if argument == "-":
        return [Input(argument)]
    file, name = split_argument(argument)
    path, original = Path(file), original_at(argument)
    note_read(path)
    whole = Input(argument, path, original=original)
    if not original or path.suffix.lower() == ".py":
        return [whole]
    parts = parts_of(path)
    if name and name not in parts and path.is_file():
        why = unknown("circuit", name, list(parts)[:40]) if parts else "it holds no named circuits"
        return [replace(whole, error=qasm.QasmError(why, argument))]
    return [
        Input(f"{file}:{each}", path, original=original._replace(part=keys))
        for each, keys in parts.items()
        if name in ("", each)
    ] or [whole]


def swept(inputs: Iterable[Input], sets: int | None) -> list[Input]:
    """Returns each input once for each set of parameter values."""
    if not sets:
        return list(inputs)
    return [
        replace(each, name=f"{each.name} (set {number})", values=number)
        for each in map(_with_stdin_read, inputs)
        for number in range(1, sets + 1)
    ]


def _with_stdin_read(given: Input) -> Input:
    if given.path or given.original or given.text is not None:
        return given
    try:
        return replace(given, text=decode(sys.stdin.buffer.read(MAX_BYTES + 1), "<stdin>"))
    except qasm.QasmError as error:
        return replace(given, error=error)


def file_of(name: str) -> str:
    """Returns the file in an input's name."""
    return split_argument(re.sub(r" \(set \d+\)$", "", name))[0]


def once_each(inputs: Iterable[Input]) -> list[Input]:
    """Drops repeated inputs.

    A link to a file is no repeat, since it has its own folder's includes.
    """
    real_folder = functools.cache(os.path.realpath)
    first: dict[object, Input] = {}
    for each in inputs:
        folder, name = os.path.split(each.name)
        is_there = each.path and os.path.isdir(folder or ".")
        first.setdefault((real_folder(folder), name) if is_there else each.name, each)
    return list(first.values())


def _inside(folder: str, tell: Callable[[str], None]) -> list[Input]:
    search = Search(folder)
    inputs = [Input(name, Path(name)) for name in search.files]
    for name, error in search.unreadable.items():
        why = f"cannot read the folder: {str(error.strerror).lower()}"
        inputs.append(Input(name, Path(name), error=qasm.QasmError(why, name)))
    if search.passed_over:
        tell(f"{folder}: passed over {search.passed_over}")
    if not inputs:
        raise UsageError(f"{folder}: there is no .qasm file in this folder")
    for each in search.files:  # even those of another shard are not to be overwritten
        note_read(Path(each))
    return sorted(inputs, key=lambda each: each.name)


def shard_of(
    inputs: Sequence[Input], part: int, parts: int, tell: Callable[[str], None]
) -> list[Input]:
    if part > len(inputs):
        tell(f"shard {part}/{parts} is empty: the whole run has {counted(len(inputs), 'circuit')}")
    return list(inputs[part - 1 :: parts])


def warn_of_unused_params(names: Iterable[str], tell: Callable[[str], None]) -> None:
    for name in sorted(set(names) - {EVERY_OTHER}):
        tell(f"--param {name} had no effect: no circuit that ran reads such an input")
