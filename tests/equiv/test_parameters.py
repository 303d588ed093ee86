"""An answer about circuits with parameters holds at the values that were tried, and says so."""

import pytest

import qdiff
from tests.programs import three


def turned(angle):
    return three(f"input float t; h q[0]; crz({angle}) q[0], q[1];")


WRAPPED = turned("2 * arctan(tan(t / 2))")  # the same from -π to π


def test_random_values_reach_past_one_turn(shell):
    shell.write(a=turned("t"), b=WRAPPED)
    assert shell("equiv a b --param random") == 1
    value = shell.out.split("drawn values ")[1].splitlines()[0].removesuffix(".")
    assert shell(f"equiv a b --param {value}") == 1
    with pytest.raises(AssertionError, match="drawn values t="):
        qdiff.assert_equivalent(turned("t"), WRAPPED, params="random")


@pytest.mark.parametrize(
    ("other", "param", "where"),
    [(turned("t + 4 * pi"), "random", "12 random sets of"), (WRAPPED, "t=1", "the given")],
)
def test_no_difference_is_worded_for_the_values_tried(shell, other, param, where):
    shell.write(a=turned("t"), b=other)
    assert shell(f"equiv a b --param {param}") == 0
    assert shell.out.startswith(f"equivalent at {where} parameter values: ")
