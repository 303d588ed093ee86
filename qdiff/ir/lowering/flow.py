"""This module rewrites control flow, resets and stores into what an adapter accepts.

What an SDK cannot say directly is said with one spare qubit: a bit is set by measuring it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from qdiff.ir.compact import used_bits
from qdiff.ir.lowering.gates import GateLowering
from qdiff_adapters.circuit import (
    Barrier,
    Body,
    Channel,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Register,
    Reset,
    Store,
    Undo,
    While,
    has_loop,
    walk,
)
from qdiff_adapters.circuit.conditions import (
    FALSE,
    TRUE,
    Condition,
    all_of,
    assume,
    bits_of,
    is_set,
    negate,
)
from qdiff_adapters.protocol import Accepts


class FlowLowering:
    """This lowers one circuit's body, and lists in `features` what the adapter lacked."""

    def __init__(self, circuit: Circuit, accepts: Accepts, gates: GateLowering) -> None:
        self.features: set[str] = set()
        self._circuit = circuit
        self._accepts = accepts
        self._gates = gates
        self._num_bits = circuit.num_bits
        self._spare = circuit.num_qubits
        self._spare_is_used = False
        self._reset_bit: int | None = None
        self._written: set[int] = set()

    def run(self) -> Circuit:
        circuit = self._circuit
        if self._accepts.blocks:
            body = self._nested(circuit.body)
        else:
            body = tuple(self._flat(circuit.body, TRUE))
        spare = (Register("spare", self._spare, 1),) if self._spare_is_used else ()
        return Circuit(circuit.qubit_registers + spare, circuit.bit_registers, self._num_bits, body)

    def _nested(self, body: Iterable[Operation]) -> Body:
        lowered: list[Operation] = []
        for operation in body:
            if isinstance(operation, (If, While)):
                lowered.append(operation.with_bodies(map(self._nested, operation.bodies)))
            else:
                lowered += self._unconditional(operation)
        return tuple(lowered)

    def _unconditional(self, operation: Operation) -> Sequence[Operation]:
        match operation:
            case Gate():
                return self._gates.lower(operation)
            case Barrier() if not self._accepts.barrier:
                return []
            case Reset(qubit) if not self._accepts.reset:
                self.features.add("reset")
                if self._reset_bit is None:
                    self._reset_bit = self._new_bit()
                bit = self._reset_bit
                return [*self._unconditional(Measure(qubit, bit)), *self._flip(qubit, is_set(bit))]
            case Store(bit, value) if not self._accepts.store:
                self.features.add("assignment to a bit")
                return self._measure_spare(bit, self._flip(self._spare, value))
            case Store(bit, value):
                operation = Store(bit, self._narrowed(value))
            case Undo():
                return [self._gates.lower_inside(operation)]
        if isinstance(operation, Measure | Store):
            self._written.add(operation.bit)
        return [operation]

    def _flat(self, body: Iterable[Operation], guard: Condition) -> list[Operation]:
        """Flattens `body` under `guard`, whose bits only the last operation may write."""
        lowered: list[Operation] = []
        for operation in body:
            match operation:
                case If():
                    lowered += self._flat_if(operation, guard)
                case While():
                    lowered += self._flat_while(operation, guard)
                case _ if guard == TRUE:
                    lowered += self._unconditional(operation)
                case _:
                    lowered += self._guarded(operation, guard)
        return lowered

    def _flat_if(self, choice: If, outer: Condition) -> list[Operation]:
        condition = self._narrowed(choice.condition)
        if condition in (TRUE, FALSE):
            self.features.add("a condition that is constant")
        lowered: list[Operation] = []
        operations = list(walk(choice.then + choice.otherwise))
        if _writes(operations if has_loop([choice]) else operations[:-1]) & bits_of(condition):
            condition = self._remembered(condition, lowered)
        for arm, taken in ((choice.then, condition), (choice.otherwise, negate(condition))):
            if (guard := all_of(outer, taken)) != FALSE:
                lowered += self._flat(arm, guard)
        return lowered

    def _flat_while(self, loop: While, outer: Condition) -> list[Operation]:
        lowered: list[Operation] = []
        for bit in sorted(used_bits([loop]) - self._written):
            lowered += self._unconditional(Store(bit, FALSE))
        condition = self._narrowed(all_of(outer, loop.condition))
        if condition == FALSE:
            return lowered
        inner: list[Operation] = []
        inner += self._flat(loop.body, self._remembered(condition, inner))
        return [*lowered, While(condition, tuple(inner))]

    def _guarded(self, operation: Operation, guard: Condition) -> Sequence[Operation]:
        spare = self._spare
        match operation:
            case Gate() | Channel():
                return self._only_if(guard, operation)
            case Measure(qubit, bit):
                self.features.add("conditional measurement")
                copy = self._only_if(guard, Gate("cx", (qubit, spare)))
                keep = self._flip(spare, all_of(negate(guard), is_set(bit)))
                return self._measure_spare(bit, copy + keep)
            case Reset(qubit):
                self.features.add("conditional reset")
                move = [Gate("cx", (qubit, spare)), Gate("cx", (spare, qubit))]
                return self._with_spare([op for gate in move for op in self._only_if(guard, gate)])
            case Store(bit, value):
                self.features.add("assignment to a bit")
                new, old = all_of(guard, value), all_of(negate(guard), is_set(bit))
                return self._measure_spare(bit, self._flip(spare, new) + self._flip(spare, old))
        return []

    def _only_if(self, condition: Condition, gate: Gate | Channel) -> list[Operation]:
        condition = self._narrowed(condition)
        gates: Sequence[Operation] = [gate]
        if isinstance(gate, Gate):
            gates = [op for op in self._gates.lower(gate) if isinstance(op, Gate) and op.qubits]
        if condition in (TRUE, FALSE):
            return list(gates) if condition == TRUE else []
        return [If(condition, (each,)) for each in gates]

    def _flip(self, qubit: int, condition: Condition) -> list[Operation]:
        return self._only_if(condition, Gate("x", (qubit,)))

    def _measure_spare(self, bit: int, setting: list[Operation]) -> list[Operation]:
        return self._with_spare([*setting, *self._unconditional(Measure(self._spare, bit))])

    def _with_spare(self, operations: list[Operation]) -> list[Operation]:
        self._spare_is_used = True
        return [*operations, *self._unconditional(Reset(self._spare))]

    def _remembered(self, condition: Condition, lowered: list[Operation]) -> Condition:
        """Copies the condition to a bit of its own, since what it guards will change it."""
        bit = self._new_bit()
        lowered += self._unconditional(Store(bit, condition))
        return is_set(bit)

    def _narrowed(self, condition: Condition) -> Condition:
        if self._accepts.blocks:
            return condition
        return assume(condition, dict.fromkeys(bits_of(condition) - self._written, 0))

    def _new_bit(self) -> int:
        self._num_bits += 1
        return self._num_bits - 1


def _writes(operations: Iterable[Operation]) -> set[int]:
    return {op.bit for op in operations if isinstance(op, Measure | Store)}
