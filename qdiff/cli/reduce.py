from __future__ import annotations

from typing import Annotated

from typer import Argument

from qdiff._errors import UsageError
from qdiff.cli.flags import Flags, comparing
from qdiff.cli.streams import tell


@comparing("max_growth", "sweep", "verbose")
def reduce(
    flags: Flags,
    file: Annotated[str, Argument(metavar="FILE", help="A circuit that fails; - is stdin.")],
) -> int:
    """Shrink a failing circuit while it fails in the same way.

    The reduced circuit goes to standard output, and all else to standard error.

    \b
    Examples:
      qdiff reduce big.qasm -b qiskit+transpile,level=3 > small.qasm
      qdiff reduce big.qasm -b cirq --deep --out findings
    """
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.compare.comparison import Comparison
    from qdiff.engine.selection import for_run
    from qdiff.inputs.files import expand
    from qdiff.report import wording

    inputs = expand([file], tell)
    if len(inputs) > 1:
        raise UsageError("reduce takes one circuit; `qdiff diff` reduces all that fail in a folder")
    output = Output(flags.outputs, flags.out, aside=True)
    options = for_run(flags.options())
    with Comparison.opened(options, output.tell) as comparison, progress("reducing"):
        report = output.deliver(comparison.run_whole(inputs, "reduce"))
    output.show(*wording.scope(report, briefly=True))
    if not report.findings:
        output.show_circuit(report.circuits[0], comparison.ledger, 1)
        if not report.exit_status:
            output.tell("it does not fail there, so there is nothing to reduce")
        return report.exit_status
    output.show_findings(report.findings)
    if "-" not in flags.outputs.values():
        print(report.findings[0].qasm.rstrip())
    return report.exit_status
