"""This module holds `assert_equivalent`, which compares two circuits in a test suite."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qdiff._api.arguments import Params, as_inputs, as_options
from qdiff._api.shared_engine import shared_engine
from qdiff._errors import UsageError
from qdiff.commands.equiv.report import lines
from qdiff.equiv.conclusion import DEFAULT_TOLERANCE, Limits
from qdiff.equiv.parameters import Answered, at_each, read_points
from qdiff.equiv.question import Question, on_reference
from qdiff.equiv.returned import with_returned
from qdiff.inputs.listing import Listing
from qdiff.results.status import Held


def assert_equivalent(
    first: Any,
    second: Any,
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    params: Params | None = None,
) -> None:
    """Raises AssertionError unless `qdiff equiv` finds the two circuits equivalent.

    The layout of a compiled circuit is read from it.
    """
    __tracebackhide__ = True
    if not 1e-10 <= tolerance <= 0.1:
        raise UsageError(f"tolerance runs from 1e-10 to 0.1, not {tolerance}")
    options, inputs = as_options((), params), [*as_inputs(first), *as_inputs(second)]
    if len(inputs) != 2:
        raise UsageError("give two circuits")
    limits = Limits(tolerance, options.max_qubits, options.seed, options.timeout)

    def ask(listings: Sequence[Listing]) -> Answered:
        question, answer = on_reference(Question.of_listings(listings[0], listings[1]), limits)
        return with_returned(question, [answer], listings)

    question, (answer,) = at_each(read_points(inputs, options, shared_engine()), ask)
    if not isinstance(answer.ending, Held):
        raise AssertionError("\n".join(["", *lines(question, [answer], limits)]))
