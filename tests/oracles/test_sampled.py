"""Shots are judged with evidence, and say how small a fault they could see."""

import pytest

from qdiff.inputs.files import Input
from qdiff.oracles.sampled import SAMPLED
from qdiff.run import Run
from qdiff.workers import parse_route
from tests.faults import FAULTS
from tests.oracles.answers import DRAWN, TASK, answer, said, tally

LEVEL_2 = parse_route("qiskit+transpile,level=2")


def test_an_alarm_from_shots_carries_its_evidence():
    fair, biased = (answer(tally({0: n, 3: 1000 - n}, shots=1000), DRAWN) for n in (490, 400))
    assert said(SAMPLED.judge(TASK, [fair])) == ("agree", None)
    assert SAMPLED.judge(TASK, [biased]).detail.evidence.p_value < 1e-6


def test_what_shots_see_includes_the_allowance_and_detect_says_if_it_is_missed(asker):
    def circuit(spec):
        options = asker.options.using(backends=(spec,), mode="sampled", detect=0.05)
        given = Input("a", text=FAULTS["transpile tilts by 0.2"].text)
        return Run(asker.engine, options, ()).compare_all([given]).circuits[0]

    plain, compiled = circuit("qiskit"), circuit(str(LEVEL_2))
    assert (plain.notes, plain.results[0].sampled.detectable) == (
        [],
        pytest.approx(0.05, abs=0.003),
    )
    assert compiled.results[0].sampled.detectable > 0.12
    assert "--detect 0.05 was not reached" in compiled.notes[0]
