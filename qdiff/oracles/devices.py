"""Judges a noisy device: does it differ by more than its own error rates explain?"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from qdiff import stats
from qdiff.ir.distribution import Distribution
from qdiff.oracles.case import Case
from qdiff.oracles.examiner import Examiner
from qdiff.oracles.implicit import check_counts
from qdiff.oracles.runner import Run
from qdiff.oracles.verdict import Verdict
from qdiff.stats.allowance import hellinger_bound, least_hellinger
from qdiff.workers import Route

# Calibration gives averages. The worst input, and the worse of a readout's two errors, can be
# twice that.
_MARGIN = 2
_LEAST_SURVIVAL = 0.4
_LONGEST_SHARE_OF_T1 = 0.5
_FEWEST_SHOTS = 16


class Rates(NamedTuple):
    """The chance of a fault in a one-qubit gate, a wider gate and a readout."""

    one_qubit: float
    two_qubit: float
    readout: float


@dataclass(frozen=True)
class Device:
    name: str
    sdk: str
    factory: str
    folder: str  # where the factory's module is looked for first
    local: bool = False  # the user's word for it
    rates: Rates | None = None  # in place of its calibration


@dataclass(frozen=True)
class Plan:
    """A circuit compiled for a device, before any shot is spent."""

    run: Run
    is_local: bool
    shots: int
    two_qubit_gates: int
    survival: float | None  # the least share of shots that meet no fault
    duration: float | None
    t1: float | None

    @property
    def drowned_because(self) -> str | None:
        if self.duration and self.t1 and self.duration > _LONGEST_SHARE_OF_T1 * self.t1:
            return f"it lasts {self.duration * 1e6:.3g} µs, near T1 = {self.t1 * 1e6:.3g} µs"
        if self.survival is not None and self.survival < _LEAST_SURVIVAL:
            return (
                f"with {self.two_qubit_gates:,} two-qubit gates, as few as {self.survival:.0%} "
                "of the shots may be free of faults"
            )
        return None


class DeviceExaminer:
    def __init__(self, examiner: Examiner, device: Device, tolerance: float | None) -> None:
        self.examiner, self.device, self.tolerance = examiner, device, tolerance
        self.route = Route(device.sdk)
        self.risk = stats.RUN_FALSE_ALARM_RISK / examiner.settings.comparisons

    def ask(self, case: Case, action: str, **request: Any) -> Run:
        """`action` is "plan", "run", or "ideal" to run what was compiled without noise."""
        job = {"factory": self.device.factory, "folder": self.device.folder, "action": action}
        return self.examiner.runner.run(case, self.route, "sampled", device=job, **request)

    def plan(self, case: Case) -> Plan | Run:
        """The run itself, if it did not get as far."""
        run, settings = self.ask(case, "plan"), self.examiner.settings
        if not (figures := run.reply.device):
            return run
        widths, faults = figures["widths"], figures["faults"]
        if rates := self.device.rates:
            faults = [rates.two_qubit if width > 1 else rates.one_qubit for width in widths]
            faults += [rates.readout] * figures["measurements"]
        survival = None if faults is None else math.prod(max(0, 1 - _MARGIN * p) for p in faults)
        affordable = int(2 * settings.shot_budget / (figures["seconds_a_shot"] or 1e-12))
        return Plan(
            run,
            figures["is_local"] or self.device.local,
            min(settings.shots, max(_FEWEST_SHOTS, affordable)),
            sum(width > 1 for width in widths),
            survival,
            figures["duration"],
            figures["t1"],
        )

    def bound(self, plan: Plan, ideal: Distribution) -> float | None:
        if self.tolerance is not None or plan.survival is None:
            return self.tolerance
        return hellinger_bound(ideal, plan.survival)

    def draw(self, case: Case, shots: int, attempt: int, action: str = "run") -> Run:
        seed = self.examiner.settings.seed_for(case.circuit.digest, self.device.name, attempt)
        return self.ask(case, action, shots=shots, seed=seed)

    def without_counts(self, run: Run) -> Verdict | None:
        verdict = run.unfinished() or check_counts(run)
        # A queue or a refusal of service says nothing of the SDK.
        if verdict and verdict.stage == "simulate" and verdict.status in ("crash", "timeout"):
            return replace(verdict, status="inconclusive", oracle=None)
        return verdict

    def looks_beyond(self, bound: float, ideal: Distribution, counts: Distribution) -> bool:
        """Only a reason to draw again: with few shots for its outcomes, any device looks so."""
        return least_hellinger(ideal, counts, counts, 0.2) > bound

    def is_beyond(
        self, bound: float, ideal: Distribution, first: Distribution, fresh: Distribution
    ) -> bool:
        return least_hellinger(ideal, first, fresh, self.risk) > bound
