"""Sends many small circuits to a worker at once. A round trip for each costs as much as the SDK."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from qdiff.oracles.case import Case
from qdiff.oracles.examiner import Examiner
from qdiff.oracles.runner import Runner
from qdiff.workers import Payload, Reply, Route
from qdiff.workers.worker import Job

_QUICK_QUBITS = 11
_QUICK_OPERATIONS = 200
_SECONDS = 10.0  # past this they are asked one by one, which places a hang


def is_quick(case: Case) -> bool:
    circuit = case.circuit
    return circuit.num_qubits <= _QUICK_QUBITS and circuit.size <= _QUICK_OPERATIONS


def ask_ahead(examiner: Examiner, work: Iterable[tuple[Case, Route]]) -> None:
    """For backends of one installation, which this thread is about to examine."""
    rehearsal = examiner.using()
    runner = rehearsal.runner = _Rehearsal(examiner.pool, examiner.settings)
    backend = None
    for case, backend in work:
        if is_quick(case) and "import" not in examiner.pool.catalogue(backend).stages(backend):
            rehearsal.examine(case, backend)
    if backend:
        examiner.pool.ask_ahead(backend, runner.jobs, min(_SECONDS, examiner.settings.timeout))


class _Rehearsal(Runner):
    """Notes each request, and answers as a simulator would that lacks the view."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.jobs: list[Job] = []

    def _ask(
        self,
        case: Case,
        backend: Route,
        request: dict[str, Any],
        payload: Payload,
        size: int,
    ) -> Reply:
        self.jobs.append((request, payload))
        return Reply("unsupported", "simulate")
