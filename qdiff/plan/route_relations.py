"""These are MorphQ's relations that change the route and leave the circuit alone.

Each is a function from a route to another that must give the same outcomes, or to None where the
SDK cannot express it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

from qdiff.workers import Catalogue, Part, Route
from qdiff_adapters.protocol import USER_PASS, Offer

_MOST_RELATIONS = 4
_MOST_STEPS = 5

Relation = Callable[[Route, Catalogue, Random], Route | None]


def _any_setting(offer: Offer, rng: Random) -> Part:
    return Part(
        offer.name, tuple((name, rng.choice(values)) for name, values in offer.options.items())
    )


def _before_any_export(route: Route, catalogue: Catalogue, *steps: Part) -> Route:
    cut = len(route.steps) - catalogue.exports(route)
    return route.with_steps((*route.steps[:cut], *steps, *route.steps[cut:]))


def bind_angles_late(route: Route, catalogue: Catalogue, rng: Random) -> Route | None:
    offer = next((each for each in catalogue.steps.values() if each.binds_late), None)
    return _before_any_export(route, catalogue, _any_setting(offer, rng)) if offer else None


def round_trip_through_text(route: Route, catalogue: Catalogue, rng: Random) -> Route | None:
    exporters = [offer for offer in catalogue.steps.values() if offer.stage == "export"]
    if not exporters:
        return None
    steps = [_any_setting(rng.choice(exporters), rng)]
    if catalogue.exports(route.with_steps(steps)):
        if not catalogue.importer:
            return None
        steps.append(catalogue.importer)
    return _before_any_export(route, catalogue, *steps)


def compile_once_more(route: Route, catalogue: Catalogue, rng: Random) -> Route | None:
    passes = [offer for offer in catalogue.steps.values() if offer.stage == "compile"]
    passes = [offer for offer in passes if offer.name != USER_PASS]
    return (
        _before_any_export(route, catalogue, _any_setting(rng.choice(passes), rng))
        if passes
        else None
    )


def change_a_setting(route: Route, catalogue: Catalogue, rng: Random) -> Route | None:
    """Changes one option of a step, such as the coupling map, the gate set or the level."""
    settings = [
        (index, name, values)
        for index, step in enumerate(route.steps)
        for name, values in catalogue.steps[step.name].options.items()
        if step.name != USER_PASS
    ]
    if not settings:
        return compile_once_more(route, catalogue, rng)
    index, name, values = rng.choice(settings)
    steps = list(route.steps)
    options = {**dict(steps[index].options), name: rng.choice(values)}
    steps[index] = Part(steps[index].name, tuple(options.items()))
    return route.with_steps(steps)


def change_the_simulator(route: Route, catalogue: Catalogue, rng: Random) -> Route | None:
    simulator = _any_setting(rng.choice(list(catalogue.simulators.values())), rng)
    return None if catalogue.exports(route) else replace(route, simulator=simulator)


RELATIONS: list[Relation] = [
    bind_angles_late,
    round_trip_through_text,
    compile_once_more,
    change_a_setting,
    change_a_setting,  # it stands for three of the relations
    change_the_simulator,
]


def vary_route(route: Route, catalogue: Catalogue, rng: Random) -> Route:
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, _MOST_RELATIONS])):
        varied = rng.choice(RELATIONS)(route, catalogue, rng)
        if varied and len(varied.steps) <= _MOST_STEPS:
            route = varied
    return catalogue.resolve(route)
