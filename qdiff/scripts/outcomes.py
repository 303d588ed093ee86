"""These drafts show that a route's outcomes are wrong."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from qdiff.checks import Answer, ScriptDraft, Verdict
from qdiff.config.options import Options
from qdiff.reference import Expected
from qdiff.scripts import last_lines, read_back
from qdiff.scripts.drafts import ending_with, rerun, script_shots

_PLAIN_TO_SEE = 0.2  # counts are the easiest to read, where the difference is this large
_MAX_SHOTS = 200_000


def wrong_outcomes(
    failure: Verdict, options: Options, exactly: Callable[[Answer, Expected], str | None] | None
) -> Iterator[ScriptDraft]:
    """Yields drafts by the state and by `exactly`, if that is given, and a draft by counts."""
    if failure.detail.exported:
        yield from read_back.wrong_meaning(failure, options)
    elif expected := failure.standard(options):
        observed = failure.detail.observed
        gap = last_lines.largest_gap(expected.probabilities, observed) if observed else 0.5
        # By Hoeffding's bound, a sound SDK then strays by half the gap once in a million runs.
        needed = 2 * math.log(2e6 * last_lines.MAX_LISTED) / max(gap, 1e-6) ** 2
        shots = math.ceil(needed / 500) * 500
        drawn = rerun(failure, script_shots(shots, options))
        counts = ending_with(lambda answer: last_lines.share(answer, expected), drawn)
        if exactly:
            yield ending_with(lambda answer: last_lines.overlap(answer, expected), rerun(failure))
        if gap >= _PLAIN_TO_SEE:
            yield counts
        if exactly:
            yield ending_with(lambda answer: exactly(answer, expected), rerun(failure))
        if gap < _PLAIN_TO_SEE and shots <= _MAX_SHOTS:
            yield counts
