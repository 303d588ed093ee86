"""This module writes JUnit XML.

A case fails where the command's exit status says so, and nowhere else.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from qdiff._text import printable
from qdiff.report import wording
from qdiff.report.failure_kinds import MEANINGS, FailureKinds
from qdiff.report.heading import heading
from qdiff.report.wording import one_line
from qdiff.results.changes import is_on, route_of
from qdiff.results.model import CircuitReport, Report, Result
from qdiff.results.status import FAILURES, SUCCESSES
from qdiff.results.values import value_lines

_Outcome = Literal["failure", "error", "skipped"]


class _TestCase(NamedTuple):
    group: str
    name: str
    outcome: _Outcome | None = None
    message: str = ""
    details: str = ""


def junit(report: Report) -> str:
    cases = list(_cases(report))
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=one_line(f"qdiff {report.command}"))
    for element in (root, suite):
        element.set("tests", str(len(cases)))
        element.set("time", str(report.stats.seconds))
        element.set("failures", str(sum(case.outcome == "failure" for case in cases)))
        element.set("errors", str(sum(case.outcome == "error" for case in cases)))
    suite.set("skipped", str(sum(case.outcome == "skipped" for case in cases)))
    for case in cases:
        names = {"classname": one_line(case.group, 4096), "name": one_line(case.name, 4096)}
        element = ElementTree.SubElement(suite, "testcase", names)
        if case.outcome:
            inner = ElementTree.SubElement(element, case.outcome, message=one_line(case.message))
            inner.text = printable(case.details)
    account = [heading(report), wording.conclusion(report), *wording.scope(report)]
    account += map(wording.boundary, report.boundaries)
    account += (f"{e.name}: {line}" for e in report.circuits for line in value_lines(e))
    ElementTree.SubElement(suite, "system-out").text = printable("\n".join(account))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _cases(report: Report) -> Iterator[_TestCase]:
    worse: dict[str, dict[str, str]] = defaultdict(dict)
    kinds_of_failure, has_before = FailureKinds(report), wording.has_before(report)
    for change in report.changes:
        if change.is_worse:
            transition = wording.transition(change, has_before)
            worse[change.circuit][change.backend] = f"{transition} {change.message}"
    for circuit in report.circuits:
        if report.command == "mutate" and not circuit.error:
            yield _mutant_case(circuit, report.exit_status == 1)
        elif report.command in ("regress", "releases", "bisect"):
            yield from _circuit_cases(
                report, kinds_of_failure, circuit, worse.pop(circuit.name, {})
            )
        else:
            failures = {
                route_of(each.backend, each.variant): each.message
                for each in wording.failures(circuit)
            }
            yield from _circuit_cases(report, kinds_of_failure, circuit, failures)
    for name, faults in worse.items():
        yield from (_TestCase(name, route, "failure", why) for route, why in faults.items())
    told = {each.name for each in report.circuits if each.verdict != "agree" and not each.unjudged}
    for name in report.unjudged:
        if name not in told:
            yield _TestCase(name, "judged", "error", "it was judged nowhere")
    if wording.unfinished(report):
        # A stop fails `fuzz`, by its exit status of 130, and does not fail `releases`.
        outcome: _Outcome = "error" if report.command == "fuzz" else "skipped"
        yield _TestCase(report.command, "campaign", outcome, wording.conclusion(report))
    if report.command == "fuzz":
        yield from (_campaign_case(report, name) for name in report.versions)
        for name, why in report.unavailable.items():
            yield _TestCase("fuzz", name, "skipped", why)
        for finding in report.findings:
            is_new = finding.confirmed and not finding.known
            details = f"{finding.message}\n\n{finding.qasm}"
            headline = wording.headline(finding)
            yield _TestCase(
                "fuzz", finding.id, "failure" if is_new else "skipped", headline, details
            )


def _campaign_case(report: Report, sdk: str) -> _TestCase:
    if state := wording.unfinished(report):
        return _TestCase("fuzz", sdk, "skipped", state)
    if not report.stats.statuses.get(sdk, {}).keys() & {*SUCCESSES, *FAILURES}:
        outcome: _Outcome = "error" if report.exit_status == 2 else "skipped"
        return _TestCase("fuzz", sdk, outcome, "nothing could be compared")
    return _TestCase("fuzz", sdk)


def _mutant_case(mutant: CircuitReport, is_score_low: bool) -> _TestCase:
    if mutant.verdict == "agree":
        return _TestCase("mutants", mutant.name)
    outcome: _Outcome = "failure" if is_score_low else "skipped"
    return _TestCase("mutants", mutant.name, outcome, mutant.results[0].message, mutant.notes[0])


def _circuit_cases(
    report: Report, kinds_of_failure: FailureKinds, circuit: CircuitReport, faults: dict[str, str]
) -> Iterator[_TestCase]:
    """Yields a test case for each SDK, since one for each route would swamp a CI page."""
    if circuit.error:
        details = wording.located_error(circuit)
        yield _TestCase(circuit.name, "read", "error", circuit.error.message, details)
    elif circuit.verdict == "inconclusive" and not circuit.unjudged:
        is_owed = circuit.name in report.unjudged if report.totals else report.exit_status == 2
        outcome: _Outcome = "error" if is_owed else "skipped"
        yield _TestCase(circuit.name, "compare", outcome, "nothing could be compared")
    by_sdk: dict[str, list[Result]] = defaultdict(list)
    for result in circuit.results:
        by_sdk[result.sdk].append(result)
    for sdk, results in by_sdk.items():
        routes = {
            route_of(result.backend, result.variant) for result in results
        }  # which `releases` names without their release
        own = {r: faults.pop(r) for r in list(faults) if r in routes or is_on(sdk, r)}
        yield _sdk_case(kinds_of_failure, circuit.name, results, own)
    yield from (_TestCase(circuit.name, route, "failure", why) for route, why in faults.items())


def _sdk_case(
    kinds_of_failure: FailureKinds, name: str, results: Sequence[Result], faults: dict[str, str]
) -> _TestCase:
    sdk, first = results[0].sdk, results[0]
    if faults:
        lines = [f"{route}: {why}" for route, why in faults.items()]
        return _TestCase(name, sdk, "failure", lines[0], "\n".join(lines))
    if any(each.status in SUCCESSES or each.is_excused_failure for each in results):
        return _TestCase(name, sdk)
    reason: str = first.status
    if first.status in FAILURES and (meaning := MEANINGS.get(kinds_of_failure.of(name, first))):
        reason += f" ({meaning})"
    return _TestCase(name, sdk, "skipped", f"{reason}: {first.message}")
