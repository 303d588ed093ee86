"""This module lifts Cirq's channels, by the formula that Cirq documents where there is one."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any

import cirq
import numpy as np

from qdiff_adapters.circuit import Channel, Kraus, channels
from qdiff_adapters.cirq.lift_gates import GateLifter, name_of
from qdiff_adapters.lift_channels import channel
from qdiff_adapters.lifter_interface import NoMeaning


def _depolarizing(gate: Any) -> Kraus:
    words = [*map("".join, itertools.product("IXYZ", repeat=gate.n_qubits))][1:]
    return channels.pauli_errors(dict.fromkeys(words, gate.p / len(words)))


def _generalized_damping(gate: Any) -> Kraus:
    down = np.array(channels.amplitude_damping(gate.gamma))
    return channels.kraus_of([*sqrt(gate.p) * down, *sqrt(1 - gate.p) * down[:, ::-1, ::-1]])


_FORMULAS: dict[type, Callable[[Any], Kraus]] = {
    cirq.DepolarizingChannel: _depolarizing,
    cirq.AsymmetricDepolarizingChannel: lambda g: channels.pauli_errors(g.error_probabilities),
    cirq.BitFlipChannel: lambda gate: channels.pauli_errors({"X": gate.p}),
    cirq.PhaseFlipChannel: lambda gate: channels.pauli_errors({"Z": gate.p}),
    cirq.AmplitudeDampingChannel: lambda gate: channels.amplitude_damping(gate.gamma),
    cirq.PhaseDampingChannel: lambda gate: channels.phase_damping(gate.gamma),
    cirq.GeneralizedAmplitudeDampingChannel: _generalized_damping,
}


def lift_channel(operation: Any, qubits: Sequence[int], gates: GateLifter) -> Channel:
    """Returns the channel. `gates` notes what is taken on trust."""
    name = name_of(operation)
    if cirq.is_measurement(operation):
        raise NoMeaning(f"{name} records which of its operators has acted")
    return channel(name, qubits, lambda: _operators(operation, gates))


def _operators(operation: Any, gates: GateLifter) -> Sequence[Any]:
    gate = operation.gate
    if type(gate) in _FORMULAS:
        return _FORMULAS[type(gate)](gate)
    if type(gate) is cirq.RandomGateChannel:
        chance, inner = float(gate.probability), gate.sub_gate.on(*operation.qubits)
        nothing = sqrt(1 - chance) * np.eye(1 << len(operation.qubits))
        return [nothing, *sqrt(chance) * np.array(_operators(inner, gates), complex)]
    gates.trust(operation)
    operators: Sequence[Any] = cirq.kraus(operation)
    return operators
