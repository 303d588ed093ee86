"""These are pytket's state and its unitary. It has no sampler, and simulates no measurement."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from pytket import Circuit, OpType

from qdiff_adapters import branches
from qdiff_adapters.interface import Cost, Exact, Outcomes, Simulator, Size, Unsupported
from qdiff_adapters.pytket.errors import in_compiled_code
from qdiff_adapters.pytket.moves import reading_of
from qdiff_adapters.pytket.native import ANGLE_ERROR, Native
from qdiff_adapters.pytket.scripted_branches import scripted_outcomes
from qdiff_adapters.pytket.texts import is_in_order
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.script import Script

_MAX_QUBITS = 11  # pytket's own limit


def _exact(
    state_of: Callable[[Any], Any],
    evolved: Callable[[Any, Any], Any],
    script: Script,
    native: Native,
) -> Exact | Outcomes:
    circuit, reading = script.peek(native.circuit), reading_of(real(native))
    if reading.obstacle:
        raise Unsupported(reading.obstacle)
    rest, final = branches.split_final(reading.moves)
    is_static = all(isinstance(move, branches.Apply) for move in rest)
    is_static = is_static and _has_plain_measurements(circuit, len(final))
    needs_branches = isinstance(script, Recorder) and (native.was_dynamic or not is_static)
    if needs_branches and (outcomes := scripted_outcomes(script, native)):
        return outcomes
    if is_static:
        gates = script.let("gates", script.helper(_only_gates)(native.circuit))
        with in_compiled_code():
            state = state_of(gates)
        reads = script.helper(_measured_wires)(native.circuit, native.bits)
        if is_in_order(circuit, real(native.ends)):
            return Exact("state", state, reads, list(range(circuit.n_qubits)))
        return Exact("state", state, reads, script.helper(_wires)(native.circuit, native.ends))

    def evolve(operations: list[Any], state: Any) -> Any:
        part = Circuit(circuit.n_qubits)
        with in_compiled_code():
            for op, places in operations:
                part.add_gate(op, places)
            return evolved(part, state.reshape(-1, 1))

    numbers = {bit: at for at, bit in enumerate(circuit.bits)}
    records = {bit: numbers[unit] for bit, unit in real(native.bits).items() if unit in numbers}
    return branches.follow(reading.moves, circuit.n_qubits, evolve, records)


def _has_plain_measurements(circuit: Any, count: int) -> bool:
    """Says whether `count` commands measure, and no box or condition has a bit."""
    plain = (OpType.Measure, OpType.Barrier)
    return circuit.n_gates_of_type(OpType.Measure) == count and all(
        each.op.type in plain or len(each.args) == len(each.qubits) for each in circuit
    )


def _only_gates(circuit: Any) -> Any:
    from pytket import Circuit, OpType

    gates = Circuit().add_phase(circuit.phase)
    for qubit in circuit.qubits:
        gates.add_qubit(qubit)
    for command in circuit:
        if command.op.type not in (OpType.Measure, OpType.Barrier):
            gates.add_gate(command.op, command.args)
    return gates


def _measured_wires(circuit: Any, bits: Any) -> Any:
    read = {each.args[1]: each.args[0] for each in circuit if each.op.type.name == "Measure"}
    return {at: circuit.qubits.index(read[bit]) for at, bit in bits.items() if bit in read}


def _wires(circuit: Any, outputs: Any) -> Any:
    """Returns the place of the wire that ends at each output, after any implicit swaps."""
    ends = circuit.implicit_qubit_permutation()
    places = {ends[qubit]: place for place, qubit in enumerate(circuit.qubits)}
    return [places[each] for each in outputs] if set(outputs) <= set(places) else None


def _cost(base: int, size: Size) -> Cost:
    runs = min(2**size.dynamic, 64)
    return Cost(runs * (1e-3 + size.operations * (5e-5 + 2e-8 * base**size.qubits)), 0.0, 0.0)


SIMULATORS = [
    Simulator(
        name,
        summary,
        exact=partial(_exact, state_of, evolved),
        sample=None,
        cost=partial(_cost, base),
        max_qubits=_MAX_QUBITS,
        error=ANGLE_ERROR,
        keeps_phase=True,
    )
    for name, summary, state_of, evolved, base in (
        (
            "statevector",
            "Circuit.get_statevector",
            lambda circuit: circuit.get_statevector(),
            lambda circuit, state: circuit.get_unitary_times_other(state),
            2,
        ),
        (
            "unitary",
            "the first column of Circuit.get_unitary",
            lambda circuit: circuit.get_unitary().T[0],
            lambda circuit, state: circuit.get_unitary() @ state,
            4,
        ),
    )
]
