"""Makes up one case: a circuit, and the routes to try it on."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from qdiff import generate, qasm, reference
from qdiff.compare.variants import derive, relay
from qdiff.generate import derivation
from qdiff.oracles import Case, Examiner
from qdiff.triage.features import WIDE_QUBITS
from qdiff.workers import Catalogue, Route

Source = Literal["generation", "mutation", "rewrites", "relations"]
SOURCES: tuple[Source, ...] = ("generation", "mutation", "rewrites", "relations")

_CHANCE_OF_A_ROUTE = 0.4
_SLOW_ROUTES_A_CASE = 1.5
# A compiler takes far longer on a circuit that is lowered to more, and shows no more.
_COMPILED_OPERATIONS = 80


class FuzzCase(NamedTuple):
    subject: Case
    origin: str
    variant: generate.Variant | None = None
    parts: Sequence[Case] = ()  # the variant's circuits


def make_case(
    examiner: Examiner,
    rng: Random,
    sources: Collection[Source],
    parent: str | None,
    peers: Sequence[Route],
) -> FuzzCase:
    """`peers` are the other installations, through which a circuit may pass first."""
    if parent is None or ("generation" in sources and rng.random() < 0.75):
        case = FuzzCase(Case.of_text(generate.generate(rng)), "generated")
    else:
        case = FuzzCase(Case.of_text(parent), "a seed")
        case = _mutated(case, rng) if "mutation" in sources else case
    if case.subject.circuit.num_qubits >= WIDE_QUBITS:
        return case
    if "relations" in sources and peers and rng.random() < 0.05:
        subject, routes = relay(examiner, case.subject, peers, rng)
        return FuzzCase(subject, ", then ".join([case.origin, *map(str, routes)]))
    ways: list[derivation.Technique] = [s for s in sources if s == "rewrites" or s == "relations"]
    is_changed = "generation" in sources or "mutation" in sources
    if ways and (rng.random() < 0.2 or not is_changed):
        variant = derive(examiner, case.subject, rng, ways)
        origin = ", then ".join([case.origin, *variant.derivation])
        return FuzzCase(case.subject, origin, variant, [Case.of(each) for each in variant.circuits])
    return case


def _mutated(case: FuzzCase, rng: Random) -> FuzzCase:
    for mutator in rng.choices(generate.MUTATORS, k=rng.randint(1, 4)):
        if circuit := mutator(case.subject.written, rng):
            mutant = Case.of(circuit)
            with contextlib.suppress(reference.EndlessLoop, qasm.NotExpressibleError):
                if mutant.rounds == 1 or mutant.simulated():
                    assert mutant.text  # an importer will need it
                    case = FuzzCase(mutant, f"{case.origin}, then {mutator.__name__}")
    return case


def choose_routes(
    routes: Sequence[Route],
    catalogue: Catalogue,
    subject: Case,
    familiarity: Mapping[str, int],
    rng: Random,
) -> list[Route]:
    """Time goes to routes about evenly, and less to one that keeps failing."""
    if subject.circuit.num_qubits >= WIDE_QUBITS:  # only a simulator cares about width
        return list(dict.fromkeys([routes[0], rng.choice([r for r in routes if not r.steps])]))
    has_twins = any(route.modifiers for route in routes)
    is_long = subject.lowered(catalogue.accepts(routes[0]))[0].circuit.size > _COMPILED_OPERATIONS
    slow = {r.steps for r in routes if any(step.name in catalogue.slow_steps for step in r.steps)}

    def chance(route: Route) -> float:
        share = _CHANCE_OF_A_ROUTE if route.steps or route.simulator else 1.0
        if route.steps in slow:
            share = min(share, _SLOW_ROUTES_A_CASE / len(slow))
        if is_long and "compile" in catalogue.stages(route):
            return 0.0
        # Once it is lowered, a circuit with modifiers is a circuit like any other.
        if has_twins and not (route.modifiers or catalogue.imports(route)):
            share /= 5
        return share / (1 + max(0, familiarity.get(str(route), 0).bit_length() - 2))

    return [route for route in routes if rng.random() < chance(route)] or [routes[0]]
