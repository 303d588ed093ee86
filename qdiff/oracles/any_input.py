"""A user's pass must be right on any input, unless it says that it needs zeros.

The input goes in front of what the pass gives. In front of what it gets, it would hide a pass that
drops gates on qubits that nothing has touched yet.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from qdiff.checks import Answer, Oracle, Place, Request, ScriptDraft, Task, Verdict, untested
from qdiff.oracles.exact import EXACT, compare
from qdiff.oracles.state import STATE
from qdiff.results.status import Untested
from qdiff.workers.user_pass import user_passes
from qdiff_adapters.protocol import USER_PASS, Probabilities, Turns

_HINT = "if the pass promises only the input |0...0>, give it inputs=zeros"


class AnyInput(Oracle):
    """This oracle runs the passes' output on a product state in general position.

    Product states span all states, so two circuits that differ on any input differ on such a one.
    """

    name = "input"
    fault = "wrong result on another input"
    shows_in_outcomes = False
    places_faults = True

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, passes = task.case, task.route, user_passes(task.route)
        if not passes or len(passes) < len(route.steps):
            return []
        # A router that keeps only outcomes may start a qubit anywhere, so all then start alike.
        are_alike = not all(each.keeps_state for each in passes)
        turns = _turns(case.circuit.num_qubits, are_alike)
        turned = case.once((self.name, are_alike), lambda: case.on_input(turns))
        if not (expected := turned.expected(task.options)):
            return []
        query = Probabilities(expected.state is not None)
        return [Request(turned, each, query) for each in (route, route.with_steps(()))]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        after, before = answers
        expected = after.case.expected(task.options)
        assert expected
        verdict = compare(after, expected)
        if not verdict.has_failed:
            return verdict
        if not compare(before, expected).has_held:
            why = "without the pass, the SDK gives another result there too"
            return untested(after, Untested.NOT_APPLICABLE, why)
        if not after.keeps_state and after.reply.sizes[-1].qubits > after.reply.sizes[0].qubits:
            why = "the pass adds qubits, and may start on any of them"
            return untested(after, Untested.NOT_APPLICABLE, why)
        message = f"with ry and rz on each qubit in front of the output, {verdict.message}; {_HINT}"
        return replace(verdict, oracle=self, message=message, place=Place("compile", USER_PASS))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        detail = failure.detail
        shows_in_outcomes = (detail.distance or 0) > (detail.tolerance or 0)
        return (EXACT if shows_in_outcomes else STATE).scripts(task, failure)


ANY_INPUT = AnyInput()


def _turns(width: int, are_alike: bool) -> Turns:
    """Returns the same angles on every call, so that a reduced circuit keeps its input."""
    rng = Random(0)
    turns = [
        (round(rng.uniform(0.7, 1.3), 3), round(rng.uniform(0.3, 1.3), 3)) for _ in range(width)
    ]
    return turns[:1] * width if are_alike else turns
