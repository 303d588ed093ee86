"""This module builds a circuit from Cirq's own gates, modifiers, conditions and subcircuits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from qdiff_adapters.circuit import (
    Channel,
    Circuit,
    Condition,
    Definition,
    Equals,
    Gate,
    If,
    Measure,
    Not,
    Operation,
    Reset,
    Undo,
    While,
)
from qdiff_adapters.cirq.gates import GATES
from qdiff_adapters.cirq.library import BUILDERS
from qdiff_adapters.cirq.native import Native, key_name
from qdiff_adapters.payloads import kraus_arrays
from qdiff_adapters.protocol import Accepts
from qdiff_adapters.script import Script

PLAIN = Accepts(gates=frozenset({*GATES, "gphase"}), reset=True, library=frozenset(BUILDERS))
# No roots: Cirq's fractional power scales a gate's exponent, and is not the principal one.
WITH_MODIFIERS = PLAIN._replace(
    modifiers=frozenset({"ctrl", "negctrl", "inv", "pow"}), definitions=True
)


def build(script: Script, circuit: Circuit) -> Native:
    return _Builder(script, circuit).native()


def _written_bits(body: Sequence[Operation]) -> Iterator[int]:
    for operation in body:
        if isinstance(operation, Measure):
            yield operation.bit
        elif isinstance(operation, While):
            yield from _written_bits(operation.body)


class _Builder:
    def __init__(self, script: Script, circuit: Circuit) -> None:
        self._script = script
        self._circuit = circuit
        self._cirq = script.module("cirq")
        self._qubits = script.let("q", self._cirq.LineQubit.range(circuit.num_qubits))
        self._keys = [key_name(r.name, i) for r in circuit.bit_registers for i in range(r.size)]
        self._writes = Counter(_written_bits(circuit.body))
        self._definitions: dict[str, Any] = {}

    def native(self) -> Native:
        circuit = self._packed(self._cirq.Circuit, "operations", self._circuit.body)
        return Native(
            circuit=self._script.let("circuit", circuit),
            qubits=self._qubits,
            num_original=self._circuit.num_qubits,
            keys={bit: self._keys[bit] for bit in sorted(self._writes)},
            num_unmeasured=len(self._keys) - len(self._writes),
            as_built=True,
        )

    def _packed(self, kind: Any, name: str, body: Sequence[Operation]) -> Any:
        operations = self._script.let(name, [self._operation(each) for each in body])
        overwrites = any(self._writes[bit] > 1 for bit in _written_bits(body))
        if overwrites and any(isinstance(each, (If, While)) for each in body):
            # The default strategy of some releases slides a write in front of an earlier read.
            return kind(operations, strategy=self._cirq.InsertStrategy.NEW)
        return kind(operations)

    def _operation(self, operation: Operation) -> Any:
        cirq, qubits = self._cirq, self._qubits
        if isinstance(operation, Gate):
            return self._gate(operation)
        if isinstance(operation, Measure):
            return cirq.measure(qubits[operation.qubit], key=self._keys[operation.bit])
        if isinstance(operation, Reset):
            return cirq.reset(qubits[operation.qubit])
        if isinstance(operation, Channel):
            channel = cirq.KrausChannel(kraus_arrays(self._script, operation))
            return channel.on(*[qubits[qubit] for qubit in operation.qubits])
        if isinstance(operation, If):
            (guarded,) = operation.then
            controls = self._controls(operation.condition)
            return self._operation(guarded).with_classical_controls(*controls)
        if isinstance(operation, While):
            return cirq.CircuitOperation(
                self._packed(cirq.FrozenCircuit, "loop_body", operation.body),
                use_repetition_ids=False,
                repeat_until=cirq.SympyCondition(~self._expression(operation.condition)),
            )
        assert isinstance(operation, Undo)
        return cirq.inverse(self._packed(cirq.Circuit, "undone", operation.body))

    def _gate(self, gate: Gate) -> Any:
        qubits = [self._qubits[qubit] for qubit in gate.qubits]
        controls = sum(modifier.kind in ("ctrl", "negctrl") for modifier in gate.modifiers)
        operation = self._unmodified(gate, qubits[controls:])
        for kind, exponent in reversed(gate.modifiers):
            if kind == "inv":
                operation = self._cirq.inverse(operation)
            elif kind == "pow":
                operation = self._power(operation, int(exponent))
            else:
                controls -= 1
                values = {"control_values": [0]} if kind == "negctrl" else {}
                operation = operation.controlled_by(qubits[controls], **values)
        return operation

    def _unmodified(self, gate: Gate, qubits: Sequence[Any]) -> Any:
        cirq = self._cirq
        if gate.definition and (library := gate.definition.library):
            return BUILDERS[library.kind](cirq, qubits, **library.payload)
        if gate.definition is not None:
            moved = {self._qubits[formal]: qubit for formal, qubit in enumerate(qubits)}
            return cirq.CircuitOperation(self._defined(gate.definition), qubit_map=moved)
        if gate.name == "gphase":
            numpy = self._script.module("numpy", "np")
            return cirq.global_phase_operation(numpy.exp(1j * gate.params[0]))
        return GATES[gate.name](cirq, *gate.params).on(*qubits)

    def _power(self, operation: Any, exponent: int) -> Any:
        cirq, peek = self._cirq, self._script.peek
        if peek(cirq).pow(peek(operation), exponent, default=None) is None:  # CSWAP has no powers
            return cirq.CircuitOperation(cirq.FrozenCircuit(operation), repetitions=exponent)
        return operation**exponent

    def _defined(self, definition: Definition) -> Any:
        if definition.name not in self._definitions:
            body = self._cirq.FrozenCircuit([self._operation(each) for each in definition.body])
            self._definitions[definition.name] = self._script.let(definition.name, body)
        return self._definitions[definition.name]

    def _controls(self, condition: Condition) -> list[Any]:
        """Returns controls that must all hold.

        A bare key, which means "is 1", is Cirq's usual one.
        """
        if isinstance(condition, Equals) and condition.bits:
            return [
                self._keys[bit] if value else self._is_equal(bit, 0)
                for bit, value in _digits(condition)
            ]
        return [self._expression(condition)]

    def _expression(self, condition: Condition) -> Any:
        sympy = self._script.module("sympy")
        if isinstance(condition, Equals):
            if not condition.bits:
                return sympy.false if condition.value else sympy.true
            parts = [self._is_equal(bit, value) for bit, value in _digits(condition)]
            return parts[0] if len(parts) == 1 else sympy.And(*parts)
        if isinstance(condition, Not):
            return ~self._expression(condition.operand)
        combine = getattr(sympy, condition.operator.capitalize())
        return combine(*map(self._expression, condition.operands))

    def _is_equal(self, bit: int, value: int) -> Any:
        sympy = self._script.module("sympy")
        return sympy.Eq(sympy.Symbol(self._keys[bit]), value)


def _digits(condition: Equals) -> list[tuple[int, int]]:
    return [(bit, condition.value >> index & 1) for index, bit in enumerate(condition.bits)]
