from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import Literal

from qdiff.ir.noise import Noise
from qdiff.stats import Test

Mode = Literal["exact", "sampled", "both"]


@dataclass(frozen=True)
class Settings:
    mode: Mode = "both"
    deep: bool = False
    shots: int = 4096
    # A difference in total variation to plan the shots for, in place of `shots`.
    detect: float | None = None
    test: Test = "combined"
    seed: int = 0
    timeout: float = 60.0
    # The share of the usual time that a simulation may be expected to take.
    patience: float = 1.0
    # What is slow on a larger circuit may be slow and no more, whatever its cost formula says.
    hang_operations: int = 500
    max_qubits: int = 24
    reference: bool = True
    noise: Noise | None = None
    # How many sampled comparisons the run may make: they share one risk of a false alarm.
    comparisons: int = 1

    @property
    def budget(self) -> float:
        """A simulation that should take longer is not begun. The rest is for slow machines."""
        return self.timeout / 3 * self.patience

    @property
    def shot_budget(self) -> float:
        return self.budget / 20

    def seed_for(self, *purpose: object) -> int:
        """Hashed, because Aer's shots on neighbouring seeds overlap."""
        digest = hashlib.blake2b(repr((self.seed, purpose)).encode(), digest_size=4).digest()
        return int.from_bytes(digest) >> 1
