"""This module builds a circuit from pytket's own gates, boxes, conditions and expressions."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import reduce
from math import pi
from typing import Any

from qdiff_adapters.circuit import (
    Barrier,
    Circuit,
    Condition,
    Definition,
    Equals,
    Gate,
    If,
    Logic,
    Measure,
    Not,
    Operation,
    Reset,
    Store,
    Undo,
    walk,
)
from qdiff_adapters.circuit.conditions import TRUE, all_of, assume, bits_of, is_set, negate
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.protocol import Accepts
from qdiff_adapters.pytket.commands import SCRATCH
from qdiff_adapters.pytket.errors import in_compiled_code
from qdiff_adapters.pytket.gates import OP_TYPES
from qdiff_adapters.pytket.library import BUILDERS, op_of, take
from qdiff_adapters.pytket.native import Native, unused_name
from qdiff_adapters.script import Script

PLAIN = Accepts(
    gates=frozenset({*OP_TYPES, "c3x", "c4x"}),
    barrier=True,
    reset=True,
    store=True,
    blocks=True,
    library=frozenset(BUILDERS),
)
WITH_MODIFIERS = PLAIN._replace(
    gates=frozenset(OP_TYPES), modifiers=frozenset({"ctrl", "negctrl", "inv"}), definitions=True
)

_WIDEST_CONDITION = 32  # its value is an `unsigned`
_OPERATORS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


def build(script: Script, circuit: Circuit) -> Native:
    with in_compiled_code(RuntimeError):
        return _Builder(script, circuit).native


class _Builder:
    def __init__(self, script: Script, source: Circuit) -> None:
        self._script = script
        self._boxes: dict[Any, Any] = {}
        self._circuit = circuit = script.let("circuit", take(script, "Circuit")())
        name = unused_name("q", [each.name for each in source.bit_registers])
        script.do(circuit.add_q_register(name, source.num_qubits))
        self._qubits = script.let("q", circuit.qubits)
        self._bits: list[Any] = []
        for name, _, size in source.bit_registers:
            register = script.let("c", circuit.add_c_register(name, size))
            self._bits += [register[index] for index in range(size)]
        self._num_declared = len(self._bits)
        bits = dict(enumerate(self._bits))
        self._add_all(source.body, TRUE)
        self.native = Native(circuit, self._qubits, self._qubits, bits)

    def _add_all(self, body: Sequence[Operation], guard: Equals) -> None:
        """Adds the operations, each under the guard, whose bits none but the last may write."""
        for operation in body:
            if isinstance(operation, If):
                self._add_branches(operation, guard)
            else:
                self._script.do(self._added(operation, guard))

    def _added(self, operation: Operation, guard: Equals) -> Any:
        circuit, qubits = self._circuit, self._qubits
        when: dict[str, Any] = {}
        if guard.bits:
            bits = [self._bits[bit] for bit in guard.bits]
            when = {"condition_bits": bits, "condition_value": guard.value}
        if isinstance(operation, Gate):
            return self._with_gate(circuit, operation, [qubits[q] for q in operation.qubits], when)
        if isinstance(operation, Measure):
            return circuit.Measure(qubits[operation.qubit], self._bits[operation.bit], **when)
        if isinstance(operation, Reset):
            return circuit.Reset(qubits[operation.qubit], **when)
        if isinstance(operation, Barrier):
            units = [qubits[qubit] for qubit in operation.qubits]
            if when:
                return circuit.add_conditional_barrier(units, *when.values(), "")
            return circuit.add_barrier(units)
        if isinstance(operation, Store):
            return self._stored(self._bits[operation.bit], assume(operation.value, {}), when)
        if isinstance(operation, Undo):
            undone = self._of_gates("undone", len(qubits), operation.body).dagger()
            if when:
                return circuit.add_gate(take(self._script, "CircBox")(undone), qubits, **when)
            return circuit.add_circuit(undone, qubits)
        raise Unsupported("pytket's Circuit has no loop")

    def _add_branches(self, block: If, outer: Equals) -> None:
        inside = list(walk([*block.then, *block.otherwise]))
        written = {each.bit for each in inside[:-1] if isinstance(each, (Measure, Store))}
        branches = (block.then, block.condition), (block.otherwise, negate(block.condition))
        guarded = [(body, self._guard(all_of(outer, c), written)) for body, c in branches if body]
        for body, guard in guarded:
            self._add_all(body, guard)

    def _guard(self, condition: Condition, written: set[int]) -> Equals:
        """Returns the condition as a value of some bits, with a scratch bit if it needs one."""
        condition = _merged(assume(condition, {}))
        is_plain = isinstance(condition, Equals) and (condition == TRUE or condition.bits)
        if is_plain and written.isdisjoint(bits_of(condition)):
            assert isinstance(condition, Equals)
            if len(condition.bits) <= _WIDEST_CONDITION:
                return condition
        scratch = take(self._script, "Bit")(SCRATCH, len(self._bits) - self._num_declared)
        self._bits.append(scratch := self._script.let("scratch", scratch))
        self._script.do(self._circuit.add_bit(scratch))
        self._script.do(self._stored(scratch, condition, {}))
        return Equals((len(self._bits) - 1,), 1)

    def _stored(self, bit: Any, value: Condition, when: dict[str, Any]) -> Any:
        circuit, peek = self._circuit, self._script.peek
        if isinstance(value, Equals) and not value.bits:
            return circuit.add_c_setbits([value == TRUE], [bit], **when)
        expression = self._expression(value)
        if isinstance(value, Equals) and value == is_set(value.bits[0]):
            if peek(expression) != peek(bit):
                return circuit.add_c_copybits([expression], [bit], **when)
            expression = expression & expression  # a copy's two ends must differ
        return circuit.add_clexpr_from_logicexp(expression, [bit], **when)

    def _expression(self, condition: Condition) -> Any:
        if isinstance(condition, Logic):
            return reduce(_OPERATORS[condition.operator], map(self._expression, condition.operands))
        if isinstance(condition, Not):
            return self._negated(self._expression(condition.operand))
        literals = [
            self._bits[bit] if condition.value >> place & 1 else self._negated(self._bits[bit])
            for place, bit in enumerate(condition.bits)
        ]
        return reduce(operator.and_, literals)

    def _negated(self, expression: Any) -> Any:
        return self._script.take("pytket.circuit.logic_exp", "BitNot")(expression)

    def _with_gate(self, circuit: Any, gate: Gate, qubits: list[Any], when: dict[str, Any]) -> Any:
        if gate.modifiers or gate.definition:
            op = self._op(gate)
            return circuit.add_gate(op, qubits[: self._script.peek(op).n_qubits], **when)
        half_turns = [angle / pi for angle in gate.params]
        if gate.name == "gphase" and not when:
            return circuit.add_phase(*half_turns)
        kind = OP_TYPES.get(gate.name, "CnX")
        if kind in ("noop", "CnX"):  # which have no method
            return circuit.add_gate(getattr(take(self._script, "OpType"), kind), qubits, **when)
        return getattr(circuit, kind)(*half_turns, *qubits, **when)

    def _op(self, gate: Gate) -> Any:
        if gate.definition:
            op = self._box(gate.definition)
        else:
            op = op_of(self._script, OP_TYPES[gate.name], gate.params)
        for kind, _ in reversed(gate.modifiers):
            if kind == "inv":
                op = op.dagger
            else:
                op = take(self._script, "QControlBox")(op, 1, [kind == "ctrl"])
        return op

    def _box(self, definition: Definition) -> Any:
        script, name, width = self._script, definition.name, definition.num_qubits
        if name not in self._boxes:
            if library := definition.library:
                box = BUILDERS[library.kind](script, width, **library.payload)
            else:
                box = take(script, "CircBox")(self._of_gates("body", width, definition.body))
            self._boxes[name] = script.let("box", box)
        return self._boxes[name]

    def _of_gates(self, name: str, width: int, body: Sequence[Gate | Barrier]) -> Any:
        circuit = self._script.let(name, take(self._script, "Circuit")(width))
        for each in body:
            if isinstance(each, Gate):  # pytket neither inverts nor controls a barrier
                self._script.do(self._with_gate(circuit, each, list(each.qubits), {}))
        return circuit


def _merged(condition: Condition) -> Condition:
    """Returns a conjunction of comparisons as one comparison."""
    if not (isinstance(condition, Logic) and condition.operator == "and"):
        return condition
    whole = TRUE
    for each in condition.operands:
        if not isinstance(each, Equals):
            return condition
        whole = Equals(whole.bits + each.bits, whole.value | each.value << len(whole.bits))
    return assume(whole, {})
