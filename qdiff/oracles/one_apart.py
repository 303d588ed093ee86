"""A router must be right where one qubit starts unlike the rest, wherever it puts them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qdiff.checks import Answer, Place, Request, Task, Verdict, untested
from qdiff.checks.other_inputs import free_qubits, on_turned_input
from qdiff.oracles.any_input import HINT, AnyInput, takes_any_input
from qdiff.oracles.exact import compare, result_of
from qdiff.results.status import Untested
from qdiff_adapters.protocol import USER_PASS, Probabilities

_MOST_SET_APART = 16  # qubits, each of which takes two runs


@dataclass(frozen=True)
class OneApart(AnyInput):
    """This oracle starts one qubit of a router's output unlike the rest, and each in turn.

    Like inputs hide a gate that only exchanges, such as `cswap`. The result must be that of setting
    some qubit of the pass's input apart, or none, so no permutations need be searched.
    """

    places: tuple[int, ...] | None = None  # where the qubits start, if they were moved to others

    def requests(self, task: Task) -> Sequence[Request]:
        case, route = task.case, task.route
        free = free_qubits(case.circuit)
        places = self.places or free
        if not (route.steps and takes_any_input(route.steps[-1])) or len(places) > _MOST_SET_APART:
            return []
        sides = (route.with_steps(route.steps[:-1]), free), (route, places)
        return [
            Request(on_turned_input(case, qubits, True, apart), side, Probabilities(False))
            for side, qubits in sides
            for apart in (None, *qubits)
        ]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        count = len(free_qubits(task.case.circuit)) + 1
        standards = [(result_of(each), each.tolerance) for each in answers[:count]]
        closest = [
            min(
                (compare(after, right, allowance=allowance) for right, allowance in standards),
                key=lambda verdict: verdict.detail.error,
            )
            for after in answers[count:]
        ]
        if closest[0].has_failed:
            return untested(answers[count], Untested.UNDECIDED, "the qubits start elsewhere")
        if not (wrong := next((each for each in closest if each.has_failed), None)):
            return closest[0]
        message = (
            "with ry and rz on each qubit in front of the output, one unlike the rest, "
            f"{wrong.message} or more, wherever the qubits start; {HINT}"
        )
        return replace(wrong, oracle=self, message=message, place=Place("compile", USER_PASS))

    @classmethod
    def after(cls, alike: Answer) -> OneApart:
        """Returns the oracle for the placement under which like inputs gave the right answer."""
        places = tuple(place for place, turn in enumerate(alike.case.turns) if any(turn))
        return cls(places=None if places == free_qubits(alike.case.circuit) else places)
