"""A wide circuit's shots show wrong bits and wrong correlations."""

import pytest

from qdiff.checks import Case
from qdiff.oracles.wide_shots import WIDE_SHOTS
from qdiff.results.status import Untested
from qdiff.workers import parse_route
from qdiff_adapters.circuit import Circuit, Gate

LAYER = [Gate("ry", (q,), (0.3 + q / 50,)) for q in range(40)]


@pytest.mark.parametrize(
    "fault", [[Gate("x", (30,))], [Gate("h", (5,))], [Gate("h", (5,)), Gate("cx", (6, 5))]]
)
def test_shots_see_a_broken_equation_a_fixed_bit_and_a_tied_pair(asker, fault):
    gates = [*(Gate("h", (q,)) for q in range(30)), Gate("cx", (0, 30))]
    right, wrong = (Case.of(Circuit.of(31, 0, each)) for each in (gates, gates + fault))
    task = asker.task(wrong, parse_route("qiskit:stabilizer"))
    (request,) = WIDE_SHOTS.requests(task)
    answer = asker.engine.sender.send(request, asker.options)
    assert WIDE_SHOTS.judge(task, [answer]).status == "agree"
    assert WIDE_SHOTS.judge(task.of(right), [answer]).detail.evidence.p_value < 1e-20


def test_a_shallow_circuits_shots_show_an_inverted_bit(asker):
    right, wrong = (Case.of(Circuit.of(40, 0, e)) for e in (LAYER, [*LAYER, Gate("x", (27,))]))
    task = asker.task(wrong, parse_route("qiskit:matrix_product_state"))
    answer = asker.engine.sender.send(WIDE_SHOTS.requests(task)[0], asker.options)
    assert WIDE_SHOTS.judge(task, [answer]).ending is Untested.PARTLY_CHECKED
    assert WIDE_SHOTS.judge(task.of(right), [answer]).detail.mask == 1 << 27
