"""This module runs qdiff's noise model as a `NoiseModel`, on Aer's density matrix."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.interface import (
    Exact,
    Noise,
    Samples,
    Unsupported,
    readout_as_resets,
    with_noise,
)
from qdiff_adapters.qiskit import aer
from qdiff_adapters.qiskit.native import Program, bits_of, count_dynamic
from qdiff_adapters.qiskit.simulators import SIMULATORS, counts_of, static_result
from qdiff_adapters.script import Script


def _error(noise: Any, name: str, probability: float) -> Any:
    if name == "bit_flip":
        return noise.pauli_error([("X", probability), ("I", 1 - probability)])
    if name == "depolarizing":
        return noise.depolarizing_error(probability, 1)
    return getattr(noise, f"{name}_error")(probability)


def _backend(script: Script, given: Noise, with_readout: bool) -> tuple[Any, Any]:
    noise = script.module("qiskit_aer.noise", "noise")
    model = script.let("model", noise.NoiseModel())
    for channel in given.channels:  # several errors on one gate are composed in this order
        script.do(model.add_all_qubit_quantum_error(_error(noise, *channel), "id", warnings=False))
    if given.readout and with_readout:
        up, down = given.readout
        script.do(model.add_all_qubit_readout_error([[1 - up, up], [down, 1 - down]]))
    backend = script.take("qiskit_aer", "AerSimulator")(method="density_matrix")
    return script.let("simulator", backend), model


def _exact(script: Script, program: Program, noise: Noise) -> Exact:
    real = script.peek(program.circuit)
    if count_dynamic(real):
        raise Unsupported("density_matrix can only sample a dynamic circuit")
    backend, model = _backend(script, noise, with_readout=False)
    measured = [
        real.find_bit(e.qubits[0]).index for e in real.data if e.operation.name == "measure"
    ]

    def simulate(gates: Any) -> Any:
        for qubit, (up, down) in readout_as_resets(noise, measured):
            error = script.module("qiskit_aer.noise", "noise").reset_error(down, up)
            script.do(gates.append(error, [qubit]))
        script.do(gates.save_density_matrix())
        result = aer.run(script, backend, gates, shots=1, noise_model=model)
        return result.data()["density_matrix"].data

    circuit = aer.unroll(script, backend, program.circuit)
    return static_result(script, program, circuit, "density", simulate)


def _sample(script: Script, program: Program, shots: int, seed: int, noise: Noise) -> Samples:
    backend, model = _backend(script, noise, with_readout=True)
    circuit = aer.unroll(script, backend, program.circuit)
    result = aer.run(script, backend, circuit, shots=shots, seed_simulator=seed, noise_model=model)
    return Samples(
        counts_of(script, result, circuit, shots), bits_of(program, script.peek(circuit))[::-1]
    )


NOISY = with_noise(SIMULATORS, "density_matrix", _exact, _sample)
