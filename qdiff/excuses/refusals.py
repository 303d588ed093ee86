"""An SDK may refuse a feature cleanly, and a device's service may fail."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Verdict
from qdiff.oracles.crash import Crash
from qdiff.results.status import Untested


def by_refusal(verdict: Verdict) -> Verdict | None:
    """Excuses an error that the adapter knows for its SDK's way to say "not supported"."""
    answer = verdict.answer
    if answer and type(verdict.oracle) is Crash and answer.reply.status == "unsupported":
        return replace(verdict, ending=Untested.REFUSED, oracle=None)
    return None


def by_outage(verdict: Verdict) -> Verdict | None:
    """Excuses an error while a device runs a job, since a queue says nothing of the SDK."""
    if type(verdict.oracle) is Crash and verdict.route.device and verdict.place.stage == "simulate":
        return replace(verdict, ending=Untested.OUTAGE, oracle=None)
    return None
