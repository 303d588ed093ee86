"""This module chooses which of an SDK's ways to bind parameters a route takes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.lifter_interface import Bind, Lifted, Lifter
from qdiff_adapters.script import Script

_NUMBER = re.compile(rb"-?\d[\d.]*(?:e[-+]?\d+)?")
_ROUNDING = 1e-12


def worst_binding(lifter: Lifter, circuit: Any, values: Mapping[str, float]) -> Bind:
    """Returns a way that raises, or else the one that ends furthest from qdiff's own values.

    That only chooses: the route's result is judged as ever, and its script shows the call.
    """
    if not (values and lifter.other_bindings and lifter.lift_at):
        return lifter.bind
    own = _numbers(lifter.lift_at(circuit, values))
    worst, widest = lifter.bind, -1.0
    for bind in (lifter.bind, *lifter.other_bindings):
        try:
            theirs = _numbers(lifter.lift(bind(Script(), circuit, values)))
        except Exception:  # which the route then meets
            return bind
        gap = abs(len(own) - len(theirs)) + sum(abs(a - b) for a, b in zip(own, theirs))
        if not gap <= widest + _ROUNDING:
            worst, widest = bind, gap
    return worst


def _numbers(lifted: Lifted) -> list[float]:
    return [*map(float, _NUMBER.findall(encode(lifted.circuit, with_names=False)))]
