"""These steps place a circuit's qubits on an architecture, and route it there."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from qdiff_adapters.pytket.native import Native
from qdiff_adapters.pytket.pass_table import EXACT, Row
from qdiff_adapters.pytket.passes import step_of
from qdiff_adapters.script import Script

_OF_ALL = {"device": ("line", "ring", "star", "grid"), "checked": ("yes", "no")}
_PLACERS = {"placement": ("GraphPlacement", "LinePlacement", "NoiseAwarePlacement")}
_MOVES_QUBITS = EXACT._replace(widens=True)
_RESYNTHESISES = _MOVES_QUBITS._replace(error=1e-7, per_result=False)


def _architecture(script: Script, native: Native, device: str) -> Any:
    """Returns a device that is just large enough. Only a grid has spare nodes."""
    size = max(2, script.peek(native.circuit).n_qubits)
    if device == "grid":
        columns = math.isqrt(size - 1) + 1
        grid = script.take("pytket.architecture", "SquareGrid")(math.ceil(size / columns), columns)
        return script.let("device", grid)
    edges = [(0 if device == "star" else node - 1, node) for node in range(1, size)]
    if device == "ring" and size > 2:
        edges.append((size - 1, 0))
    return script.let("device", script.take("pytket.architecture", "Architecture")(edges))


def _on_device(name: str, script: Script, native: Native, device: str) -> Any:
    return script.take("pytket.passes", name)(_architecture(script, native, device))


def _default_mapping(script: Script, native: Native, device: str, delay_measures: str) -> Any:
    make = script.take("pytket.passes", "DefaultMappingPass")
    return make(_architecture(script, native, device), delay_measures=delay_measures == "yes")


def _placement(script: Script, native: Native, device: str, placement: str) -> Any:
    placer = script.take("pytket.placement", placement)(_architecture(script, native, device))
    return script.take("pytket.passes", "PlacementPass")(placer)


def _cx_mapping(script: Script, native: Native, device: str, placement: str, directed: str) -> Any:
    architecture = _architecture(script, native, device)
    placer = script.take("pytket.placement", placement)(architecture)
    make = script.take("pytket.passes", "CXMappingPass")
    return make(architecture, placer, directed_cx=directed == "yes", delay_measures=False)


# The default routing methods refuse some boxes, and never return from others.
STEPS = [
    step_of(
        name,
        row._replace(takes_boxes=name == "PlacementPass"),
        make or partial(_on_device, name),
        {**_OF_ALL, **options},
        renames=True,
    )
    for name, row, make, options in (
        ("PlacementPass", Row("gives qubits their nodes", EXACT), _placement, _PLACERS),
        ("RoutingPass", Row("inserts swaps and bridges", _MOVES_QUBITS), None, {}),
        (
            "DefaultMappingPass",
            Row("places and routes", _MOVES_QUBITS),
            _default_mapping,
            {"delay_measures": ("yes", "no")},
        ),
        (
            "CXMappingPass",
            Row(
                "places, routes, and turns swaps into CX",
                _RESYNTHESISES._replace(keeps_state=False, keeps_unmeasured_state=True),
            ),
            _cx_mapping,
            {**_PLACERS, "directed": ("no", "yes")},
        ),
        ("AASRouting", Row("resynthesises it for the device", _RESYNTHESISES), None, {}),
    )
]
