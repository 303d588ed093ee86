"""This module says what a version is held to, and finds the edits that make the bad one fail."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from qdiff import qasm, reference
from qdiff._errors import UsageError
from qdiff.assertions.reader import read_assertions
from qdiff.commands.locate.edits import Step, aligned, realigned, rows_of, text_of
from qdiff.commands.locate.search import fewest_to_revert
from qdiff.config.options import Options
from qdiff.equiv.conclusion import Limits
from qdiff.equiv.question import Question, on_reference
from qdiff.inputs.circuits import chosen_inputs, measured
from qdiff.inputs.listing import Line, Listing
from qdiff.results.model import Result
from qdiff.results.status import Failed, Held, Untested
from qdiff.suites import runner
from qdiff.suites.assertion_checker import Checker, starts_for
from qdiff.suites.suite import Suite
from qdiff.suites.suite_assertions import SuiteAssertions

MOST_EDITS = 2000
# Gives why a version fails, or None. Raises UsageError if it cannot tell.
Criterion = Callable[[Listing], str | None]


def _first_failure(results: Iterator[tuple[str, Result]]) -> str | None:
    trouble = None
    for name, result in results:
        if result.has_failed:
            return f"{name}: {result.message}"
        trouble = trouble or (f"{name}: {result.message}" if result.status != "agree" else None)
    if trouble:
        raise UsageError(trouble)
    return None


def by_suite(suite: Suite, width: int, options: Options) -> Criterion:
    def failure(listing: Listing) -> str | None:
        tested: list[Iterator[runner.Tested]] = []
        for own, part in suite.by_params(listing):
            circuit = measured(own.circuit)
            if (
                len(circuit.output_bits) != width
                or max(suite.inputs, default=0) >= circuit.num_qubits
            ):
                return "its qubits or its outputs are not those of the suite"
            tested.append(runner.on_reference(circuit, part, options.max_qubits))
        results = ((e.test.name, e.result) for part in tested for e in part)
        return _first_failure(chain(results, assertions(listing)))

    def assertions(listing: Listing) -> Iterator[tuple[str, Result]]:
        if asserted := SuiteAssertions.of(listing, suite, options):
            for each in asserted.on_reference():
                if each.result.reason is not Untested.NOT_REACHED:
                    yield f"assert {each.claim.text}", each.result

    return failure


def by_assertions(inputs: str | None, options: Options) -> Criterion:
    def failure(listing: Listing) -> str | None:
        qubits = chosen_inputs(listing.circuit, inputs) or ()
        starts = starts_for(listing.circuit, qubits, options.seed)
        outcomes = Checker(read_assertions(listing), starts, options).on_reference()
        return _first_failure((f"assert {each.claim.text}", each.result) for each in outcomes)

    return failure


def by_equivalence(good: Listing, inputs: str | None, options: Options) -> Criterion:
    qubits = chosen_inputs(good.circuit, inputs)
    limits = Limits(max_qubits=options.max_qubits, seed=options.seed, timeout=options.timeout)

    def failure(listing: Listing) -> str | None:
        try:
            _, answer = on_reference(Question.of_listings(good, listing, None, qubits), limits)
        except reference.EndlessLoop as error:
            return str(error)
        if isinstance(answer.ending, Failed):
            return f"not equivalent: {answer.message}"
        if isinstance(answer.ending, Held):
            return None
        raise UsageError(answer.message)

    return failure


class Change(NamedTuple):
    """A change is a guilty edit.

    A removed line's place in BAD is that of the line after the gap.
    """

    place: Line
    removed: Line | None


@dataclass(frozen=True)
class Located:
    """This is how the bad version fails, with the edits that are to blame."""

    failure: str | None  # of the bad version
    changes: Sequence[Change] = ()
    edits: int = 0
    is_python: bool = False  # BAD is a function, whose lines are known

    @property
    def lines(self) -> list[int]:
        """These are BAD's guilty lines. For a function, they are those of its Python."""
        places = [each.place for each in self.changes]
        python = [each.shown for each in places if each.python]
        return sorted({each.number for each in (python if self.is_python else places)})


def locate(good: Listing, bad: Listing, criterion: Criterion) -> Located:
    steps = _steps(good, bad)
    edits = [place for place, step in enumerate(steps) if step.is_edit]
    if len(edits) > MOST_EDITS:
        raise UsageError(f"refused: {len(edits):,} lines differ, and the limit is {MOST_EDITS:,}")

    def version(order: Sequence[Step], reverted: frozenset[int]) -> Listing:
        return Listing.of_text(text_of(order, reverted), bad.name, bad.params)

    def judged(reverted: frozenset[int], name: str) -> str | None:
        try:
            return criterion(version(steps, reverted))
        except (qasm.QasmError, UsageError) as error:
            raise UsageError(f"{name} cannot be judged: {error}") from None

    def mends(order: Sequence[Step], reverted: frozenset[int]) -> bool:
        try:
            return not criterion(version(order, reverted))
        except (qasm.QasmError, UsageError):  # such as half of a block
            return False

    if why := judged(frozenset(edits), good.name):
        raise UsageError(f"{good.name} fails too, so no edit is to blame: {why}")
    if not (failure := judged(frozenset(), bad.name)):
        return Located(None, (), len(edits))
    guilty = fewest_to_revert(edits, partial(mends, steps))
    while better := next((each for each in realigned(steps, guilty) if mends(*each)), None):
        steps, guilty = better[0], sorted(better[1])
    changes = [_change(steps, place, guilty, good, bad) for place in guilty]
    changes.sort(key=lambda each: (each.place.number, not each.removed))
    return Located(failure, changes, len(edits), bool(bad.python))


def _steps(good: Listing, bad: Listing) -> list[Step]:
    """Aligns the versions. Assertions are no edits: all have BAD's, or if it has none, GOOD's."""
    before, after = rows_of(good), rows_of(bad)
    if any(row.is_assertion for row in after):
        own = {row.words for row in after}
        before = [row for row in before if not row.is_assertion or row.words in own]
        shared = (
            Step(e.bad, e.bad) if e.bad and e.bad.is_assertion else e
            for e in aligned(before, after)
        )
        return [step for step in shared if step.bad or not (step.good and step.good.is_assertion)]
    return [
        Step(e.good, e.good) if e.good and e.good.is_assertion else e
        for e in aligned(before, after)
    ]


def _change(
    steps: Sequence[Step], place: int, guilty: list[int], good: Listing, bad: Listing
) -> Change:
    removed = steps[place].good
    # A removed line belongs with the guilty line that took its place, if one did.
    partners = [
        other
        for other in guilty
        if steps[other].bad and all(e.is_edit for e in steps[min(place, other) : max(place, other)])
    ]
    place = min(partners, key=lambda other: abs(other - place - 0.25), default=place)
    own = [(i, e.bad) for i, e in enumerate(steps) if e.bad and not e.bad.is_assertion]
    following = next((row for i, row in own if i >= place), own[-1][1])
    return Change(bad.line_at(following.offset), removed and good.line_at(removed.offset))
