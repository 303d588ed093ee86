"""A fingerprint tells one way of failing from another, so that a baseline hides no second fault."""

from __future__ import annotations

import math
import re

import numpy as np

from qdiff.checks.verdict import Verdict
from qdiff.results.status import Failed

_ALIKE = 2e-4  # it has four decimals, and a simulator may be of single precision
_NUMBER = re.compile(r"\d+\.\d{4}")
_ASKED = re.compile(r"(?:on (\w{8})(?:: |$))?(.*)", re.DOTALL)


def fingerprint_of(verdict: Verdict) -> str | None:
    """Returns what stays the same about a failure on any machine, if anything does.

    A variant's circuit and observables may come from the seed, so it also names those.
    """
    if not verdict.has_failed:
        return None
    asked = verdict.variant and f"on {verdict.case.written.digest[:8]}"
    return ": ".join(filter(None, [asked, _symptom(verdict)])) or None


def has_figures(fingerprint: str | None) -> bool:
    """Says whether it is of exact results, which a second fault would move."""
    return bool(fingerprint and _NUMBER.search(fingerprint))


def are_of_one_question(one: str | None, other: str | None) -> bool:
    """Says whether two failures in one cell came of the same circuit and observables."""
    return _parts(one)[0] == _parts(other)[0]


def are_alike(one: str | None, other: str | None) -> bool:
    """Says whether two fingerprints may be of the same failure. One that is missing may be."""
    ours, theirs = _parts(one)[1], _parts(other)[1]
    if not (ours and theirs and are_of_one_question(one, other)):
        return True
    pairs = zip(_NUMBER.findall(ours), _NUMBER.findall(theirs), strict=False)
    is_near = all(abs(float(a) - float(b)) <= _ALIKE for a, b in pairs)
    return is_near and _NUMBER.sub("", ours) == _NUMBER.sub("", theirs)


def _parts(fingerprint: str | None) -> tuple[str | None, str]:
    found = _ASKED.fullmatch(fingerprint or "")
    assert found
    return found[1], found[2]


def _symptom(verdict: Verdict) -> str | None:
    detail, place = verdict.detail, verdict.place
    if verdict.ending is Failed.HUNG:
        return f"no answer at {place.stage}"
    if place.error_type:
        return place.error_type
    if not math.isfinite(detail.error):
        return None
    # A sum with an arbitrary weight for each outcome or value moves with almost any change.
    if detail.probabilities:
        keys = (detail.probabilities.keys % 1_000_003).astype(np.float64)
        mean = float(np.sin(1 + keys**2) @ detail.probabilities.weights + 1) / 2
        return f"off by {detail.error:.4f}, outcomes {mean:.4f}"
    if detail.gaps is None:
        return None
    total = (2 + np.sin(1 + np.arange(len(detail.gaps)) ** 2)) @ detail.gaps
    return f"off by {detail.error:.4f}, values {abs(total):.4f}"
