"""This module treats assertions as a suite, so that mutants can be scored by them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import compress

from qdiff._errors import InvalidFile
from qdiff.assertions.reader import read_assertions
from qdiff.commands.mutate.mutants import Mutant
from qdiff.commands.mutate.score import RunSuite
from qdiff.config.options import Options
from qdiff.engine import Tell
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State
from qdiff.results.model import Result
from qdiff.results.status import Untested
from qdiff.suites.assertion_checker import Checker, Outcome, starts_for
from qdiff.suites.runner import REFERENCE, Tested
from qdiff.suites.suite import Suite, SuiteTest
from qdiff.suites.suite_assertions import SuiteAssertions


def as_suite(listing: Listing, inputs: tuple[int, ...], options: Options) -> tuple[Suite, RunSuite]:
    """Returns a suite that holds only the inputs, and a function that checks the assertions."""
    starts = starts_for(listing.circuit, inputs, options.seed)

    def check(own: Listing) -> Iterable[Outcome]:
        return Checker(read_assertions(own), starts, options).on_reference()

    def run(mutant: Mutant | None) -> Iterator[Tested]:
        if mutant:
            return _on_mutant(listing, mutant, check)
        return (_tested(listing, each) for each in check(listing))

    return Suite(inputs, [SuiteTest("", each.state, None) for each in starts]), run


def with_assertions(
    listing: Listing, suite: Suite, run_tests: RunSuite, options: Options, tell: Tell
) -> RunSuite:
    """Returns a function that runs the tests, and then checks the assertions from their inputs.

    An assertion that the circuit itself does not pass can kill nothing, and is left out.
    """

    def check(own: Listing) -> list[Outcome]:
        return SuiteAssertions(own, suite, options).on_reference()

    on_original = check(listing)
    holds = [each.result.status == "agree" for each in on_original]
    for each in (each for each in on_original if each.result.status != "agree"):
        line = listing.line_at(each.claim.offset)
        tell(f"{line.file}:{line.number}: this assertion kills nothing: {each.result.message}")

    def run(mutant: Mutant | None) -> Iterator[Tested]:
        yield from run_tests(mutant)
        if mutant and any(holds):
            yield from _on_mutant(listing, mutant, lambda own: compress(check(own), holds))

    return run


def _on_mutant(
    listing: Listing, mutant: Mutant, check: Callable[[Listing], Iterable[Outcome]]
) -> Iterator[Tested]:
    """Raises QasmError if the mutant is no valid program."""
    own = listing.edited(mutant.text(listing))
    try:
        outcomes = check(own)
    except InvalidFile as error:
        result = Result.of(REFERENCE, Untested.UNDECIDED, str(error))
        yield Tested(SuiteTest("the assertions", State(""), None), result)
        return
    for each in outcomes:
        # A mutant that keeps an assertion from being reached is not caught by it.
        if each.result.reason is not Untested.NOT_REACHED:
            yield _tested(own, each)


def _tested(listing: Listing, outcome: Outcome) -> Tested:
    state = outcome.start.state if outcome.start else State("")
    line = listing.line_at(outcome.claim.offset).number
    return Tested(SuiteTest(f"assert {outcome.claim.text}", state, None, line=line), outcome.result)
