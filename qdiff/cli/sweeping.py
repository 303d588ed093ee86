"""What `regress` and `releases` share: running many circuits, and telling what changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from qdiff._errors import UsageError
from qdiff._text import counted
from qdiff.cli.flags import Flags, parse_shard
from qdiff.cli.output import Output
from qdiff.cli.progress import progress
from qdiff.cli.streams import tell
from qdiff.compare.comparison import Comparison, Select, was_interrupted
from qdiff.compare.spreading import spread
from qdiff.config.options import Options
from qdiff.engine.executors import Executor
from qdiff.engine.selection import named_routes
from qdiff.inputs.corpus import corpus_inputs
from qdiff.inputs.files import Input, expand, shard_of, swept
from qdiff.report import wording
from qdiff.report.terminal import changes_view
from qdiff.report.titles import title
from qdiff.results.model import Change, CircuitReport, Report
from qdiff.results.spool import Spool


@dataclass
class Sweep:
    circuits: Spool = field(default_factory=Spool)
    changes: list[Change] = field(default_factory=list)
    count: int = 0
    met_trouble: bool = False

    @property
    def exit_status(self) -> int:
        return 2 if self.met_trouble else int(any(change.is_worse for change in self.changes))


def chosen_inputs(
    paths: list[str] | None, tags: list[str] | None, shard: str | None, options: Options
) -> list[Input]:
    """The files, the corpus's circuits with these tags, or with neither the whole corpus."""
    part, parts = parse_shard(shard)
    if "-" in (paths or ()):
        raise UsageError("this command needs files, not standard input")
    inputs = swept(expand(paths or (), tell), options.sweep)
    if tags or not paths:
        inputs += corpus_inputs(tags or (), sorted({each.sdk for each in named_routes(options)}))
    return shard_of(inputs, part, parts, tell)


def sweep(
    flags: Flags,
    output: Output,
    comparison: Comparison,
    executor: Executor,
    inputs: Sequence[Input],
    select: Select,
    changes_of: Callable[[CircuitReport], Iterable[Change]],
) -> Sweep:
    result, compared = Sweep(), 0
    with progress(f"running {counted(len(inputs), 'circuit')}") as update:
        circuits = spread(executor, comparison, inputs, select)
        for given, circuit in zip(inputs, circuits, strict=True):
            result.count += 1
            result.changes += changes_of(circuit)
            if flags.outputs:
                result.circuits.append(circuit)
            compared += circuit.verdict in ("agree", "differ")
            # No one backend can run the whole corpus, so there it is no trouble to miss some.
            is_trouble = circuit.error or (circuit.verdict == "inconclusive" and given.is_users)
            is_trouble = is_trouble or was_interrupted(circuit)
            result.met_trouble |= bool(is_trouble)
            if is_trouble or flags.verbose:
                output.show_circuit(circuit, comparison.ledger, 2 * flags.verbose)
            update(result.count / len(inputs), f"{result.count:,} of {len(inputs):,} circuits")
    if inputs and not compared:
        output.tell("nothing could be compared")
        result.met_trouble = True
    return result


def conclude(output: Output, report: Report) -> int:
    report = output.deliver(report)
    output.show_findings(report.findings)
    output.show(*changes_view(report), *wording.scope(report, briefly=True))
    output.show(f"{title(report)}. {wording.conclusion(report)}")
    return report.exit_status
