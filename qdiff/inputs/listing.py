"""A listing is a circuit with the text that it came from, so that results can point at lines."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from qdiff import qasm
from qdiff._errors import InvalidFile
from qdiff.inputs.syntax import Outline, outline
from qdiff.qasm.limits import MAX_BYTES
from qdiff.qasm.source import Source, decode, load
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.returned_values import Returned


class Line(NamedTuple):
    """This is one line of a source file."""

    file: str
    number: int
    text: str
    # Of an SDK's own circuit, listed as OpenQASM: the Python behind it, and then that line's calls.
    python: tuple[Line, ...] = ()

    @property
    def shown(self) -> Line:
        """This is the line to point the user at."""
        return self.python[0] if self.python else self


@dataclass(frozen=True)
class Listing:
    """A listing is a program with its text, its parameters and any layout from a compiler."""

    name: str
    written: str
    params: qasm.Params
    program: qasm.Program
    # Of a compiled circuit: the qubit on which each of its source's qubits starts, and ends.
    layout: tuple[Sequence[int], Sequence[int]] | None = None
    # Of an SDK's own circuit: the lines of Python that are known, by the number of a line here.
    python: Mapping[int, tuple[Line, ...]] | None = None
    returned: Sequence[Returned] = ()  # by the function that it was lifted from
    bound: Sequence[str] = ()  # the parameters that got their values before it was listed

    @classmethod
    def of_file(cls, path: str, params: qasm.Params | None = None) -> Listing:
        """Reads the file, or standard input if `path` is `-`."""
        try:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if path == "-" else load(Path(path))
            name = "<stdin>" if path == "-" else path
            return cls.of_text(decode(data, name), name, params)
        except qasm.QasmError as error:
            raise InvalidFile(
                error.message, error.file or path, error.line, error.column, error.excerpt()
            ) from None

    @classmethod
    def of_text(cls, text: str, name: str = "<text>", params: qasm.Params | None = None) -> Listing:
        program = qasm.read_text(text, name, params=params)
        if not program.circuit.num_qubits:
            raise InvalidFile("it declares no qubit", name, None, None)
        return cls(name, text, params or {}, program)

    @property
    def circuit(self) -> Circuit:
        return self.program.circuit

    @property
    def has_parameters(self) -> bool:
        return bool(self.bound or self.program.inputs)

    @cached_property
    def source(self) -> Source:
        return Source(self.written, self.name, local_includes=True)

    @property
    def text(self) -> str:
        """Returns the text with its includes inlined. Offsets count in this text."""
        return self.source.text

    @cached_property
    def outline(self) -> Outline:
        return outline(self.text, self.program.version)

    def line_at(self, offset: int) -> Line:
        place = self.source.place(qasm.QasmError(""), offset)
        line = Line(place.file or self.name, place.line or 0, place.source_line or "")
        if self.python is None:
            return line
        python = self.python.get(line.number, ())
        return line._replace(file=f"{self.name} as OpenQASM", python=python)

    def edited(self, text: str) -> Listing:
        """Reads an edited copy of `self.text`, in the same version of the language."""
        heading = "" if self.outline.states_version else f"OPENQASM {self.program.version}.0; "
        program = qasm.read_text(heading + text, self.name, params=self.params)
        return Listing(self.name, heading + text, self.params, program)

    def reread(self, text: str) -> Circuit:
        return self.edited(text).circuit

    def with_params(self, params: qasm.Params) -> Listing:
        """Raises InvalidFile."""
        if not params:
            return self
        try:
            return Listing.of_text(self.written, self.name, {**self.params, **params})
        except qasm.QasmError as error:
            raise InvalidFile(error.message, self.name, error.line, error.column) from None
