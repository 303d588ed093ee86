"""`qdiff reduce` prints the smallest circuit that fails as the given one does."""

from __future__ import annotations

from qdiff._errors import UsageError
from qdiff.config.options import Options
from qdiff.inputs.files import expand
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.report import wording
from qdiff.run import Run


def run(file: str, options: Options, output: Output) -> int:
    """Compares one circuit, and prints the reduced form of its first finding."""
    inputs = expand([file], output.tell)
    if len(inputs) > 1:
        raise UsageError("reduce takes one circuit; `qdiff diff` reduces all that fail in a folder")
    with Run.opened(for_run(options), output.tell) as run, progress("reducing"):
        report = output.deliver(run.compare_all(inputs, "reduce"))
    output.show(*wording.scope(report, briefly=True))
    if report.findings:
        output.show_findings(report.findings)
        if not output.has_standard_output:
            print(report.findings[0].qasm.rstrip())
    else:
        output.show_circuit(report.circuits[0], run.findings, 1)
        if not report.exit_status:
            output.tell("it does not fail there, so there is nothing to reduce")
    return report.exit_status
