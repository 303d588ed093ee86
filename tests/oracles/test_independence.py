"""Seeds that give the same shots are found, and Aer's known overlap excuses no other."""

from dataclasses import replace

import pytest

from qdiff.checks import Case
from qdiff.oracles.independence import Independence
from qdiff.triage import triage
from qdiff.workers import parse_route
from qdiff_adapters.law_messages import NextSeeds, SeedsAlike
from tests.running import program
from tests.triage.runs import broken_law, passes_without_the_fault

SEED_IGNORED = """
    from qiskit_aer import AerSimulator
    real = AerSimulator.run
    AerSimulator.run = lambda *given, **named: real(*given, **{**named, "seed_simulator": 1})
"""


@pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pyquil", "pennylane"])
def test_it_is_judged_only_where_the_shots_vary(asker, sdk):
    def status(body):
        return asker.examine(Case.of_text(program(body)), parse_route(sdk), Independence()).status

    assert (status("h q[0]; h q[1];"), status("x q[0];")) == ("agree", "unsupported")


def test_a_seed_that_is_ignored_is_not_the_known_overlap(asker, python_with):
    finding = broken_law(asker, "h q[0]; h q[1];", f"qiskit@{python_with(SEED_IGNORED)}")
    assert (finding.oracle, finding.confirmed, finding.known) == ("independence", True, None)
    assert passes_without_the_fault(finding)


def test_an_overlap_on_a_bell_pair_is_not_the_known_one(asker, monkeypatch):
    def overlapping(request, options):
        given = send(request, options)
        if not isinstance(request.query, NextSeeds):
            return given
        alike = SeedsAlike(request.query.most_seeds)
        return replace(given, reply=given.reply._replace(result=alike))

    send = asker.engine.sender.send
    monkeypatch.setattr(asker.engine.sender, "send", overlapping)
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    finding = broken_law(asker, "h q[0]; h q[1];", "qiskit:aer_sampler")
    assert ("but for one" in finding.message, finding.known) == (True, None)
