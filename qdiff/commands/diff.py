"""`qdiff diff` runs circuits on each SDK, and shows each one's results as they come."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

from qdiff._text import counted
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.files import expand, swept
from qdiff.inputs.watch import saves
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.output.streams import tell
from qdiff.report import wording
from qdiff.results.spool import Spool
from qdiff.run import Run


def run(paths: Sequence[str], options: Options, output: Output, is_verbose: bool) -> int:
    """Compares the circuits once."""
    with Engine(options.jobs, tell) as engine:
        return _compare(engine, paths, options, output, is_verbose)


def watch(
    paths: Sequence[str], options: Options, new_output: Callable[[], Output], is_verbose: bool
) -> int:
    """Compares the circuits whenever one is saved, on workers that stay loaded."""
    with Engine(options.jobs, tell) as engine:
        for _ in saves(paths):
            fresh = options.using(run=str(time.time_ns()))
            _compare(engine, paths, fresh, new_output(), is_verbose)
            tell("watching for changes; Ctrl-C stops")
    return 0


def _compare(
    engine: Engine, paths: Sequence[str], options: Options, output: Output, is_verbose: bool
) -> int:
    inputs = swept(expand(paths, tell), options.asked.sweep)
    detail = 2 if is_verbose else len(inputs) == 1
    circuits, verdicts, jobs = Spool(), [], []
    run = Run(engine, for_run(options, len(inputs), takes_devices=True))
    run.expect(inputs)
    with progress(f"running {counted(len(inputs), 'circuit')}") as update:
        for done, circuit in enumerate(run.diff(inputs), 1):
            run.enter(circuit)
            output.show_circuit(circuit, run.findings, detail, bool(run.options.deep))
            jobs += [each.device for each in circuit.results if each.device]
            verdicts.append(circuit.verdict)
            if output.has_reports:
                circuits.append(circuit)
            update(done / len(inputs), f"{done:,} of {len(inputs):,} circuits")
    report = output.deliver(run.report("diff", len(inputs), circuits=circuits))
    if jobs:
        output.show(wording.shots(jobs, options.on_devices.dry_run))
    output.show_known(report)
    output.show(*wording.scope(report, briefly=True))
    if len(inputs) > 1:
        output.show("", f"{wording.tally(verdicts)}. {wording.conclusion(report)}")
    return report.exit_status
