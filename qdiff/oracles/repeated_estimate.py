"""An estimator must leave its inputs as they were, and give the same values for the same seed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff.checks import Request, Task
from qdiff.checks.oracle import asks_laws_of_calls
from qdiff.checks.quantities import ALGEBRA, FROM_SHOTS
from qdiff.ir.observables import as_pauli_sum
from qdiff.oracles.estimation import Estimation
from qdiff.oracles.repeated_call import RepeatedCall, repetition_on_zero, watched_repetition
from qdiff_adapters.protocol import Estimates

_SHOTS = 32
_GIVEN_OBSERVABLES = ("value", "sampled value", *ALGEBRA)


@dataclass(frozen=True)
class RepeatedEstimate(RepeatedCall):
    """This oracle calls an estimator again, if that is given observables and no step precedes."""

    estimation: Estimation

    name = "repeated estimate"

    def requests(self, task: Task) -> Sequence[Request]:
        estimator, quantity = self.estimation.estimator, self.estimation.quantity
        if quantity not in _GIVEN_OBSERVABLES or task.route.steps or not asks_laws_of_calls(task):
            return []
        if not (question := self.estimation.question(task)):
            return []
        observables, is_seeded = [*map(as_pauli_sum, question.observables)], quantity in FROM_SHOTS
        query = Estimates(estimator, observables, shots=_SHOTS * is_seeded)
        repetitions = [watched_repetition(task), repetition_on_zero(task)]
        if not is_seeded:
            repetitions = [repetitions[0]._replace(further_runs=0)]
        return [
            Request(question.sent, task.route, query._replace(seed=each.seed, repetition=each))
            for each in repetitions
        ]
