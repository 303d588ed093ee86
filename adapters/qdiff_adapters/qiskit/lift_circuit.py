"""This module lifts a `QuantumCircuit`: its wires, its control flow and its layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from qiskit import circuit as circuits
from qiskit.circuit import library

from qdiff_adapters import lift_logic as logic
from qdiff_adapters.circuit import (
    Barrier,
    Circuit,
    Condition,
    Gate,
    If,
    Measure,
    Operation,
    Register,
    Reset,
    Store,
    While,
)
from qdiff_adapters.circuit.conditions import FALSE, TRUE
from qdiff_adapters.lift_expressions import binding_of
from qdiff_adapters.lift_gates import MAX_OPERATIONS, defined, phase, placed
from qdiff_adapters.lifter_interface import Lifted, NoMeaning
from qdiff_adapters.qiskit.layouts import starts_and_ends
from qdiff_adapters.qiskit.lift_channels import lift_channel
from qdiff_adapters.qiskit.lift_classical import (
    Scope,
    assignments,
    condition_of,
    value_of,
    width_of,
)
from qdiff_adapters.qiskit.lift_gates import GateLifter, class_of, numbers
from qdiff_adapters.qiskit.lift_library import TABLE_NAMES, initial_state
from qdiff_adapters.qiskit.native import is_channel, legacy_condition

_JUMPS = (circuits.BreakLoopOp, circuits.ContinueLoopOp)
_LOOPS = (circuits.ForLoopOp, circuits.WhileLoopOp)


class _Loop(NamedTuple):
    """These scratch bits stand for a loop's `break` and `continue`."""

    skipping: int  # the rest of this round
    ended: int


def lift(circuit: Any) -> Lifted:
    for variable in getattr(circuit, "iter_input_vars", tuple)():
        raise NoMeaning(f"the input variable {variable.name} has no value")
    lifter = _CircuitLifter(circuit.num_clbits)
    scope = {clbit: logic.held_in([bit]) for bit, clbit in enumerate(circuit.clbits)}
    sources: list[int | None] = []
    body = lifter.block(circuit, range(circuit.num_qubits), scope, None, sources)
    qubits = _registers(circuit.qregs, circuit.qubits, "q")
    bits = _registers(circuit.cregs, circuit.clbits, "c")
    layout = None if circuit.layout is None else starts_and_ends(circuit)
    lifted = Circuit(tuple(qubits), tuple(bits), lifter.num_bits, tuple(body))
    return Lifted(lifted, list(lifter.gates.trusted), layout, sources)


def _registers(registers: Sequence[Any], wires: Sequence[Any], otherwise: str) -> list[Register]:
    """Returns the registers, or a single one if Qiskit's overlap, omit a wire or reorder them."""
    if [wire for register in registers for wire in register] != list(wires):
        return [Register(otherwise, 0, len(wires))]
    made, start = [], 0
    for register in registers:
        made.append(Register(register.name, start, register.size))
        start += register.size
    return made


def _jumps(operation: Any) -> bool:
    """Says whether the operation may leave the round of the loop that it stands in."""
    if isinstance(operation, _LOOPS) or not isinstance(operation, circuits.ControlFlowOp):
        return isinstance(operation, _JUMPS)
    return any(_jumps(each.operation) for block in operation.blocks for each in block.data)


def _is_clear(bit: int) -> Condition:
    return logic.negated(*logic.held_in([bit]))


class _CircuitLifter:
    def __init__(self, num_bits: int) -> None:
        self.num_bits = num_bits
        self.gates = GateLifter()
        self._count = 0
        self._scratch: dict[Any, range] = {}

    def _bits_for(self, purpose: Any, count: int) -> range:
        """Returns scratch bits for this purpose, which the rounds of an unrolled loop share."""
        if purpose not in self._scratch:
            self._scratch[purpose] = range(self.num_bits, self.num_bits + count)
            self.num_bits += count
        return self._scratch[purpose]

    def _spend(self, operations: int) -> None:
        self._count += operations
        if self._count > MAX_OPERATIONS:
            raise NoMeaning(f"the circuit unrolls to over {MAX_OPERATIONS:,} operations")

    def block(
        self,
        circuit: Any,
        qubits: Sequence[int],
        scope: Scope,
        loop: _Loop | None,
        sources: list[int | None] | None = None,
    ) -> list[Operation]:
        """Lifts a block, and fills `sources` with the instruction behind each operation."""
        self._spend(len(circuit.data))
        declared: Any = getattr(circuit, "iter_declared_vars", tuple)()
        scope = {**scope, **{v: logic.held_in(self._bits_for(v, width_of(v))) for v in declared}}
        index_of = dict(zip(circuit.qubits, qubits)).__getitem__
        body: list[Any] = phase(*numbers("a global phase", [circuit.global_phase]))
        current, skippable = body, []
        if sources is not None:
            sources += [None] * len(body)
        for position, instruction in enumerate(circuit.data):
            operation, wires = instruction.operation, tuple(map(index_of, instruction.qubits))
            lifted = self._operation(operation, wires, instruction, scope, loop)
            condition = legacy_condition(operation)
            current += (
                [If(condition_of(condition, scope), tuple(lifted), ())] if condition else lifted
            )
            if sources is not None:
                sources += [position] * (len(body) - len(sources))
            if loop and _jumps(operation):
                current = []
                skippable.append((_is_clear(loop.skipping), current))
        return body + [If(going, tuple(part)) for going, part in skippable if part]

    def _operation(
        self,
        operation: Any,
        qubits: Sequence[int],
        instruction: Any,
        scope: Scope,
        loop: _Loop | None,
    ) -> Sequence[Operation]:
        kind = class_of(operation)
        if kind in TABLE_NAMES and operation.mutable and len(qubits) == 1:  # the most common
            params = numbers(operation.name, operation.params)
            return [Gate(TABLE_NAMES[kind], tuple(qubits), params, (), None)]
        if kind in TABLE_NAMES:
            return [placed(self.gates.gate(operation), qubits)]
        if isinstance(operation, circuits.Measure):
            (digit,) = scope[instruction.clbits[0]]
            return [Measure(qubits[0], *logic.bits_read(digit))]
        if isinstance(operation, circuits.Reset):
            return [Reset(qubits[0])]
        if isinstance(operation, circuits.Barrier):
            return [Barrier(tuple(qubits))]
        if isinstance(operation, circuits.Delay):
            return []
        if is_channel(operation):
            return [lift_channel(operation, qubits, self.gates)]
        if kind is library.Initialize:
            state = defined(operation.name, len(qubits), initial_state(operation))
            return [*map(Reset, qubits), placed(state, qubits)]
        if kind is getattr(circuits, "Store", None):
            return self._store(assignments(operation, scope))
        if isinstance(operation, _JUMPS):
            if loop is None:
                raise NoMeaning(f"{operation.name} stands in no loop")
            is_break = isinstance(operation, circuits.BreakLoopOp)
            return [Store(bit, TRUE) for bit in (loop if is_break else [loop.skipping])]
        outer = [scope[clbit] for clbit in instruction.clbits]
        if isinstance(operation, circuits.ControlFlowOp):
            return self._control_flow(operation, qubits, outer, scope, loop)
        if self.gates.is_unitary(operation):
            return [placed(self.gates.gate(operation), qubits)]
        inner = self.gates.definition_of(operation)
        return self.block(inner, qubits, dict(zip(inner.clbits, outer)), None)

    def _store(self, values: Sequence[tuple[int, Condition]]) -> list[Operation]:
        written: set[int] = set()
        clashes = False
        for bit, value in values:
            clashes |= not written.isdisjoint(logic.bits_read(value))
            written.add(bit)
        if not clashes:
            return [Store(*each) for each in values]
        spare = self._bits_for(("store", len(values)), len(values))
        computed = [Store(bit, value) for bit, (_, value) in zip(spare, values)]
        return [
            *computed,
            *(Store(bit, new) for (bit, _), new in zip(values, logic.held_in(spare))),
        ]

    def _control_flow(
        self,
        operation: Any,
        qubits: Sequence[int],
        clbits: Sequence[logic.Number],
        scope: Scope,
        loop: _Loop | None,
    ) -> list[Operation]:
        def inside(block: Any, loop: _Loop | None = loop, more: Any = ()) -> list[Operation]:
            seen = {**scope, **dict(zip(block.clbits, clbits)), **dict(more)}
            return self.block(block, qubits, seen, loop)

        if isinstance(operation, circuits.IfElseOp):
            arms = [*map(inside, operation.blocks), []]
            return [If(condition_of(operation.condition, scope), tuple(arms[0]), tuple(arms[1]))]
        if isinstance(operation, circuits.SwitchCaseOp):
            target, chain = value_of(operation.target, scope), []
            for values, block in reversed(list(operation.cases_specifier())):
                if any(value is circuits.CASE_DEFAULT for value in values):
                    chain = inside(block)
                else:
                    matches = (logic.equal(target, logic.constant(int(each))) for each in values)
                    chain = [
                        If(
                            logic.checked(logic.any_of(*matches)),
                            tuple(inside(block)),
                            tuple(chain),
                        )
                    ]
            return chain
        if isinstance(operation, _LOOPS):
            return self._loop(operation, scope, inside)
        if class_of(operation) is not getattr(circuits, "BoxOp", None):
            raise NoMeaning(f"the control flow {operation.name} is of an unknown kind")
        return inside(operation.body)

    def _loop(self, operation: Any, scope: Scope, inside: Any) -> list[Operation]:
        (block,) = operation.blocks
        loop = None
        going: Condition = TRUE
        before: list[Operation] = []
        start: list[Operation] = []
        if any(_jumps(each.operation) for each in block.data):
            loop = _Loop(*self._bits_for(object(), 2))
            before, start = [Store(loop.ended, FALSE)], [Store(loop.skipping, FALSE)]
            going = _is_clear(loop.ended)
        if isinstance(operation, circuits.WhileLoopOp):
            condition = logic.all_of(going, condition_of(operation.condition, scope))
            return [*before, While(condition, start + inside(block, loop))]
        values, counter, _ = operation.params
        if not isinstance(values, (range, tuple, list)):
            raise NoMeaning("a for loop has bounds that are computed as it runs")
        self._spend(len(values))
        if len(values) * len(block.data) > MAX_OPERATIONS:
            self._spend(MAX_OPERATIONS)
        for value in values:
            if counter is None or isinstance(counter, circuits.Parameter):
                is_used = counter is not None and counter in block.parameters
                if is_used:
                    self.gates.trusted[binding_of("a for loop's counter")] = None
                one = inside(block.assign_parameters({counter: value}) if is_used else block, loop)
            else:
                one = inside(block, loop, {counter: logic.constant(value, width_of(counter))})
            before += [If(going, start + one, ())] if loop else one
        return before
