"""A check is one oracle's question, and a plan is a generator that chooses the checks to make."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from qdiff.checks.answer import Answer
from qdiff.checks.oracle import Oracle
from qdiff.checks.task import Task
from qdiff.checks.verdict import Verdict

T = TypeVar("T")


class Check(NamedTuple):
    """A check is one oracle's question about one case on one route."""

    task: Task
    oracle: Oracle
    answers: Sequence[Answer] = ()  # from earlier checks; with these, nothing is sent


# A plan yields the checks that it wants next, is sent one verdict for each, and returns its result.
# It runs nothing itself: `Engine.run` does.
Plan = Generator[Sequence[Check], Sequence[Verdict], T]


def ask(task: Task, oracle: Oracle, answers: Sequence[Answer] = ()) -> Plan[Verdict]:
    """Plans one check."""
    (verdict,) = yield [Check(task, oracle, answers)]
    return verdict


def in_turn(plans: Iterable[Plan[T]]) -> Plan[list[T]]:
    """Follows each plan to its end before it begins the next."""
    results = []
    for plan in plans:
        results.append((yield from plan))
    return results


def together(plans: Iterable[Plan[T]]) -> Plan[list[T]]:
    """Follows the plans side by side, so that their checks can share round trips to the workers."""
    waiting = dict(enumerate(plans))
    results: dict[int, T] = {}
    verdicts: dict[int, Sequence[Verdict]] = {}
    while waiting:
        wanted: dict[int, Sequence[Check]] = {}
        for number, plan in waiting.items():
            try:
                wanted[number] = plan.send(verdicts[number]) if verdicts else next(plan)
            except StopIteration as end:
                results[number] = end.value
        waiting = {number: waiting[number] for number in wanted}
        if waiting:
            given = iter((yield [check for checks in wanted.values() for check in checks]))
            verdicts = {number: [*islice(given, len(wanted[number]))] for number in wanted}
    return [results[number] for number in sorted(results)]
