from qdiff.oracles.sampled import SAMPLED
from tests.oracles.answers import DRAWN, TASK, answer, said, tally


def test_an_alarm_from_shots_carries_its_evidence():
    fair, biased = (answer(tally({0: n, 3: 1000 - n}, shots=1000), DRAWN) for n in (490, 400))
    assert said(SAMPLED.judge(TASK, [fair])) == ("agree", None)
    assert SAMPLED.judge(TASK, [biased]).detail.evidence.p_value < 1e-6
