"""Runs a variant of a circuit: one that is rewritten, and must give the same outcomes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from qdiff import generate, stats
from qdiff.compare.route_relations import compile_once_more, vary_route
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.generate.derivation import Technique
from qdiff.ir.circuit import Circuit
from qdiff.oracles import Case, Verdict
from qdiff.oracles.exact import EXACT
from qdiff.workers import Installation, Route

TECHNIQUES: tuple[Technique, ...] = ("rewrites", "relations")
_RELAY_EVERY = 4


def numbered_draws(case: Case, options: Options) -> Iterator[tuple[int, Random]]:
    for number in range(1, options.variants + 1):
        yield number, Random(options.seed_for("variant", case.circuit.digest, number))


def derive(
    case: Case, options: Options, rng: Random, techniques: Sequence[Technique]
) -> generate.Variant:
    def reached(circuit: Circuit) -> frozenset[int] | None:
        candidate = case if circuit is case.circuit else Case.of(circuit)
        expected = candidate.expected(options) if candidate.circuit is circuit else None
        return expected.reached if expected else None

    return generate.derive(case.circuit, rng, reached, tuple(techniques))


def relay(
    engine: Engine, options: Options, case: Case, peers: Sequence[Installation], rng: Random
) -> tuple[Case, list[Route]]:
    """The text that comes of passing a circuit through other SDKs, as QITE does, and its routes.

    A leg that goes wrong is left out: that is a matter for the SDK's own runs.
    """
    legs = []
    for peer in rng.choices(peers, k=rng.randint(1, 2)):
        catalogue = engine.pool.catalogue(peer)
        exports = [route.steps[-1] for route in catalogue.routes if catalogue.exports(route)]
        if not exports:
            continue
        first = [catalogue.importer] if catalogue.importer and rng.random() < 0.5 else []
        route = Route(*peer).with_steps([*first, rng.choice(exports)])
        route = compile_once_more(route, catalogue, rng) or route
        verdict = engine.examine(case, route, options)
        if verdict.status == "agree" and verdict.exported:
            case = Case.of_program(verdict.exported)
            legs.append(verdict.backend)
    return case, legs


def examine_variants(
    engine: Engine,
    options: Options,
    case: Case,
    plain: list[Verdict],
    peers: Sequence[Installation],
) -> list[Verdict]:
    """`plain` holds one installation's verdicts on the circuit as it is."""
    routes = [each.backend for each in plain if each.status not in ("unsupported", "limit")]
    verdicts = []
    for number, rng in numbered_draws(case, options) if routes else ():
        variant = derive(case, options, rng, TECHNIQUES)
        parts, route = [Case.of(part) for part in variant.circuits], rng.choice(routes)
        label = f"{number}: {', '.join(variant.derivation)}"
        for each in dict.fromkeys([route, vary_route(route, engine.catalogue(route), rng)]):
            of_parts = [engine.examine(part, each, options) for part in parts]
            verdict = of_variant(engine, options, case, variant, of_parts)
            verdicts.append(replace(verdict, variant=label))
        if peers and number % _RELAY_EVERY == 0 and case.expected(options):
            relayed, legs = relay(engine, options, case, peers, rng)
            if legs:
                label = f"{number}: through {', '.join(map(str, legs))}"
                verdicts.append(replace(engine.examine(relayed, route, options), variant=label))
    return verdicts


def of_variant(
    engine: Engine,
    options: Options,
    original: Case,
    variant: generate.Variant,
    verdicts: Sequence[Verdict],
) -> Verdict:
    """From its parts' verdicts. Where there is no reference, it is held to the original."""
    for verdict in verdicts:
        if verdict.status != "agree" and not verdict.unjudged:
            return verdict
    if all(verdict.status == "agree" for verdict in verdicts):
        return verdicts[0]
    route = verdicts[0].backend
    before = engine.examine(original, route, options, EXACT)
    parts = [verdict.probabilities for verdict in verdicts if verdict.probabilities]
    verdict = Verdict("agree", original, route, route, original)
    if not before.probabilities or len(parts) < len(verdicts):
        return replace(verdict, status="inconclusive", message="it needs exact results")
    distance = stats.total_variation(before.probabilities, variant.combine(parts))
    tolerance = sum(each.tolerance or 0.0 for each in [before, *verdicts])
    if distance <= tolerance:
        return replace(verdict, distance=distance, tolerance=tolerance)
    why = f"it and the original differ by {distance:.3g}; with no reference, either may be wrong"
    return replace(verdict, status="differ", message=why, oracle=EXACT, distance=distance)
