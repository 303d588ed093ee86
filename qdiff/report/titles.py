"""This module sums up a whole run in a few words."""

from __future__ import annotations

from qdiff._text import counted
from qdiff.report import wording
from qdiff.report.failure_kinds import harmless_findings
from qdiff.results.model import Report

_BY_EXIT_STATUS = {0: "No difference found", 1: "A difference was found"}
_NOT_ALL = "Not everything could be compared"


def title(report: Report) -> str:
    own = _OWN_TITLES.get(report.command, lambda _: None)(report)
    if not (own or report.findings) and wording.unfinished(report):
        own = "No finding so far"
    if report.scope and report.scope.dry_run and not report.exit_status:
        own = "A dry run"
    plain = _BY_EXIT_STATUS.get(report.exit_status, _NOT_ALL)
    return own or _of_findings(report) or plain


def _of_findings(report: Report) -> str | None:
    confirmed = [finding for finding in report.findings if not finding.is_unconfirmed]
    if not confirmed:
        return counted(len(report.findings), "unconfirmed finding") if report.findings else None
    new = sum(finding.known is None for finding in confirmed)
    sdks = list(dict.fromkeys(finding.owner for finding in confirmed))
    where = " and ".join(sdks) if len(sdks) < 3 else counted(len(sdks), "SDK")
    if not wording.consulted_known_issues(report):
        return f"{counted(len(confirmed), 'finding')} in {where}"
    if new in (0, len(confirmed)):
        return f"{counted(len(confirmed), 'new finding' if new else 'known finding')} in {where}"
    return f"{counted(len(confirmed), 'finding')} in {where}, {new:,} of them new"


def _of_diff(report: Report) -> str | None:
    """Returns the title of a run whose findings, if it has any, do not fail it."""
    if report.exit_status == 1 or not report.findings:
        return None
    return _BY_EXIT_STATUS.get(report.exit_status, _NOT_ALL) if harmless_findings(report) else None


def _of_changes(report: Report) -> str | None:
    has_before = wording.has_before(report)
    if worse := sum(change.is_worse for change in report.changes):
        if has_before:
            return f"{counted(worse, 'result')} got worse"
        is_new = wording.consulted_known_issues(report)
        return counted(worse, "new failure" if is_new else "failure")
    if report.exit_status:
        return _NOT_ALL
    baseline = report.scope and report.scope.baseline
    if baseline and baseline.written:
        accepted = counted(baseline.newly_accepted, "newly accepted failure")
        return f"The baseline was written, with {accepted}"
    kinds = {change.kind for change in report.changes}
    if "regression" in kinds:  # none is worse, so an older qdiff was writing the baseline
        return "The baseline was written, with newly accepted failures"
    is_compared = has_before and (report.scope or report.changes)
    return "No change" if is_compared and kinds <= {"unchanged"} else "No new failure"


def _of_a_checkout(report: Report) -> str:
    return {0: "Nothing got worse", 1: "The change breaks something"}.get(
        report.exit_status, _NOT_ALL
    )


def _of_bisect(report: Report) -> str | None:
    firsts = dict.fromkeys((each.kind, each.release) for each in report.boundaries)
    if not firsts:
        return None
    kind, releases = next(iter(firsts))[0], " and ".join(release for _, release in firsts)
    doubt = " or earlier" if any(each.skipped for each in report.boundaries) else ""
    return f"The {kind} {'releases are' if len(firsts) > 1 else 'release is'} {releases}{doubt}"


def _of_equiv(report: Report) -> str | None:
    """Returns the title of an `equiv` run, from the verdict that begins each result's message."""
    results = [result for circuit in report.circuits for result in circuit.results]
    if report.exit_status == 2:
        return "Undecided" if results else None
    deciding = wording.failures(report.circuits[0]) if results else []
    deciding += [result for result in results if result.status == "agree"]
    verdict = deciding[0].message.partition(":")[0] if deciding else ""
    of_backends = {"crash": "A backend crashed", "timeout": "A backend gave no answer in time"}
    return of_backends.get(verdict, verdict.capitalize())


def _of_test(report: Report) -> str | None:
    if report.exit_status == 2:
        return "Not everything could be tested"
    if not report.circuits:
        return "A suite was generated"
    failed = sum(test.verdict == "differ" for test in report.circuits)
    tests = counted(len(report.circuits), "test")
    return f"{failed:,} of {tests} failed" if failed else "Every test passed"


def _of_mutate(report: Report) -> str | None:
    titles = {0: "The suite was scored", 1: "The suite's score is too low"}
    return titles.get(report.exit_status, "The suite could not be scored")


_OWN_TITLES = {
    "diff": _of_diff,
    "regress": _of_changes,
    "releases": _of_changes,
    "changes": _of_a_checkout,
    "bisect": _of_bisect,
    "equiv": _of_equiv,
    "test": _of_test,
    "mutate": _of_mutate,
}
