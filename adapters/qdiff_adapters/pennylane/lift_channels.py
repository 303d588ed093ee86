"""This module lifts PennyLane's channels and mixed states, by their documented formulas."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import Any

import numpy as np

from qdiff_adapters.circuit import Channel, Kraus, channels
from qdiff_adapters.lift_channels import channel
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pennylane.lift_gates import GateLifter, angles_of, array_of, check_unbatched
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.pennylane.sdk import settings_of

_ROUNDING = 1e-12

# GeneralizedAmplitudeDamping is trusted, since releases differ in what its p means.
_FORMULAS: dict[type, Callable[..., Kraus]] = {
    qml.AmplitudeDamping: channels.amplitude_damping,
    qml.PhaseDamping: channels.phase_damping,
    qml.BitFlip: lambda p: channels.pauli_errors({"X": p}),
    qml.PhaseFlip: lambda p: channels.pauli_errors({"Z": p}),
    qml.DepolarizingChannel: lambda p: channels.pauli_errors(dict.fromkeys("XYZ", p / 3)),
    qml.ResetError: channels.reset_errors,
    qml.ThermalRelaxationError: channels.thermal_relaxation,
}


def is_channel(op: Any) -> bool:
    is_noise = isinstance(op, (qml.operation.Channel, qml.QubitDensityMatrix))
    return is_noise and "qutrit" not in type(op).__module__


def lift_channel(op: Any, used: Container[Any], gates: GateLifter) -> list[Channel]:
    """Returns channels on wire labels. The `used` wires may have left |0>."""
    check_unbatched(op)
    if not isinstance(op, qml.QubitDensityMatrix):
        return [channel(op.name, op.wires.labels, lambda: _operators(op, gates))]
    reset = channels.reset_errors(1, 0)
    cleared = [Channel((wire,), reset, "reset") for wire in op.wires if wire in used]
    return [*cleared, channel(op.name, op.wires.labels, lambda: _preparation(op))]


def _preparation(op: Any) -> Kraus:
    density, side = array_of(op.data[0]), 1 << len(op.wires)
    if density.shape != (side, side) or np.abs(density - density.conj().T).max() > _ROUNDING:
        raise NoMeaning(f"{op.name} is given no density matrix of its wires")
    return channels.mixed_preparation(density)


def _operators(op: Any, gates: GateLifter) -> Iterable[Any]:
    kind = type(op)
    if kind is qml.QubitChannel:
        return map(array_of, op.data)
    if kind is qml.PauliError:  # older releases keep the word among the parameters
        word = settings_of(op).get("operators") or op.data[0]
        chance = array_of(op.data[-1]).real.item()
        return _by_formula(op, lambda: channels.pauli_errors({str(word): chance}))
    if kind in _FORMULAS:
        return _by_formula(op, lambda: _FORMULAS[kind](*map(float, angles_of(op))))
    if kind.__module__.startswith("pennylane"):
        gates.trusted[op.name] = None
    return map(array_of, op.kraus_matrices())


def _by_formula(op: Any, formula: Callable[[], Kraus]) -> Kraus:
    """PennyLane checks a channel's parameters only as it runs it."""
    try:
        return formula()
    except (ValueError, ArithmeticError):
        raise NoMeaning(f"{op.name} has a parameter that is out of range") from None
