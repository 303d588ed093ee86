"""What a user can ask of a comparing command. Quick to import: the command line starts here."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


class UsageError(ValueError):
    """An option, a backend or a stored file that cannot be used. The message says why."""


_CHOICES = {"mode": ("exact", "sampled", "both"), "test": ("combined", "chi2", "ks")}
_RANGES = {
    "shots": (1, 10_000_000),
    "timeout": (0.01, 1e9),
    "jobs": (1, 1024),
    "detect": (1e-6, 1),
    "max_qubits": (1, 100_000),
    "variants": (0, 100_000),
    "seed": (0, 2**64),
    "tolerance": (0, 1),
    "shot_budget": (1, 10**12),
}
_WHOLE_NUMBERS = ("shots", "jobs", "max_qubits", "variants", "seed", "shot_budget")
_SWITCHES = ("deep", "reference", "known")


@dataclass(frozen=True)
class Options:
    backends: tuple[str, ...] = ()  # none: all four SDKs
    deep: bool | None = None  # None: as the command sees fit
    mode: Literal["exact", "sampled", "both"] = "both"
    shots: int | None = None
    seed: int | None = None
    timeout: float | None = None
    jobs: int | None = None
    test: Literal["combined", "chi2", "ks"] = "combined"
    detect: float | None = None
    max_qubits: int = 24
    reference: bool = True
    variants: int = 0
    params: Mapping[str, str | float] = field(default_factory=dict)
    contrast: bool = False  # the backends are two releases, and each is held to the other
    noise: tuple[str, ...] = ()
    # For devices.
    tolerance: float | None = None
    submit: bool = False
    shot_budget: int | None = None
    dry_run: bool = False
    known: bool = True
    known_files: tuple[Path, ...] = ()
    # From the configuration: known issues as tables with their file's name, and named backends.
    known_tables: tuple[object, str] | None = None
    named_backends: Mapping[str, str] = field(default_factory=dict)
    devices: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in [*_CHOICES, *_RANGES, *_SWITCHES]:
            if problem := problem_with(name, getattr(self, name)):
                raise UsageError(problem)


def problem_with(name: str, value: Any) -> str | None:
    shown = name.replace("_", "-")
    if value is None:
        return None
    if name in _CHOICES and value not in _CHOICES[name]:
        return f"{shown} is one of {', '.join(_CHOICES[name])}, not {value!r}"
    if name in _SWITCHES and not isinstance(value, bool):
        return f"{shown} is true or false, not {value!r}"
    if name in _RANGES:
        low, high = _RANGES[name]
        kinds, kind = (
            ((int,), "a whole number") if name in _WHOLE_NUMBERS else ((int, float), "a number")
        )
        if type(value) not in kinds or not (low <= value <= high and math.isfinite(value)):
            return f"{shown} must be {kind} from {low:g} to {high:,.0f}, not {value!r}"
    return None
