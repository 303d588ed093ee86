"""This module treats assertions as a suite, so that mutants can be scored by them."""

from __future__ import annotations

from collections.abc import Iterator

from qdiff._errors import InvalidFile
from qdiff.assertions.reader import read_assertions
from qdiff.commands.mutate.mutants import Mutant
from qdiff.commands.mutate.score import RunSuite
from qdiff.config.options import Options
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State
from qdiff.qasm import QasmError
from qdiff.results.status import Untested
from qdiff.suites.assertion_checker import Checker, starts_for
from qdiff.suites.runner import Tested
from qdiff.suites.suite import Suite, SuiteTest


def as_suite(listing: Listing, inputs: tuple[int, ...], options: Options) -> tuple[Suite, RunSuite]:
    """Returns a suite that holds only the inputs, and a function that checks the assertions."""
    starts = starts_for(listing.circuit, inputs, options.seed)

    def run(mutant: Mutant | None) -> Iterator[Tested]:
        try:
            own = listing.edited(mutant.text(listing)) if mutant else listing
            asserting = read_assertions(own)
        except InvalidFile as error:
            raise (QasmError(str(error)) if mutant else error) from None
        for each in Checker(asserting, starts, options).on_reference():
            state = each.start.state if each.start else State("")
            line = asserting.line_of(each.claim).number
            # A mutant that keeps an assertion from being reached is not caught by it.
            if not (mutant and each.result.reason is Untested.NOT_REACHED):
                yield Tested(
                    SuiteTest(f"assert {each.claim.text}", state, None, line=line), each.result
                )

    return Suite(inputs, [SuiteTest("", each.state, None) for each in starts]), run
