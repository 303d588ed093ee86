import pytest

from qdiff.results.status import Held
from tests.programs import answer_for, three


@pytest.mark.parametrize(("angle", "holds"), [(8e-6, False), (1e-8, True)])
def test_differences_within_the_tolerance_on_each_qubit_must_not_add_up(angle, holds):
    # On the worst input, the states are 40 * angle / 2 apart.
    answer = answer_for(three("ry(0.3) q;", 40), three(f"ry({0.3 + angle}) q;", 40))
    assert isinstance(answer.ending, Held) == holds
