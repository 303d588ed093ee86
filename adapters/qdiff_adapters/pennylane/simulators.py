"""These are PennyLane's devices, and the way to draw shots from them."""

from __future__ import annotations

import functools
from dataclasses import replace

from qdiff_adapters import calls
from qdiff_adapters.interface import (
    SINGLE,
    Cost,
    Samples,
    Simulator,
    Unsupported,
)
from qdiff_adapters.pennylane import costs, loops
from qdiff_adapters.pennylane.build import write_tape
from qdiff_adapters.pennylane.device_options import choices_of
from qdiff_adapters.pennylane.exact_results import clifford_state, evolver, exact
from qdiff_adapters.pennylane.execution import (
    CLIFFORD,
    MIXED,
    REFERENCE,
    device_for,
    execute,
    require_static,
    spare_wires,
)
from qdiff_adapters.pennylane.native import (
    Looping,
    Native,
    final_reads,
    kept_measurements,
    size,
    taped,
)
from qdiff_adapters.pennylane.sdk import RELEASE, qml_of
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import options_of

# A given state's wires are in the order of first use. sorted: if they are all that are used.
_CALLS = {"start": (*calls.START["start"], "sorted"), **calls.VALUES}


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
    require_static(name, native)
    if isinstance(native, Looping) and mcm != "deferred":
        evolve = evolver(name, range(native.size.qubits), options)
        native = write_tape(script, loops.unrolled(native, evolve))
    native = taped(native)
    qml, np = qml_of(script), script.module("numpy", "np")
    dynamic = size(real(native)).dynamic
    if dynamic and (name, mcm) == ("lightning.qubit", "tree-traversal") and RELEASE < (0, 42):
        raise Unsupported(f"this release's {name} has no tree traversal")
    spare = spare_wires(script.peek(native.tape), mcm) if dynamic else 0
    device = device_for(name, script, native, options, spare, seed)
    reads = final_reads(native)
    measurements, columns = native.tape.measurements, [*native.final_bits, *native.kept_bits]
    if None in native.final_bits and (reads or native.kept_bits):
        final = (
            [qml.sample(wires=[native.wires[qubit] for qubit in reads.values()])] if reads else []
        )
        measurements, columns = [*final, *kept_measurements(native)], [*reads, *native.kept_bits]
    tape = qml.tape.QuantumScript(native.tape.operations, measurements, shots=shots)
    samples = script.let("samples", execute(script, tape, device, mcm if dynamic else None))
    # Releases differ in which axes of length 1 they drop.
    rows = np.column_stack(samples) if len(measurements) > 1 else np.reshape(samples, (shots, -1))
    return Samples(rows, columns)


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


_DEVICES = [
    _state_vector_device("default.qubit", "the NumPy state-vector device", costs.DEFAULT_QUBIT),
    _state_vector_device("lightning.qubit", "the C++ state-vector device", costs.LIGHTNING),
    Simulator(
        MIXED,
        "the density-matrix device",
        functools.partial(exact, MIXED),
        functools.partial(sample, MIXED),
        costs.DEFAULT_MIXED.deferred,
        max_qubits=12,
        options={**_CALLS, "start": (*_CALLS["start"], calls.VECTOR)},
        error=1e-8,  # it decomposes the gates that it lacks, which drops angles below this
    ),
    Simulator(
        CLIFFORD,
        "the stabilizer device. It is built on Stim, as qdiff's reference for wide circuits is",
        clifford_state,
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
