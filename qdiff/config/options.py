"""What a user can ask of a comparing command. Quick to import: the command line starts here."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from qdiff._errors import UsageError
from qdiff.config.noise import parse_noise
from qdiff.ir.noise import Noise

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
class DeviceOptions:
    """A table `[backends.NAME]`. The error rates stand in place of the device's calibration."""

    sdk: str
    factory: str
    folder: str  # where the factory's module is looked for first
    local: bool = False  # the user's word for it
    one_qubit_error: float | None = None
    two_qubit_error: float | None = None
    readout_error: float | None = None


@dataclass(frozen=True)
class Options:
    """All that decides how a command runs and judges. It is passed whole, and never changed."""

    backends: tuple[str, ...] = ()  # none: all four SDKs
    deep: bool | None = None  # None: as the command sees fit
    mode: Literal["exact", "sampled", "both"] = "both"
    shots: int | None = None
    seed: int = 0
    timeout: float = 60.0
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
    devices: Mapping[str, DeviceOptions] = field(default_factory=dict)
    # A job sets the rest, and no user does.
    # The share of the usual time that a simulation may be expected to take.
    patience: float = 1.0
    # What is slow on a larger circuit may be slow and no more, whatever its cost formula says.
    hang_operations: int = 500
    # How many sampled comparisons the run may make: they share one risk of a false alarm.
    comparisons: int = 1

    def using(self, **changes: Any) -> Options:
        return replace(self, **changes)

    @property
    def planned_shots(self) -> int:
        return self.shots or 4096

    @property
    def noise_model(self) -> Noise | None:
        return parse_noise(self.noise)

    @property
    def simulation_seconds(self) -> float:
        """A simulation that should take longer is not begun. The rest is for slow machines."""
        return self.timeout / 3 * self.patience

    @property
    def shot_seconds(self) -> float:
        return self.simulation_seconds / 20

    def seed_for(self, *purpose: object) -> int:
        """Hashed, because Aer's shots on neighbouring seeds overlap."""
        digest = hashlib.blake2b(repr((self.seed, purpose)).encode(), digest_size=4).digest()
        return int.from_bytes(digest) >> 1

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
