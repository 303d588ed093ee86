"""This module says where a circuit that holds noise channels can run."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff.workers import Catalogue, Route
from qdiff_adapters.protocol import Compilation, Probabilities, Query, SelfAgreement
from qdiff_adapters.returned_values import Call


def stand_in(route: Route, query: Query, catalogue: Catalogue) -> str | None:
    """Returns the density-matrix simulator, if the route names none and the default will not do."""
    able = _simulators_for(query, catalogue)
    if route.simulator or not able or catalogue.simulator(route).name in able:
        return None
    return able[0]


def why_not_taken(route: Route, query: Query, catalogue: Catalogue) -> str | None:
    """Returns why the route cannot answer the query about such a circuit, if it cannot."""
    name = stand_in(route, query, catalogue) or catalogue.simulator(route).name
    if not catalogue.exact_with_channels:
        return f"{route.sdk} takes no channel in a circuit"
    if route.device:
        return "a device is given no noise channel"
    if catalogue.exports(route) or "import" in catalogue.stages(route):
        return "OpenQASM cannot express a noise channel"
    needs_no_simulator = isinstance(query, Call | Compilation | SelfAgreement)
    if needs_no_simulator or name in _simulators_for(query, catalogue):
        return None
    if name in catalogue.sampled_with_channels:
        return f"{name} only samples a circuit with a noise channel"
    return f"{name} takes no noise channel"


def _simulators_for(query: Query, catalogue: Catalogue) -> Sequence[str]:
    if isinstance(query, Probabilities):
        return catalogue.exact_with_channels
    return [*catalogue.exact_with_channels, *catalogue.sampled_with_channels]
