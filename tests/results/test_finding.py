import pytest

from qdiff.results.finding import is_silent, rank
from tests.report.sample_reports import finding


@pytest.mark.parametrize("oracle", ["syntax", "fit"])
def test_an_output_that_is_refused_later_ranks_below_a_silently_wrong_one(oracle):
    invalid, wrong = finding("a", oracle=oracle), finding("b")
    assert (is_silent(invalid), is_silent(wrong)) == (False, True)
    assert sorted([invalid, wrong], key=rank) == [wrong, invalid]
