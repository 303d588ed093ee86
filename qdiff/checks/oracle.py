"""These are the base classes of all oracles. docs/architecture.md says how to add one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from qdiff.checks.answer import Answer, Request, seed_of
from qdiff.checks.task import Task
from qdiff.checks.verdict import Verdict

WRONG = "WRONG"  # what a script prints when it sees the fault
_SMALL_QUBITS = 8
_SMALL_SIZE = 200


class ScriptDraft(NamedTuple):
    """A draft is one way for a script to show a fault.

    The workers write down their calls for the requests, and `write` makes the script of those.
    """

    requests: Sequence[Request]
    write: Callable[[Sequence[Answer]], str | None]


class Oracle:
    """An oracle is one thing that must be true of a route. It runs nothing, and keeps no state.

    All that it compares with must come from the task. Reduction then only has to ask it again
    about smaller cases.
    """

    name: ClassVar[str]  # in reports
    fault: ClassVar[str | None] = None  # a finding's headline, if "wrong result" would not do
    message_tells_cause: ClassVar[bool] = False  # whatever the circuit
    shows_in_outcomes: ClassVar[bool] = True  # if not, a failure's report leaves them out
    places_faults: ClassVar[bool] = False  # it rules out earlier stages, so blame is not needed
    depends_on_reading: ClassVar[bool] = False  # so another reading of the language may excuse it
    judges_the_call: ClassVar[bool] = False  # and not what the circuit means
    is_wide: ClassVar[bool] = False  # it needs no state vector

    def requests(self, task: Task) -> Sequence[Request]:
        """Returns what it needs to know. With no request, it does not apply to the task."""
        return ()

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        """Returns its verdict on the answers, to which no guard has objected.

        A failure that may be chance has `evidence` in its detail. The engine then draws all the
        shots again, and has those judged.
        """
        raise NotImplementedError

    def simpler(self, task: Task) -> Sequence[Oracle]:
        """Returns oracles with simpler questions. A failure of theirs stands for this one's."""
        return ()

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        """Returns what two failures share if they are the same. Findings' ids are made from it."""
        return failure.status, "result"

    def is_of_any_step(self, failure: Verdict) -> bool:
        """Says whether the fault lies in what steps share, so that no step or gate is its key."""
        return False

    def could_object_to(self, agreement: Verdict) -> bool:
        """Says whether the agreement rests on an answer in which this oracle's fault would show."""
        return True

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        """Yields the ways to show the failure in a script, the most readable first."""
        return iter(())

    def signs(self, failure: Verdict) -> Sequence[str]:
        """Returns the words that a script writes to standard error when it shows the failure."""
        return [WRONG]


class Guard(Oracle):
    """A guard is an oracle that asks nothing, and sees every answer before the one that asked."""

    order: ClassVar[int] = 100  # of two that object, the lower one is heard

    def objection(self, answer: Answer) -> Verdict | None:
        """Returns the verdict that ends the check, or None to let the answer through.

        One that `is_incidental` waits for the oracle that asked, and gives way if that fails.
        """
        raise NotImplementedError


class Law(Oracle):
    """A law is an oracle that needs no reference. `--deep` asks it wherever it applies."""

    order: ClassVar[int] = 100  # the first one that is broken is reported

    def applies(self, task: Task) -> bool:
        """Says whether to ask it on this route. By default, that is a simulator with no noise."""
        return not (task.route.steps or task.options.asked.noise or task.case.has_channels)


def asks_laws_of_calls(task: Task) -> bool:
    """Says whether to ask those laws. A larger circuit adds time, and little else."""
    circuit = task.case.circuit
    is_small = circuit.num_qubits <= _SMALL_QUBITS and circuit.size <= _SMALL_SIZE
    return is_small and task.options.effort.repetitions > 0


def short_seed(task: Task) -> int:
    """Returns a seed that can stand in a script as it is."""
    return seed_of(task.case, task.route, task.options) % 1000
