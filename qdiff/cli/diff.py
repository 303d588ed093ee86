from __future__ import annotations

import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff._text import counted
from qdiff.cli.flags import Flags, comparing
from qdiff.cli.streams import tell

if TYPE_CHECKING:
    from qdiff.config.options import Options
    from qdiff.engine import Engine

_SMALL_BYTES = 10_000  # a valid one is read twice


@comparing("max_growth", devices=True)
def diff(
    flags: Flags,
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Circuits' files, FILE.py:NAME, folders, or -.")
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
      qdiff diff app.py:ansatz --sweep 10
      qdiff diff ansatz.qasm --param theta=pi/3 --mode sampled --detect 0.02
    """
    options = flags.options(variants=variants, outlasts_missing_sdk=True)
    if not watch:
        if len(paths) == 1 and not flags.outputs and _is_refused(paths[0], options):
            return 2
    elif "-" in paths or flags.submit:
        raise UsageError("--watch cannot go with standard input, or with --submit")
    from qdiff.engine import Engine
    from qdiff.inputs.files import saves

    with Engine(options.jobs, tell) as engine:
        if not watch:
            return _run(flags, options, paths, engine)
        for _ in saves(paths):
            _run(flags, options.using(run=str(time.time_ns())), paths, engine)
            tell("watching for changes; Ctrl-C stops")
    return 0


def _is_refused(path: str, options: Options) -> bool:
    """A typo in a small file is reported before anything heavy is loaded."""
    from qdiff import qasm
    from qdiff.inputs.folders import SUFFIXES
    from qdiff.inputs.params import InputValues

    try:
        is_qasm = Path(path).suffix.lower() in SUFFIXES and os.path.isfile(path)
        if is_qasm and os.path.getsize(path) < _SMALL_BYTES:
            qasm.read_file(Path(path), params=InputValues(options).for_qasm)
    except qasm.QasmError as error:
        print(f"{error}\n{error.excerpt()}".rstrip(), file=sys.stderr)
        return True
    return False


def _run(flags: Flags, options: Options, paths: list[str], engine: Engine) -> int:
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.compare.comparison import Comparison, exit_status
    from qdiff.engine.selection import for_run
    from qdiff.inputs.files import expand, swept
    from qdiff.report import wording
    from qdiff.results.spool import Spool

    inputs = swept(expand(paths, tell), options.sweep)
    output = Output(flags.outputs, flags.out)
    detail = 2 if flags.verbose else len(inputs) == 1
    circuits, verdicts, on_devices, status = Spool(), [], [], 0
    options = for_run(options, len(inputs), takes_devices=True)
    comparison = Comparison(engine, options)
    with progress(f"running {counted(len(inputs), 'circuit')}") as update:
        for done, circuit in enumerate(comparison.run(inputs), 1):
            output.show_circuit(circuit, comparison.ledger, detail, bool(options.deep))
            is_only_planned = options.dry_run and circuit.verdict == "inconclusive"
            status = max(status, 0 if is_only_planned else exit_status(circuit))
            on_devices += [each.device for each in circuit.results if each.device]
            verdicts.append(circuit.verdict)
            if flags.outputs:
                circuits.append(circuit)
            update(done / len(inputs), f"{done:,} of {len(inputs):,} circuits")
    status = 2 if comparison.selection.lacks_named_sdk else status
    report = output.deliver(comparison.report("diff", status, len(inputs), circuits))
    if on_devices:
        output.show(wording.shots(on_devices, options.dry_run))
    output.show(*wording.scope(report, briefly=True))
    if len(inputs) > 1:
        output.show("", f"{wording.tally(verdicts)}. {wording.conclusion(report)}")
    return status
