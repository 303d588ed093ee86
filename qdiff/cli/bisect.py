from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff.campaign.options import UsageError
from qdiff.cli.shared import Shared, comparing


@comparing("reference", "verbose")
def bisect(
    shared: Shared,
    sdk: Annotated[str, Argument(metavar="SDK", help="qiskit, cirq, pyquil or pennylane.")],
    file: Annotated[str, Argument(metavar="FILE", help="A circuit that shows the fault.")],
    good: Annotated[str, Option(metavar="VERSION", help="A release without the fault.")],
    bad: Annotated[str, Option(metavar="VERSION", help="A release with it.")],
) -> int:
    """Name the first bad release, or the first fixed one.

    It exits with 0 once it has, and with 2 if the bad release has no fault that the good one lacks.

    \b
    Examples:
      qdiff bisect qiskit circuit.qasm --good 2.0.0 --bad 2.5.0
      qdiff bisect cirq circuit.qasm --bad 1.4.1 --good 1.7.0 -b cirq+import
    """
    from qdiff.campaign.bisecting import boundaries, releases_between
    from qdiff.campaign.diff import compare
    from qdiff.campaign.harness import Harness
    from qdiff.campaign.inputs import Input
    from qdiff.campaign.releases import check_routes, on_releases, one_sided_failures
    from qdiff.cli.output import Output
    from qdiff.oracles import Subject
    from qdiff.report import wording

    options = on_releases(shared.options(reference=True), sdk, [good, bad])
    if shared.backends:
        check_routes(shared.options(), sdk)
    output, given = Output(shared.outputs, shared.out), Input(file, Path(file))
    subject = Subject.of_program(given.read_or_refuse(options.params))
    releases = releases_between(sdk, good, bad)
    with Harness(options, len(releases), True, output.tell) as harness:
        (circuit,) = compare(
            harness,
            [given],
            lambda *both: [v for v in one_sided_failures(*both) if v.backend.release == bad],
        )
        if circuit.error:
            raise UsageError(wording.located_error(circuit))
        if not harness.findings:
            raise UsageError(f"{file} has no fault on {sdk} {bad} that it lacks on {good}")
        found = list(boundaries(harness, subject, circuit, releases))
        report = replace(harness.report("bisect", 0, 1, [circuit]), boundaries=found)
    output.show_findings(output.deliver(report).findings)
    output.show(*map(wording.boundary, found))
    return 0
