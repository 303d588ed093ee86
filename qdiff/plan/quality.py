"""This plan measures a compiler's output over several seeds, where the compiler takes one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from qdiff.checks import Detail, Plan, Task, Verdict, ask, in_turn
from qdiff.oracles.compiles import COMPILES
from qdiff.results.model import Quality
from qdiff.workers import Part

_SEED = "seed"  # the option of a step that draws at random


@dataclass(frozen=True, kw_only=True)
class _MeanQuality(Detail):
    quality: Quality

    def result_fields(self) -> dict[str, Any]:
        return {"quality": self.quality}


def with_mean_quality(task: Task, verdict: Verdict) -> Plan[Verdict]:
    """Returns the verdict with the mean size of the output, if every seed gave one."""
    route, steps = verdict.route, task.catalogue.steps
    offered = [steps[each.name].options.get(_SEED, ()) for each in route.steps]
    seeds = min(filter(None, offered), key=len, default=())
    if not (_size(verdict) and seeds) or verdict.has_failed:
        return verdict

    def seeded(step: Part, seed: str) -> Part:
        if _SEED not in steps[step.name].options:
            return step
        return Part(step.name, tuple({**dict(step.options), _SEED: seed}.items()))

    routes = (route.with_steps([seeded(step, seed) for step in route.steps]) for seed in seeds)
    compiled = yield from in_turn(ask(task.of(verdict.ran).on(each), COMPILES) for each in routes)
    sizes = [size for each in compiled if (size := _size(each))]
    if len(sizes) < len(seeds):
        return verdict
    depth, two_qubit, seconds = (round(fmean(column), 6) for column in zip(*sizes, strict=True))
    mean = _MeanQuality(quality=Quality(depth, two_qubit, seconds, len(seeds)))
    return replace(verdict, companions=(*verdict.companions, mean))


def _size(verdict: Verdict) -> tuple[int, int, float] | None:
    return verdict.answer.reply.quality if verdict.answer else None
