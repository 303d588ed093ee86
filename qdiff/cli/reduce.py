from __future__ import annotations

from typing import Annotated

from typer import Argument

from qdiff.campaign.options import UsageError
from qdiff.cli.shared import Shared, comparing


@comparing("verbose")
def reduce(
    shared: Shared,
    file: Annotated[str, Argument(metavar="FILE", help="A circuit that fails; - is stdin.")],
) -> int:
    """Shrink a failing circuit while it fails in the same way.

    The reduced circuit goes to standard output, and all else to standard error.

    \b
    Examples:
      qdiff reduce big.qasm -b qiskit+transpile,level=3 > small.qasm
      qdiff reduce big.qasm -b cirq --deep --out findings
    """
    from qdiff.campaign.diff import diff
    from qdiff.campaign.harness import Harness
    from qdiff.campaign.inputs import expand
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress

    inputs = expand([file])
    if len(inputs) > 1:
        raise UsageError("reduce takes one circuit; `qdiff diff` reduces all that fail in a folder")
    output = Output(shared.outputs, shared.out, aside=True)
    with Harness(shared.options(), tell=output.tell) as harness, progress("reducing"):
        report = output.deliver(diff(harness, inputs, "reduce"))
    if not report.findings:
        output.show_circuit(report.circuits[0], (), 1)
        if not report.exit_status:
            output.tell("it does not fail there, so there is nothing to reduce")
        return report.exit_status
    output.show_findings(report.findings)
    if "-" not in shared.outputs.values():
        print(report.findings[0].qasm.rstrip())
    return report.exit_status
