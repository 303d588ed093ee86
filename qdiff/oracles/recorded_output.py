"""The circuit or the text that a program got from a call must do what the call was given does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qdiff import qasm, reference
from qdiff.checks import (
    Answer,
    Detail,
    Oracle,
    Place,
    Task,
    Verdict,
    exports,
    failed,
    untested,
)
from qdiff.checks.both_circuits import on_each_input
from qdiff.checks.compiled_output import keeps_unitary, output_of
from qdiff.ir.compact import is_measured, is_static
from qdiff.oracles.exact import compare
from qdiff.results.status import Untested


@dataclass(frozen=True)
class RecordedOutput(Oracle):
    """This oracle has the reference run both circuits, on the zeros and on another input."""

    name = "output"
    shows_in_outcomes = False
    depends_on_reading = True

    dialect: qasm.Dialect = exports.SPECIFICATION  # in which an export is read

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), source = answers, task.case.written
        if not (output := output_of(answer, self.dialect)):
            return untested(answer, Untested.UNREADABLE, "what it gave cannot be read back")
        promise, has_outcomes = answer.reply.promises[-1], is_measured(source)
        place = Place(answer.reply.stage, answer.reply.part)
        if not has_outcomes and is_measured(output.circuit) and is_static(output.circuit):
            return failed(answer, self, "it gives a measurement where none is due", place=place)
        owes_state = promise.keeps_state or (promise.keeps_unmeasured_state and not has_outcomes)
        if not (owes_state and output.ends is not None):
            output = output._replace(ends=None)
            if not has_outcomes:
                why = "nothing is measured, and it is not known what becomes of the qubits"
                return untested(answer, Untested.NOT_APPLICABLE, why)
        try:
            for words, ours, theirs in on_each_input(source, output, keeps_unitary(answer, source)):
                where, verdict = words, compare(answer, ours, theirs)
                if not verdict.has_held or verdict.detail.is_suspect:
                    break
        except reference.OutOfReach:
            return untested(answer, Untested.OUT_OF_REACH, "it is too large for the reference")
        seen = verdict.detail
        detail = Detail(
            distance=seen.error,
            tolerance=seen.tolerance,
            is_suspect=seen.is_suspect,
            exported=output.exported,
        )
        if not verdict.has_failed:
            return replace(verdict, detail=detail)
        message = where + verdict.message
        return replace(verdict, oracle=self, message=message, detail=detail, place=place)


RECORDED_OUTPUT = RecordedOutput()
