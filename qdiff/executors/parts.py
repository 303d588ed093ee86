"""Many files are compared in parts, wherever an executor runs them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial

from qdiff import qasm
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.executors.choice import Executor, LocalExecutor
from qdiff.inputs.files import Input
from qdiff.inputs.params import InputValues
from qdiff.plan.choices import Picks
from qdiff.results.finding_index import FindingIndex
from qdiff.results.model import CircuitReport
from qdiff.run import Run, Select
from qdiff.triage.known import KnownIssue

_FILES_A_PART = 50
_DEEP_FILES_A_PART = 2

_Part = tuple[list[CircuitReport], FindingIndex, int, int]  # executions, and cached results


def is_worth_processes(whole: Run, inputs: Sequence[Input]) -> bool:
    """Says whether there are enough files and cores to repay other processes.

    Threads keep a few cores busy, and share what triage has learned.
    """
    size = _DEEP_FILES_A_PART if whole.options.deep else _FILES_A_PART
    return whole.engine.pool.jobs > 3 and len(inputs) >= 20 * size


def compare_in_parts(
    executor: Executor,
    whole: Run,
    inputs: Sequence[Input],
    select: Select,
    picks: Mapping[str, Picks] | None = None,
) -> Iterator[CircuitReport]:
    """Does what `whole.compare` does, with a run for each part. `whole` gets the findings."""
    if isinstance(executor, LocalExecutor):
        yield from whole.compare(inputs, select, picks)
        return
    size = _DEEP_FILES_A_PART if whole.options.deep else _FILES_A_PART
    work = partial(_compare_part, whole.options, whole.known_issues, select)
    parts: deque[Future[_Part]] = deque()
    for start in range(0, len(inputs), size):
        texts = [_portable(each, whole.options) for each in inputs[start : start + size]]
        own = {each.name: picks[each.name] for each in texts if picks and each.name in picks}
        parts.append(executor.submit(partial(work, texts, own)))
        while parts and (len(parts) > 4 * executor.slots or start + size >= len(inputs)):
            circuits, findings, executions, cached = parts.popleft().result()
            whole.engine.sender.executions += executions
            whole.cached += cached
            whole.findings.merge(findings)
            yield from circuits


def _portable(given: Input, options: Options) -> Input:
    """Returns the input as text, so that workers need only the files in an SDK's own form."""
    if given.original:
        return given
    try:
        return Input(given.name, text=given.read(InputValues(options, given.values).for_qasm).text)
    except qasm.QasmError as error:
        return Input(given.name, error=error)


def _compare_part(
    options: Options,
    known_issues: Sequence[KnownIssue],
    select: Select,
    inputs: Sequence[Input],
    picks: Mapping[str, Picks],
    engine: Engine,
) -> _Part:
    run, before = Run(engine, options, known_issues), engine.sender.executions
    circuits = list(run.compare(inputs, select, picks))
    return circuits, run.findings, engine.sender.executions - before, run.cached
