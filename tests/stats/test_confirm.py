import pytest

from qdiff.stats import FLAG_LEVEL, RUN_FALSE_ALARM_RISK, Evidence, confirm_level, decide


@pytest.mark.parametrize("comparisons", [0, 1, 10**4, 10**5, 10**9])
def test_a_whole_run_keeps_within_its_risk(comparisons):
    level = confirm_level(comparisons)
    assert 0 < level <= 1e-6
    assert comparisons * FLAG_LEVEL * level <= RUN_FALSE_ALARM_RISK * (1 + 1e-12)


@pytest.mark.parametrize(
    ("p_values", "comparisons", "differs"),
    [
        ([0.002], 1, False),
        ([0.0, 1e-5], 1, False),
        ([9e-4, 1e-7], 1, True),
        ([9e-4, 1e-7], 10**6, False),
    ],
)
def test_only_a_confirmed_flag_is_a_difference(p_values, comparisons, differs):
    calls = []

    def measure(shots, attempt):
        calls.append((shots, attempt))
        return Evidence(p_values[attempt], None, None, "chi-square", shots)

    decision = decide(measure, 100, comparisons)
    assert decision.differs is differs
    assert decision.evidence.p_value == p_values[-1]
    assert calls == [(100, 0), (400, 1)][: len(p_values)]
