"""A failure is reduced, with the reference or without, to a circuit beyond dispute."""

import pytest

from qdiff import qasm
from qdiff.checks import Case, failed, held
from qdiff.oracles.exact import Exact
from qdiff.triage.reduction import reduced
from qdiff.triage.retry import Retry
from qdiff.workers import parse_route
from tests.triage.runs import findings

LONG = "h q[0]; ry(0.7) q[0]; cx q[0], q[1]; t q[1]; rx(0.3) q[2]; cz q[1], q[2];" * 3


@pytest.mark.parametrize("reference", [True, False])
def test_a_wrong_inverse_is_reduced_as_far_without_the_reference(toy, reference):
    (finding,) = findings(toy("inverse_keeps_order", deep=True, reference=reference), LONG)
    assert (finding.gates, finding.confirmed) == (2, True)
    assert "inv" in finding.features


def test_a_route_that_is_outvoted_is_reduced_against_its_peers(toy):
    routes = "toy", "toy+bind", "toy+optimise"
    asker = toy("s_self_inverse", reference=False).using(backends=routes)
    (finding,) = findings(asker, LONG + "s q[1]; s q[1];" + LONG)
    assert (finding.part, finding.gates, finding.confirmed) == ("optimise", 3, True)


class Objecting(Exact):
    """Fails every case whose text holds the words."""

    def judge(self, task, answers):
        is_met = all(word in task.case.text for word in self.words)
        return failed(answers[0], self, "it has the words") if is_met else held(answers[0])


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("qiskit+import,reader=native", "uint[4] u = 15; x q[0];", ["uint", "= 15"]),
        ("toy", "c = measure q[2]; if (!c) { ctrl @ t q[0], q[1]; }", ["if (", "ctrl @"]),
    ],
)
def test_reduction_stays_within_programs_whose_meaning_is_beyond_dispute(
    asker, monkeypatch, route, body, words
):
    monkeypatch.setattr(Objecting, "words", words, raising=False)
    monkeypatch.setattr("qdiff.engine.engine.guards", list)
    case = Case.of_text(f'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit c; h q; {body}')
    retry = Retry(*asker, Objecting(), ("differ", "result"))
    small = reduced(retry, retry.again(case, parse_route(route))).case
    assert small.circuit.size < case.circuit.size
    assert not qasm.read_text(small.text).disputed
