"""A fingerprint tells one way of failing from another, so that a baseline hides no second fault."""

from __future__ import annotations

import math
import re

import numpy as np

from qdiff.checks.verdict import Verdict

_ALIKE = 2e-4  # it has four decimals, and a simulator may be of single precision
_NUMBER = re.compile(r"\d+\.\d{4}")
_WITHOUT = "agrees without "


def fingerprint_of(verdict: Verdict) -> str | None:
    """Returns what stays the same about a failure on any seed and machine, if anything does."""
    parts = [_symptom(verdict)]
    if verdict.culprits is not None:
        parts.append(_WITHOUT + (", ".join(verdict.culprits) or "nothing"))
    return "; ".join(filter(None, parts)) or None


def culprits_in(fingerprint: str | None) -> list[str] | None:
    """Returns the operations without which the route was right, if the fingerprint has them."""
    _, found, listed = (fingerprint or "").partition(_WITHOUT)
    return listed.split(", ") if found else None


def has_figures(fingerprint: str | None) -> bool:
    """Says whether it is of exact probabilities, which a second fault would move."""
    return bool(fingerprint and _NUMBER.search(fingerprint))


def _symptom(verdict: Verdict) -> str | None:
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
    one, other = ((each or "").partition(_WITHOUT)[0].removesuffix("; ") for each in (one, other))
    if not (one and other):
        return True
    pairs = zip(_NUMBER.findall(one), _NUMBER.findall(other), strict=False)
    is_near = all(abs(float(ours) - float(theirs)) <= _ALIKE for ours, theirs in pairs)
    return is_near and _NUMBER.sub("", one) == _NUMBER.sub("", other)
