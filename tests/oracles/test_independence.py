"""Seeds that give the same shots are found, and Aer's known overlap excuses no other."""

import pytest

from qdiff.checks import Case
from qdiff.oracles.independence import Independence
from qdiff.workers import parse_route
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
