"""A fingerprint tells one way of failing from another, so that a baseline hides no second fault."""

from __future__ import annotations

import math
import re

import numpy as np

from qdiff.checks.verdict import Verdict

_ALIKE = 2e-4  # it has four decimals, and a simulator may be of single precision
_NUMBER = re.compile(r"\d+\.\d{4}")


def fingerprint_of(verdict: Verdict) -> str | None:
    """Returns what stays the same about a failure on any seed and machine, if anything does."""
    detail, raised_in = verdict.detail, verdict.place.raised_in
    if not verdict.has_failed or verdict.variant:  # a variant may depend on the seed
        return None
    if raised_in:
        return raised_in.partition(" in ")[0]
    if not detail.probabilities or not math.isfinite(detail.error):
        return None
    # The mean of a number that is drawn for each outcome moves with almost any change.
    keys = (detail.probabilities.keys % 1_000_003).astype(np.float64)
    mean = float(np.sin(1 + keys**2) @ detail.probabilities.weights + 1) / 2
    return f"off by {detail.error:.4f}, outcomes {mean:.4f}"


def are_alike(one: str | None, other: str | None) -> bool:
    """Says whether two fingerprints may be of the same failure. One that is missing may be."""
    if one is None or other is None:
        return True
    pairs = zip(_NUMBER.findall(one), _NUMBER.findall(other), strict=False)
    is_near = all(abs(float(ours) - float(theirs)) <= _ALIKE for ours, theirs in pairs)
    return is_near and _NUMBER.sub("", one) == _NUMBER.sub("", other)
