"""The size of a compiler's output, over several seeds where the compiler takes one."""

from __future__ import annotations

from dataclasses import replace
from statistics import fmean

from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.oracles import Request, Verdict
from qdiff.results.model import Quality
from qdiff.workers import Part
from qdiff_adapters.protocol import Compilation

_SEED = "seed"  # the option of a step that draws at random


def over_seeds(engine: Engine, options: Options, verdict: Verdict) -> Verdict:
    route, steps = verdict.route, engine.catalogue(verdict.route).steps
    offered = [steps[each.name].options.get(_SEED, ()) for each in route.steps]
    seeds = min(filter(None, offered), key=len, default=())
    if not (verdict.quality and seeds) or verdict.failed:
        return verdict

    def seeded(step: Part, seed: str) -> Part:
        is_random = _SEED in steps[step.name].options
        return (
            Part(step.name, tuple({**dict(step.options), _SEED: seed}.items()))
            if is_random
            else step
        )

    routes = (route.with_steps([seeded(step, seed) for step in route.steps]) for seed in seeds)
    requests = (Request(verdict.ran, each, Compilation()) for each in routes)
    found = [size for each in requests if (size := engine.sender.send(each, options).reply.quality)]
    if len(found) < len(seeds):
        return verdict
    depth, two_qubit, seconds = (round(fmean(column), 6) for column in zip(*found, strict=True))
    return replace(verdict, quality=Quality(depth, two_qubit, seconds, len(seeds)))
