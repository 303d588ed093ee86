"""An excuse turns what would be a failure into something else. All are applied here.

Each has an ending of its own, by which the ledger counts it. A known issue or a baseline leaves the
failure as it is, and only keeps it from the exit status, so the ledger applies those two.
"""

from __future__ import annotations

from qdiff.checks import Plan, Task, Verdict
from qdiff.excuses.conventions import by_convention
from qdiff.excuses.limits import by_limit, unless_an_excerpt_hangs
from qdiff.excuses.reexamine import Reexamine
from qdiff.excuses.refusals import (
    by_a_channel,
    by_outage,
    by_refusal,
    unless_it_refuses_an_ordinary_gate,
)
from qdiff.excuses.tolerance import by_tolerance


def excused_at_once(task: Task, verdict: Verdict) -> Verdict:
    """Applies the excuses that the answer alone decides: a refusal, a limit or an outage."""
    return by_refusal(verdict) or by_limit(task, verdict) or by_outage(verdict) or verdict


def excused_after_more_checks(
    task: Task, verdict: Verdict, reexamine: Reexamine, looks_into_tolerance: bool
) -> Plan[Verdict]:
    """Applies the excuses that must be shown to hold: a limit, refusal, tolerance or convention."""
    verdict = yield from unless_an_excerpt_hangs(task, verdict, reexamine)
    is_wide = verdict.is_wide  # the other two need state vectors
    if not is_wide:
        verdict = yield from unless_it_refuses_an_ordinary_gate(task, verdict, reexamine)
    verdict = yield from by_a_channel(verdict, reexamine)
    if looks_into_tolerance:
        verdict = yield from by_tolerance(task, verdict, reexamine)
    return verdict if is_wide else (yield from by_convention(task, verdict, reexamine))
