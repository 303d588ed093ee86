"""Makes up one case: a circuit, and the routes to try it on."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from qdiff import generate, qasm, reference
from qdiff.compare.variants import derive, relay
from qdiff.config.options import DENSE_QUBITS, Options
from qdiff.engine import Engine
from qdiff.engine.reading import read_case
from qdiff.generate import derivation
from qdiff.generate.library import library_circuit
from qdiff.generate.wide import wide_circuit
from qdiff.inputs.specimens import specimens
from qdiff.oracles import Case
from qdiff.triage.features import WIDE_QUBITS
from qdiff.workers import Catalogue, Installation, Route

Technique = Literal["generation", "mutation", "rewrites", "relations"]
TECHNIQUES: tuple[Technique, ...] = ("generation", "mutation", "rewrites", "relations")

_WIDE_SHARE = 0.03
_WIDE_ROUTES_A_CASE = 3
_LIBRARY_SHARE = 0.4
_SPECIMEN_SHARE = 0.35  # of those
_CHANCE_OF_A_ROUTE = 0.4
_ROUTES_A_CASE = 20
_SLOW_ROUTES_A_CASE = 2.5
# A compiler takes far longer on a circuit that is lowered to more, and shows no more.
_COMPILED_OPERATIONS = 80


class MadeCase(NamedTuple):
    """A case that a campaign made up, and how."""

    case: Case
    origin: str
    variant: generate.Variant | None = None
    parts: Sequence[Case] = ()  # the variant's circuits

    @property
    def circuits(self) -> Sequence[Case]:
        return self.parts or [self.case]


def make_case(
    engine: Engine,
    options: Options,
    rng: Random,
    techniques: Collection[Technique],
    parent: str | None,
    peers: Sequence[Installation],
    catalogue: Catalogue,
) -> MadeCase:
    """`peers` are the other installations, through which a circuit may pass first."""
    kinds = catalogue.accepts(catalogue.routes[0]).library
    if (
        "generation" in techniques
        and options.deep
        and options.may_go_wide
        and rng.random() < _WIDE_SHARE
    ):
        return MadeCase(Case.of(wide_circuit(rng)), "generated wide")
    if "generation" in techniques and kinds and rng.random() < _LIBRARY_SHARE:
        return _of_the_library(engine, options, rng, catalogue.installation, kinds)
    if parent is None or ("generation" in techniques and rng.random() < 0.75):
        made = MadeCase(Case.of_text(generate.generate(rng)), "generated")
    else:
        made = MadeCase(Case.of_text(parent), "a seed")
        made = _mutated(made, rng) if "mutation" in techniques else made
    if made.case.circuit.num_qubits >= WIDE_QUBITS:
        return made
    if "relations" in techniques and peers and rng.random() < 0.05:
        case, routes = relay(engine, options, made.case, peers, rng)
        return MadeCase(case, ", then ".join([made.origin, *map(str, routes)]))
    ways: list[derivation.Technique] = [
        s for s in techniques if s == "rewrites" or s == "relations"
    ]
    is_changed = "generation" in techniques or "mutation" in techniques
    if ways and (rng.random() < 0.2 or not is_changed):
        variant = derive(made.case, options, rng, ways)
        origin = ", then ".join([made.origin, *variant.derivation])
        return MadeCase(made.case, origin, variant, [Case.of(each) for each in variant.circuits])
    return made


def _of_the_library(
    engine: Engine, options: Options, rng: Random, home: Installation, kinds: Collection[str]
) -> MadeCase:
    classes = specimens(home.sdk, rng.getrandbits(31)) if rng.random() < _SPECIMEN_SHARE else []
    if classes:
        given = rng.choice(classes)
        with contextlib.suppress(qasm.QasmError):  # this release may lack the class
            return MadeCase(read_case(engine, options, given, [home]), given.name)
    return MadeCase(Case.of(library_circuit(rng, kinds)), "made of library operations")


def _mutated(made: MadeCase, rng: Random) -> MadeCase:
    for mutator in rng.choices(generate.MUTATORS, k=rng.randint(1, 4)):
        if circuit := mutator(made.case.written, rng):
            mutant = Case.of(circuit)
            with contextlib.suppress(reference.EndlessLoop, qasm.NotExpressibleError):
                if not mutant.has_loop or mutant.simulated():
                    assert mutant.text  # an importer will need it
                    made = MadeCase(mutant, f"{made.origin}, then {mutator.__name__}")
    return made


def choose_routes(
    routes: Sequence[Route],
    catalogue: Catalogue,
    case: Case,
    familiarity: Mapping[str, int],
    rng: Random,
) -> list[Route]:
    """Time goes to routes about evenly, and less to one that keeps failing."""
    if case.circuit.num_qubits > DENSE_QUBITS:
        return rng.sample(routes, min(len(routes), _WIDE_ROUTES_A_CASE))
    if case.circuit.num_qubits >= WIDE_QUBITS:  # only a simulator cares about width
        return list(dict.fromkeys([routes[0], rng.choice([r for r in routes if not r.steps])]))
    has_twins = any(route.modifiers for route in routes)
    is_long = case.lowered(catalogue.accepts(routes[0]))[0].circuit.size > _COMPILED_OPERATIONS
    slow = {r.steps for r in routes if any(step.name in catalogue.slow_steps for step in r.steps)}

    common = min(_CHANCE_OF_A_ROUTE, _ROUTES_A_CASE / len({each.steps for each in routes}))

    def chance(route: Route) -> float:
        share = common if route.steps or route.simulator else 1.0
        if route.steps in slow:
            share = min(share, _SLOW_ROUTES_A_CASE / len(slow))
        if is_long and "compile" in catalogue.stages(route):
            return 0.0
        # Once it is lowered, a circuit with modifiers is a circuit like any other.
        if has_twins and not (route.modifiers or catalogue.imports(route)):
            share /= 5
        return share / (1 + max(0, familiarity.get(str(route), 0).bit_length() - 2))

    return [route for route in routes if rng.random() < chance(route)] or [routes[0]]
