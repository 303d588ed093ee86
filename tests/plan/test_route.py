"""One case on one route gets its verdict, with or without a reference."""

import pytest

from qdiff.checks import Case
from qdiff.plan import Choices, plan_case
from qdiff.workers import parse_route
from qdiff_adapters.protocol import Probabilities, Reply, Shots
from tests.running import BELL, program

MEASURED = "measure q -> c;"


def test_an_export_that_is_read_again_is_judged_in_two_halves(toy):
    case, route = Case.of_text(program("h q[0]; cy q[0], q[1];")), parse_route("toy+qasm2+import")
    verdict = toy("import_swaps_cy").examine(case, route)
    assert (verdict.status, verdict.backend, str(verdict.route)) == ("differ", route, "toy+import")


@pytest.mark.parametrize(
    ("fault", "body", "oracle"),
    [
        ("unnormalised", "sx q[0];", "validity"),
        ("lost_shot", MEASURED, "validity"),
        ("idle_qubit_lost", "", "conservation"),
        ("inverse_keeps_order", "h q[0]; ry(0.7) q[0];", "reversibility"),
        ("collapsing", "ry(2.5) q[0]; ry(-2) q[1];", "entropy"),
    ],
)
def test_implicit_oracles_need_no_reference(qdiff, fault, body, oracle):
    qdiff.write("a.qasm", program("h q[0]; cx q[0], q[1];" + body))
    report = qdiff.json("a.qasm", "-b", "toy", "--deep", "--no-reference", faults=fault)
    assert report["circuits"][0]["reference"] is None
    assert oracle in {result["oracle"] for result in report["circuits"][0]["results"]}
    assert report["exit_status"] == 1


@pytest.mark.parametrize(("fault", "status"), [("biased_sampler", "differ"), ("", "agree")])
def test_a_named_route_with_steps_is_sampled_among_the_deep_ones(toy, fault, status):
    asker, named = toy(fault, deep=True), parse_route("toy+optimise")
    task = asker.task(Case.of_text(BELL), parse_route("toy"))
    first, *_ = asker.engine.run(plan_case(task, Choices([named])))
    assert (first.backend, first.status) == (named, status)


@pytest.mark.parametrize("query", [Probabilities, Shots])
def test_a_route_does_not_agree_if_half_its_check_was_lost(toy, monkeypatch, query):
    asker = toy()
    ask = asker.engine.pool.ask

    def tripping(installation, request, seconds):
        is_lost = isinstance(request.query, query)
        return Reply("fault", "simulate") if is_lost else ask(installation, request, seconds)

    case, route = Case.of_text(program("h q[0];")), parse_route("toy")
    assert asker.examine(case, route).status == "agree"
    monkeypatch.setattr(asker.engine.pool, "ask", tripping)
    assert asker.examine(case, route).status == "inconclusive"


def test_shots_without_their_measurements_are_wrong(qdiff, python_with):
    cirq = python_with("import cirq\ncirq.Simulator._run = lambda *_, **__: {}")
    report = qdiff.json(qdiff.write("a.qasm", program("h q[0];")), "-b", f"cirq@{cirq}", "-j", 1)
    assert [each["oracle"] for each in report["findings"]] == ["conservation"]
