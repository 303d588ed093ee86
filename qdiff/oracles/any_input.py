"""A pass that promises the unitary must be right on any input, as a user's is taken to.

The input goes in front of what the pass gives. In front of what it gets, it would hide a pass that
drops gates on qubits that nothing has touched yet.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from qdiff.checks import Answer, Oracle, Place, Request, ScriptDraft, Task, Verdict, untested
from qdiff.checks.compiled_output import keeps_unitary
from qdiff.checks.other_inputs import free_qubits, on_turned_input
from qdiff.oracles.exact import EXACT, compare, result_of
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.outcomes import wrong_outcomes
from qdiff.workers import Part
from qdiff.workers.user_pass import UserPass
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import USER_PASS, Probabilities

HINT = "if the pass promises only the input |0...0>, give it inputs=zeros"
_MOST_PLACEMENTS = 70  # of four qubits among eight


@dataclass(frozen=True)
class AnyInput(Oracle):
    """This oracle runs the output of the route's last step on a product state in general position.

    Product states span all states, so two circuits that differ on any input differ on such a one.
    """

    name = "input"
    fault = "wrong result on another input"
    shows_in_outcomes = False
    places_faults = True
    depends_on_reading = True

    # If this is given, the input is tried wherever it could start with so many more qubits.
    added: int | None = None
    # This supposes that the pass starts each qubit in its own place, so it can only clear a router.
    in_place: bool = False

    def requests(self, task: Task) -> Sequence[Request]:
        case, route = task.case, task.route
        is_built_in = ends_in_a_built_in_unitary_step(task)
        if not (is_built_in or (route.steps and takes_any_input(route.steps[-1]))):
            return []
        # A router that keeps only outcomes may start a qubit anywhere, so all then start alike.
        may_move = not (is_built_in or self.in_place or UserPass.of(route.steps[-1]).keeps_state)
        free = free_qubits(case.circuit)
        turned = case.once((self.name, may_move), lambda: on_turned_input(case, free, may_move))
        expected = turned.expected(task.options)
        if task.options.reference and not expected:
            return []
        query = Probabilities(not expected or expected.state is not None)
        others = self._other_placements(case.circuit, free) if may_move else []
        return [
            Request(turned, route.with_steps(route.steps[:-1]), query),
            Request(turned, route, query),
            *(Request(on_turned_input(case, each, True), route, query) for each in others),
        ]

    def _other_placements(self, circuit: Circuit, free: Sequence[int]) -> list[Sequence[int]]:
        if self.added is None:
            return []
        places = range(circuit.num_qubits + self.added)
        if math.comb(len(places), len(free)) > _MOST_PLACEMENTS:
            return [places]  # a router does not care how its spare qubits start
        return [each for each in combinations(places, len(free)) if each != free]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        before, *afters = (_under_last_promise(each, answers[1]) for each in answers)
        part = task.route.steps[-1].name
        if part != USER_PASS and not keeps_unitary(answers[1], before.case.circuit):
            return untested(answers[1], Untested.NOT_APPLICABLE, "it may count on the zeros here")
        expected = before.case.expected(task.options)
        # An earlier step may count on the zeros, so the pass is then held to what it was given.
        meant = None if before.route.steps else expected
        is_as_meant = bool(meant and compare(before, meant).has_held)
        standard, allowance = (meant, 0.0) if meant and is_as_meant else (result_of(before), 1e-9)
        verdicts = [compare(each, standard, allowance=allowance) for each in afters]
        if spared := next((each for each in verdicts if not each.has_failed), None):
            return spared
        after = afters[0]
        if meant and not is_as_meant:
            if (verdict := compare(after, meant)).has_held:
                return verdict
            why = "without the pass, the SDK gives another result there too"
            return untested(after, Untested.PARTLY_CHECKED, why)
        if not self._has_tried_every_placement(after):
            return untested(after, Untested.UNDECIDED, "the pass may start the qubits anywhere")
        seen = verdicts[0].message
        message = f"with ry and rz on each qubit in front of the output, {seen}"
        if part == USER_PASS:
            message += f"; {HINT}"
        return replace(verdicts[0], oracle=self, message=message, place=Place("compile", part))

    def _has_tried_every_placement(self, answer: Answer) -> bool:
        circuit, width = answer.case.circuit, answer.reply.sizes[-1].qubits
        free = len(free_qubits(circuit))
        if self.in_place:
            return False
        if answer.keeps_state or width <= free:
            return True
        if self.added is None or width > circuit.num_qubits + self.added:
            return False
        return math.comb(circuit.num_qubits + self.added, free) <= _MOST_PLACEMENTS

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        if (failure.detail.distance or 0) > (failure.detail.tolerance or 0):
            return EXACT.scripts(task, failure)
        return wrong_outcomes(
            failure,
            task.options,
            lambda answer, right: last_lines.state(_under_last_promise(answer, answer), right),
        )


ANY_INPUT = AnyInput()


def takes_any_input(step: Part) -> bool:
    """Says whether the step is a user's pass that has not said that it needs zeros."""
    return step.name == USER_PASS and not UserPass.of(step).needs_zeros


def ends_in_a_built_in_unitary_step(task: Task) -> bool:
    """Says whether the adapter wants the route's last step tried on another input."""
    return any(task.catalogue.steps[each.name].on_any_input for each in task.route.steps[-1:])


def _under_last_promise(answer: Answer, whole: Answer) -> Answer:
    """Returns the answer with its state, if the last step of `whole` must keep that."""
    keeps = whole.reply.promises[-1].keeps_state
    promises = [each._replace(keeps_state=keeps) for each in answer.reply.promises]
    return replace(answer, reply=answer.reply._replace(promises=promises))
