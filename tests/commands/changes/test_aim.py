"""An aim sends most cases along the routes and queries that ran a changed statement."""

from pathlib import Path
from random import Random

from qdiff.campaign.choices import Focus
from qdiff.campaign.lane import CaseResult, Lead
from qdiff.commands.changes.aim import Aim
from qdiff.commands.changes.statements import Statement
from qdiff.engine.sender import Trace
from qdiff.inputs.files import Input
from qdiff.workers import parse_route
from qdiff_adapters.protocol import Shots


def test_cases_follow_what_ran_the_change():
    changed = Statement(Path("a.py"), 2, ("run",), True, "", False, is_changed=True)
    aim, rng, route = Aim([changed], []), Random(0), parse_route("cirq+eject_z")
    assert not any(aim.next_lead(rng).focus.routes for _ in range(20))
    lead = Lead(Input("a", text=""), Focus())
    aim.learn(CaseResult(lead=lead, traces=[Trace(route, Shots, frozenset({0}))]))
    aimed = [each for each in (aim.next_lead(rng) for _ in range(100)) if each.focus.routes]
    assert 70 < len(aimed) < 90
    assert {(*each.focus.routes, each.focus.shots) for each in aimed} == {(route, 1)}
    assert {each.given for each in aimed} == {lead.given, None}
