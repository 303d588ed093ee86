"""An aim steers a campaign to the statements that a change touches."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from qdiff.campaign.choices import Focus
from qdiff.campaign.lane import CaseResult, Lead
from qdiff.commands.changes.statements import Statement
from qdiff.inputs.specimens import redrawn
from qdiff.results.model import Change
from qdiff.workers import Route
from qdiff_adapters.protocol import Compilation, Estimates, Lift, Probabilities, Shots

_LEADS_KEPT = 12  # for each statement and way to it
_ROUTES_A_CASE = 4
_SHARE_WHILE_UNREACHED = 0.55  # of the cases, which follow up on a statement that has run
_SHARE_ONCE_REACHED = 0.8
_SHARE_OF_THE_SURVEY = 0.8  # of the other cases, while it lasts
_FRESH_SHARE = 0.35
_FOCUS = Focus(varied=0.3, laws=0.15, estimates=0.1)


class _Way(NamedTuple):
    """A way is a route and a kind of query that have run a statement."""

    route: Route
    query: type


class Aim:
    """An aim keeps the cases that ran each watched statement, and leads later ones from them.

    In between it goes through a survey, which looks for statements that have not run.
    """

    def __init__(self, watched: Sequence[Statement], survey: Iterable[Lead]) -> None:
        self._surveys = [deque(survey)]
        self.cases_on_target = 0
        self.changes: list[Change] = []
        self._changed = {n for n, e in enumerate(watched) if e.is_changed and e.is_in_function}
        self._leads: dict[int, dict[_Way, deque[Lead]]] = {}

    @property
    def ran(self) -> set[int]:
        """These are the numbers of the watched statements that have run."""
        return set(self._leads)

    def add_survey(self, leads: Iterable[Lead]) -> None:
        """Has these leads take turns with those of the survey."""
        self._surveys.append(deque(leads))

    def next_lead(self, rng: Random) -> Lead:
        has_all = self._changed and self._changed <= self._leads.keys()
        if self._leads and rng.random() < (
            _SHARE_ONCE_REACHED if has_all else _SHARE_WHILE_UNREACHED
        ):
            return self._follow_up(rng)
        if (left := [*filter(None, self._surveys)]) and rng.random() < _SHARE_OF_THE_SURVEY:
            return rng.choice(left).popleft()
        return Lead(None, Focus())

    def learn(self, result: CaseResult) -> None:
        self.changes += result.changes
        if not (result.lead and result.traces):
            return
        self.cases_on_target += 1
        for route, query, statements in result.traces:
            for number in statements:
                ways = self._leads.setdefault(number, {})
                leads = ways.setdefault(_Way(route, query), deque(maxlen=_LEADS_KEPT))
                leads.append(result.lead)

    def _follow_up(self, rng: Random) -> Lead:
        """Returns a lead to a changed statement, or less often to one near it."""
        changed = sorted(self._changed & self._leads.keys())
        numbers = changed if changed and rng.random() < 0.75 else sorted(self._leads)
        ways = self._leads[rng.choice(numbers)]
        # Varied routes are many, and each has little to add.
        plain = sorted(ways, key=lambda way: len(way.route.steps) + rng.expovariate(1))
        first, *others = chosen = plain[:_ROUTES_A_CASE]
        lead = rng.choice(ways[first])
        focus = _asking({way.query for way in chosen})
        lead = lead._replace(focus=focus._replace(routes=[first.route, *(e.route for e in others)]))
        if rng.random() < _FRESH_SHARE or not lead.given:
            return lead._replace(given=None)
        if lead.given.is_specimen:
            return lead._replace(given=redrawn(lead.given, rng.getrandbits(31)), is_mutated=False)
        return lead._replace(is_mutated=True)


def _asking(queries: set[type]) -> Focus:
    """Returns a focus under which these kinds of query are sure to be asked again."""
    of_laws = queries - {Probabilities, Compilation, Lift, Shots, Estimates}
    return _FOCUS._replace(
        shots=1 if Shots in queries else _FOCUS.shots,
        estimates=1 if Estimates in queries else _FOCUS.estimates,
        laws=1 if of_laws else _FOCUS.laws,
    )
