"""Bisection goes round the releases that do not install."""

import itertools

import pytest

from qdiff.commands.bisect.search import search


@pytest.mark.parametrize("broken", [set(), {3}, {2, 3, 4}, {1, 2, 3, 4, 5}])
def test_bisection_is_as_narrow_as_the_releases_that_install_allow(broken):
    for first_bad in range(1, 7):

        def fails(release, first_bad=first_bad):
            return None if int(release) in broken else int(release) >= first_bad

        good, bad, skipped = search("0123456", fails)
        working = [each for each in range(7) if each not in broken]
        pair = next(pair for pair in itertools.pairwise(working) if pair[1] >= first_bad)
        assert (int(good), int(bad)) == pair
        assert list(map(int, skipped)) == list(range(pair[0] + 1, pair[1]))
