"""A user's function must make a circuit of the same meaning in every release of its SDK."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qdiff import qasm, reference
from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Place,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    failed,
    held,
    untested,
)
from qdiff.checks.verdict import NO_DETAIL
from qdiff.config.options import Options
from qdiff.inputs.layouts import in_one_layout
from qdiff.ir.compact import is_measured
from qdiff.oracles.exact import compare
from qdiff.oracles.state import STATE
from qdiff.reference import Expected
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.protocol import Lift, LiftedCircuit

_SYNTHESIS = 1e-6  # two releases may round the same gate's definition differently


class Meaning(Oracle):
    """This oracle has the route's release make the circuit anew, and compares the two."""

    name = "meaning"
    fault = "changed meaning"

    def requests(self, task: Task) -> Sequence[Request]:
        return [task.request(Lift())] if task.case.native else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), case, native = answers, task.case, task.case.native
        assert native
        lifted = answer.reply.result
        if not isinstance(lifted, LiftedCircuit):
            return self._differs(answer, "it has other parameters, or is no circuit", case)
        if lifted.digest == native.lifted.digest:
            return held(answer)
        try:
            there = Case.of_native(
                replace(native, installation=answer.route.installation, lifted=lifted)
            )
            expected, meant = _results(case, there, task.options)
        except (qasm.QasmError, reference.EndlessLoop) as error:
            return untested(answer, Untested.UNREADABLE, str(error))
        if not (expected and meant):
            why = "its gates differ, and there was no reference"
            return untested(answer, Untested.NO_REFERENCE, why)
        if expected.probabilities.width != meant.probabilities.width:
            return self._differs(answer, "it has another number of bits", there)
        verdict = compare(answer, expected, meant, allowance=_SYNTHESIS)
        if verdict.has_failed:
            return self._differs(answer, verdict.message, there, verdict.detail)
        return verdict

    def _differs(
        self, answer: Answer, how: str, there: Case, detail: Detail = NO_DETAIL
    ) -> Verdict:
        assert answer.case.native
        message = f"it means something else than in {answer.case.native.installation}: {how}"
        # What ran is the circuit as this release makes it.
        made = replace(answer, request=answer.request._replace(case=there))
        return failed(made, self, message, detail, Place("build", "build"))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        expected = failure.detail.expected
        if not expected:
            return

        def ending(answer: Answer) -> str | None:
            seen = compare(answer, expected, allowance=_SYNTHESIS)
            write = last_lines.state if seen.oracle is STATE else last_lines.probabilities
            return write(answer, expected) if seen.has_failed else None

        for route in task.catalogue.routes:
            if not route.steps:
                yield ending_with(ending, rerun(failure)._replace(route=route))


def _results(case: Case, there: Case, options: Options) -> list[Expected | None]:
    """Returns the reference's results for both cases, in one layout.

    A compiler may choose any layout, and may drop the phases that no measurement shows.
    """
    assert case.native and there.native
    layouts = case.native.lifted.layout, there.native.lifted.layout
    old, new = (layout[1] if layout else None for layout in layouts)
    if not (old or new):
        return [case.expected(options), there.expected(options)]
    circuits = in_one_layout(case.written, old, there.written, new)
    expected, meant = (Case.of(each).expected(options) for each in circuits)
    if expected and is_measured(case.written):
        expected = replace(expected, state=None)
    return [expected, meant]


MEANING = Meaning()
