"""This module handles gate definitions and gate calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import pi, prod
from typing import Any

from openqasm3 import ast

from qdiff.qasm import library
from qdiff.qasm.annotations import annotated, check_size, read_annotation
from qdiff.qasm.builder import Operand, broadcast, broadcast_size, check_call, finite
from qdiff.qasm.errors import QasmError, QasmLimitError, quoted
from qdiff.qasm.library import ANNOTATION
from qdiff.qasm.limits import check_declared, check_nesting
from qdiff.qasm.v3.braket import BUILT_IN, FEED_FORWARD, FeedForward
from qdiff.qasm.v3.expressions import Evaluator
from qdiff.qasm.v3.parser import locate
from qdiff.qasm.v3.state import Frame
from qdiff.qasm.v3.values import Unknown, Value, Wires, integer, real
from qdiff.qasm.vendors import BRAKET_GATES
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Barrier, Definition, Gate, Modifier
from qdiff_adapters.circuit.gates import MAX_ROOT_QUBITS

# The global phase by which the specification's gate differs from the table's.
_PHASES: dict[str, Callable[..., float]] = {
    "U": lambda theta, phi, lam: theta / 2,
    "u3": lambda theta, phi, lam: -phi / 2 - lam / 2,
    "u2": lambda phi, lam: -phi / 2 - lam / 2,
}
_MAX_EXPONENT = 2**53  # past this, a float no longer tells odd from even


class _ParameterNeededError(QasmError):
    """This error ends the check of a gate's body, where its parameters have no values yet."""


@dataclass
class _UserGate:
    node: ast.QuantumGateDefinition
    order: int
    size: int = 0
    depth: int = 1
    annotated: Definition | None = None  # of a library operation
    bound: dict[tuple[tuple[float, ...], bool], Definition] = field(default_factory=dict)


@dataclass(frozen=True)
class _Body:
    """This is the gate whose body is being run: to check and size it, or to bind it."""

    gate: _UserGate
    checking: bool
    phase_shows: bool = False


class Gates:
    """This holds a program's gate definitions, and runs its gate calls."""

    def __init__(
        self,
        evaluator: Evaluator,
        run_block: Callable[[list[Any]], None],
        strict: bool,
        is_brakets: bool,
    ) -> None:
        self.included: set[str] = set()
        self._evaluator = evaluator
        self._state = evaluator.state
        self._run_block = run_block
        self._strict = strict
        self._built_in = BUILT_IN if is_brakets and not strict else frozenset()
        self._feed_forward = FeedForward(self._state)
        # A file that includes no library is for Braket's own reader, whose U has Qiskit's phase.
        self._has_brakets_u = is_brakets and not evaluator.source.libraries
        self._defined: dict[str, _UserGate] = {}
        self._body: _Body | None = None

    def is_defined(self, name: str) -> bool:
        return name in self._defined or name in self.included or name == "U"

    def is_built_in(self, name: str) -> bool:
        return name in self._built_in

    def include(self, file: str) -> None:
        if file in library.QUANTINUUM_LIBRARIES:
            raise QasmError(f"{file} is a library of OpenQASM 2")
        if file != "stdgates.inc" and self._strict:
            raise QasmError("the standard library of OpenQASM 3 is stdgates.inc")
        names = library.LIBRARIES[file]
        taken = {*self._defined, *self._evaluator.subroutines}
        if clashes := names & (taken | set(self._state.globals) if self._strict else taken):
            raise QasmError(f"the library defines gate '{min(clashes)}', which is already declared")
        self.included |= names

    def define(self, node: ast.QuantumGateDefinition) -> None:
        gate = _UserGate(node, len(self._defined))
        unbound = Unknown("a gate's parameter has no value here", _ParameterNeededError)
        with suppress(_ParameterNeededError):
            self._run(_Body(gate, checking=True), [unbound] * len(node.arguments))
        check_nesting(gate.depth, "gate definitions")
        self._defined[node.name.name] = gate
        for annotation in node.annotations:
            if annotation.keyword == ANNOTATION:
                try:
                    gate.annotated = self._library_operation(gate, annotation.command or "")
                except QasmError as error:
                    raise locate(self._evaluator.source, error, annotation) from None

    def _library_operation(self, gate: _UserGate, annotation: str) -> Definition:
        if gate.node.arguments or gate.annotated:
            raise QasmError("the gate of a library operation has one payload, and no parameters")
        operation = read_annotation(annotation)
        check_size(operation, len(gate.node.qubits), gate.size)
        with self._state.builder.built_in_full():
            return annotated(self._bind(gate, (), phase_shows=True), operation)

    def call(self, node: ast.QuantumGate | ast.QuantumPhase) -> None:
        evaluator = self._evaluator
        if isinstance(node, ast.QuantumPhase):
            name, arguments = "gphase", [node.argument]
        else:
            name, arguments = node.name.name, node.arguments
        gate = self._find(name)
        checking = self._body is not None and self._body.checking
        params = [evaluator.value(argument) for argument in arguments]
        for value, argument in zip(params, arguments, strict=True):
            if isinstance(value, Unknown) and not checking:
                raise locate(evaluator.source, value.error(value.reason), argument)
        amounts = [evaluator.value(m.argument) if m.argument else 1 for m in node.modifiers]
        if checking:
            params = [0.0] * len(params)
            for place, modifier in enumerate(node.modifiers):
                amounts[place] = 1 if modifier.modifier.name == "pow" else amounts[place]

        def apply(values: Sequence[Value]) -> None:
            angles = tuple(map(self._angle, values, arguments))
            modifiers = _modifiers(node.modifiers, values[len(params) :])
            self._apply(name, gate, angles, modifiers, operands(values[len(params + amounts) :]))

        self._state.split([*params, *amounts, *map(evaluator.qubits, node.qubits)], apply)

    def _angle(self, value: Value, node: ast.Expression) -> float:
        try:
            return finite(real(value))
        except QasmError as error:
            raise locate(self._evaluator.source, error, node) from None

    def _find(self, name: str) -> _UserGate | None:
        """Returns the user's gate of this name, or None for a gate of a library."""
        gate = self._defined.get(name)
        if gate and (self._body is None or gate.order < self._body.gate.order):
            return gate
        if name in self._evaluator.subroutines:
            raise QasmError(f"{quoted(name)} is a subroutine: its arguments go in parentheses")
        if name in self.included or name in ("U", "gphase") or name in self._built_in:
            return None
        if name not in library.KNOWN_GATES:
            raise library.undefined_gate(
                name, library.STDGATES.union(self._defined, self._built_in)
            )
        if self._strict:
            hint = "it needs stdgates.inc" if name in library.STDGATES else "stdgates.inc lacks it"
            raise QasmError(f"gate '{name}' is not defined: {hint}")
        return None

    def _apply(
        self,
        name: str,
        gate: _UserGate | None,
        params: tuple[float, ...],
        modifiers: tuple[Modifier, ...],
        qubits: list[Operand],
    ) -> None:
        state, body = self._state, self._body
        if not gate and name in FEED_FORWARD:
            if body or modifiers:
                raise QasmError(f"'{name}' is no gate: it takes no modifier, and stands in no gate")
            self._feed_forward.apply(name, params, qubits)
            return
        vendor_gate = None if gate else BRAKET_GATES.get(name)
        if gate:
            arity, width, size = len(gate.node.arguments), len(gate.node.qubits), gate.size
        elif vendor_gate:
            (arity, width), size = vendor_gate.signature, vendor_gate.size
            params = vendor_gate.completed(params)
        else:
            (arity, width), size = library.signature(name), 1
        controls = sum(modifier.is_control for modifier in modifiers)
        if name == "gphase":
            qubits = qubits[:controls]  # it may name more, to no effect
        check_call(name, (arity, width + controls), len(params), len(qubits))
        size = max(1, size) * _repetitions(modifiers, width)
        size *= broadcast_size(qubits)
        if body and body.checking:
            broadcast(qubits)  # which refuses a repeated qubit
            body.gate.size += size
            body.gate.depth = max(body.gate.depth, gate.depth + 1 if gate else 1)
            return
        if not state.builder.admit(size):
            return
        rows = broadcast(qubits)
        phase_shows = any(modifier.is_control or modifier.is_root for modifier in modifiers)
        phase_shows = phase_shows or (body is not None and body.phase_shows)
        phase = self._extra_phase(name, params) if phase_shows and not gate else 0
        definition = self._bind(gate, params, phase_shows) if gate else None
        if vendor_gate:
            meaning = vendor_gate.gate(name, params, ())
            name, params, definition = meaning.name, meaning.params, meaning.definition
        elif not gate:
            name, params = library.table_name(name), () if name == "u0" else params
        if phase:
            parts = Gate(name, (0,), params), Gate("gphase", (), (phase,))
            if not modifiers:
                for row in rows:
                    state.operations += [Gate(name, row, params), parts[1]]
                return
            name, definition = f"{name}_with_phase", Definition(1, parts)
        params = () if definition else params
        state.operations += [Gate(name, row, params, modifiers, definition) for row in rows]

    def _extra_phase(self, name: str, params: tuple[float, ...]) -> float:
        phase = _PHASES[name](*params) if name in _PHASES else 0
        if phase % (2 * pi) == 0 or self._has_brakets_u:
            return 0
        self._evaluator.sensitive.add("phaseless_u")
        return 0 if self._evaluator.dialect.phaseless_u else phase

    def _bind(self, gate: _UserGate, params: tuple[float, ...], phase_shows: bool) -> Definition:
        if gate.annotated:
            return gate.annotated
        if (params, phase_shows) not in gate.bound:
            body = self._run(_Body(gate, False, phase_shows), params)
            gate.bound[params, phase_shows] = Definition(len(gate.node.qubits), body)
        definition = gate.bound[params, phase_shows]
        self._state.builder.charge(max(0, definition.size - max(1, gate.size)))
        return definition

    def _run(self, body: _Body, params: Sequence[Value]) -> tuple[Gate | Barrier, ...]:
        state, node = self._state, body.gate.node
        qubits = [Wires(True, (place,), single=True) for place in range(len(node.qubits))]
        outer, size = self._body, state.builder.size
        self._body, state.builder.size = body, 0  # the caller counts the gate as a whole
        try:
            with state.in_frame(Frame("gate", [{}])):
                for name, value in zip(
                    node.arguments + node.qubits, [*params, *qubits], strict=True
                ):
                    state.declare(name.name, state.variable(value, None, constant=True))
                operations = state.capture(lambda: self._run_block(node.body))
        finally:
            self._body, state.builder.size = outer, size
        unitary = tuple(each for each in operations if isinstance(each, Gate | Barrier))
        if len(unitary) < len(operations):
            raise QasmError(f"gate {quoted(node.name.name)} may hold only gates")
        return unitary


def operands(values: Sequence[Value]) -> list[Operand]:
    wires = [value for value in values if isinstance(value, Wires)]
    return [each.indices[0] if each.single else each.indices for each in wires]


def _modifiers(
    nodes: list[ast.QuantumGateModifier], amounts: Sequence[Value]
) -> tuple[Modifier, ...]:
    modifiers: list[Modifier] = []
    for node, amount in zip(nodes, amounts, strict=False):
        kind = node.modifier.name
        if kind == "inv":
            modifiers.append(INV)
        elif kind == "pow":
            if abs(finite(real(amount))) >= _MAX_EXPONENT:
                raise QasmLimitError("the exponent of 'pow' is past the limit of 2**53")
            modifiers.append(Modifier("pow", real(amount)))
        else:
            if integer(amount) < 1:
                raise QasmError(f"'{kind}' takes a positive number of controls")
            check_declared(len(modifiers) + integer(amount), "controls")
            modifiers += [CTRL if kind == "ctrl" else NEGCTRL] * integer(amount)
    return tuple(modifiers)


def _repetitions(modifiers: tuple[Modifier, ...], width: int) -> int:
    """Returns how often a gate is spelled out, since one too wide for a matrix is repeated."""
    if width <= MAX_ROOT_QUBITS:
        return 1
    if any(modifier.is_root for modifier in modifiers):
        raise QasmLimitError(
            f"a fractional power of a gate on {width} qubits is past the limit of {MAX_ROOT_QUBITS}"
        )
    return max(1, prod(abs(int(modifier.exponent)) for modifier in modifiers))
