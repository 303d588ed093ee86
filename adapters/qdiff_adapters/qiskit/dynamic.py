"""This module gets a dynamic circuit's exact results.

Aer evolves each branch, and Aer decides each condition.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from qiskit import ClassicalRegister, QuantumCircuit
from qiskit.circuit import CASE_DEFAULT, Clbit, ControlFlowOp, Qubit
from qiskit.circuit.controlflow import condition_resources

from qdiff_adapters import branches
from qdiff_adapters.branches import Move, Records
from qdiff_adapters.interface import Outcomes, TooLarge, Unsupported
from qdiff_adapters.qiskit import aer
from qdiff_adapters.qiskit.native import legacy_condition
from qdiff_adapters.script import Script

_MAX_DECISIONS = 3_000  # each is a run of Aer, of a few milliseconds


def follow(backend: Any, circuit: Any, bits: Sequence[int | None]) -> Outcomes:
    """Returns the exact outcomes of a circuit, which must hold only what the backend knows."""
    count = circuit.num_qubits

    def evolve(operations: list[Any], state: Any) -> Any:
        part = QuantumCircuit(count)
        part.set_statevector(state)
        for operation, indices in operations:
            part.append(operation, indices)
        part.save_statevector()
        return aer.run(Script(), backend, part, shots=1).get_statevector().data

    indices = {
        wire: at for kind in (circuit.qubits, circuit.clbits) for at, wire in enumerate(kind)
    }
    moves = _Translator(backend, count).moves(circuit, indices)
    records = {bit: index for index, bit in enumerate(bits) if bit is not None}
    return branches.follow(moves, count, evolve, records)


def _resources(condition: Any) -> Any:
    is_bare = isinstance(condition, (Clbit, ClassicalRegister))
    return condition_resources((condition, 0) if is_bare else condition)


class _Translator:
    """This turns a circuit into moves.

    A record's key is the index of a clbit. `indices` leads from a block's wires to the top's.
    """

    def __init__(self, backend: Any, num_qubits: int) -> None:
        self._backend = backend
        self._last = num_qubits - 1
        self._decisions = 0

    def moves(self, circuit: Any, indices: Mapping[Any, int]) -> list[Move]:
        moves: list[Move] = []
        for instruction in circuit.data:
            operation = instruction.operation
            condition = legacy_condition(operation)
            if condition:
                bare = operation.to_mutable()
                bare.condition = None
                inner = self._moves_of(instruction.replace(operation=bare), indices)
                moves.append(branches.Choose(self._test(condition, indices), inner))
            else:
                moves += self._moves_of(instruction, indices)
        return moves

    def _moves_of(self, instruction: Any, indices: Mapping[Any, int]) -> list[Move]:
        operation = instruction.operation
        qubits = [indices[qubit] for qubit in instruction.qubits]
        places = [self._last - index for index in qubits]
        if isinstance(operation, ControlFlowOp):
            return self._control_flow(instruction, indices)
        if operation.name in ("barrier", "delay"):
            return []
        if operation.name == "measure":
            return [branches.Collapse(places[0], indices[instruction.clbits[0]])]
        if operation.name == "reset":
            return [branches.Collapse(places[0], None, reset=True)]
        if operation.name == "initialize":
            resets = [branches.Collapse(place, None, reset=True) for place in places]
            return [*resets, branches.Apply((operation, qubits), places)]
        if operation.name == "store" and isinstance(operation.lvalue.var, Clbit):
            value = self._test(operation.rvalue, indices)
            return [branches.Assign(indices[operation.lvalue.var], value)]
        if operation.name in ("store", "break_loop", "continue_loop"):
            raise Unsupported(f"a circuit with {operation.name} can only be sampled")
        return [branches.Apply((operation, qubits), places)]

    def _control_flow(self, instruction: Any, indices: Mapping[Any, int]) -> list[Move]:
        operation = instruction.operation
        outer = [indices[wire] for wire in (*instruction.qubits, *instruction.clbits)]

        def inside(block: Any) -> list[Move]:
            return self.moves(block, {**indices, **dict(zip(block.qubits + block.clbits, outer))})

        if operation.name == "if_else":
            test = self._test(operation.condition, indices)
            return [branches.Choose(test, *map(inside, operation.blocks))]
        if operation.name == "while_loop":
            test = self._test(operation.condition, indices)
            return [branches.Repeat(test, inside(operation.blocks[0]))]
        if operation.name == "switch_case":
            moves: list[Move] = []
            for values, block in reversed(list(operation.cases_specifier())):
                labels = [each for each in values if each is not CASE_DEFAULT]
                test = self._test(operation.target, indices, labels)
                is_default = len(labels) < len(values)
                moves = (
                    inside(block) if is_default else [branches.Choose(test, inside(block), moves)]
                )
            return moves
        if operation.name != "for_loop":
            raise Unsupported(f"a circuit with {operation.name} can only be sampled")
        values, parameter, body = operation.params
        if parameter not in body.parameters:
            return inside(body) * len(values)
        bodies = (body.assign_parameters({parameter: value}) for value in values)
        return [move for bound in bodies for move in inside(bound)]

    def _test(
        self, condition: Any, indices: Mapping[Any, int], labels: list[int] | None = None
    ) -> Callable[[Records], bool]:
        """Returns a test of the records, by this condition.

        With `labels`, the condition is the target of a switch, and these are one case's.
        """
        resources = _resources(condition)
        in_registers = (bit for register in resources.cregs for bit in register)
        clbits = list(dict.fromkeys([*resources.clbits, *in_registers]))
        decided: dict[tuple[int, ...], bool] = {}

        def test(records: Records) -> bool:
            values = tuple(records.get(indices[clbit], 0) for clbit in clbits)
            if values not in decided:
                decided[values] = self._decide(condition, dict(zip(clbits, values)), labels)
            return decided[values]

        return test

    def _decide(self, condition: Any, values: Mapping[Any, int], labels: list[int] | None) -> bool:
        """Measures the values into their bits, and says whether Aer takes the branch."""
        self._decisions += 1
        if self._decisions > _MAX_DECISIONS:
            raise TooLarge("its conditions meet too many outcomes to follow")
        zero, one, taken = Qubit(), Qubit(), Clbit()
        probe = QuantumCircuit([zero, one], [taken, *values])
        for register in _resources(condition).cregs:
            probe.add_register(register)
        probe.x(one)
        for clbit, value in values.items():
            probe.measure(one if value else zero, clbit)
        if labels is None:
            with probe.if_test(condition):
                probe.x(zero)
        else:
            with probe.switch(condition) as case, case(*labels):
                probe.x(zero)
        probe.measure(zero, taken)
        (outcome,) = aer.run(Script(), self._backend, probe, shots=1).data()["counts"]
        return bool(int(outcome, 16) & 1)
