"""This module chains rewrites and relations."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Literal

from qdiff.generate.relations import RELATIONS, Reached
from qdiff.generate.rewrites import REWRITES
from qdiff.generate.variant import Variant
from qdiff_adapters.circuit import Circuit

Technique = Literal["rewrites", "relations"]


def derive(
    circuit: Circuit,
    rng: Random,
    reached: Reached,
    techniques: Sequence[Technique] = ("rewrites", "relations"),
    most: int = 4,
) -> Variant:
    """Applies one to `most` steps to a prepared circuit. The techniques are equally likely."""
    variant = Variant.of(circuit)
    for _ in range(rng.randint(1, most)):
        part = rng.randrange(len(variant.circuits))
        step = _STEPS[rng.choice(techniques)](variant.circuits[part], rng, reached)
        variant = variant.then(part, step)
    return variant


def _rewrite(circuit: Circuit, rng: Random, reached: Reached) -> Variant:
    for rewrite in rng.sample(REWRITES, len(REWRITES)):
        if changed := rewrite(circuit, rng):
            return Variant.of(changed, rewrite.__name__)
    return Variant.of(circuit)


def _relate(circuit: Circuit, rng: Random, reached: Reached) -> Variant:
    for relation in rng.sample(RELATIONS, len(RELATIONS)):
        if variant := relation(circuit, rng, reached):
            return variant
    return Variant.of(circuit)


_STEPS = {"rewrites": _rewrite, "relations": _relate}
