"""These observers take calls of pyQuil's in-process simulators, and of a program's matrix."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from pyquil.gates import I
from pyquil.quilbase import Gate, Halt

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import DOUBLE, Promise, Samples, Unsupported
from qdiff_adapters.pyquil import lift
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording import observations
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.results import pack_samples

_ROUTES = {
    "NumpyWavefunctionSimulator": ":numpy",
    "ReferenceWavefunctionSimulator": ":reference",
    "ReferenceDensitySimulator": ":density",
}


def do_program(_: str, simulator: Any, /, program: Any) -> list[Subject]:
    def begin() -> Begun:
        route, width = _route_of(simulator), simulator.n_qubits
        circuit, error = _lifted(_only_gates(program), width)
        qubits = _order_of(simulator)
        start = _state_of(simulator)
        if np.count_nonzero(start) > 1 or 1 not in start:
            error += observations.START_ERROR
        started = observations.from_start(circuit, start, qubits)
        observation = Observation(encode(started), promise=Promise(error), routes=[route])
        return observation, lambda _: observations.final_state(_state_of(simulator), qubits)

    return _subjects(program, simulator.n_qubits, begin)


def execute(
    _: str, machine: Any, /, executable: Any, memory_map: Any = None, **_others: Any
) -> list[Subject]:
    def begin() -> Begun:
        route, shots = _route_of(machine.wf_simulator), int(executable.num_shots)
        if machine.post_gate_noise_probabilities:
            raise Unsupported("the machine has a noise model")
        if memory_map:
            raise Unsupported("it is given values for its memory")
        if getattr(machine.wf_simulator, "initial_density", np.ones((1, 1)))[0, 0] != 1:
            raise Unsupported("its simulator has been given another start")
        circuit, error = _lifted(executable, machine.n_qubits)
        observation = Observation(encode(circuit), promise=Promise(error), routes=[route])
        if not shots:
            raise Unsupported("it draws no shot")
        if not circuit.output_bits:  # so the program can only want the state that it leaves
            observations.require_unitary(circuit)
            simulator = machine.wf_simulator
            qubits = _order_of(simulator)
            return observation, lambda _: observations.final_state(_state_of(simulator), qubits)

        def tally(_: Any) -> Any:
            regions = circuit.bit_registers
            rows = np.hstack([machine.read_memory(region_name=each.name) for each in regions])
            if not np.isin(rows, (0, 1)).all():
                raise Unsupported("a region that it measures into holds more than bits")
            bits = [bit for each in regions for bit in each.indices]
            return pack_samples(Samples(rows.astype(int), bits))._replace(shots=shots)

        return observation, tally

    return _subjects(executable, machine.n_qubits, begin)


def unitary(_: str, /, program: Any, n_qubits: int) -> list[Subject]:
    def begin() -> Begun:
        circuit, error = _lifted(_only_gates(program), n_qubits)
        turned, image = observations.on_a_product_state(circuit, range(n_qubits)[::-1])
        return Observation(encode(turned), promise=Promise(error), routes=[":reference"]), image

    return _subjects(program, n_qubits, begin)


def _subjects(program: Any, width: int, begin: Callable[[], Begun]) -> list[Subject]:
    if not hasattr(program, "num_shots"):
        raise Unsupported("it is not given a Program")
    return [Subject(width, len(program), begin)]


def _route_of(simulator: Any) -> str:
    kind = type(simulator)
    if not (kind.__module__.startswith("pyquil.") and kind.__name__ in _ROUTES):
        raise Unsupported(f"{kind.__name__} is not one of pyQuil's own simulators")
    return _ROUTES[kind.__name__]


def _order_of(simulator: Any) -> range:
    """Returns its qubits, the most significant first."""
    return range(simulator.n_qubits)[:: 1 if _route_of(simulator) == ":numpy" else -1]


def _state_of(simulator: Any) -> Any:
    return np.asarray(simulator.density if hasattr(simulator, "density") else simulator.wf)


def _only_gates(program: Any) -> Any:
    """Returns the program, if it is one of those that these calls are documented to take."""
    *others, last = program.instructions or [Halt()]
    if not (all(isinstance(each, Gate) for each in others) and isinstance(last, (Gate, Halt))):
        raise Unsupported("the program holds more than gates")
    return program


def _lifted(program: Any, width: int) -> tuple[Circuit, float]:
    """Returns the program on all the simulator's qubits, and the error that a gate may add."""
    whole = program.copy_everything_except_instructions().inst([*map(I, range(width))]) + program
    if lift.parameters(whole):
        raise Unsupported("the program has parameters without a value")
    reading = lift.read(whole)
    if len(reading.qubits) > width:
        raise Unsupported("the program has more qubits than the simulator")
    # The reference takes the nearest unitary matrix, and pyQuil takes a rounded one as it is.
    return reading.lifted.circuit, DOUBLE + sum(reading.inexact.values())
