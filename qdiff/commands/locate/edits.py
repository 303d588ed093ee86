"""This module aligns two versions of a text as one list of lines, each kept, removed or added."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, groupby, islice
from typing import NamedTuple

import numpy as np

from qdiff.inputs.listing import Listing
from qdiff.qasm import directives
from qdiff.qasm.tokens import tokenize

_NEAR = 10  # lines
_MOST_MOVES = 40
_MOST_CELLS = 1_000_000  # in the table that aligns two stretches


class Row(NamedTuple):
    """A row is the code on one line, without its comments."""

    text: str
    words: tuple[str, ...]
    offset: int

    @property
    def is_assertion(self) -> bool:
        return self.text.startswith("//")


class Step(NamedTuple):
    """A step is a line that both versions have, or that only one has."""

    good: Row | None
    bad: Row | None

    @property
    def is_edit(self) -> bool:
        return not (self.good and self.bad)


def rows_of(listing: Listing) -> list[Row]:
    text, rows = listing.text, []
    for _, group in groupby(tokenize(text), lambda token: text.rfind("\n", 0, token.start)):
        tokens = list(group)
        start, end = tokens[0].start, tokens[-1].end
        rows.append(Row(text[start:end], tuple(each.text for each in tokens), start))
    for _, claim, offset, *_ in directives.directives(listing.source, "assert"):
        rows.append(Row(f"// {directives.MARK} assert {claim}", (directives.MARK, claim), offset))
    return sorted(rows, key=lambda row: row.offset)


def aligned(good: Sequence[Row], bad: Sequence[Row]) -> list[Step]:
    """Aligns the lines with the fewest edits, and each changed line next to its earlier form."""
    if len(good) * len(bad) <= _MOST_CELLS:
        return list(_best_alignment(good, bad))
    steps: list[Step] = []
    matcher = SequenceMatcher(None, [e.words for e in good], [e.words for e in bad], autojunk=False)
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag == "equal":
            steps += map(Step, good[i:j], bad[k:m])
        elif (j - i) * (m - k) <= _MOST_CELLS:
            steps += _best_alignment(good[i:j], bad[k:m])
        else:
            steps += [*(Step(e, None) for e in good[i:j]), *(Step(None, e) for e in bad[k:m])]
    return steps


def _likeness(first: Row, second: Row) -> float:
    if first.words == second.words:
        return 1.0
    shared = sum(a == b for a, b in zip(first.words[::-1], second.words[::-1], strict=False))
    shared += first.words[0] == second.words[0]
    return 0.4 * (shared / (1 + max(len(first.words), len(second.words)))) ** 2


def _best_alignment(good: Sequence[Row], bad: Sequence[Row]) -> Iterator[Step]:
    scores = np.zeros((len(good) + 1, len(bad) + 1))
    for i in reversed(range(len(good))):
        paired = scores[i + 1, 1:] + [_likeness(good[i], each) for each in bad]
        scores[i, :-1] = np.maximum.accumulate(np.maximum(paired, scores[i + 1, :-1])[::-1])[::-1]
    i = j = 0
    while i < len(good) or j < len(bad):
        has_both = i < len(good) and j < len(bad)
        if has_both and scores[i, j] == scores[i + 1, j + 1] + _likeness(good[i], bad[j]):
            is_same = good[i].words == bad[j].words
            yield from (
                [Step(good[i], bad[j])] if is_same else [Step(good[i], None), Step(None, bad[j])]
            )
            i, j = i + 1, j + 1
        elif i < len(good) and scores[i, j] == scores[i + 1, j]:
            yield Step(good[i], None)
            i += 1
        else:
            yield Step(None, bad[j])
            j += 1


def text_of(steps: Sequence[Step], reverted: Collection[int]) -> str:
    """Returns the bad version, with the edits at these places taken back."""
    rows = (step.good if place in reverted else step.bad for place, step in enumerate(steps))
    return "".join(f"{row.text}\n" for row in rows if row)


def realigned(
    steps: Sequence[Step], guilty: Sequence[int]
) -> Iterator[tuple[list[Step], frozenset[int]]]:
    """Yields sets of fewer edits, with a removed line moved to just before an added one near it.

    Among other edits, the alignment may put a replaced line in the wrong place. Taking it back
    there then needs its harmless neighbours to go too.
    """
    removed, added = ([e for e in guilty if bool(steps[e].good) == side] for side in (True, False))
    pairs = ((old, new) for old in removed for new in added if abs(old - new) <= _NEAR)
    for old, new in islice(pairs, _MOST_MOVES):
        order = [place for place in range(len(steps)) if place != old]
        order.insert(order.index(new), old)
        near = [e for e in guilty if e not in (old, new) and abs(e - new) <= _NEAR]
        for start, end in combinations(range(len(near) + 1), 2):
            kept = set(guilty).difference(near[start:end])
            yield [steps[e] for e in order], frozenset(i for i, e in enumerate(order) if e in kept)
