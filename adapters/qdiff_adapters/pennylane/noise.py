"""This module runs qdiff's noise model as PennyLane's channels, on default.mixed."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.interface import (
    Exact,
    Noise,
    Outcomes,
    Samples,
    Unsupported,
    readout_as_resets,
    with_noise,
)
from qdiff_adapters.pennylane import exact_results, simulators
from qdiff_adapters.pennylane.native import Native, Taped, final_reads, size, taped
from qdiff_adapters.pennylane.sdk import qml_of
from qdiff_adapters.pennylane.simulators import SIMULATORS
from qdiff_adapters.script import Script

_CHANNELS = {
    "depolarizing": ("DepolarizingChannel", 0.75),  # PennyLane's p is that of any Pauli error
    "amplitude_damping": ("AmplitudeDamping", 1),
    "phase_damping": ("PhaseDamping", 1),
    "bit_flip": ("BitFlip", 1),
}


def _with_channels(tape: Any, channels: Any, last: Any) -> Any:
    import pennylane as qml

    operations = []
    for op in tape.operations:
        is_mark = op.name == "Identity"
        operations += [kind(p, wires=op.wires) for kind, p in channels] if is_mark else [op]
    return qml.tape.QuantumScript(operations + last, tape.measurements)


def _noisy(script: Script, native: Native, noise: Noise) -> Taped:
    qml, native = qml_of(script), taped(native)
    if size(script.peek(native)).dynamic:
        raise Unsupported("default.mixed defers measurements, and cannot control a channel")
    channels = [(getattr(qml, _CHANNELS[n][0]), _CHANNELS[n][1] * p) for n, p in noise.channels]
    # The device's own readout_prob is symmetric.
    resets = readout_as_resets(noise, list(final_reads(native).values()))
    last = [qml.ResetError(down, up, wires=qubit) for qubit, (up, down) in resets]
    tape = script.helper(_with_channels)(native.tape, channels, last)
    return native._replace(tape=script.let("noisy", tape))


def _exact(script: Script, native: Native, noise: Noise) -> Exact | Outcomes:
    return exact_results.exact("default.mixed", script, _noisy(script, native, noise))


def _sample(script: Script, native: Native, shots: int, seed: int, noise: Noise) -> Samples:
    return simulators.sample("default.mixed", script, _noisy(script, native, noise), shots, seed)


NOISY = with_noise(SIMULATORS, "default.mixed", _exact, _sample)
