"""A call must leave its inputs as they were, and give the same result for the same seed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from qdiff.checks import (
    Answer,
    Detail,
    Oracle,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    failed,
    held,
)
from qdiff.checks.oracle import short_seed
from qdiff.oracles.crash import place_of
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with
from qdiff_adapters.law_messages import REPEATED, RESULT, Listings, Repetition
from qdiff_adapters.protocol import Estimates

_NUMBER = re.compile(r"([-+]?\d+\.?\d*(?:e[-+]?\d+)?)")
_NUMPY_SCALAR = re.compile(r"np\.float64\(([^()]*)\)")  # which a script has as a plain number
_ROUNDING = 1e-9  # a sum's last digits may depend on how its terms lie in memory
_RUNS_OF_A_SCRIPT = 30
_SHOWN = 60  # characters of a line


@dataclass(frozen=True, kw_only=True)
class _TwoResults(Detail):
    """This is the detail of a failure that another run may not show."""

    def result_fields(self) -> dict[str, Any]:
        return {"intermittent": True}


class RepeatedCall(Oracle):
    """This is what the oracles share that make a call again, and watch its inputs."""

    name = "repeated call"
    fault = "call that changes its input or its result"
    message_tells_cause = True
    judges_the_call = True
    shows_in_outcomes = False
    places_faults = True

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        verdicts = [*map(self._verdict_on, answers)]
        return next((each for each in verdicts if each.has_failed), verdicts[0])

    def _verdict_on(self, answer: Answer) -> Verdict:
        listings = answer.reply.result
        if not (isinstance(listings, Listings) and (difference := first_difference(listings))):
            return held(answer)
        message = f"{_breach(listings)}: {difference}"
        detail = _TwoResults() if listings.subject == RESULT else Detail()
        return failed(answer, self, message, detail, place_of(answer.reply))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, _breach(_listings_of(failure)), failure.place.part or ""

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer
        listings, asked = _listings_of(failure), failure.answer.request.query
        query = asked.repetition if isinstance(asked, Estimates) else asked
        assert isinstance(query, Repetition)
        if listings.subject == RESULT:
            query = query._replace(is_watched=False, further_runs=1)
            ending = f"results = [{REPEATED}() for _ in range({_RUNS_OF_A_SCRIPT})]\n"
            test = "results.count(results[0]) != len(results)"
        else:
            query = query._replace(further_runs=0)
            ending, test = 'print(*sides, sep="\\nbecomes\\n")\n', "sides[0] != sides[1]"
        ending += last_lines.fail_if(test, _breach(listings))
        sent = failure.answer.request.case if isinstance(asked, Estimates) else failure.ran
        again = asked._replace(repetition=query) if isinstance(asked, Estimates) else query
        yield ending_with(lambda _: ending, Request(sent, failure.route, again))


def watched_repetition(task: Task) -> Repetition:
    options = task.options
    return Repetition(True, options.effort.repetitions, short_seed(task), options.shot_seconds)


def repetition_on_zero(task: Task) -> Repetition:
    return Repetition(False, 1 + task.options.effort.repetitions, 0, task.options.shot_seconds)


def _listings_of(failure: Verdict) -> Listings:
    assert failure.answer and isinstance(failure.answer.reply.result, Listings)
    return failure.answer.reply.result


def _breach(listings: Listings) -> str:
    if listings.subject == RESULT:
        return "one seed gives two results"
    has_all = sorted(listings.first.splitlines()) == sorted(listings.second.splitlines())
    return f"it {'reorders' if has_all else 'changes'} the {listings.subject} that it is given"


def first_difference(listings: Listings) -> str | None:
    """Returns the first two lines that differ by more than rounding, in words."""
    if listings.first == listings.second:
        return None
    pairs = zip_longest(listings.first.splitlines(), listings.second.splitlines(), fillvalue="")
    lines = next((pair for pair in pairs if not _are_alike(*pair)), ())
    return ", and then ".join(f"`{each[:_SHOWN]}`" if each else "nothing" for each in lines) or None


def _are_alike(one: str, other: str) -> bool:
    first, second = (_NUMBER.split(_NUMPY_SCALAR.sub(r"\1", each)) for each in (one, other))
    return first[::2] == second[::2] and all(
        abs(float(a) - float(b)) <= _ROUNDING
        for a, b in zip(first[1::2], second[1::2], strict=True)
    )
