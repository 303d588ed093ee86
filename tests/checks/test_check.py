"""Plans run nothing, so these tests answer each check with its own capitals."""

import pytest

from qdiff.checks import in_turn, together


def asking(*checks):
    verdicts = []
    for check in checks:
        verdicts += yield [check]
    return "".join(verdicts)


def followed(plan):
    rounds = []
    try:
        rounds.append(next(plan))
        while True:
            rounds.append(plan.send([check.upper() for check in rounds[-1]]))
    except StopIteration as end:
        return ["".join(each) for each in rounds], end.value


@pytest.mark.parametrize(
    ("combine", "rounds"), [(together, ["acd", "be", "f"]), (in_turn, list("abcdef"))]
)
def test_each_plan_gets_its_own_verdicts_however_they_are_combined(combine, rounds):
    plans = asking(*"ab"), asking(), asking("c"), asking(*"def")
    assert followed(combine(plans)) == (rounds, ["AB", "", "C", "DEF"])
