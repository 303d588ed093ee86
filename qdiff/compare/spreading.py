"""Compares files wherever the work is to be done."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from qdiff import qasm
from qdiff.compare.comparison import Select, compare
from qdiff.compare.harness import Harness
from qdiff.config.options import Options
from qdiff.engine.executors import Here, Workplace
from qdiff.inputs.files import Input
from qdiff.oracles import Settings
from qdiff.results.ledger import Ledger
from qdiff.results.model import CircuitReport
from qdiff.triage import KnownIssue
from qdiff.workers import Pool, Route

_FILES_A_TASK = 50
_DEEP_FILES_A_TASK = 2


class _Part(NamedTuple):
    circuits: list[CircuitReport]
    ledgers: dict[Route, Ledger]
    executions: int


def compare_at(
    workplace: Workplace, harness: Harness, inputs: Sequence[Input], select: Select
) -> Iterator[CircuitReport]:
    """`compare`, and on a cluster `compare` on each part. The findings end up in `harness`."""
    if isinstance(workplace, Here):
        yield from compare(harness, inputs, select)
        return
    size = _DEEP_FILES_A_TASK if harness.settings.deep else _FILES_A_TASK
    # Workers need not share our files.
    options = replace(harness.options, known_files=(), known_tables=None)
    brief = options, harness.settings, harness.known_issues, select
    tasks: deque[Future[_Part]] = deque()
    for start in range(0, len(inputs), size):
        part = [_portable(each, options) for each in inputs[start : start + size]]
        tasks.append(workplace.submit(_compare_part, *brief, part))
        while tasks and (len(tasks) > 4 * workplace.slots or start + size >= len(inputs)):
            circuits, ledgers, executions = tasks.popleft().result()
            harness.pool.executions += executions
            for installation, ledger in ledgers.items():
                harness.investigators[installation].ledger.merge(ledger)
            yield from circuits


def _portable(given: Input, options: Options) -> Input:
    try:
        return Input(given.name, text=given.read(options.params).text)
    except qasm.QasmError as error:
        return Input(given.name, error=error)


def _compare_part(
    pool: Pool,
    options: Options,
    settings: Settings,
    known_issues: Sequence[KnownIssue],
    select: Select,
    inputs: Sequence[Input],
) -> _Part:
    with Harness(options, pool=pool) as harness:
        harness.adopt(settings, known_issues)
        before = pool.executions
        circuits = list(compare(harness, inputs, select))
        ledgers = {name: each.ledger for name, each in harness.investigators.items()}
        return _Part(circuits, ledgers, pool.executions - before)
