"""This module does delta debugging, for edits that may be harmless only together.

It looks for the fewest edits to take back. Looking for the fewest that break the good version
would find half of a harmless pair.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, islice

_LONGEST_RUN = 8
_MOST_TRIES = 4000  # of pairs and larger sets, in one round

Edits = frozenset[int]


def fewest_to_revert(edits: Sequence[int], mends: Callable[[Edits], bool]) -> list[int]:
    """Returns the fewest edits whose removal `mends` the circuit.

    Taking back all of `edits` must mend it, and taking back none must not.
    """
    mends, left = cache(mends), list(edits)

    def drop_any(groups: Iterator[Sequence[int]]) -> bool:
        nonlocal left
        count = len(left)
        for group in groups:
            rest = frozenset(left).difference(group)
            if len(rest) + len(group) == len(left) and rest and mends(rest):
                left = sorted(rest)
        return len(left) < count

    drop_any(_halves(left))
    while drop_any(_runs(left)) or drop_any(islice(combinations(left, 2), _MOST_TRIES)):
        pass
    # What is left may hide a harmless group that is scattered, so its subsets are tried too.
    subsets = chain.from_iterable(combinations(left, size) for size in range(1, len(left)))
    return next((list(e) for e in islice(subsets, _MOST_TRIES) if mends(frozenset(e))), left)


def _halves(edits: Sequence[int]) -> Iterator[Sequence[int]]:
    size = len(edits) // 2
    while size > _LONGEST_RUN // 2:
        yield from (edits[start : start + size] for start in range(0, len(edits), size))
        size //= 2


def _runs(edits: Sequence[int]) -> Iterator[Sequence[int]]:
    for size in range(1, _LONGEST_RUN + 1):
        yield from (edits[start : start + size] for start in range(len(edits) - size + 1))
