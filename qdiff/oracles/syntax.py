"""An export must be valid OpenQASM, read strictly."""

from __future__ import annotations

from collections.abc import Iterator

from qdiff import qasm
from qdiff.checks import (
    Answer,
    Case,
    Guard,
    Place,
    ScriptDraft,
    Task,
    Verdict,
    exports,
    failed,
    untested,
)
from qdiff.oracles.crash import gist
from qdiff.results.status import Untested
from qdiff.scripts import read_back


class Syntax(Guard):
    """This guard reads each export by the specification."""

    name = "syntax"
    fault = "invalid output"
    order = 60
    message_tells_cause = True

    def objection(self, answer: Answer) -> Verdict | None:
        if not answer.export or isinstance(error := exports.read(answer.export.text), Case):
            return None
        if isinstance(error, qasm.QasmLimitError | qasm.QasmUnsupportedError):
            why = f"qdiff cannot read the export: {error.message}"
            return untested(answer, Untested.UNREADABLE, why)
        message = f"the export is not valid OpenQASM: {error.message}"
        return failed(answer, self, message, place=Place("export", answer.route.steps[-1].name))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return self.name, gist(failure.message.partition(": ")[2])

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        return read_back.invalid_text(failure)
