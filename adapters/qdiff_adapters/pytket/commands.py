"""This module reads a circuit's commands as the IR's operations, all but the unitary ones."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pytket import OpType

from qdiff_adapters import lift_logic as logic
from qdiff_adapters.circuit import Barrier, Equals, If, Measure, Reset, Store
from qdiff_adapters.lift_gates import MAX_OPERATIONS
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pytket.classical import ASSIGNMENTS, Assignments

SCRATCH = "tk_SCRATCH_BIT"  # how the names of pytket's own scratch registers begin

_NOT_UNITARY = ("Measure", "Reset", "Collapse")
_ASSERTIONS = ("ProjectorAssertionBox", "StabiliserAssertionBox")


class Survey(NamedTuple):
    """A survey says what an `Op` holds."""

    operations: int
    is_unitary: bool


class Surveyor:
    """A surveyor looks into each box once, however often it is used."""

    def __init__(self) -> None:
        self._boxes: dict[int, tuple[Any, Survey]] = {}  # the box is kept, so its id stays its own

    def survey(self, op: Any) -> Survey:
        kind = op.type
        if kind == OpType.Conditional:
            return Survey(self.survey(op.op).operations, False)
        if not hasattr(op, "get_circuit"):
            return Survey(1, kind.name not in _NOT_UNITARY and op.is_gate())
        if id(op) not in self._boxes:
            self._boxes[id(op)] = op, self._of_box(op)
        return self._boxes[id(op)][1]

    def _of_box(self, box: Any) -> Survey:
        if box.type == OpType.QControlBox:
            return Survey(self.survey(box.get_op()).operations, True)
        if box.type not in (OpType.CircBox, OpType.CustomGate):
            resets = box.type == OpType.StatePreparationBox and box.with_initial_reset()
            return Survey(
                2 ** min(box.n_qubits, 10), not resets and box.type.name not in _ASSERTIONS
            )
        circuit = box.get_circuit()
        inner = [self.survey(each.op) for each in circuit if each.op.type != OpType.Barrier]
        is_unitary = not circuit.bits and all(each.is_unitary for each in inner)
        return Survey(max(1, sum(each.operations for each in inner)), is_unitary)


class Reader:
    """A reader numbers qubits by their outputs, and opens the boxes that are not unitary.

    `unitary(op, qubits)` gives what stands for any other gate or box, and `reordering(sources)`
    for the move by which qubit i of a box or a circuit gets what its qubit `sources[i]` held.
    """

    def __init__(
        self,
        num_bits: int,
        unitary: Callable[[Any, tuple[int, ...]], Sequence[Any]],
        reordering: Callable[[Sequence[int], Sequence[int]], Sequence[Any]],
    ) -> None:
        self.num_bits = num_bits  # which grows by the scratch bits that the reader needs
        self.surveyor = Surveyor()
        self._unitary, self._reordering = unitary, reordering

    def read(self, circuit: Any, qubits: Sequence[int], bits: Mapping[Any, int]) -> list[Any]:
        """Returns the circuit's operations. Its implicit permutation comes first, not last.

        A measurement that ends the circuit then ends the operations too.
        """
        own, outputs = circuit.qubits, circuit.implicit_qubit_permutation()
        places = {qubit: place for place, qubit in enumerate(own)}
        numbers = {qubit: qubits[places[outputs[qubit]]] for qubit in own}
        sources = sorted(range(len(own)), key=lambda place: places[outputs[own[place]]])
        body = list(self._reordering(sources, qubits))
        for command in circuit:
            args = command.args
            on = tuple(numbers[each] for each in command.qubits)
            read = [bits[each] for each in args if each in bits] if len(args) > len(on) else []
            body += self._operations(command.op, on, read)
        return body

    def _operations(self, op: Any, qubits: tuple[int, ...], bits: Sequence[int]) -> Sequence[Any]:
        kind = op.type
        if kind == OpType.Measure:
            return [Measure(qubits[0], bits[0])]
        if kind == OpType.Reset:
            return [Reset(qubits[0])]
        if kind.name == "Collapse":
            return [Measure(qubits[0], self._scratch())]
        if kind == OpType.Barrier:
            return [Barrier(qubits)] if qubits else []
        if kind == OpType.Conditional:
            body = tuple(self._operations(op.op, qubits, bits[op.width :]))
            return [If(Equals(tuple(bits[: op.width]), op.value), body)] if body else []
        if kind in ASSIGNMENTS:
            return self._stores(ASSIGNMENTS[kind](op, bits))
        survey = self.surveyor.survey(op)
        if survey.is_unitary:
            return self._unitary(op, qubits)
        if not hasattr(op, "get_circuit"):
            raise NoMeaning(f"{kind.name} has no meaning on qubits and bits alone")
        if survey.operations > MAX_OPERATIONS:
            raise NoMeaning(f"the circuit unrolls to over {MAX_OPERATIONS:,} operations")
        inner = op.get_circuit()
        return self.read(inner, qubits, dict(zip(inner.bits, bits)))

    def _stores(self, assignments: Assignments) -> list[Store]:
        """Returns stores for them, by way of scratch bits if one would spoil the next."""
        written: set[int] = set()
        is_spoiled = False
        for bit, value in assignments:
            is_spoiled |= not written.isdisjoint(logic.bits_read(value))
            written.add(bit)
        if not is_spoiled:
            return [Store(*each) for each in assignments]
        held = [Store(self._scratch(), value) for _, value in assignments]
        copies = zip(assignments, logic.held_in(each.bit for each in held))
        return [*held, *(Store(bit, value) for (bit, _), value in copies)]

    def _scratch(self) -> int:
        self.num_bits += 1
        return self.num_bits - 1
