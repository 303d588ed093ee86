"""Compares files wherever an executor runs."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import partial

from qdiff import qasm
from qdiff.compare.comparison import Comparison, Select
from qdiff.compare.tested_stages import reaches_of
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.engine.executors import Executor, LocalExecutor
from qdiff.inputs.files import Input
from qdiff.inputs.params import InputValues
from qdiff.results.ledger import Ledger
from qdiff.results.model import CircuitReport
from qdiff.triage.known import KnownIssue

_FILES_A_PART = 50
_DEEP_FILES_A_PART = 2

_Part = tuple[list[CircuitReport], Ledger, int]  # and the executions


def is_worth_processes(whole: Comparison, inputs: Sequence[Input]) -> bool:
    """Threads keep a few cores busy, and share what triage has learned."""
    size = _DEEP_FILES_A_PART if whole.options.deep else _FILES_A_PART
    return whole.engine.pool.jobs > 3 and len(inputs) >= 20 * size


def spread(
    executor: Executor, whole: Comparison, inputs: Sequence[Input], select: Select
) -> Iterator[CircuitReport]:
    """`whole.run`, and in other processes a comparison for each part. `whole` gets the findings."""
    if isinstance(executor, LocalExecutor):
        yield from whole.run(inputs, select)
        return
    size = _DEEP_FILES_A_PART if whole.options.deep else _FILES_A_PART
    work = partial(_compare_part, whole.options, whole.known_issues, select)
    parts: deque[Future[_Part]] = deque()
    for start in range(0, len(inputs), size):
        texts = [_portable(each, whole.options) for each in inputs[start : start + size]]
        parts.append(executor.submit(partial(work, texts)))
        while parts and (len(parts) > 4 * executor.slots or start + size >= len(inputs)):
            circuits, ledger, executions = parts.popleft().result()
            whole.engine.sender.executions += executions
            whole.ledger.merge(ledger)
            whole.reaches.update(*map(reaches_of, circuits))
            yield from circuits


def _portable(given: Input, options: Options) -> Input:
    """Workers need not share our files, but for those in an SDK's own form."""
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
    engine: Engine,
) -> _Part:
    comparison, before = Comparison(engine, options, known_issues), engine.sender.executions
    circuits = list(comparison.run(inputs, select))
    return circuits, comparison.ledger, engine.sender.executions - before
