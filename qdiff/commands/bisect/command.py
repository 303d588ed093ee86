"""This module finds the faults of the bad release, and reports where each came or went."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff._errors import UsageError
from qdiff.checks import Verdict
from qdiff.commands.bisect.search import boundaries, releases_between
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.load.cases import read_or_refuse
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.regression.release_pairs import one_sided_failures
from qdiff.report import wording
from qdiff.run import Run, Select


def run(sdk: str, file: str, good: str, bad: str, options: Options, output: Output) -> int:
    """Names the first bad or first fixed release, for each fault that only `bad` has."""

    class FailuresOfBadAlone(Select):
        def __call__(self, name: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
            return [e for e in one_sided_failures(name, verdicts) if e.backend.release == bad]

    given = Input.named(file)
    if not given.original:  # a mistake is told before any release is built
        read_or_refuse(Engine(1), options, given)
    releases = releases_between(sdk, good, bad)
    with Run.opened(for_run(options, len(releases), deep_by_default=True), output.tell) as run:
        run.expect([given])
        (circuit,) = run.compare([given], FailuresOfBadAlone())
        if circuit.error:
            raise UsageError(wording.located_error(circuit))
        if not run.findings.ranked:
            raise UsageError(f"{file} has no fault on {sdk} {bad} that it lacks on {good}")
        run.record(circuit)
        found = list(boundaries(run, given, circuit, releases))
        report = run.report("bisect", 1, circuits=[circuit], boundaries=found)
    output.show_findings(output.deliver(report).findings)
    output.show(*wording.scope(report, briefly=True), *map(wording.boundary, found))
    return report.exit_status
