"""This module tells Amazon Braket's files from others, and runs their pragmas and feed-forward."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from openqasm3 import ast

from qdiff._text import counted
from qdiff.ir.matrices import Amplitudes
from qdiff.qasm.builder import Operand, broadcast, broadcast_size, check_call
from qdiff.qasm.errors import QasmError, QasmLimitError, QasmUnsupportedError, quoted
from qdiff.qasm.library import words
from qdiff.qasm.source import Source
from qdiff.qasm.tokens import COMMENT, GAP, STRING
from qdiff.qasm.v3.expressions import Evaluator
from qdiff.qasm.v3.parser import parse_constant
from qdiff.qasm.v3.state import State
from qdiff.qasm.v3.values import Wires
from qdiff.qasm.vendors import BRAKET_GATES
from qdiff_adapters.circuit import Definition, Gate, If, Measure
from qdiff_adapters.circuit.conditions import is_set
from qdiff_adapters.circuit.gates import MAX_ROOT_QUBITS

FEED_FORWARD = {"measure_ff": (1, 1), "cc_prx": (3, 1)}
BUILT_IN = frozenset({*BRAKET_GATES, *FEED_FORWARD})

_NAME = "|".join(sorted(BUILT_IN))
_SIGNS = re.compile(
    rf"{COMMENT}|{STRING}|\bpragma\b[ \t]*+(?P<pragma>braket\b)?[^\n]*+|(?<!\S)@\w[^\n]*+"
    rf"|\b(?:gate|def)\b{GAP}(?P<defined>\w++)|\b(?P<called>{_NAME})\b(?={GAP}(?!in\b)[\w$(])"
)
_RESULTS = words(
    "state_vector density_matrix amplitude probability expectation variance sample adjoint_gradient"
)
_UNITARY = re.compile(r"unitary\s*+\(\s*+\[\s*+\[([^()]*)\]\s*+\]\s*+\)(.*)")
_ROUNDING = 1e-5  # of a matrix's digits, about as much as Braket allows


def is_brakets(source: Source) -> bool:
    """Says whether the file is Amazon Braket's.

    It is if it has a pragma of Braket's, or includes no library and calls a gate that only Braket
    has.
    """
    if source.libraries and "braket" not in source.text:
        return False
    defined, called = set[str](), set[str]()
    for found in _SIGNS.finditer(source.text):
        if found["pragma"]:
            return True
        if found.lastgroup:
            (defined if found["defined"] else called).add(found[found.lastgroup])
    return bool(called - defined) and not source.libraries


class FeedForward:
    """This runs `measure_ff(key)`, which keeps a result for `cc_prx(a, b, key)` to act on."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._bits: dict[int, int] = {}

    def apply(self, name: str, params: tuple[float, ...], operands: list[Operand]) -> None:
        state = self._state
        check_call(name, FEED_FORWARD[name], len(params), len(operands))
        key, prx = int(params[-1]), BRAKET_GATES["prx"]
        if key != params[-1]:
            raise QasmError("a feedback key is a whole number")
        if key not in self._bits:
            if name == "cc_prx":
                raise QasmError(f"no measure_ff has set feedback key {key} yet")
            self._bits[key] = state.builder.add_scratch_bit()
        bit, size = self._bits[key], 1 if name == "measure_ff" else 1 + prx.size
        if state.builder.admit(size * broadcast_size(operands)):
            state.operations += [
                Measure(row[0], bit)
                if name == "measure_ff"
                else If(is_set(bit), (prx.gate("prx", params[:2], row),))
                for row in broadcast(operands)
            ]


class Pragmas:
    """This runs the pragmas of Amazon Braket's files."""

    def __init__(self, evaluator: Evaluator, strict: bool) -> None:
        self.asks_for_results = False
        self._evaluator = evaluator
        self._strict = strict

    def run(self, node: ast.Pragma) -> None:
        found = re.match(r"\s*+braket\b\s*+((\w*+)\s*+(\w*+).*)", node.command.partition("//")[0])
        if not found:
            return
        command, kind, detail = found.groups()
        if self._strict:
            raise QasmUnsupportedError("Braket's pragmas are no part of OpenQASM")
        if kind == "unitary":
            self._unitary(command)
        elif kind == "noise":
            raise QasmUnsupportedError(
                "Braket's noise pragmas are not supported: give --noise, or an SDK's own circuit"
            )
        elif kind == "result" and detail in _RESULTS:
            self.asks_for_results = True
        elif kind != "verbatim":
            raise QasmUnsupportedError(f"Braket's pragma {quoted(command.strip())} is not known")

    def _unitary(self, command: str) -> None:
        from qdiff.ir.lowering.shannon import decompose  # slow to import, and seldom needed

        found = _UNITARY.fullmatch(command)
        if not found:
            raise QasmError("expected a matrix and qubits, as in 'unitary([[0, 1], [1, 0]]) q[0]'")
        (qubits,) = broadcast(self._qubits(found[2]))
        if len(qubits) > MAX_ROOT_QUBITS:
            raise QasmLimitError(
                f"a matrix on {len(qubits)} qubits is past the limit of {MAX_ROOT_QUBITS}"
            )
        matrix, state = _matrix(found[1], len(qubits)), self._evaluator.state
        state.step(matrix.size)
        definition = Definition(len(qubits), tuple(decompose(matrix, range(len(qubits)))))
        state.builder.charge(definition.size)
        state.emit(Gate("unitary", qubits, definition=definition))

    def _qubits(self, text: str) -> Sequence[int]:
        try:
            call = parse_constant(f"targets({text})")
        except QasmError:
            call = None
        if not (isinstance(call, ast.FunctionCall) and call.arguments):
            raise QasmError(f"expected qubits after the matrix, found {quoted(text.strip())}")
        qubits: list[int] = []
        for operand in map(self._evaluator.qubits, call.arguments):
            if not isinstance(operand, Wires):
                raise QasmUnsupportedError("a matrix on qubits that a measurement chooses")
            qubits += operand.indices
        return qubits


def _matrix(text: str, width: int) -> Amplitudes:
    """Returns the unitary matrix that stands between `[[` and `]]`."""
    rows = [row.split(",") for row in re.split(r"\]\s*+,\s*+\[", text)]
    side = 1 << width
    if {len(rows), *map(len, rows)} != {side}:
        raise QasmError(f"a matrix on {counted(width, 'qubit')} has {side} rows of {side} numbers")
    matrix = np.array([list(map(_entry, row)) for row in rows])
    is_bounded = np.all(abs(matrix) < 2)  # and so finite
    if not (is_bounded and np.allclose(matrix @ matrix.conj().T, np.eye(side), 0, _ROUNDING)):
        raise QasmError("this matrix is not unitary")
    left, _, right = np.linalg.svd(matrix)
    nearest: Amplitudes = left @ right
    return nearest


def _entry(text: str) -> complex:
    plain = re.sub(r"\s*+([-+]|im)\s*+", r"\1", " ".join(text.split()))
    try:
        return complex(plain.replace("+-", "-").replace("--", "+").replace("im", "j"))
    except ValueError:
        raise QasmError(f"{quoted(text.strip())} is not a number such as 0.6 - 0.8im") from None
