"""This module writes the suite of `qdiff test --generate`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from qdiff import reference
from qdiff._errors import UsageError
from qdiff._outputs import SUITE, head_of
from qdiff._text import unknown
from qdiff.config.options import Options
from qdiff.equiv.ancillas import dirt_note, dirty_ancillas
from qdiff.inputs.circuits import chosen_inputs, measured
from qdiff.inputs.listing import Listing
from qdiff.suites.classical_inputs import Solved, solve_inputs
from qdiff.suites.conditions import parse_condition
from qdiff.suites.generation import CRITERIA, STATES, Aims, generate_suite
from qdiff.suites.probe import Probe
from qdiff.suites.suite import Suite, generated_text

_MOST_TESTS = 100_000


class Wanted(NamedTuple):
    """These are the options that say what suite to generate."""

    aims: Aims
    inputs: str | None
    reach: list[str]
    force: bool


def aims_of(until: list[str] | None, states: str | None, most: int | None, seed: int) -> Aims:
    for name in until or ():
        if name not in CRITERIA:
            raise UsageError(f"--until: {unknown('measure', name, CRITERIA)}")
    if states not in (None, *STATES):
        raise UsageError(f"--states: {unknown('kind', str(states), STATES)}")
    if most is not None and not 1 <= most <= _MOST_TESTS:
        raise UsageError(f"--max-tests runs from 1 to {_MOST_TESTS:,}, not {most}")
    return Aims(until or CRITERIA, states or Aims.states, most or Aims.max_tests, seed)


def check_target(suite: Path, force: bool) -> None:
    if str(suite) == "-":
        raise UsageError("SUITE is a file to write, and cannot be standard output")
    SUITE.check(suite, "--generate")
    if head_of(suite) and not force:
        raise UsageError(f"{suite} exists; --force replaces it")


def write_suite(
    listing: Listing, path: Path, wanted: Wanted, options: Options
) -> tuple[Suite, list[str], list[str]]:
    """Writes the suite, and returns it with short notes and with whole sentences on it."""
    aims, names, reach, _ = wanted
    chosen, circuit = chosen_inputs(listing.circuit, names), measured(listing.circuit)
    inputs = chosen or tuple(range(circuit.num_qubits))
    is_solved = "branch" in aims.until and listing.program.inputs
    solved = solve_inputs(listing) if is_solved else Solved()
    share = replace(aims, max_tests=max(1, aims.max_tests // (1 + len(solved.params))))
    conditions = [parse_condition(each, circuit) for each in reach]
    try:
        first = generate_suite(
            Probe(listing, inputs, options.max_qubits),
            inputs,
            replace(share, conditions=conditions),
        )
        tests, dead = list(first.suite.tests), set(first.dead)
        for params in solved.params:
            probe = Probe(listing.with_params(params), inputs, options.max_qubits)
            more = generate_suite(probe, inputs, share)
            tests += (replace(test, params=tuple(params.items())) for test in more.suite.tests)
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        why = str(error)
        if isinstance(error, reference.EndlessLoop):
            why = error.located
        elif names is None:
            why += ". Even an idle qubit counts if it takes input: see --inputs"
        raise UsageError(f"refused: no suite can be made from {listing.name}: {why}") from None
    suite = Suite(inputs, [replace(e, name=f"test {number}") for number, e in enumerate(tests, 1)])
    SUITE.write(path, "--generate", generated_text(suite, circuit))
    given = " state, at these --param values," if listing.program.inputs else ""
    events = [(e.offset, f"dead: for no input{given} is it so that {e.phrase}") for e in dead]
    for arms, words in (
        (solved.dead, "dead: for no value of the inputs is it so"),
        (solved.unknown, "no value of the inputs was found, nor ruled out, so"),
    ):
        events += (
            (at, f"{words} that the condition {'holds' if e else 'fails'}") for at, e in arms
        )
    remarks = [*_located(listing, events), *first.remarks]
    if dirty := dirty_ancillas(listing.circuit, chosen):
        remarks.append(dirt_note(listing.name, dirty))
    return suite, first.notes, remarks


def _located(listing: Listing, events: list[tuple[int, str]]) -> Iterator[str]:
    for offset, words in sorted(events):
        line = listing.line_at(offset).shown
        yield f"{line.file}:{line.number}: {words}"
