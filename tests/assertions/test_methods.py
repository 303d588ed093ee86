import pytest

from qdiff.assertions.methods import METHODS
from qdiff.config.options import Options
from qdiff.run import Run
from qdiff.workers import Route
from tests.assertions.support import BELL, CLAIMS, checker_for

SDKS = ["qiskit", "cirq", "pyquil", "pennylane"]
OF_MANY_RUNS = ("uniform", "classical", "probability", "entangled", "separable", "c[0]")
CANNOT = {
    "ancilla": (*OF_MANY_RUNS, "q < 3", "r ==", "state q = 0.6", "state q in"),
    "projection": OF_MANY_RUNS,
    "swap": OF_MANY_RUNS,
    "concurrent": (*OF_MANY_RUNS, "q in", "q < 3", "r ==", "state q in"),
}
LOOP = "while (c != 3) { @zero r\n %s reset q; h q; c = measure q; }"
BRANCH = BELL + "c[0] = measure q[0]; if (c[0]) { %s @q == 3\n}"


def judged(asker, body, method, routes):
    options = Options(shots=600)
    outcomes = checker_for(body).on_routes(Run(asker.engine, options), routes, method)
    return {each.result.status for each in outcomes}


@pytest.mark.parametrize("method", METHODS)
def test_each_method_on_the_reference(asker, method):
    for claim, *bodies in CLAIMS:
        found = [judged(asker, f"{each} @{claim}", method, [None]) for each in bodies]
        is_past_it = claim.startswith(CANNOT.get(method, ()))
        assert found == ([{"unsupported"}] * 2 if is_past_it else [{"agree"}, {"differ"}]), claim


@pytest.mark.parametrize("method", METHODS)
def test_each_method_on_the_sdks(asker, method):
    routes = list(map(Route, SDKS))
    for claim, true, false in [CLAIMS[i] for i in (0, 5, *[10, 13] * (method == "statistical"))]:
        assert judged(asker, f"{true} @{claim}", method, routes) == {"agree"}, claim
        assert judged(asker, f"{false} @{claim}", method, routes) == {"differ"}, claim
    assert judged(asker, BRANCH % "", method, routes) == {"agree"}
    assert judged(asker, BRANCH % "x q[1];", method, routes) == {"differ"}


@pytest.mark.parametrize("method", ["ancilla", "projection", "swap", "concurrent"])
def test_a_failure_in_a_later_round_is_kept(asker, method):
    assert judged(asker, LOOP % "", method, [None]) == {"agree"}
    assert judged(asker, LOOP % "x r;", method, [None]) == {"differ"}


def test_weak_entanglement_is_no_failure_from_shots(asker):
    body = "h q; cp(0.01) q[0], q[1]; @entangled q"
    assert judged(asker, body, "statistical", [Route("cirq")]) == {"inconclusive"}
