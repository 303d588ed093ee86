"""`regress` and `releases` both run many circuits, and tell what changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from qdiff._errors import UsageError
from qdiff._text import counted
from qdiff.config.options import Options
from qdiff.executors.choice import Executor
from qdiff.executors.parts import compare_in_parts
from qdiff.inputs.corpus import CONVERTER_TAG, corpus_inputs
from qdiff.inputs.files import Input, expand, shard_of, swept
from qdiff.load.selection import named_routes
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.output.streams import tell
from qdiff.report import wording
from qdiff.report.titles import title
from qdiff.results.model import Change, CircuitReport, Report
from qdiff.results.spool import Spool
from qdiff.run import Run, Select


@dataclass(frozen=True)
class Workload:
    """A workload says which circuits to run, and where."""

    paths: Sequence[str]
    tags: Sequence[str]
    shard: tuple[int, int]
    scheduler: str | None
    is_verbose: bool

    def inputs(self, options: Options) -> list[Input]:
        """Returns the shard's share of `every_input`."""
        return shard_of(self.every_input(options), *self.shard, tell)

    def every_input(self, options: Options) -> list[Input]:
        """Returns the files, the corpus's circuits with the tags, or else the whole corpus."""
        if "-" in self.paths:
            raise UsageError("this command needs files, not standard input")
        inputs = swept(expand(self.paths, tell), options.asked.sweep)
        if self.tags or not self.paths:
            routes = named_routes(options)
            running = {e.sdk for e in routes} | {CONVERTER_TAG for e in routes if e.conversion}
            inputs += corpus_inputs(self.tags, sorted(running))
        return inputs


@dataclass
class ChangeFinder:
    """A change finder runs circuits, and enters each in the ledger with what has changed."""

    run: Run
    output: Output
    select: Select
    changes_of: Callable[[CircuitReport], Iterable[Change]]
    circuits: Spool = field(default_factory=Spool)  # only if a report needs them
    changes: list[Change] = field(default_factory=list)

    def compare(self, executor: Executor, inputs: Sequence[Input], workload: Workload) -> None:
        """Runs the circuits, and shows those that could not be judged."""
        self.run.expect(inputs)
        self.take(inputs, compare_in_parts(executor, self.run, inputs, self.select), workload)

    def take(
        self, inputs: Sequence[Input], circuits: Iterable[CircuitReport], workload: Workload
    ) -> None:
        """Enters the report of each of these inputs as it comes."""
        run, is_verbose = self.run, workload.is_verbose
        run.shard = workload.shard
        with progress(f"running {counted(len(inputs), 'circuit')}") as update:
            for done, (given, circuit) in enumerate(zip(inputs, circuits, strict=True), 1):
                changes = list(self.changes_of(circuit))
                run.enter(circuit, changes)
                self.changes += changes
                if self.output.has_reports:
                    self.circuits.append(circuit)
                is_missed = circuit.verdict == "inconclusive" and run.ledger.awaited(given.name)
                if is_verbose or is_missed or circuit.met_trouble:
                    self.output.show_circuit(circuit, run.findings, 2 * is_verbose)
                update(done / len(inputs), f"{done:,} of {len(inputs):,} circuits")


def conclude(output: Output, report: Report) -> int:
    """Writes and shows a report of changes, and returns its exit status."""
    report = output.deliver(report)
    output.show_changes(report)
    output.show(*wording.scope(report, briefly=True))
    output.show(f"{title(report)}. {wording.conclusion(report)}")
    return report.exit_status
