"""This module names the routes and the estimators of qdiff's that are like a recorded run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qdiff_adapters.returned_values import Returned

_SIMULATORS = {
    "DefaultQubit": "default.qubit",
    "DefaultMixed": "default.mixed",
    "DefaultClifford": "default.clifford",
    "ReferenceQubit": "reference.qubit",
    "LightningQubit": "lightning.qubit",
}
_STARTS = ("StatePrep", "QubitDensityMatrix")
_OF_FORMS = {
    "Projector": "expval of Projector",
    "Hermitian": "expval of Hermitian",
    "LinearCombination": "expval of Hamiltonian",
}


def step_of(transform: str) -> str:
    return "simplify" if transform == "_simplify_transform" else transform


def routes(device: Any, transforms: Sequence[str], tape: Any) -> list[str]:
    if not (simulator := _SIMULATORS.get(type(device).__name__)):
        return []
    plain = f":{simulator}" + ("" if getattr(device, "_tableau", True) else ",tableau=false")
    starts = [f"{plain},start=given"] if any(op.name in _STARTS for op in tape.operations) else []
    return [plain, *starts, *(f"{plain}+{step_of(each)}" for each in transforms)]


def estimators(described: Sequence[Returned], tape: Any) -> list[str]:
    """Returns those that ask for such values. A state needs none, since any route gives that."""
    pairs = zip(described, tape.measurements)
    names = (_estimator(value, each) for value, each in pairs if not value.obstacle)
    return [*filter(None, dict.fromkeys(names))]


def _estimator(value: Returned, readout: Any) -> str:
    if value.kind == "state" or value.bits:
        return ""
    if readout.obs is None:
        return f"{value.kind} of wires"
    if value.kind in ("var", "probs"):
        return value.kind
    return "expval from shots" if value.shots else _OF_FORMS.get(readout.obs.name, "expval")
