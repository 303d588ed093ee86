from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import Flags, comparing


@comparing("max_growth", "reference", "sweep", "verbose")
def bisect(
    flags: Flags,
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
    from qdiff.cli.output import Output
    from qdiff.compare.comparison import Comparison
    from qdiff.engine import Engine
    from qdiff.engine.reading import read_or_refuse
    from qdiff.engine.selection import for_run
    from qdiff.inputs.files import Input
    from qdiff.regress.bisecting import boundaries, releases_between
    from qdiff.regress.releases import check_routes, on_releases, one_sided_failures
    from qdiff.report import wording

    options = on_releases(flags.options(reference=True), sdk, [good, bad])
    if flags.backends:
        check_routes(flags.options(), sdk)
    output, given = Output(flags.outputs, flags.out), Input.named(file)
    if not given.original:  # a mistake is told before any release is built
        read_or_refuse(Engine(1), options, given)
    releases = releases_between(sdk, good, bad)
    options = for_run(options, len(releases), deep_by_default=True)
    with Comparison.opened(options, output.tell) as comparison:
        (circuit,) = comparison.run(
            [given],
            lambda *both: [v for v in one_sided_failures(*both) if v.backend.release == bad],
        )
        if circuit.error:
            raise UsageError(wording.located_error(circuit))
        if not comparison.ledger.findings:
            raise UsageError(f"{file} has no fault on {sdk} {bad} that it lacks on {good}")
        found = list(boundaries(comparison, given, circuit, releases))
        report = replace(comparison.report("bisect", 0, 1, [circuit]), boundaries=found)
    output.show_findings(output.deliver(report).findings)
    output.show(*wording.scope(report, briefly=True), *map(wording.boundary, found))
    return 0
