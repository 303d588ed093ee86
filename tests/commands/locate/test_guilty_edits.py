from random import Random

import pytest

from tests.commands.locate.edited import located, versions


@pytest.mark.parametrize("harmful", [1, 2, 3])
def test_harmless_edits_are_left_out(harmful):
    good, bad, guilty = versions(Random(harmful), harmful)
    assert located(good, bad) == guilty
