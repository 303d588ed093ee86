"""A circuit's gates, followed by the SDK's own inverse of them, must give back the input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.config.options import Options
from qdiff.ir.circuit import Gate, Undo
from qdiff.ir.distribution import Distribution
from qdiff.oracles import fragment
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.exact import Exact, compare
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.workers import Route
from qdiff_adapters.protocol import Probabilities


class Reversibility(Exact):
    name = "reversibility"

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        round_trip = case.once(self.name, lambda: _there_and_back(case))
        return [Request(round_trip, route, Probabilities())] if round_trip else []

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        zeros = Distribution.of(case.circuit.num_qubits, {0: 1.0})
        verdict = compare(answers[0], Expected(zeros, None, frozenset()))
        if not verdict.failed:
            return verdict
        gap = f"{verdict.distance:.3g}"
        message = f"followed by the SDK's own inverse, it leaves the input by {gap}"
        return replace(verdict, oracle=self, message=message)


def _there_and_back(case: Case) -> Case | None:
    gates, width = fragment.gates_of(case), case.circuit.num_qubits
    if not gates:
        return None
    prepare = fragment.scrambled(width)
    unprepare = [Gate("sdg" if g.name == "s" else g.name, g.qubits) for g in reversed(prepare)]
    return fragment.measured(width, [*prepare, *gates, Undo(tuple(gates)), *unprepare])


REVERSIBILITY = Reversibility()
