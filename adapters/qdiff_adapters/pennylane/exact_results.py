"""This module gets a state or the probabilities of all outcomes from a device."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from qdiff_adapters import calls
from qdiff_adapters.branches import Collapse, follow
from qdiff_adapters.interface import (
    Exact,
    Outcomes,
    Unsupported,
)
from qdiff_adapters.pennylane import loops
from qdiff_adapters.pennylane.device_options import choices_of
from qdiff_adapters.pennylane.execution import (
    CLIFFORD,
    MIXED,
    Options,
    all_wires,
    device_for,
    execute,
    is_analytic,
    limit_deferring,
    require_static,
    spare_wires,
)
from qdiff_adapters.pennylane.native import (
    Looping,
    Native,
    Taped,
    added_wires,
    final_reads,
    kept_measurements,
    moves_of,
    size,
    taped,
    work_wires,
)
from qdiff_adapters.pennylane.sdk import pennylane, qml_of
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import keywords_of

_MAX_CLIFFORD_STATE = 16  # wires, of a state vector


def exact(
    name: str,
    script: Script,
    native: Native,
    mcm: str = "deferred",
    start: str = "zeros",
    values: str = "bound",
    **options: str,
) -> Exact | Outcomes:
    if isinstance(native, Looping) or size(script.peek(native)).dynamic:
        calls.require_plain("a dynamic circuit", start, values)
        require_static(name, native)
    if name == MIXED:
        native = taped(native)
    if isinstance(native, Looping):
        return loops.outcomes(native, evolver(name, range(native.size.qubits), options))
    extent = size(script.peek(native))
    if not extent.dynamic:
        return _state(name, script, native, options, start, values)
    if is_analytic(name, real(native), extent, mcm):
        return _probabilities(name, script, native, mcm, options)
    return _followed(name, real(native), options)


def clifford_state(script: Script, native: Native, **options: str) -> Exact:
    """Returns the stabilizer device's state vector, which it gives only without a tableau."""
    require_static(CLIFFORD, native)
    native = taped(native)
    if size(real(native)).qubits > _MAX_CLIFFORD_STATE or native.kept_bits:
        raise Unsupported(f"it is asked for a state on up to {_MAX_CLIFFORD_STATE} wires")
    return _state(CLIFFORD, script, native, {**options, "tableau": "false"})


def _state(
    name: str,
    script: Script,
    native: Taped,
    options: Options,
    start: str = "zeros",
    values: str = "bound",
) -> Exact:
    qml, operations = qml_of(script), native.tape.operations
    if start != "zeros":
        operations = _from_a_state(name, script, native, start)
    if values == "rows":
        operations, own_row = _broadcast(script, operations)
    device = device_for(name, script, native, options)
    state = execute(script, qml.tape.QuantumScript(operations, [qml.state()]), device, None)
    if values == "rows":
        state = state[own_row]
    kind = "density" if name == MIXED else "state"
    if native.kept_bits:  # deferred, so that each value is on a wire
        return _deferred(script, native, kind, state)
    return Exact(kind, state, final_reads(native), range(len(native.wires)))


def _from_a_state(name: str, script: Script, native: Taped, start: str) -> Any:
    """Replaces the first half of the operations by their state, on just the wires that they use."""
    qml, operations = qml_of(script), native.tape.operations
    middle = len(operations) // 2
    first = script.let("first", qml.tape.QuantumScript(operations[:middle], [qml.state()]))
    lent = (wire for op in script.peek(first).operations for wire in work_wires(op))
    if not (wires := list(dict.fromkeys([*script.peek(first).wires, *lent]))):
        raise Unsupported("the first half of the circuit has no gate")
    # A device takes wires that are numbered from 0 by their numbers, and others by first use.
    is_whole = set(wires) >= {wire for op in script.peek(operations) for wire in op.wires}
    if start == "sorted" and is_whole and set(wires) == set(range(len(wires))):
        wires.sort()
    if start == calls.VECTOR:
        if not all(op.has_matrix for op in script.peek(first).operations):
            raise Unsupported(calls.NO_VECTOR)
        name = "default.qubit"
    state = calls.as_start(script, execute(script, first, qml.device(name, wires=wires), None))
    prepare = qml.QubitDensityMatrix if name == MIXED else qml.StatePrep
    prepared = script.let("prepared", [prepare(state, wires=wires)])
    return script.let("operations", prepared + operations[middle:])


def _broadcast(script: Script, operations: Any) -> tuple[Any, int]:
    """Gives rows of angles to each gate that says that it takes them, and says which is its own."""
    able = pennylane.ops.qubit.attributes.supports_broadcasting
    angles = {
        place: [*map(float, op.data)]
        for place, op in enumerate(script.peek(operations))
        if op.name in able and op.data and not any(op.ndim_params)
    }
    calls.require_angles(angles)
    rows, own_row = calls.rows_around([each for some in angles.values() for each in some])
    every = map(list, zip(*rows))
    columns = {place: [next(every) for _ in some] for place, some in angles.items()}
    return script.let("operations", script.helper(_with_angles)(operations, columns)), own_row


def _with_angles(operations: Any, angles: Any) -> Any:
    """`bind_new_parameters` would keep the batch size of some gates as it was."""
    import numpy as np

    def rebuilt(op: Any, rows: Any) -> Any:
        if hasattr(op, "arguments"):  # an Operator2, from 0.46
            return type(op)(**{**op.arguments, **dict(zip(op.dynamic_argnames, rows))})
        return op._unflatten(rows, op._flatten()[1])

    return [
        rebuilt(op, np.array(angles[place])) if place in angles else op
        for place, op in enumerate(operations)
    ]


def _deferred(script: Script, native: Taped, kind: str, values: Any) -> Exact:
    order = script.peek(all_wires(script, native, spare=0))
    reads = final_reads(native)
    for bit, measurement in zip(native.kept_bits, kept_measurements(native)):
        reads[bit] = order.index(measurement.wires[0])
    return Exact(kind, values, reads)


def _probabilities(name: str, script: Script, native: Taped, mcm: str, options: Options) -> Exact:
    qml = qml_of(script)
    reads = final_reads(native)
    wires = [native.wires[qubit] for qubit in reads.values()]
    operations = native.tape.operations
    if native.kept_bits:
        # Wires and mid-circuit values cannot stand in one qml.probs, so all become values.
        last = script.let("last", [qml.measure(wire) for wire in wires])
        if wires:
            operations = operations + [value.measurements[0] for value in last]
        wanted = qml.probs(op=[*last, *(each.mv for each in kept_measurements(native))])
    else:
        wanted = qml.probs(wires=wires or native.wires)
    tape = script.let("analytic", qml.tape.QuantumScript(operations, [wanted]))
    spare = spare_wires(script.peek(tape), mcm)
    limit_deferring(name, len(native.wires), spare)
    values = execute(script, tape, device_for(name, script, native, options, spare), mcm)
    bits = [*reads, *native.kept_bits]
    return Exact("probabilities", values, {bit: place for place, bit in enumerate(bits)})


def _followed(name: str, native: Taped, options: Options) -> Outcomes:
    wires = [*native.wires, *added_wires(native)]
    places = {wire: place for place, wire in enumerate(wires)}
    moves = moves_of(native, places)
    reads = final_reads(native)
    moves += [Collapse(place, bit) for bit, place in reads.items()]
    bits: dict[int, Hashable] = {bit: bit for bit in (*reads, *native.kept_bits)}
    return follow(moves, len(wires), evolver(name, wires, options), bits)


def evolver(name: str, wires: Sequence[Any], options: Options) -> loops.Evolve:
    device = pennylane.device(name, wires=wires, **keywords_of(Script(), choices_of(name), options))

    def evolve(operations: list[Any], state: Any) -> Any:
        start = pennylane.StatePrep(state, wires=wires)
        tape = pennylane.tape.QuantumScript([start, *operations], [pennylane.state()])
        return execute(Script(), tape, device, None)

    return evolve
