"""A native is a Qiskit circuit with its bookkeeping.

This module tells what it can by looking at one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from qiskit.circuit import ControlFlowOp, Gate, Instruction

from qdiff_adapters.interface import Size
from qdiff_adapters.last_native import kept_for_last_native

_HAS_C_IF = hasattr(Instruction, "c_if")
_NOT_UNITARY = frozenset({"measure", "reset", "store", "break_loop", "continue_loop"})
_CHANNELS = frozenset({"kraus", "quantum_channel"})
JUMPS = frozenset({"break_loop", "continue_loop"})
_CONTROL_FLOW = JUMPS | {"if_else", "while_loop", "for_loop", "switch_case", "box"}
_WHILE_ROUNDS = 4  # a guess, for the cost


class Program(NamedTuple):
    """A program is a Qiskit circuit, with the places of the original's bits and qubits in it."""

    circuit: Any
    # The bit that each of the circuit's clbits stands for. None: of no interest.
    bits: Sequence[int | None]
    # The index at which each of the original qubits ends up. None if it is not known.
    wires: Any
    # Of a circuit as it was built: from that circuit to what it was built from, else to None.
    source: Callable[[Any], Any] | None = None
    starts: Sequence[int] | None = None  # where each original qubit starts. None: at its own index.
    # Of a user's circuit with parameters: the circuit that they gave, it with them, and the values.
    unbound: tuple[Any, Any, Mapping[str, float]] | None = None
    error: float = 0.0  # how far the step that made it may have moved the state, if it tells


def is_from_library(operation: Any) -> bool:
    """Says whether the operation is of a library class, which then says what it does.

    A user's gate may bear any name, a standard one too.
    """
    kind = getattr(operation, "base_class", type(operation))
    return bool(kind.__module__.startswith("qiskit.circuit.library"))


def _is_standard_gate(instruction: Any) -> bool:
    """Says so without `instruction.operation`, which Qiskit makes anew each time."""
    return not _HAS_C_IF and bool(instruction.is_standard_gate())


def legacy_condition(operation: Any) -> Any:
    """Returns what `c_if` left on an instruction, before Qiskit 2."""
    if not _HAS_C_IF or isinstance(operation, ControlFlowOp):
        return None
    return getattr(operation, "condition", None)


def is_channel(operation: Any) -> bool:
    return operation.name in _CHANNELS and not isinstance(operation, Gate)


def is_unitary(
    operation: Any, known: dict[int, tuple[Any, bool]], counts_channels: bool = False
) -> bool:
    """Says whether this is a gate, or is made of gates. An opaque instruction is taken for one.

    So is a channel, which needs no branch of its own, unless `counts_channels`.
    """
    if isinstance(operation, Gate) or not isinstance(operation, Instruction):
        return True
    if is_channel(operation):
        return not counts_channels
    if operation.name == "initialize":  # whose definition takes long to make
        return False
    if id(operation) not in known:  # the operation is kept, so that no other takes its `id`
        if isinstance(operation, ControlFlowOp) or operation.definition is None:
            answer = operation.name not in _NOT_UNITARY and not hasattr(operation, "blocks")
        else:
            inner = (each.operation for each in operation.definition.data)
            answer = all(
                is_unitary(each, known, counts_channels) and not legacy_condition(each)
                for each in inner
            )
        known[id(operation)] = operation, answer
    return known[id(operation)][1]


def operations_in(circuit: Any) -> Iterator[Any]:
    """Yields the circuit's operations, and those in the blocks of its control flow too."""
    for instruction in circuit.data:
        operation = instruction.operation
        yield operation
        for block in getattr(operation, "blocks", ()):
            yield from operations_in(block)


def own_gate_names(circuit: Any) -> set[str]:
    """Returns the names of the gates that are not from Qiskit's library, in definitions too."""
    names: set[str] = set()
    pending = [circuit]
    for body in pending:
        for each in operations_in(body):
            if isinstance(each, Gate) and not is_from_library(each) and each.name not in names:
                names.add(each.name)
                pending += [] if each.definition is None else [each.definition]
    return names


def bits_of(program: Program, circuit: Any) -> list[int | None]:
    """Returns `program.bits`, fitted to the circuit even if a faulty pass lost or added a clbit."""
    count = circuit.num_clbits
    return [*program.bits, *[None] * count][:count]


def start_times(circuit: Any) -> list[int] | None:
    try:
        return list(circuit.op_start_times)
    except AttributeError:  # it is not scheduled
        return None


def control_flow_in(circuit: Any) -> list[str]:
    """Returns the names of the circuit's blocks and jumps."""
    return sorted(_CONTROL_FLOW.intersection(each.name for each in operations_in(circuit)))


def operands(program: Program) -> Iterator[Any]:
    return (
        each.qubits
        for each in program.circuit.data
        if each.operation.name not in ("barrier", "delay")
    )


@kept_for_last_native
def size(program: Program) -> Size:
    circuit = program.circuit
    operations = count_operations(circuit, {})
    return Size(circuit.num_qubits, circuit.num_clbits, operations, count_dynamic(circuit))


def count_operations(circuit: Any, sizes_by_name: dict[str, int]) -> int:
    total = 0
    for instruction in circuit.data:
        if _is_standard_gate(instruction) or is_from_library(operation := instruction.operation):
            total += max(1, len(instruction.qubits) - 1) ** 2  # about what it unrolls to
        elif hasattr(operation, "blocks"):
            inside = sum(count_operations(block, sizes_by_name) for block in operation.blocks)
            total += 1 + _rounds(operation) * inside
        else:
            if operation.name not in sizes_by_name:
                definition = getattr(operation, "definition", None)
                inside = 0 if definition is None else count_operations(definition, sizes_by_name)
                sizes_by_name[operation.name] = max(1, inside)
            total += sizes_by_name[operation.name]
    return total


def _rounds(operation: Any) -> int:
    return len(operation.params[0]) if operation.name == "for_loop" else 1


def count_dynamic(circuit: Any) -> int:
    """Counts what is not unitary, but for measurements at the top level that can all wait."""
    total = 0
    busy: set[Any] = set()
    for instruction in reversed(circuit.data):
        if _is_standard_gate(instruction):
            busy.update(instruction.qubits)
            continue
        operation = instruction.operation
        if operation.name == "barrier":
            continue
        if operation.name == "measure" and not legacy_condition(operation):
            total += not busy.isdisjoint(instruction.qubits + instruction.clbits)
        else:
            total += _count_non_unitary(operation)
            busy.update(instruction.qubits, instruction.clbits)
    return total


def _count_non_unitary(operation: Any) -> int:
    if not hasattr(operation, "blocks"):
        return int(not is_unitary(operation, {}) or bool(legacy_condition(operation)))
    inside = sum(
        _count_non_unitary(each.operation) for block in operation.blocks for each in block.data
    )
    rounds = _WHILE_ROUNDS if operation.name == "while_loop" else _rounds(operation)
    return (operation.name not in ("for_loop", "box")) + rounds * inside


def is_same(before: Program, after: Program) -> bool:
    """Says whether two programs are exactly the same.

    Qiskit's own `==` is approximate, and blind to the order of independent gates.
    """
    first, second = before.circuit, after.circuit
    return (
        list(before.bits) == list(after.bits)
        and before.wires == after.wires
        and (first.layout is None) == (second.layout is None)
        and start_times(first) == start_times(second)
        and (first.qregs, first.cregs) == (second.qregs, second.cregs)
        and _declared(first) == _declared(second)
        and _same_circuit(first, second)
    )


def _declared(circuit: Any) -> set[Any]:
    kinds = (getattr(circuit, f"iter_{kind}", list) for kind in ("vars", "stretches"))
    return {each for listed in kinds for each in listed()}


def _same_circuit(first: Any, second: Any) -> bool:
    if first is None or second is None or first is second:
        return first is second
    return bool(
        len(first.data) == len(second.data)
        and (first.qubits, first.clbits) == (second.qubits, second.clbits)
        and first.global_phase == second.global_phase
        and all(
            (one.qubits, one.clbits) == (other.qubits, other.clbits)
            and _same_operation(one.operation, other.operation)
            for one, other in zip(first.data, second.data)
        )
    )


def _same_operation(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if type(first) is not type(second) or first.name != second.name:
        return False
    if isinstance(first, ControlFlowOp):
        return (
            first.name in ("if_else", "while_loop")
            and first.condition == second.condition
            and len(first.blocks) == len(second.blocks)
            and all(map(_same_circuit, first.blocks, second.blocks))
        )
    if not hasattr(first, "definition") or legacy_condition(first) != legacy_condition(second):
        return False
    if first.name == "store":
        return bool(first == second)
    return (
        len(first.params) == len(second.params)
        and all(map(np.array_equal, first.params, second.params))
        and (is_from_library(first) or _same_circuit(first.definition, second.definition))
    )
