"""Reads a suite, and says on which line a mistake is."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qdiff import qasm
from qdiff._errors import InvalidFile, UsageError
from qdiff._files import parse_toml, read_text, unknown
from qdiff._text import counted
from qdiff.config.checking import checked
from qdiff.config.options import Defaults
from qdiff.inputs.circuits import named_qubits
from qdiff.inputs.states import LETTERS, REGISTER, State
from qdiff.ir.circuit import Barrier, Circuit, Gate
from qdiff.ir.distribution import Distribution, label
from qdiff.qasm.errors import quoted
from qdiff.suites.suite import DEFAULT_SHOTS, DEFAULT_TOLERANCE, FORMAT, Suite, SuiteTest

MAX_BYTES = 64 * 2**20

_SUITE_KEYS = ("format", "qubits", "tolerance", "shots", "test")
_TEST_KEYS = ("name", "input", "prepare", "expect", "never", "tolerance", "shots", "params")
_HEADER = re.compile(r"""\s*\[\[\s*["']?test["']?\s*\]\]""")
_FRACTION = re.compile(r"\s*([0-9]{1,18})\s*/\s*([1-9][0-9]{0,17})\s*")


@dataclass(frozen=True)
class _Table:
    """The head of the file or one test, with the lines that it takes up."""

    values: dict[str, Any]
    name: str
    lines: list[str]
    span: range

    def error(self, message: str, *keys: str) -> UsageError:
        """At the last of `keys`, each of which is looked for from the one before it on."""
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

    def check_keys(self, known: tuple[str, ...]) -> None:
        for key in self.values:
            if key not in known:
                raise self.error(unknown("key", key, known), key)

    def text(self, key: str, default: str) -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.error(f"{key} must be a string, in quotes", key)
        return value

    def texts(self, key: str) -> list[str]:
        values = self.values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            raise self.error(f"{key} must be a list of strings, in quotes", key)
        return values

    def settings(self, tolerance: float, shots: int) -> tuple[float, int]:
        tolerance, shots = self.values.get("tolerance", tolerance), self.values.get("shots", shots)
        if type(tolerance) not in (int, float) or not 1e-9 <= tolerance < 1:
            raise self.error("tolerance must be a number from 1e-9 to below 1", "tolerance")
        try:
            checked({"shots": shots}, Defaults)
        except UsageError as error:
            raise self.error(str(error), "shots") from None
        return tolerance, shots


def read_suite(path: Path, circuit: Circuit) -> Suite:
    """`circuit` has its measurements."""
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path}: the suite is past the limit of {MAX_BYTES >> 20} MiB")
    return parse_suite(read_text(path), str(path), circuit)


def parse_suite(text: str, name: str, circuit: Circuit) -> Suite:
    lines = text.split("\n")
    document = parse_toml(text.replace("\xa0", " "), name)
    head = _Table(document, name, lines, range(len(lines)))
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise head.error(f"its format is {version}, which needs a newer qdiff", "format")
    if type(version) is not int or version < 1:
        raise head.error("a suite begins with the line: format = 1", "format")
    head.check_keys(_SUITE_KEYS)
    inputs = _inputs(head, circuit)
    defaults = head.settings(DEFAULT_TOLERANCE, DEFAULT_SHOTS)
    tests = document.get("test")
    if not (tests and isinstance(tests, list) and all(isinstance(each, dict) for each in tests)):
        raise head.error("a suite needs tests, each under a line [[test]]", "test")
    starts = [number for number, line in enumerate(lines) if _HEADER.match(line)]
    spans = list(map(range, starts, [*starts[1:], len(lines)]))
    if len(spans) != len(tests):  # they are written inline
        spans = [head.span] * len(tests)
    tables = (_Table(test, name, lines, span) for test, span in zip(tests, spans, strict=True))
    return Suite(
        inputs, [_case(each, n, circuit, len(inputs), defaults) for n, each in enumerate(tables, 1)]
    )


def _inputs(head: _Table, circuit: Circuit) -> tuple[int, ...]:
    if "qubits" not in head.values:
        return tuple(range(circuit.num_qubits))
    names = head.texts("qubits")
    try:
        return named_qubits(circuit, names)
    except ValueError as error:
        raise head.error(str(error), "qubits") from None


def _case(
    table: _Table, number: int, circuit: Circuit, width: int, defaults: tuple[float, int]
) -> SuiteTest:
    table.check_keys(_TEST_KEYS)
    tolerance, shots = table.settings(*defaults)
    state = State(_label(table, width), _gates(table, width))
    expect = _expected(table, circuit, tolerance) if "expect" in table.values else None
    never = {_outcome(table, circuit, "never", each): each for each in table.texts("never")}
    if expect is None and not never:
        raise table.error("this test checks nothing: give it expect or never")
    for key in never.keys() & (expect.keys.tolist() if expect else ()):
        raise table.error(f"{quoted(never[key])} is also expected", "never", never[key])
    name = table.text("name", f"test {number}")
    line = table.span.start + 1
    return SuiteTest(name, state, expect, tuple(never), tolerance, shots, line, _params(table))


def _params(table: _Table) -> tuple[tuple[str, str], ...]:
    given = table.values.get("params", {})
    if not (
        isinstance(given, dict) and all(isinstance(e, str | int | float) for e in given.values())
    ):
        raise table.error('params is a table, as in { n = 3, theta = "pi/2" }', "params")
    return tuple(
        (name, json.dumps(e) if isinstance(e, bool) else str(e)) for name, e in given.items()
    )


def _label(table: _Table, width: int) -> str:
    letters = "".join(table.text("input", "0" * width).split())
    if wrong := letters.strip(LETTERS):
        known = " ".join(LETTERS)
        raise table.error(f"an input is written in the letters {known}, not {wrong[0]!r}", "input")
    if len(letters) != width:
        given, needed = counted(len(letters), "letter"), counted(width, "input qubit")
        raise table.error(f"this input has {given}, for {needed}", "input")
    return letters


def _gates(table: _Table, width: int) -> tuple[Gate, ...]:
    text = table.text("prepare", "").strip()
    if not text:
        return ()
    heading = f'OPENQASM 2.0; include "qelib1.inc"; qreg {REGISTER}[{width}];\n'
    try:
        circuit = qasm.read_text(f"{heading}{text}\n;").circuit
    except qasm.QasmError as error:
        hint = f" (the qubits are {REGISTER}[0], ...)" if "not declared" in error.message else ""
        place = f"line {error.line - 1} of " if error.line and "\n" in text else ""
        raise table.error(f"in {place}prepare: {error.message}{hint}", "prepare") from None
    gates = tuple(each for each in circuit.body if isinstance(each, Gate))
    if circuit.num_qubits > width or not all(isinstance(op, Gate | Barrier) for op in circuit.body):
        raise table.error(f"prepare holds only gates on the register {REGISTER}", "prepare")
    return gates


def _expected(table: _Table, circuit: Circuit, tolerance: float) -> Distribution:
    given = table.values["expect"]
    if not isinstance(given, dict):
        raise table.error('expect is a table, as in { "00" = 0.5, "11" = 0.5 }', "expect")
    weights: dict[int, float] = {}
    for outcome, value in given.items():
        key = _outcome(table, circuit, "expect", outcome)
        if isinstance(value, str) and (fraction := _FRACTION.fullmatch(value)):
            value = int(fraction[1]) / int(fraction[2])
        if type(value) not in (int, float) or not 0 <= value <= 1:
            message = 'a probability is a number from 0 to 1, or a fraction such as "1/3"'
            raise table.error(message, "expect", outcome)
        if key in weights:
            raise table.error("this outcome is given twice", "expect", outcome)
        weights[key] = value
    total = sum(weights.values())
    if abs(total - 1) > tolerance * (1 + 1e-9):
        remedy = 'write a fraction as "1/3", or set a wider tolerance'
        raise table.error(f"the probabilities add up to {total:.10g}: {remedy}", "expect")
    return Distribution.of(
        len(circuit.output_bits), {k: w / total for k, w in weights.items() if w}
    )


def _outcome(table: _Table, circuit: Circuit, key: str, outcome: str) -> int:
    digits = outcome.replace(" ", "")
    if not digits.strip("01") and len(digits) == len(circuit.output_bits):
        value = int(digits, 2)
        if outcome in (digits, label(circuit, value)):
            return value
    example = quoted(label(circuit, 0))
    message = f"{quoted(outcome)} is no outcome of this circuit: they look like {example}"
    raise table.error(message, key, outcome)
