"""A wide simulator's values show a fault on any qubit."""

import os

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.engine import Engine
from qdiff.oracles.wide_values import WideValues
from qdiff.plan import examine
from qdiff.results.status import Untested
from qdiff.workers import parse_route
from qdiff_adapters.circuit import Circuit, Gate
from tests.faults import REAL


def test_a_wide_simulators_wrong_sign_is_found(asker, monkeypatch):
    text = qasm.write(Circuit.of(40, 0, [Gate("h", (q,)) for q in range(40)] + [Gate("y", (7,))]))
    with monkeypatch.context() as patch, Engine(jobs=1) as engine:
        patch.setenv("PYTHONPATH", str(REAL), prepend=os.pathsep)
        patch.setenv("REAL_FAULT", "Aer saves half the value")
        verdict = engine.run(
            examine(engine.task(Case.of_text(text), parse_route("qiskit"), asker.options))
        )
    assert (verdict.status, verdict.place.part) == ("differ", "save_expectation_value")


def _values_of(asker, right, run):
    """Judges what the matrix product state gives for one circuit as if it were another's."""
    oracle, route = WideValues("save_expectation_value", "value"), "qiskit:matrix_product_state"
    task = asker.task(Case.of(Circuit.of(40, 0, right)), parse_route(route))
    (request,) = oracle.requests(task)
    request = request._replace(case=Case.of(Circuit.of(40, 0, run)))
    return oracle.judge(task, [asker.engine.sender.send(request, asker.options)])


LAYER = [Gate("ry", (q,), (0.3 + q / 50,)) for q in range(40)]
CHAIN = [Gate("ry", (0,), (0.7,)), *(Gate("cx", (q, q + 1)) for q in range(39))]


@pytest.mark.parametrize(
    ("gates", "fault"),
    [
        *((LAYER, Gate("rz", (qubit,), (1e-4,))) for qubit in (3, 22)),
        (LAYER, Gate("cp", (5, 31), (0.5,))),
        (CHAIN, Gate("t", (17,))),
    ],
)
def test_a_wide_simulators_values_show_a_fault_on_any_qubit(asker, gates, fault):
    assert _values_of(asker, gates, gates).status == "agree"
    assert _values_of(asker, gates, [*gates, fault]).status == "differ"


def test_values_that_do_not_fix_the_state_are_no_agreement(asker, monkeypatch):
    monkeypatch.setattr("qdiff.oracles.wide_values._MOST_STRINGS", 60)
    assert _values_of(asker, LAYER, LAYER).ending is Untested.PARTLY_CHECKED
