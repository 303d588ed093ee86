from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff.campaign.options import Options, UsageError
from qdiff.cli.shared import Shared, comparing

if TYPE_CHECKING:
    from qdiff.backends import Pool


@comparing()
def diff(
    shared: Shared,
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="OpenQASM files, folders, or - for stdin.")
    ],
    variants: Annotated[
        int | None, Option(metavar="N", help="Also run N rewritten forms of each circuit.")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Run again whenever a file is saved.")] = False,
) -> int:
    """Run circuits on each SDK, and compare the results.

    \b
    Examples:
      qdiff diff circuit.qasm
      qdiff diff circuits/ --deep --json report.json
      qdiff diff circuit.qasm -b qiskit+transpile,level=3 -b cirq@1.4.1
      qdiff diff ansatz.qasm --param theta=pi/3 --mode sampled --detect 0.02
    """
    options = shared.options(variants=variants)
    if not watch:
        return _run(shared, options, paths, None)
    if "-" in paths:
        raise UsageError("--watch needs files, not standard input")
    from qdiff.campaign.harness import release_pool
    from qdiff.campaign.inputs import saves
    from qdiff.cli.output import Output

    tell = Output({}).tell
    with release_pool(options.jobs, tell) as pool:
        for _ in saves(paths):
            _run(shared, options, paths, pool)
            tell("watching for changes; Ctrl-C stops")
    return 0


def _run(shared: Shared, options: Options, paths: list[str], pool: Pool | None) -> int:
    from qdiff.campaign.diff import compare, exit_status
    from qdiff.campaign.harness import Harness
    from qdiff.campaign.inputs import expand
    from qdiff.campaign.spool import Spool
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.report import wording

    output = Output(shared.outputs, shared.out)
    inputs = expand(paths)
    detail = 2 if shared.verbose else len(inputs) == 1
    circuits, verdicts, status = Spool(), [], 0
    with Harness(options, len(inputs), tell=output.tell, pool=pool) as harness:
        with progress(f"running {wording.counted(len(inputs), 'circuit')}") as update:
            for done, circuit in enumerate(compare(harness, inputs), 1):
                output.show_circuit(circuit, harness.findings, detail)
                status = max(status, exit_status(circuit))
                verdicts.append(circuit.verdict)
                if shared.outputs:
                    circuits.append(circuit)
                update(done / len(inputs), f"{done:,} of {len(inputs):,} circuits")
        report = output.deliver(harness.report("diff", status, len(inputs), circuits))
    if len(inputs) > 1:
        output.show("", f"{wording.tally(verdicts)}. {wording.conclusion(report)}")
    return status
