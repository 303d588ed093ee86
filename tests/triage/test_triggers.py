"""A trigger is found in a case, and taken out so that as little else changes as can be."""

import numpy as np
import pytest

from qdiff.checks import Case
from qdiff.ir.matrices import state_distance
from qdiff.triage.triggers import Trigger
from qdiff.workers import parse_route

HEADER = 'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit[1] c; ry(1) q[0]; ry(2) q[1];'


@pytest.fixture
def where(asker):
    def on(spec):
        route = parse_route(spec)
        return route, asker.engine.catalogue(route)

    return on


@pytest.mark.parametrize(
    ("trigger", "body"),
    [
        (Trigger(features=("h",)), "h q[0]; cx q[0], q[1]; h q[1];"),
        (Trigger(features=("negctrl",)), "negctrl @ t q[0], q[1];"),
        (Trigger(features=("cswap", "ccx")), "cswap q[0], q[1], q[2];"),
        (Trigger(features=("user gate",)), "gate g a, b { cz a, b; } g q[0], q[1];"),
        (Trigger(operation=r"inv @ inv @"), "inv @ inv @ s q[0]; inv @ s q[1];"),
    ],
)
def test_a_gate_gives_way_to_others_that_mean_the_same(where, trigger, body):
    case, on = Case.of_text(HEADER + body), where("qiskit+modifiers")
    rest = trigger.taken_out(case, *on)
    assert (trigger.is_in(case, *on), trigger.is_in(rest.case, *on)) == (True, False)
    assert rest.means_the_same
    assert np.isclose(state_distance(case.simulated().state, rest.case.simulated().state), 0)


def test_what_no_gates_can_say_is_deleted_and_must_stand_alone(where):
    trigger, on = Trigger(features=("reset",)), where("qiskit")
    rest = trigger.taken_out(Case.of_text(HEADER + "reset q[0]; x q[0];"), *on)
    assert not (rest.means_the_same or trigger.is_in(rest.case, *on))
    assert trigger.admits(frozenset({"reset", "while", "x"}))
    assert not trigger.admits(frozenset({"reset", "ctrl"}))
    assert not Trigger(features=("ctrl",)).admits(frozenset({"reset", "ctrl"}))


def test_only_the_statement_with_a_spelling_goes(where):
    case = Case.of_text(HEADER + "if (true) { x q[0:1]; z q[2]; } rx(2 * pi) q[0];")
    text = Trigger(text=r"\[[^\]]*:").taken_out(case, *where("qiskit+import")).case.text
    assert text == case.text.replace("x q[0:1];", "")


def test_a_trigger_in_the_text_is_added_by_a_deletion_but_not_by_another_spelling(asker):
    def case(body):
        return Case.of_text(f'OPENQASM 3.0; include "stdgates.inc"; qubit q; {body}')

    where = (route := parse_route("qiskit")), asker.engine.catalogue(route)
    trigger, twice = Trigger(text=r"x \S+;\s*x "), case("x q; x q;")
    assert trigger.is_added(case("x q; h q; x q;"), twice, *where)
    assert not trigger.is_added(case("for int i in [0:1] { x q; }"), twice, *where)
