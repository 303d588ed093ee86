"""This module runs qdiff's noise model as Cirq's channels, on its density-matrix simulator."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.cirq import simulators
from qdiff_adapters.cirq.native import Native, size
from qdiff_adapters.cirq.simulators import SIMULATORS
from qdiff_adapters.interface import (
    Exact,
    Noise,
    Samples,
    Unsupported,
    readout_as_resets,
    with_noise,
)
from qdiff_adapters.script import Script

_CHANNELS = {"amplitude_damping": "amplitude_damp", "phase_damping": "phase_damp"}


def _channel(module: Any, name: str, probability: float) -> Any:
    if name == "depolarizing":  # Cirq's p is that of any Pauli error
        return module.depolarize(0.75 * probability)
    return getattr(module, _CHANNELS.get(name, name))(probability)


def _with_channels(circuit: Any, channels: Any, damping: Any, confusion: Any) -> Any:
    import cirq
    import numpy as np

    def replaced(op: Any) -> Any:
        if op.without_classical_controls().gate == cirq.I:
            controls = op.classical_controls
            return [each.on(*op.qubits).with_classical_controls(*controls) for each in channels]
        if confusion and cirq.is_measurement(op):
            errors = {(0,): np.array(confusion)}
            return cirq.measure(*op.qubits, key=op.gate.key, confusion_map=errors)
        return [damping.on(*op.qubits), op] if damping and cirq.is_measurement(op) else op

    return cirq.Circuit(map(replaced, circuit.all_operations()))


def _noisy(script: Script, native: Native, noise: Noise, *readout: Any) -> Any:
    real = script.peek(native)
    if any(isinstance(op, cirq.CircuitOperation) for op in real.circuit.all_operations()):
        raise Unsupported("qdiff puts no noise into Cirq's loops")
    if noise.readout and size(real).dynamic:
        raise Unsupported("readout error would also touch the measurements that lowering adds")
    channels = [_channel(script.module("cirq"), *each) for each in noise.channels]
    return script.let("noisy", script.helper(_with_channels)(native.circuit, channels, *readout))


def _exact(script: Script, native: Native, noise: Noise) -> Exact:
    real, module = script.peek(native), script.module("cirq")
    if size(real).dynamic:
        raise Unsupported("this simulator only samples dynamic circuits")
    operations = filter(cirq.is_measurement, real.circuit.all_operations())
    damping = None
    for _, (up, down) in readout_as_resets(noise, [op.qubits[0].x for op in operations])[:1]:
        damping = module.generalized_amplitude_damp(down / (up + down), up + down)
    circuit = _noisy(script, native, noise, damping, None)
    return simulators.density_result(
        simulators.density_simulator, script, native._replace(circuit=circuit)
    )


def _sample(script: Script, native: Native, shots: int, seed: int, noise: Noise) -> Samples:
    up, down = noise.readout or (0, 0)
    circuit = _noisy(
        script, native, noise, None, noise.readout and [[1 - up, up], [down, 1 - down]]
    )
    simulator = script.let("simulator", simulators.density_simulator(script, native, seed=seed))
    return simulators.run(script, native._replace(circuit=circuit), simulator, shots)


NOISY = with_noise(SIMULATORS, "density_matrix", _exact, _sample)
