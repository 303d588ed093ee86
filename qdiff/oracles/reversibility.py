"""A circuit's gates, followed by the SDK's own inverse of them, must give back the input."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qdiff.checks import Answer, Case, Law, Request, ScriptDraft, Task, Verdict, unitary_part
from qdiff.ir.distribution import Distribution
from qdiff.oracles.exact import EXACT, compare
from qdiff.reference import Expected
from qdiff_adapters.circuit import Gate, Undo
from qdiff_adapters.protocol import Probabilities


class Reversibility(Law):
    """This law prepares an input, runs the gates there and back, and expects all zeros."""

    name = "reversibility"
    order = 10
    depends_on_reading = True

    def requests(self, task: Task) -> Sequence[Request]:
        round_trip = task.case.once(self.name, lambda: _there_and_back(task.case))
        return [Request(round_trip, task.route, Probabilities())] if round_trip else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        zeros = Distribution.of(task.case.circuit.num_qubits, {0: 1.0})
        verdict = compare(answers[0], Expected(zeros, None, frozenset()))
        if not verdict.has_failed:
            return verdict
        gap = f"{verdict.detail.distance:.3g}"
        message = f"followed by the SDK's own inverse, it leaves the input by {gap}"
        return replace(verdict, oracle=self, message=message)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        return EXACT.scripts(task, failure)


def _there_and_back(case: Case) -> Case | None:
    gates, width = unitary_part.gates_of(case), case.circuit.num_qubits
    if not gates:
        return None
    prepare = unitary_part.scrambled(width)
    unprepare = [Gate("sdg" if g.name == "s" else g.name, g.qubits) for g in reversed(prepare)]
    return unitary_part.measured(width, [*prepare, *gates, Undo(tuple(gates)), *unprepare])
