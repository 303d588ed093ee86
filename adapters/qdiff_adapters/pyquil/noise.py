"""This module runs qdiff's noise model as the post-gate noise of pyQuil's density simulator."""

from __future__ import annotations

import math
from typing import Any

from qdiff_adapters.branches import count_dynamic
from qdiff_adapters.interface import Exact, Noise, Samples, Unsupported, with_noise
from qdiff_adapters.pyquil.flow import read_moves
from qdiff_adapters.pyquil.native import Native, width
from qdiff_adapters.pyquil.simulators import SIMULATORS, final_reads
from qdiff_adapters.script import Script

_SKIPPED_BELOW = 1e-8  # do_post_gate_noise leaves out such a channel, with a warning


def _channel(name: str, probability: float) -> tuple[str, float]:
    return {
        "depolarizing": ("depolarizing", 0.75 * probability),  # its p is that of any Pauli error
        "amplitude_damping": ("relaxation", probability),
        # Its p is the share of the coherence that is lost.
        "phase_damping": ("dephasing", 1 - math.sqrt(1 - probability)),
        "bit_flip": ("bit_flip", probability),
    }[name]


def _run_noisily(simulator: Any, program: Any, channels: Any) -> None:
    from pyquil.quilbase import Gate

    for gate in (each for each in program.instructions if isinstance(each, Gate)):
        simulator.do_gate(gate)
        for name, probability in channels if gate.name == "I" else ():
            simulator.do_post_gate_noise(name, probability, gate.get_qubit_indices())


def _after_gates(script: Script, native: Native, noise: Noise, seed: int) -> tuple[Any, Any]:
    """Returns the simulator after the noisy gates, and the qubit that each bit reads."""
    qubits = width(script.peek(native))
    moves = read_moves(script.peek(native.program).instructions, range(qubits))
    channels = [_channel(*each) for each in noise.channels]
    if noise.readout or count_dynamic(moves):
        raise Unsupported("PyQVM has no readout error, and runs no noisy dynamic program")
    if any(0 < probability <= _SKIPPED_BELOW for _, probability in channels):
        raise Unsupported(f"pyQuil skips noise of up to {_SKIPPED_BELOW:g}")
    random = script.module("numpy", "np").random.RandomState(seed)
    kind = script.take("pyquil.simulation", "ReferenceDensitySimulator")
    simulator = script.let("simulator", kind(qubits, rs=random))
    script.do(script.helper(_run_noisily)(simulator, native.program, channels))
    return simulator, final_reads(moves)


def _exact(script: Script, native: Native, noise: Noise) -> Exact:
    simulator, reads = _after_gates(script, native, noise, 0)
    last = width(script.peek(native)) - 1
    return Exact("density", simulator.density, {bit: last - qubit for bit, qubit in reads.items()})


def _sample(script: Script, native: Native, shots: int, seed: int, noise: Noise) -> Samples:
    simulator, reads = _after_gates(script, native, noise, seed)
    rows = simulator.sample_bitstrings(shots).take(list(reads.values()), axis=1)
    return Samples(rows, list(reads))


NOISY = with_noise(SIMULATORS, "density", _exact, _sample)
