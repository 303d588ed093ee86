"""This module reads a suite, and says on which line a mistake is."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from qdiff import qasm
from qdiff._errors import InvalidFile, UsageError
from qdiff._files import parse_toml, read_text
from qdiff._text import counted
from qdiff.config.options import Probability, ShotCount, Table
from qdiff.config.validation import InvalidTable, checked
from qdiff.inputs.circuits import named_qubits
from qdiff.inputs.states import LETTERS, REGISTER, State
from qdiff.ir.distribution import Distribution, label
from qdiff.qasm.errors import quoted
from qdiff.suites.suite import DEFAULT_SHOTS, DEFAULT_TOLERANCE, FORMAT, Suite, SuiteTest
from qdiff_adapters.circuit import Barrier, Circuit, Gate

MAX_BYTES = 64 * 2**20

_HEADER = re.compile(r"""\s*\[\[\s*["']?test["']?\s*\]\]""")
_FRACTION = re.compile(r"\s*([0-9]{1,18})\s*/\s*([1-9][0-9]{0,17})\s*")

_Tolerance = Annotated[float, Meta(ge=1e-9, lt=1, description="a number from 1e-9 to below 1")]
_Tests = Annotated[
    tuple[dict[str, Any], ...], Meta(description="tables, each under a line [[test]]")
]
_Expect = Annotated[dict[str, Any], Meta(description='a table, as in { "00" = 0.5, "11" = 0.5 }')]
_Params = Annotated[
    dict[str, str | int | float | bool], Meta(description='a table, as in { n = 3, t = "pi/2" }')
]
_T = TypeVar("_T", bound=Table)


class _HeadTable(Table, frozen=True):
    format: int
    qubits: tuple[str, ...] | None = None
    tolerance: _Tolerance = DEFAULT_TOLERANCE
    shots: ShotCount = DEFAULT_SHOTS
    test: _Tests = ()


class _TestTable(Table, frozen=True):
    name: str | None = None
    input: str | None = None
    prepare: str = ""
    expect: _Expect | None = None
    never: tuple[str, ...] = ()
    tolerance: _Tolerance | None = None
    shots: ShotCount | None = None
    params: _Params = msgspec.field(default_factory=dict)


@dataclass(frozen=True)
class _Place:
    """A place is the lines that the head of the file, or one test, takes up."""

    name: str
    lines: list[str]
    span: range

    def error(self, message: str, *keys: str) -> UsageError:
        """Returns an error at the last of `keys`, each of which is sought after the one before."""
        line, column = self.span.start, 0
        for key in keys:
            word = re.compile(
                rf"""[^#]*?(?<![\w"'-])(["']?{re.escape(key)}["']?)\s*(?:[=,\]#]|$)"""
            )
            for number in range(line, self.span.stop):
                if found := word.match(self.lines[number], column if number == line else 0):
                    line, column = number, found.start(1)
                    break
        return InvalidFile(message, self.name, line + 1, column + 1)

    def read(self, values: dict[str, Any], kind: type[_T]) -> _T:
        try:
            return checked(values, kind)
        except InvalidTable as mistake:
            raise self.error(str(mistake), mistake.key) from None


def read_suite(path: Path, circuit: Circuit) -> Suite:
    """Reads the suite for a circuit, which must have its measurements."""
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path}: the suite is past the limit of {MAX_BYTES >> 20} MiB")
    return parse_suite(read_text(path), str(path), circuit)


def parse_suite(text: str, name: str, circuit: Circuit) -> Suite:
    lines = text.split("\n")
    document = parse_toml(text.replace("\xa0", " "), name)
    whole = _Place(name, lines, range(len(lines)))
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise whole.error(f"its format is {version}, which needs a newer qdiff", "format")
    if type(version) is not int or version < 1:
        raise whole.error("a suite begins with the line: format = 1", "format")
    head = whole.read(document, _HeadTable)
    inputs = _inputs(whole, head.qubits, circuit)
    if not head.test:
        raise whole.error("a suite needs tests, each under a line [[test]]", "test")
    starts = [number for number, line in enumerate(lines) if _HEADER.match(line)]
    spans = list(map(range, starts, [*starts[1:], len(lines)]))
    if len(spans) != len(head.test):  # they are written inline
        spans = [whole.span] * len(head.test)
    tests = []
    for number, (values, span) in enumerate(zip(head.test, spans, strict=True), 1):
        place = _Place(name, lines, span)
        table = place.read(values, _TestTable)
        tests.append(_test(place, table, head, number, circuit, len(inputs)))
    return Suite(inputs, tests)


def _inputs(place: _Place, names: tuple[str, ...] | None, circuit: Circuit) -> tuple[int, ...]:
    if names is None:
        return tuple(range(circuit.num_qubits))
    try:
        return named_qubits(circuit, names)
    except ValueError as error:
        raise place.error(str(error), "qubits") from None


def _test(
    place: _Place, table: _TestTable, head: _HeadTable, number: int, circuit: Circuit, width: int
) -> SuiteTest:
    tolerance, shots = table.tolerance or head.tolerance, table.shots or head.shots
    state = State(_label(place, table.input, width), _gates(place, table.prepare.strip(), width))
    expect = None if table.expect is None else _expected(place, table.expect, circuit, tolerance)
    never = {_outcome(place, circuit, "never", each): each for each in table.never}
    if expect is None and not never:
        raise place.error("this test checks nothing: give it expect or never")
    if expect and (both := never.keys() & expect.keys.tolist()):
        outcome = never[min(both)]
        raise place.error(f"{quoted(outcome)} is also expected", "never", outcome)
    name = f"test {number}" if table.name is None else table.name
    params = tuple(
        (key, json.dumps(value) if isinstance(value, bool) else str(value))
        for key, value in table.params.items()
    )
    line = place.span.start + 1
    return SuiteTest(name, state, expect, tuple(never), tolerance, shots, line, params)


def _label(place: _Place, given: str | None, width: int) -> str:
    letters = "0" * width if given is None else "".join(given.split())
    if wrong := letters.strip(LETTERS):
        known = " ".join(LETTERS)
        raise place.error(f"an input is written in the letters {known}, not {wrong[0]!r}", "input")
    if len(letters) != width:
        found, needed = counted(len(letters), "letter"), counted(width, "input qubit")
        raise place.error(f"this input has {found}, for {needed}", "input")
    return letters


def _gates(place: _Place, text: str, width: int) -> tuple[Gate, ...]:
    if not text:
        return ()
    heading = f'OPENQASM 2.0; include "qelib1.inc"; qreg {REGISTER}[{width}];\n'
    try:
        circuit = qasm.read_text(f"{heading}{text}\n;").circuit
    except qasm.QasmError as error:
        hint = "" if REGISTER in text else f" (the qubits are {REGISTER}[0], ...)"
        within = f"line {error.line - 1} of " if error.line and "\n" in text else ""
        raise place.error(f"in {within}prepare: {error.message}{hint}", "prepare") from None
    gates = tuple(each for each in circuit.body if isinstance(each, Gate))
    if circuit.num_qubits > width or not all(isinstance(op, Gate | Barrier) for op in circuit.body):
        raise place.error(f"prepare holds only gates on the register {REGISTER}", "prepare")
    return gates


def _expected(
    place: _Place, given: dict[str, Any], circuit: Circuit, tolerance: float
) -> Distribution:
    weights: dict[int, float] = {}
    for outcome, value in given.items():
        key = _outcome(place, circuit, "expect", outcome)
        if isinstance(value, str) and (fraction := _FRACTION.fullmatch(value)):
            value = int(fraction[1]) / int(fraction[2])
        if key in weights:
            raise place.error("this outcome is given twice", "expect", outcome)
        try:
            weights[key] = msgspec.convert(value, Probability)
        except msgspec.ValidationError:
            message = 'a probability is a number from 0 to 1, or a fraction such as "1/3"'
            raise place.error(message, "expect", outcome) from None
    total = sum(weights.values())
    if abs(total - 1) > tolerance * (1 + 1e-9):
        remedy = 'write a fraction as "1/3", or set a wider tolerance'
        raise place.error(f"the probabilities add up to {total:.10g}: {remedy}", "expect")
    return Distribution.of(
        len(circuit.output_bits), {k: w / total for k, w in weights.items() if w}
    )


def _outcome(place: _Place, circuit: Circuit, key: str, outcome: str) -> int:
    digits = outcome.replace(" ", "")
    if not digits.strip("01") and len(digits) == len(circuit.output_bits):
        value = int(digits, 2)
        if outcome in (digits, label(circuit, value)):
            return value
    example = quoted(label(circuit, 0))
    message = f"{quoted(outcome)} is no outcome of this circuit: they look like {example}"
    raise place.error(message, key, outcome)
