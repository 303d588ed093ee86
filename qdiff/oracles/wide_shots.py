"""A wide circuit's shots must fit its few outcomes, or else the affine space of its many.

Where neither is known, each bit and each pair that a gate joins must have the right odds.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from qdiff import stats
from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    draw,
    failed,
    held,
    untested,
)
from qdiff.checks.wide_references import method_for, wide_circuit, wide_expected
from qdiff.ir.distribution import Distribution
from qdiff.oracles.sampled import compare_shots
from qdiff.reference.wide.cones import bits_in
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun, script_shots
from qdiff.scripts.outcomes import wrong_outcomes

_SHOTS = 512  # a wrong stabilizer shows in every other one
_RANDOM_PARITIES = 64


@dataclass(frozen=True, kw_only=True)
class _ParityDetail(Detail):
    mask: int  # of the bits whose parity comes out wrong
    odds: float  # that it should be odd


class WideShots(Oracle):
    """This oracle applies where a wide reference knows the outcomes, or some of their parities."""

    name = "sampled"
    is_wide = True

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, options, _ = task
        is_known = method_for(case, options) or _local_odds(case)
        return [draw(case, route, options.shots or _SHOTS, options)] if is_known else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), case, options = answers, task.case, task.options
        circuit, method = wide_circuit(case), method_for(case, options)
        if expected := wide_expected(case):
            verdict = compare_shots(answer, expected, options)
            verdict = replace(verdict, oracle=verdict.oracle and self)
        elif circuit and circuit.equations is not None:
            verdict = self._of_parity(answer, *_strongest(answer.distribution, circuit.equations))
        else:
            method = "light cones"
            verdict = self._of_parity(
                answer, *_least_likely(answer.distribution, _local_odds(case))
            )
            if verdict.has_held:
                why = "its shots were checked only on single bits and neighbouring pairs"
                return untested(answer, Untested.PARTLY_CHECKED, why)
        verdict = replace(verdict, detail=replace(verdict.detail, method=method))
        return verdict.noting(f"judged by {method}, from shots, which do not see phases")

    def _of_parity(
        self, answer: Answer, mask: int, right: float, seen: float, chance: float
    ) -> Verdict:
        if chance >= stats.FLAG_LEVEL:
            return held(answer)
        bits = bits_in(mask)
        listed = ", ".join(map(str, bits[:8])) + (", ..." if bits[8:] else "")
        message = f"the parity of the bits {listed} is odd in {seen:.0%} of shots, not {right:.0%}"
        evidence = stats.Evidence(chance, None, None, "parity", round(answer.distribution.total))
        detail = _ParityDetail(evidence=evidence, distance=abs(seen - right), mask=mask, odds=right)
        return failed(answer, self, message, detail)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        detail = failure.detail
        if isinstance(detail, _ParityDetail):
            gap = detail.distance or 0.5
            drawn = rerun(failure, script_shots(math.ceil(30 / gap**2), task.options))
            yield ending_with(lambda answer: _parity(answer, detail.mask, detail.odds, gap), drawn)
        else:
            yield from wrong_outcomes(failure, task.options, None)


WIDE_SHOTS = WideShots()


def _strongest(
    counts: Distribution, equations: list[tuple[int, int]]
) -> tuple[int, float, float, float]:
    """Returns the parity that fits least: its mask, its right and seen odds, and the p-value."""
    for mask, parity in equations:
        if (seen := _odds(counts, mask)) != parity:
            return mask, parity, seen, 0.0
    # Any parity of the bits that no equation ends in is an even chance.
    free = sorted(set(range(counts.width)) - {mask.bit_length() - 1 for mask, _ in equations})
    rng, every = Random(0), sum(1 << bit for bit in free)
    masks = [1 << bit for bit in free] + [
        rng.getrandbits(counts.width) & every for _ in range(_RANDOM_PARITIES)
    ]
    mask, _, _, chance = _least_likely(counts, dict.fromkeys(filter(None, masks), 0.5))
    chance *= 2
    if fixed := _never_varied([*map(int, counts.keys)], free):
        # Some parity stays the same in all shots by chance at most this often.
        chance, mask = min((chance, mask), (2 * 2.0 ** min(0, len(free) + 1 - counts.total), fixed))
    return mask, 0.5, _odds(counts, mask), min(1.0, chance)


def _least_likely(counts: Distribution, right: dict[int, float]) -> tuple[int, float, float, float]:
    """Returns the mask furthest from its right odds, both odds, and Hoeffding's p-value."""
    gap, mask = max(((abs(_odds(counts, e) - right[e]), e) for e in right), default=(0.0, 0))
    chance = 2 * max(1, len(right)) * math.exp(-2 * counts.total * gap**2)
    return mask, right.get(mask, 0.0), _odds(counts, mask), min(1.0, chance)


def _odds(counts: Distribution, mask: int) -> float:
    """Returns the share of the shots in which the mask's bits have an odd parity."""
    rows = zip(map(int, counts.keys), counts.weights.tolist(), strict=True)
    return float(sum(count for key, count in rows if (key & mask).bit_count() & 1) / counts.total)


def _local_odds(case: Case) -> dict[int, float]:
    circuit = wide_circuit(case)
    return circuit.local_odds if circuit else {}


def _never_varied(keys: list[int], bits: list[int]) -> int:
    """Returns a mask of these bits whose parity is the same in all keys, or 0."""
    pivots: dict[int, tuple[int, int]] = {}
    for bit in bits:
        column = sum(((key ^ keys[0]) >> bit & 1) << row for row, key in enumerate(keys))
        mask = 1 << bit
        while column and (pivot := pivots.get(column.bit_length())):
            column, mask = column ^ pivot[0], mask ^ pivot[1]
        if not column:
            return mask
        pivots[column.bit_length()] = column, mask
    return 0


def _parity(answer: Answer, mask: int, right: float, gap: float) -> str | None:
    result, outputs = answer.reply.expressions, answer.case.circuit.output_bits
    if not result:
        return None
    bits = {outputs[place] for place in bits_in(mask)}
    columns = [column for column, bit in enumerate(result.columns) if bit in bits]
    rows = f"np.array({result.values})"
    if result.kind == "counts":
        each = f"for key, count in {result.values}.items() for _ in range(count)"
        rows = f"np.array([[*map(int, key.replace(' ', ''))] {each}])"
    odds = f"np.mean({rows}[:, {columns}].sum(axis=1) % 2)"
    return last_lines.two_numbers(answer, odds, right, gap)
