"""These are PyQVM's three simulators.

PyQVM converts the whole program anew for each instruction that it executes, in every shot. So
only dynamic programs are executed by it. A static one goes straight to its simulator, which
needs a PyQVM only for the random numbers of shots.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.branches import Move, follow, split_final
from qdiff_adapters.interface import Cost, Exact, Outcomes, Samples, Simulator, Size
from qdiff_adapters.pyquil.flow import read_moves
from qdiff_adapters.pyquil.native import READOUT, Native, size_and_moves
from qdiff_adapters.script import Script


class _Engine(NamedTuple):
    class_name: str
    kind: str  # of its exact result
    first_qubit_leads: bool  # whether qubit 0 is the most significant digit of an index


def _exact(engine: _Engine, script: Script, native: Native) -> Exact | Outcomes:
    size, moves = size_and_moves(script.peek(native))
    places = list(range(size.qubits))[:: 1 if engine.first_qubit_leads else -1]
    if size.dynamic:
        program, simulator = script.peek(native.program), _kind(engine, Script())(size.qubits)
        evolver = _evolve_density if engine.kind == "density" else _evolve_state
        evolve = partial(evolver, simulator, program.defined_gates)
        bits = {bit: (READOUT, bit) for bit in range(size.bits)}
        return follow(read_moves(program.instructions, places), size.qubits, evolve, bits)
    simulator = _after_gates(engine, script, native)
    values = simulator.density if engine.kind == "density" else simulator.wf
    reads = {bit: places[qubit] for bit, qubit in final_reads(moves).items()}
    return Exact(engine.kind, values, reads, places)


def _sample(engine: _Engine, script: Script, native: Native, shots: int, seed: int) -> Samples:
    size, moves = size_and_moves(script.peek(native))
    machine, kind = script.take("pyquil.pyqvm", "PyQVM"), _kind(engine, script)
    qvm = script.let("qvm", machine(size.qubits, quantum_simulator_type=kind, seed=seed))
    if size.dynamic:
        script.do(qvm.execute(native.program.copy().wrap_in_numshots_loop(shots)))
        return Samples(qvm.read_memory(region_name=READOUT), range(size.bits))
    reads = final_reads(moves)
    _run_gates(script, qvm.wf_simulator, native.program)
    rows = qvm.wf_simulator.sample_bitstrings(shots)
    if list(reads.values()) != list(range(size.qubits)):
        rows = rows.take(list(reads.values()), axis=1)
    return Samples(rows, list(reads))


def _kind(engine: _Engine, script: Script) -> Any:
    return script.take("pyquil.simulation", engine.class_name)


def _after_gates(engine: _Engine, script: Script, native: Native) -> Any:
    size, _ = size_and_moves(script.peek(native))
    simulator = script.let("simulator", _kind(engine, script)(size.qubits))
    _run_gates(script, simulator, native.program)
    return simulator


def _run_gates(script: Script, simulator: Any, program: Any) -> None:
    if script.peek(program).defined_gates:
        apply = script.helper(_apply_gates)
        script.do(apply(simulator, program.defined_gates, program.instructions))
    else:
        script.do(simulator.do_program(script.helper(_only_gates)(program)))


def _apply_gates(simulator: Any, defined_gates: Any, instructions: Any) -> None:
    """Applies each gate to the simulator, which knows no DEFGATE, but takes its matrix."""
    import numpy as np
    from pyquil.quilatom import substitute, substitute_array
    from pyquil.quilbase import Gate

    definitions = {each.name: each for each in defined_gates}
    for gate in (each for each in instructions if type(each) is Gate):
        if gate.name in definitions:
            definition = definitions[gate.name]
            values = {p: substitute(v, {}) for p, v in zip(definition.parameters, gate.params)}
            matrix = np.array(substitute_array(definition.matrix, values), dtype=complex)
            simulator.do_gate_matrix(matrix, gate.get_qubit_indices())
        else:
            simulator.do_gate(gate)


def _only_gates(program: Any) -> Any:
    from pyquil.quilbase import Gate

    return program.filter_instructions(lambda instruction: isinstance(instruction, Gate))


def final_reads(moves: Sequence[Move]) -> dict[int, int]:
    """Returns the place that each bit of a static program reads last."""
    last: dict[Any, int] = {each.record: each.place for each in split_final(moves)[1]}
    return {bit: place for (region, bit), place in sorted(last.items()) if region == READOUT}


def _evolve_state(simulator: Any, defined_gates: Any, gates: list[Any], state: Any) -> Any:
    simulator.wf = state.reshape(simulator.wf.shape)
    _apply_gates(simulator, defined_gates, gates)
    return simulator.wf


def _evolve_density(simulator: Any, defined_gates: Any, gates: list[Any], state: Any) -> Any:
    simulator.density = np.outer(state, state.conj())
    _apply_gates(simulator, defined_gates, gates)
    # Gates keep a state pure, so every column is a multiple of it.
    weights = simulator.density.diagonal().real
    return simulator.density[:, weights.argmax()] / np.sqrt(weights.max())


def _cost(gate_seconds: Callable[[int], float], size: Size) -> Cost:
    once = 1e-3 + size.operations * gate_seconds(size.qubits)
    if not size.dynamic:
        # Sampling begins with a table of all bit strings.
        return Cost(once, once + 1e-8 * size.qubits * 2**size.qubits, 1e-7)
    branches = 2 ** min(size.dynamic / 8, 4)  # a guess: most of what is counted is jumps
    return Cost(branches * once, 1e-3, once + 7e-6 * size.operations**2)


def _tensor_gate_seconds(qubits: int) -> float:
    return 7e-5 + 7e-9 * 2.0**qubits


def _matrix_gate_seconds(qubits: int) -> float:
    """Returns a gate's seconds, where it becomes a matrix on all qubits by several products."""
    return 3e-4 + 6e-10 * 8.0**qubits


def _simulator(
    name: str, engine: _Engine, gate_seconds: Callable[[int], float], max_qubits: int
) -> Simulator:
    return Simulator(
        name,
        f"PyQVM with {engine.class_name}",
        partial(_exact, engine),
        partial(_sample, engine),
        partial(_cost, gate_seconds),
        max_qubits,
    )


_NUMPY = _Engine("NumpyWavefunctionSimulator", "state", first_qubit_leads=True)
_REFERENCE = _Engine("ReferenceWavefunctionSimulator", "state", first_qubit_leads=False)
_DENSITY = _Engine("ReferenceDensitySimulator", "density", first_qubit_leads=False)


def simulator_after(script: Script, name: str, native: Native) -> Any:
    """Returns one of the wavefunction simulators, after a static program's gates."""
    engine = {"numpy": _NUMPY, "reference": _REFERENCE}[name]
    return _after_gates(engine, script, native)


SIMULATORS = (
    _simulator("numpy", _NUMPY, _tensor_gate_seconds, max_qubits=30),
    _simulator("reference", _REFERENCE, _matrix_gate_seconds, max_qubits=11),
    _simulator("density", _DENSITY, _matrix_gate_seconds, max_qubits=11),
)
