"""An audit takes recorded calls through the engine and triage, and keeps count by call site."""

from __future__ import annotations

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from qdiff import qasm, reference, stats
from qdiff._errors import Unavailable
from qdiff.checks import Case, Verdict
from qdiff.checks.recorded import as_answered, case_of, route_of
from qdiff.plan.recorded import examine_recorded, failure_on_a_like_route
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Result
from qdiff.results.scope import STAGES
from qdiff.results.status import Untested
from qdiff.run import Run, summaries
from qdiff.triage.description import describe, id_on
from qdiff.workers import Installation, Route, SpecError, parse_route
from qdiff_adapters import recorded_calls
from qdiff_adapters.protocol import Stage
from qdiff_adapters.recorded_calls import CallSite, RecordedCall

_EXPLAINED_AT_A_SITE = 2  # later failures there are taken for repeats
_MOST_CALLS = 10_000  # among which the run's risk of a false alarm is shared
_ENDINGS = {
    recorded_calls.RAISED: (Untested.REFUSED, "it raised {}"),
    recorded_calls.UNSUPPORTED: (Untested.NOT_APPLICABLE, "{}"),
    recorded_calls.TOO_LARGE: (Untested.LIMIT, "{}"),
    recorded_calls.FAULT: (Untested.ADAPTER_FAULT, "qdiff could not record it ({})"),
}


def shown_place(site: CallSite) -> str:
    """Returns FILE:LINE, with a path from the current folder if the file lies in that."""
    return site.called_at.removeprefix(os.path.join(os.getcwd(), ""))


class JudgedCall(NamedTuple):
    """This is how one call ended, with what pairs it with the same call of another run."""

    name: str
    result: Result
    given: int  # a hash of its circuit or text
    is_direct: bool
    raised: str  # the type of its error, if any


class Audit:
    """An audit judges what each call really gave. An SDK is loaded only to reduce a failure."""

    def __init__(self, run: Run, installation: Installation | None = None) -> None:
        """`installation` is the release that was put in front of the program's own, if one was."""
        self.calls: dict[CallSite, list[JudgedCall]] = defaultdict(list)
        self.versions: dict[str, dict[str, str]] = {}
        self.first_places: dict[str, str] = {}  # by finding
        self.shown_ids: dict[str, str] = {}  # for the ids that triage has ended with a path
        self._run, self._installation = run, installation
        # The shots cannot be drawn again, so one test must be as strict as the usual two.
        self._options = run.options.using(comparisons=round(_MOST_CALLS / stats.FLAG_LEVEL))
        self._explained: dict[tuple[CallSite, bool], list[list[Finding]]] = defaultdict(list)

    def judge(self, python: str, call: RecordedCall) -> None:
        """Judges a call that this interpreter made, and keeps the result under its site."""
        self.versions.setdefault(self._name_of(call.site), {}).update(call.packages)
        result = self._result_of(python, call)
        names = [self.shown_ids.get(each, each) for each in result.findings]
        result = replace(result, call=call.number, findings=names)
        given = hash(call.observation and call.observation.given)
        raised = call.reason if call.obstacle == recorded_calls.RAISED else ""
        judged = JudgedCall(call.site.name, result, given, call.is_direct, raised)
        self.calls[call.site].append(judged)

    def circuits(self, totals: Mapping[CallSite, int]) -> list[CircuitReport]:
        """Returns a report for each site, given how many calls were made there."""
        reports = []
        for site, calls in self.calls.items():
            left_out = totals[site] - len(calls)
            notes = [f"{len(calls):,} of its {totals[site]:,} calls were examined"] * bool(left_out)
            name, results = f"{shown_place(site)}: {site.name}", [each.result for each in calls]
            reports.append(CircuitReport.of(name, results, notes=notes, left_out=left_out))
        return reports

    @property
    def stages(self) -> dict[str, list[Stage]]:
        """These are, for each SDK, the stages of which a call was judged."""
        sites = (site for site, own in self.calls.items() if any(e.result.is_judged for e in own))
        judged = {(self._name_of(site), site.stage) for site in sites}
        return {name: [e for e in STAGES if (name, e) in judged] for name in self.versions}

    def _name_of(self, site: CallSite) -> str:
        return str(self._installation or site.sdk)

    def _result_of(self, python: str, call: RecordedCall) -> Result:
        observation = call.observation
        try:
            if observation and observation.result:
                return self._judged(python, call, case_of(call.site, observation))
            if observation and call.obstacle == recorded_calls.RAISED:
                case = case_of(call.site, observation)
                if findings := self._explain(python, call, case, None):
                    return _failed_as(_untested(call, Untested.REFUSED, ""), findings)
        except qasm.QasmError as error:
            if not call.obstacle:
                why = f"qdiff cannot read it: {error.message}"
                return _untested(call, Untested.UNREADABLE, why)
        except (reference.EndlessLoop, reference.OutOfReach, ValueError) as error:
            return _untested(call, Untested.INVALID_CASE, str(error))
        ending, words = _ENDINGS[call.obstacle]
        return _untested(call, ending, words.format(call.reason))

    def _judged(self, python: str, call: RecordedCall, case: Case) -> Result:
        assert call.observation
        task, answer = as_answered(call, case, self._options)
        verdict, findings = self._run.engine.run(examine_recorded(task, answer)), []
        if verdict.has_failed or verdict.detail.is_suspect:
            findings = self._explain(python, call, case, verdict if verdict.has_failed else None)
        result = summaries.result_of(task, verdict, findings)
        arguments = ", ".join(map("=".join, call.observation.arguments.items()))
        notes = [*result.notes, *([f"with {arguments}"] if arguments else []), *case.notes]
        result = replace(result, notes=notes)
        return _failed_as(result, findings) if findings and not verdict.has_failed else result

    def _explain(
        self, python: str, call: RecordedCall, case: Case, failure: Verdict | None
    ) -> list[Finding]:
        """Returns the findings behind a call.

        Without a `failure`, the call has raised an error, or its result is within the allowance
        but suspiciously far off. That counts only if one of qdiff's own routes then fails.
        """
        earlier = self._explained[call.site, bool(failure)]
        if len(earlier) < _EXPLAINED_AT_A_SITE:
            findings = self._reduced(python, call, case)
            earlier.append(findings or ([self._unreduced(call, failure)] if failure else []))
        elif not failure:
            return []
        else:
            for finding in earlier[-1]:
                self._run.findings.count(finding.id, [])
        for finding in earlier[-1]:
            self.first_places.setdefault(finding.id, shown_place(call.site))
        return earlier[-1]

    def _reduced(self, python: str, call: RecordedCall, case: Case) -> list[Finding]:
        """Returns the findings of a route that goes wrong too, in the program's installation."""
        assert call.observation
        run, (package, version) = self._run, next(iter(call.packages.items()))
        own = Installation(call.site.sdk, None if python == sys.executable else python)
        if not call.observation.routes:
            return []
        try:
            needs = parse_route(call.site.sdk + call.observation.routes[0]).needs
            plain = run.task(case, Route(*(self._installation or own)._replace(needs=needs)))
        except SpecError:  # a converter between SDKs that no route joins
            return []
        except Unavailable as error:
            run.engine.tell(f"{shown_place(call.site)} is not looked into further: {error}")
            return []
        if plain.catalogue.packages.get(package) != version:
            return []
        failure = run.engine.run(failure_on_a_like_route(plain, call.observation, call.reason))
        findings = run.explain(shown_place(call.site), [failure])[id(failure)] if failure else []
        if own.release and not self._installation:  # an id should be the same on every machine
            for each in findings:
                self.shown_ids[each.id] = id_on(version, each.id.removesuffix(id_on(python, "")))
        return findings

    def _unreduced(self, call: RecordedCall, verdict: Verdict) -> Finding:
        site, findings = call.site, self._run.findings
        case = verdict.case if verdict.case.has_own_text else Case.of(verdict.case.written)
        placed = verdict.at(site.stage, site.name)
        packages = dict(call.packages)
        finding = describe(placed, self._options, packages, frozenset(), shown_place(site))
        digest = hashlib.blake2b(repr((site.name, finding.id)).encode(), digest_size=4).hexdigest()
        finding = replace(finding, id=f"{finding.owner}-{site.stage}-{digest}", qasm=case.text)
        findings.describe(finding)
        findings.count(finding.id, [finding.backend])
        return findings[finding.id]


def _untested(call: RecordedCall, ending: Untested, why: str) -> Result:
    site, version = call.site, next(iter(call.packages.values()), None)
    return Result.of(str(route_of(site)), ending, why, sdk=site.sdk, version=version)


def _failed_as(result: Result, findings: list[Finding]) -> Result:
    """Returns the result of a call that only a like route has shown to be at fault."""
    first, names = findings[0], [each.id for each in findings]
    failed = replace(result, status=first.status, message=first.message, reason=None, excuse=None)
    return replace(failed, stage=first.stage, part=first.part, findings=names)
