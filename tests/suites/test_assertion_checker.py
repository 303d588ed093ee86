import pytest

from qdiff.config.options import Options
from qdiff.run import Run
from qdiff.suites import assertion_checker
from qdiff.workers import Route
from tests.assertions.support import checker_for

NO_REFERENCE = Options().using(max_qubits=0)
# The claim is true in the first round alone.
LOOP = "while (!c[0]) { @zero r\n x r; h q[0]; c[0] = measure q[0]; }"


def on_cirq(asker, checker):
    (outcome,) = checker.on_routes(Run(asker.engine, Options()), [Route("cirq")], "exact")
    return outcome.result.status


@pytest.mark.parametrize(("last", "status"), [(2, "agree"), (1, "differ")])
def test_a_backend_is_given_every_place_and_input(asker, last, status):
    body = f"for int i in [0:2] {{ @q != 3 || r == 0 || i <= {last}\n}}"
    assert on_cirq(asker, checker_for(body, "q,r", NO_REFERENCE)) == status


@pytest.mark.parametrize("limit", ["_MOST_RUNS", "MOST_INPUTS"])
def test_a_backends_pass_on_a_sample_is_inconclusive(asker, monkeypatch, limit):
    monkeypatch.setattr(assertion_checker, limit, 4)
    assert on_cirq(asker, checker_for("@r == old(r)", "q,r")) == "inconclusive"


def test_a_first_round_is_no_pass_where_the_reference_saw_no_other(asker):
    assert on_cirq(asker, checker_for(LOOP, None, NO_REFERENCE)) == "inconclusive"
