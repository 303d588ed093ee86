"""These are PennyLane's devices, and its methods for mid-circuit measurements."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from qdiff_adapters import calls
from qdiff_adapters.branches import Collapse, follow
from qdiff_adapters.interface import (
    SINGLE,
    Cost,
    Exact,
    Outcomes,
    Samples,
    Simulator,
    Size,
    TooLarge,
    Unsupported,
)
from qdiff_adapters.pennylane import costs, loops
from qdiff_adapters.pennylane.build import write_tape
from qdiff_adapters.pennylane.device_options import choices_of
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
from qdiff_adapters.pennylane.sdk import RELEASE, pennylane, qml_of, takes
from qdiff_adapters.recorder import real
from qdiff_adapters.results import Misshapen
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import keywords_of, options_of

_MIXED = "default.mixed"
CLIFFORD = "default.clifford"
REFERENCE = "reference.qubit"
# Analytic tree traversal visits every branch, and tallies every outcome at each.
_MAX_TREE_DEPTH = 6
_MAX_DEFERRED_WIRES = 14
_MAX_MIXED_WIRES = 7
_MAX_CLIFFORD_STATE = 16  # wires, of a state vector
# A given state's wires are in the order of first use. sorted: if they are all that are used.
_CALLS = {"start": (*calls.START["start"], "sorted"), **calls.VALUES}

_Options = Mapping[str, str]  # a route's, of which `choices_of` tells those for the device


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
        _require_static(name, native)
    if name == _MIXED:
        native = taped(native)
    if isinstance(native, Looping):
        return loops.outcomes(native, _evolver(name, range(native.size.qubits), options))
    extent = size(script.peek(native))
    if not extent.dynamic:
        return _state(name, script, native, options, start, values)
    if _is_analytic(name, real(native), extent, mcm):
        return _probabilities(name, script, native, mcm, options)
    return _followed(name, real(native), options)


def _state(
    name: str,
    script: Script,
    native: Taped,
    options: _Options,
    start: str = "zeros",
    values: str = "bound",
) -> Exact:
    qml, operations = qml_of(script), native.tape.operations
    if start != "zeros":
        operations = _from_a_state(name, script, native, start)
    if values == "rows":
        operations = _broadcast(script, operations)
    device = _device_for(name, script, native, options)
    state = _execute(script, qml.tape.QuantumScript(operations, [qml.state()]), device, None)
    if values == "rows":
        state = state[calls.OWN_ROW]
    kind = "density" if name == _MIXED else "state"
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
    state = calls.as_start(script, _execute(script, first, qml.device(name, wires=wires), None))
    prepare = qml.QubitDensityMatrix if name == _MIXED else qml.StatePrep
    prepared = script.let("prepared", [prepare(state, wires=wires)])
    return script.let("operations", prepared + operations[middle:])


def _broadcast(script: Script, operations: Any) -> Any:
    """Gives rows of angles to each gate that says that it takes them."""
    able = pennylane.ops.qubit.attributes.supports_broadcasting
    columns = {
        place: [[*column] for column in zip(*calls.rows_around([*map(float, op.data)]))]
        for place, op in enumerate(script.peek(operations))
        if op.name in able and op.data and not any(op.ndim_params)
    }
    calls.require_angles(columns)
    return script.let("operations", script.helper(_with_angles)(operations, columns))


def _with_angles(operations: Any, angles: Any) -> Any:
    """`bind_new_parameters` would keep the batch size of some gates as it was."""
    import numpy as np

    return [
        op._unflatten(np.array(angles[place]), op._flatten()[1]) if place in angles else op
        for place, op in enumerate(operations)
    ]


def _deferred(script: Script, native: Taped, kind: str, values: Any) -> Exact:
    order = script.peek(_all_wires(script, native, spare=0))
    reads = final_reads(native)
    for bit, measurement in zip(native.kept_bits, kept_measurements(native)):
        reads[bit] = order.index(measurement.wires[0])
    return Exact(kind, values, reads)


def _is_analytic(name: str, native: Taped, extent: Size, mcm: str) -> bool:
    """Says whether the method can give the joint probabilities of all bits, and soon enough."""
    depth = extent.dynamic + (len(final_reads(native)) if native.kept_bits else 0)
    if mcm == "deferred":
        return name == _MIXED or extent.qubits + depth <= _MAX_DEFERRED_WIRES
    # In 0.38, it raises on any tape whose one result is of measured values.
    offered = name == "default.qubit" and mcm == "tree-traversal" and RELEASE > (0, 38)
    return offered and depth <= _MAX_TREE_DEPTH


def _probabilities(name: str, script: Script, native: Taped, mcm: str, options: _Options) -> Exact:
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
    spare = _spare_wires(script.peek(tape), mcm)
    _limit_deferring(name, len(native.wires), spare)
    values = _execute(script, tape, _device_for(name, script, native, options, spare), mcm)
    bits = [*reads, *native.kept_bits]
    return Exact("probabilities", values, {bit: place for place, bit in enumerate(bits)})


def _followed(name: str, native: Taped, options: _Options) -> Outcomes:
    wires = [*native.wires, *added_wires(native)]
    places = {wire: place for place, wire in enumerate(wires)}
    moves = moves_of(native, places)
    reads = final_reads(native)
    moves += [Collapse(place, bit) for bit, place in reads.items()]
    bits: dict[int, Hashable] = {bit: bit for bit in (*reads, *native.kept_bits)}
    return follow(moves, len(wires), _evolver(name, wires, options), bits)


def _evolver(name: str, wires: Sequence[Any], options: _Options) -> loops.Evolve:
    device = pennylane.device(name, wires=wires, **keywords_of(Script(), choices_of(name), options))

    def evolve(operations: list[Any], state: Any) -> Any:
        start = pennylane.StatePrep(state, wires=wires)
        tape = pennylane.tape.QuantumScript([start, *operations], [pennylane.state()])
        return _execute(Script(), tape, device, None)

    return evolve


def sample(
    name: str,
    script: Script,
    native: Native,
    shots: int,
    seed: int,
    mcm: str = "deferred",
    start: str = "zeros",
    values: str = "bound",
    **options: str,
) -> Samples:
    calls.require_plain("this sampler", start, values)
    _require_static(name, native)
    if isinstance(native, Looping) and mcm != "deferred":
        evolve = _evolver(name, range(native.size.qubits), options)
        native = write_tape(script, loops.unrolled(native, evolve))
    native = taped(native)
    qml, np = qml_of(script), script.module("numpy", "np")
    dynamic = size(real(native)).dynamic
    if dynamic and (name, mcm) == ("lightning.qubit", "tree-traversal") and RELEASE < (0, 42):
        raise Unsupported(f"this release's {name} has no tree traversal")
    spare = _spare_wires(script.peek(native.tape), mcm) if dynamic else 0
    device = _device_for(name, script, native, options, spare, seed)
    reads = final_reads(native)
    measurements, columns = native.tape.measurements, [*native.final_bits, *native.kept_bits]
    if None in native.final_bits and (reads or native.kept_bits):
        final = (
            [qml.sample(wires=[native.wires[qubit] for qubit in reads.values()])] if reads else []
        )
        measurements, columns = [*final, *kept_measurements(native)], [*reads, *native.kept_bits]
    tape = qml.tape.QuantumScript(native.tape.operations, measurements, shots=shots)
    samples = script.let("samples", _execute(script, tape, device, mcm if dynamic else None))
    # Releases differ in which axes of length 1 they drop.
    rows = np.column_stack(samples) if len(measurements) > 1 else np.reshape(samples, (shots, -1))
    return Samples(rows, columns)


def _spare_wires(tape: Any, mcm: str) -> int:
    """Returns how many more wires deferring takes, which may be one for each measurement."""
    if mcm != "deferred":
        return 0
    [deferred], _ = pennylane.defer_measurements(tape.copy())
    return len(set(deferred.wires) - set(tape.wires))


def _limit_deferring(name: str, wires: int, spare: int) -> None:
    if name == _MIXED:
        is_too_wide = wires + spare > _MAX_MIXED_WIRES
    else:
        is_too_wide = spare > 0 and wires + spare > _MAX_DEFERRED_WIRES
    if is_too_wide:
        raise TooLarge(f"deferring its measurements takes {spare} more wires")


def _all_wires(script: Script, native: Taped, spare: int) -> Any:
    added = added_wires(native)
    if not added and not spare:
        return native.wires
    if not spare:  # worked out in the script, since a mended step may add none
        wires = qml_of(script).wires.Wires
        return wires(native.wires) + native.tape.wires
    numbers = [wire for wire in (*script.peek(native.wires), *added) if isinstance(wire, int)]
    first = max(numbers, default=-1) + 1
    return [*native.wires, *added, *range(first, first + spare)]


def _device_for(
    name: str,
    script: Script,
    native: Taped,
    options: _Options,
    spare: int = 0,
    seed: int | None = None,
) -> Any:
    if seed is not None and not _is_seedable(name):
        raise Unsupported(f"this release's {name} takes no seed")
    if name == REFERENCE and RELEASE < (0, 39):
        raise Unsupported(f"this release has no {name}")
    seeded = {} if seed is None else {"seed": seed}
    settings = keywords_of(script, choices_of(name), options)
    wires = _all_wires(script, native, spare)
    return script.let("device", qml_of(script).device(name, wires=wires, **seeded, **settings))


def device_and_method(
    name: str,
    script: Script,
    native: Taped,
    seed: int | None,
    mcm: str = "deferred",
    **options: str,
) -> tuple[Any, dict[str, str]]:
    """Returns a device for a QNode of the tape, and its keyword for mid-circuit measurements.

    With no seed the QNode is analytic, and defers them if its own method cannot be that.
    """
    extent = size(real(native))
    if not extent.dynamic:
        return _device_for(name, script, native, options, 0, seed), {}
    _require_static(name, native)
    if seed is None and not _is_analytic(name, real(native), extent, mcm):
        mcm = "deferred"
    spare = _spare_wires(real(native.tape), mcm)
    _limit_deferring(name, extent.qubits, spare)
    return _device_for(name, script, native, options, spare, seed), {"mcm_method": mcm}


@functools.cache
def _is_seedable(name: str) -> bool:
    return takes(type(pennylane.device(name, wires=1)).__init__, "seed")


def _execute(script: Script, tape: Any, device: Any, mcm: str | None) -> Any:
    method = {"mcm_method": mcm} if mcm else {}
    if _executes_any_tape():
        result = qml_of(script).execute([tape], device, **method)[0]
    else:
        result = script.helper(_run_qnode)(tape, device, **method)
    # Reshaping it into an array would hide this.
    if len(script.peek(tape).measurements) == 1 and isinstance(script.peek(result), tuple):
        script.let("result", result)
        raise Misshapen("one measurement gives a tuple")
    return result


@functools.cache
def _executes_any_tape() -> bool:
    return takes(pennylane.execute, "mcm_method")


def _run_qnode(tape: Any, device: Any, **options: Any) -> Any:
    import pennylane as qml

    def circuit() -> Any:
        for op in tape.operations:
            qml.apply(op)
        results = tuple(qml.apply(each) for each in tape.measurements)
        return results if len(results) > 1 else results[0]

    return qml.QNode(circuit, device, diff_method=None, **options)(shots=tape.shots.total_shots)


def _state_vector_device(name: str, summary: str, speed: costs.Speed) -> Simulator:
    return Simulator(
        name,
        summary,
        functools.partial(exact, name),
        functools.partial(sample, name),
        speed.tree_traversal,
        options={"mcm": ("tree-traversal", "one-shot", "deferred"), **_CALLS},
        costs=speed.by_method(),
        keeps_phase=name == "default.qubit",
    )


def _require_static(name: str, native: Native) -> None:
    if name in (CLIFFORD, REFERENCE) and size(real(native)).dynamic:
        raise Unsupported(f"{name} would defer measurements, and may lack the gates for it")


def _clifford_state(script: Script, native: Native, **options: str) -> Exact:
    """Returns the stabilizer device's state vector, which it gives only without a tableau."""
    _require_static(CLIFFORD, native)
    native = taped(native)
    if size(real(native)).qubits > _MAX_CLIFFORD_STATE or native.kept_bits:
        raise Unsupported(f"it is asked for a state on up to {_MAX_CLIFFORD_STATE} wires")
    return _state(CLIFFORD, script, native, {**options, "tableau": "false"})


_DEVICES = [
    _state_vector_device("default.qubit", "the NumPy state-vector device", costs.DEFAULT_QUBIT),
    _state_vector_device("lightning.qubit", "the C++ state-vector device", costs.LIGHTNING),
    Simulator(
        _MIXED,
        "the density-matrix device",
        functools.partial(exact, _MIXED),
        functools.partial(sample, _MIXED),
        costs.DEFAULT_MIXED.deferred,
        max_qubits=12,
        options=_CALLS,
        error=1e-8,  # it decomposes the gates that it lacks, which drops angles below this
    ),
    Simulator(
        CLIFFORD,
        "the stabilizer device. It is built on Stim, as qdiff's reference for wide circuits is",
        _clifford_state,
        functools.partial(sample, CLIFFORD),
        lambda size: Cost(0, 0.01 + 1e-4 * size.operations, 1e-6 * size.qubits),
        max_qubits=10_000,
        error=SINGLE,  # as Stim's states are
        holds="stabilizers",
    ),
    Simulator(
        REFERENCE,
        "the plain device that shows how to write one",
        functools.partial(exact, REFERENCE),
        functools.partial(sample, REFERENCE),
        costs.REFERENCE.deferred,
        max_qubits=6,
        error=4e-8,  # it decomposes the gates that it lacks into Euler angles
    ),
]
SIMULATORS = [
    replace(each, options={**each.options, **options_of(choices_of(each.name))})
    for each in _DEVICES
]
