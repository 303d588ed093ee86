"""The shots of neighbouring seeds must not be the same shots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff.checks import Answer, Law, Request, ScriptDraft, Task, Verdict, failed, held, untested
from qdiff.checks.oracle import asks_laws_of_calls, short_seed
from qdiff.oracles.crash import place_of
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.law_messages import REPEATED, NextSeeds, SeedsAlike

# Independent seeds raise this alarm with a chance below 1e-10, so it needs no confirmation.
_SHOTS = 32
_SEEDS = 28
_BREACH = "neighbouring seeds give the same shots"


class Independence(Law):
    """This law draws a few shots from each of many seeds in a row."""

    name = "independence"
    fault = "seeds that are not independent"
    order = 60
    message_tells_cause = True
    judges_the_call = True
    shows_in_outcomes = False
    places_faults = True

    def requests(self, task: Task) -> Sequence[Request]:
        query = NextSeeds(_SHOTS, short_seed(task), task.options.shot_seconds, _SEEDS)
        return [task.request(query)] if asks_laws_of_calls(task) else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        alike = answer.reply.result
        assert isinstance(alike, SeedsAlike)
        if not alike.count_of_seeds:
            return untested(answer, Untested.NOT_APPLICABLE, "its shots hardly vary")
        if alike.count_of_seeds < _SEEDS:
            return held(answer)
        message = _BREACH if alike.are_equal else f"{_BREACH}, but for one"
        if alike.pairs_from is not None:
            message = f"{_BREACH}, two by two"
        return failed(answer, self, message, place=place_of(answer.reply))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, failure.message

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer
        query, alike = failure.answer.request.query, failure.answer.reply.result
        assert isinstance(query, NextSeeds) and isinstance(alike, SeedsAlike)
        first, stride = (query.seed, 1) if alike.pairs_from is None else (alike.pairs_from, 2)
        ending = (
            f"seeds = range({first}, {first + stride * _SEEDS})\n"
            f"tallies = [{REPEATED}(seed) for seed in seeds]\n"
            'print(*tallies[:5], sep="\\n")\n'
            "moved = [sum((new - old).values()) for old, new in zip(tallies, tallies[1:])]\n"
        ) + last_lines.fail_if(f"not max(moved[::{stride}]) > 1", _BREACH)
        yield ending_with(lambda _: ending, rerun(failure, query))
