from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from qdiff.config.options import Options
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.verdict import Verdict
from qdiff.workers import Catalogue, Route

WRONG = "WRONG"  # what a script prints when it sees the fault


class Check(NamedTuple):
    """One way for a script to show a fault: what to record, and how to make the script of it."""

    requests: Sequence[Request]
    write: Callable[[Sequence[Answer]], str | None]


class Oracle:
    """One thing that must be true of a route. It runs nothing itself, and keeps no state.

    All that it compares with must come from the case. Reduction then only has to ask it again
    about smaller cases.
    """

    name: ClassVar[str]  # in reports
    # Whether a failure's message tells its cause, whatever the circuit.
    is_telling: ClassVar[bool] = False
    # Whether the outcomes can show a failure. If not, they are left out of its report.
    shows_in_outcomes: ClassVar[bool] = True
    # Whether it rules out the stages before its own, so that its verdicts need no blame.
    places_faults: ClassVar[bool] = False
    is_wide: ClassVar[bool] = False  # whether it needs no state vector

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        """What it needs to know. With no request, it does not apply to this case."""
        return ()

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        """None if it has nothing against them.

        A failure that may be chance carries its `evidence`. The engine then draws all the shots
        again, and has those judged.
        """
        raise NotImplementedError

    def plainer(self, catalogue: Catalogue, route: Route) -> Sequence[Oracle]:
        """Simpler questions. If one of them fails too, its failure stands for this one's."""
        return ()

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        """What two failures share if they are the same one. Findings' ids are made from it."""
        return failure.status, "result"

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        """The most readable first."""
        return iter(())

    def wider_checks(self, failure: Verdict, catalogue: Catalogue) -> Iterator[Check]:
        """To be tried after `checks`, on other simulators than the route's."""
        return iter(())

    def signs(self, failure: Verdict) -> Sequence[str]:
        """What a script that shows the failure writes to standard error."""
        return [WRONG]
