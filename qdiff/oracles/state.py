"""A state must be the reference's up to a global phase, even where its probabilities are."""

from __future__ import annotations

from collections.abc import Iterator

from qdiff.checks import Oracle, ScriptDraft, Task, Verdict
from qdiff.scripts import last_lines
from qdiff.scripts.outcomes import wrong_outcomes


class State(Oracle):
    """This oracle objects to the answer that `Exact` asked for, if only its phases are wrong."""

    name = "state"
    shows_in_outcomes = False
    depends_on_reading = True

    def could_object_to(self, agreement: Verdict) -> bool:
        return agreement.detail.state_distance is not None

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        return wrong_outcomes(failure, task.options, last_lines.state)


STATE = State()
