"""A variant is a circuit that is rewritten from another, and must give the same outcomes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from qdiff import generate
from qdiff.checks import Case, Plan, Task, Verdict, ask, together
from qdiff.config.options import Options
from qdiff.generate.derivation import Technique
from qdiff.ir.compact import added_bits
from qdiff.oracles.exact import EXACT, ForVote
from qdiff.oracles.same_as_original import SameAsOriginal
from qdiff.plan.route import examine
from qdiff.plan.route_relations import compile_once_more, vary_route
from qdiff.results.status import Untested
from qdiff.workers import Catalogue, Route
from qdiff.workers.user_pass import user_passes
from qdiff_adapters.circuit import Circuit

TECHNIQUES: tuple[Technique, ...] = ("rewrites", "relations")
_RELAY_EVERY = 4


class Rewritten(NamedTuple):
    """This is a variant, with a case for each of its circuits."""

    variant: generate.Variant
    parts: Sequence[Case]

    def label(self, number: int) -> str:
        """Returns what a report calls it, as the variant with this number."""
        return f"{number}: {', '.join(self.variant.derivation)}"


def numbered_draws(case: Case, options: Options) -> Iterator[tuple[int, Random]]:
    """Yields the number of each variant that was asked for, and its source of randomness."""
    for number in range(1, options.asked.variants + 1):
        yield number, Random(options.seed_for("variant", case.circuit.digest, number))


def rewrite(
    case: Case, options: Options, rng: Random, techniques: Sequence[Technique] = TECHNIQUES
) -> Rewritten:
    """Returns a random variant of the case."""

    def reached(circuit: Circuit) -> frozenset[int] | None:
        candidate = case if circuit is case.circuit else Case.of(circuit)
        expected = candidate.expected(options) if candidate.circuit is circuit else None
        return expected.reached if expected else None

    variant = generate.derive(case.circuit, rng, reached, tuple(techniques))
    return Rewritten(variant, [Case.of(each) for each in variant.circuits])


def relay(
    case: Case, options: Options, peers: Sequence[Catalogue], rng: Random
) -> Plan[tuple[Case, list[Route]]]:
    """Passes a circuit through other SDKs, as QITE does, and returns the text and its routes.

    A leg that goes wrong is left out: that is a matter for the SDK's own runs.
    """
    legs = []
    for peer in rng.choices(peers, k=rng.randint(1, 2)):
        exports = [route.steps[-1] for route in peer.routes if peer.exports(route)]
        if not exports:
            continue
        first = [peer.importer] if peer.importer and rng.random() < 0.5 else []
        route = Route(*peer.installation).with_steps([*first, rng.choice(exports)])
        route = peer.resolve(compile_once_more(route, peer, rng) or route)
        verdict = yield from examine(Task(case, route, options, peer))
        if verdict.status == "agree" and verdict.detail.exported:
            case = Case.of_program(verdict.detail.exported)
            legs.append(verdict.backend)
    return case, legs


def examine_variants(
    task: Task, routes: Sequence[Route], peers: Sequence[Catalogue]
) -> Plan[list[Verdict]]:
    """Returns the verdicts on the variants that `--variants` asks for, each on a random route."""
    case, _, options, catalogue = task
    verdicts = []
    for number, rng in numbered_draws(case, options):
        if case.has_channels:
            why = "qdiff rewrites no circuit that holds a noise channel"
            skipped = Verdict(Untested.NOT_APPLICABLE, why, case, routes[0], backend=routes[0])
            verdicts.append(replace(skipped, variant=str(number)))
            continue
        rewritten, route = rewrite(case, options, rng), rng.choice(routes)
        if user_passes(route) and added_bits(case.written):
            why = "a variant measures, and a pass of yours gets no measurement of qdiff's"
            skipped = Verdict(Untested.NOT_APPLICABLE, why, case, route, backend=route)
            verdicts.append(replace(skipped, variant=rewritten.label(number)))
            continue
        varied = route if route.conversion else vary_route(route, catalogue, rng)
        for each in dict.fromkeys([route, varied]):
            verdict = yield from examine_rewritten(task.on(each), rewritten)
            verdicts.append(replace(verdict, variant=rewritten.label(number)))
        if peers and number % _RELAY_EVERY == 0 and case.expected(options):
            relayed, legs = yield from relay(case, options, peers, rng)
            if legs:
                verdict = yield from examine(task.of(relayed).on(route))
                label = f"{number}: through {', '.join(map(str, legs))}"
                verdicts.append(replace(verdict, variant=label))
    return verdicts


def examine_rewritten(task: Task, rewritten: Rewritten) -> Plan[Verdict]:
    """Returns one verdict for all the parts. With no reference, they are held to the original."""
    verdicts = yield from together(examine(task.of(part)) for part in rewritten.parts)
    for verdict in sorted(verdicts, key=lambda each: each.is_incidental):
        if verdict.status != "agree" and not isinstance(verdict.detail, ForVote):
            return verdict
    if all(verdict.status == "agree" for verdict in verdicts):
        return verdicts[0]
    original = yield from examine(task, EXACT)
    oracle = SameAsOriginal(rewritten.variant, original.detail, [each.detail for each in verdicts])
    verdict = yield from ask(task, oracle, [original.answer] if original.answer else ())
    return replace(verdict, backend=task.route, asked=EXACT)
