"""Runs a variant of a circuit: one that is rewritten, and must give the same outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from qdiff import generate, stats
from qdiff.compare.harness import Harness
from qdiff.compare.route_relations import compile_once_more, vary_route
from qdiff.generate.derivation import Technique
from qdiff.ir.circuit import Circuit
from qdiff.oracles import Case, Examiner, Verdict
from qdiff.workers import Part, Route

SOURCES: tuple[Technique, ...] = ("rewrites", "relations")
_RELAY_EVERY = 4


def derive(
    examiner: Examiner, case: Case, rng: Random, sources: Sequence[Technique]
) -> generate.Variant:
    def reached(circuit: Circuit) -> frozenset[int] | None:
        candidate = case if circuit is case.circuit else Case.of(circuit)
        expected = examiner.expected(candidate) if candidate.circuit is circuit else None
        return expected.reached if expected else None

    return generate.derive(case.circuit, rng, reached, tuple(sources))


def relay(
    examiner: Examiner, case: Case, peers: Sequence[Route], rng: Random
) -> tuple[Case, list[Route]]:
    """The text that comes of passing a circuit through other SDKs, as QITE does, and its routes.

    A leg that goes wrong is left out: that is a matter for the SDK's own runs.
    """
    legs = []
    for peer in rng.choices(peers, k=rng.randint(1, 2)):
        catalogue = examiner.pool.catalogue(peer)
        exports = [route.steps[-1] for route in catalogue.routes if route.exports]
        if not exports:
            continue
        first = [Part("import")] if "import" in catalogue.steps and rng.random() < 0.5 else []
        route = peer.with_steps([*first, rng.choice(exports)])
        route = compile_once_more(route, catalogue, rng) or route
        verdict = examiner.examine(case, route)
        if verdict.status == "agree" and verdict.exported:
            case = Case.of_program(verdict.exported)
            legs.append(verdict.backend)
    return case, legs


def examine_variants(harness: Harness, case: Case, plain: list[Verdict]) -> list[Verdict]:
    """`plain` holds one installation's verdicts on the circuit as it is."""
    examiner = harness.examiner
    routes = [each.backend for each in plain if each.status not in ("unsupported", "limit")]
    peers = [each for each in harness.installations if each.sdk != plain[0].backend.sdk]
    verdicts = []
    for number in range(1, harness.options.variants + 1) if routes else ():
        rng = Random(harness.settings.seed_for("variant", case.circuit.digest, number))
        variant = derive(examiner, case, rng, SOURCES)
        parts, route = [Case.of(part) for part in variant.circuits], rng.choice(routes)
        label = f"{number}: {', '.join(variant.derivation)}"
        for backend in dict.fromkeys(
            [route, vary_route(route, examiner.pool.catalogue(route), rng)]
        ):
            verdict = examine_variant(examiner, case, variant, parts, backend)
            verdicts.append(replace(verdict, variant=label))
        if peers and number % _RELAY_EVERY == 0 and examiner.expected(case):
            relayed, legs = relay(examiner, case, peers, rng)
            label = f"{number}: through {', '.join(map(str, legs))}"
            verdicts += [replace(examiner.examine(relayed, route), variant=label)] if legs else []
    return verdicts


def examine_variant(
    examiner: Examiner,
    original: Case,
    variant: generate.Variant,
    circuits: Sequence[Case],
    backend: Route,
) -> Verdict:
    """By the reference; and where there is none, against the same backend on the original."""
    verdicts = [examiner.examine(part, backend) for part in circuits]
    for verdict in verdicts:
        if verdict.status != "agree" and not verdict.unjudged:
            return verdict
    if all(verdict.status == "agree" for verdict in verdicts):
        return verdicts[0]
    before = examiner.using(mode="exact").examine(original, backend)
    parts = [verdict.probabilities for verdict in verdicts if verdict.probabilities]
    if not before.probabilities or len(parts) < len(verdicts):
        return Verdict(backend, "inconclusive", original, backend, "it needs exact results")
    combined = variant.combine(parts)
    distance = stats.total_variation(before.probabilities, combined)
    tolerance = sum(verdict.tolerance or 0.0 for verdict in [before, *verdicts])
    if distance <= tolerance:
        return Verdict(backend, "agree", original, backend, distance=distance, tolerance=tolerance)
    message = (
        f"it and the original differ by {distance:.3g}; with no reference, either may be wrong"
    )
    return Verdict(backend, "differ", original, backend, message, "exact", distance=distance)
