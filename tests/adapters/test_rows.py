from itertools import permutations

from qdiff_adapters.rows import row_shifts


def test_no_mix_up_of_the_rows_passes_for_all_values():
    places = {row_shifts([number / 10]).index(0) for number in range(12)}
    orders = [*permutations(range(4)), *((each,) * 4 for each in range(4))]
    assert [e for e in orders if all(e[place] == place for place in places)] == [(0, 1, 2, 3)]
    for order in (3, 2, 1, 0), (1, 2, 3, 0), (0, 0, 0, 0):
        assert all(order[place] != place for place in places)
