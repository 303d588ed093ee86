"""These are the routes that `--deep` adds for a case."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Case
from qdiff.checks.wide_references import is_too_wide
from qdiff.config.options import Options
from qdiff.ir.lowering import TooManyGates
from qdiff.workers import Catalogue, Route


def deep_routes(catalogue: Catalogue, case: Case, options: Options) -> list[Route]:
    """Returns every route of an SDK, with `+modifiers` too where that changes its input.

    A route that the adapter lists with `+modifiers` runs in one form alone.
    """
    if catalogue.is_for_a_step:
        return []
    if is_too_wide(case, options):
        return catalogue.wide_routes
    routes = list(dict.fromkeys(replace(each, modifiers=False) for each in catalogue.routes))
    if case.is_specimen:
        return [each for each in routes if not catalogue.imports(each)]
    if case.circuit.num_qubits > options.max_qubits or case.original_for(routes[0]):
        return routes
    both = (catalogue.accepts(replace(routes[0], modifiers=choice)) for choice in (False, True))
    try:
        if len({case.lowered(accepts)[1].key for accepts in both}) == 1:
            return routes
    except TooManyGates:
        pass
    twins = [replace(each, modifiers=True) for each in routes if not catalogue.imports(each)]
    return list(dict.fromkeys(catalogue.routes + twins))
