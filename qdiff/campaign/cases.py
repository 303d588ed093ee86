"""This module makes up one case: a circuit, and the routes to try it on."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence
from random import Random
from typing import Literal, NamedTuple

from qdiff import generate, qasm, reference
from qdiff.campaign.lane import Lead
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.generate import derivation
from qdiff.generate.library import library_circuit
from qdiff.generate.wide import wide_circuit
from qdiff.inputs.files import Input
from qdiff.inputs.specimens import specimens
from qdiff.load.cases import read_case
from qdiff.plan.variants import Rewritten, relay, rewrite
from qdiff.triage.features import WIDE_QUBITS
from qdiff.workers import Catalogue, Installation

Technique = Literal["generation", "mutation", "rewrites", "relations"]
TECHNIQUES: tuple[Technique, ...] = ("generation", "mutation", "rewrites", "relations")

_WIDE_SHARE = 0.03
_LIBRARY_SHARE = 0.4
_SPECIMEN_SHARE = 0.35  # of those


class MadeCase(NamedTuple):
    """This is a case that a campaign made up, with a note of how it was made."""

    case: Case
    origin: str
    rewritten: Rewritten | None = None  # which runs in its place
    specimen: Input | None = None  # if it is one, whose text does not say its class


def make_case(
    engine: Engine,
    options: Options,
    rng: Random,
    techniques: Collection[Technique],
    parent: str | None,
    peers: Sequence[Installation],
    catalogue: Catalogue,
) -> MadeCase:
    """Makes up a case. `peers` are the other installations, through which it may pass first."""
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
        catalogues = [engine.pool.catalogue(each) for each in peers]
        case, routes = engine.run(relay(made.case, options, catalogues, rng))
        return MadeCase(case, ", then ".join([made.origin, *map(str, routes)]))
    ways: list[derivation.Technique] = [
        s for s in techniques if s == "rewrites" or s == "relations"
    ]
    is_changed = "generation" in techniques or "mutation" in techniques
    if ways and (rng.random() < 0.2 or not is_changed):
        rewritten = rewrite(made.case, options, rng, ways)
        origin = ", then ".join([made.origin, *rewritten.variant.derivation])
        return MadeCase(made.case, origin, rewritten)
    return made


def case_of_lead(
    engine: Engine, options: Options, rng: Random, lead: Lead, home: Installation
) -> MadeCase:
    """Returns the case that a lead brings. Raises QasmError."""
    assert lead.given
    made = _read(engine, options, lead.given, home)
    return _mutated(made, rng) if lead.is_mutated else made


def _read(engine: Engine, options: Options, given: Input, home: Installation) -> MadeCase:
    case = read_case(engine, options, given, [home])
    return MadeCase(case, given.name, specimen=given if given.is_specimen else None)


def _of_the_library(
    engine: Engine, options: Options, rng: Random, home: Installation, kinds: Collection[str]
) -> MadeCase:
    classes = specimens(home.sdk, rng.getrandbits(31)) if rng.random() < _SPECIMEN_SHARE else []
    if classes:
        given = rng.choice(classes)
        with contextlib.suppress(qasm.QasmError):  # this release may lack the class
            return _read(engine, options, given, home)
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
