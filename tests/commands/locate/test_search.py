"""The search keeps the fewest edits."""

from qdiff.commands.locate.search import fewest_to_revert


def test_a_scattered_group_that_is_harmless_only_whole():
    group = {1, 12, 25}
    assert fewest_to_revert(range(30), lambda e: 7 in e and len(e & group) in (0, 3)) == [7]
