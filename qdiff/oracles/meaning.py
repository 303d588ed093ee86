"""A user's function must make a circuit of the same meaning in every release of its SDK."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qdiff import qasm, reference
from qdiff.config.options import Options
from qdiff.inputs.layouts import in_one_layout
from qdiff.ir.compact import is_measured
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.exact import STATE, compare
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.workers import Route
from qdiff_adapters.protocol import Lift, LiftedCircuit

_SYNTHESIS = 1e-6  # two releases may round the same gate's definition differently


@dataclass(frozen=True)
class Meaning(Oracle):
    name = "meaning"

    simulators: Sequence[Route] = ()  # on one of which a script may show it

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        return [Request(case, route, Lift())] if case.native else []

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,), native = answers, case.native
        assert native
        lifted = answer.reply.result
        if not isinstance(lifted, LiftedCircuit):
            return self._differs(answer, "it has other parameters, or is no circuit", case)
        if lifted.digest == native.lifted.digest:
            return answer.verdict("agree")
        try:
            there = Case.of_native(
                replace(native, installation=answer.route.installation, lifted=lifted)
            )
            expected, meant = _results(case, there, options)
        except (qasm.QasmError, reference.EndlessLoop) as error:
            return answer.verdict("inconclusive", str(error))
        if not (expected and meant):
            return answer.verdict("inconclusive", "its gates differ, and there was no reference")
        if expected.probabilities.width != meant.probabilities.width:
            return self._differs(answer, "it has another number of bits", there)
        verdict = compare(answer, expected, meant, allowance=_SYNTHESIS)
        if not verdict.failed:
            return verdict
        changed = self._differs(answer, verdict.message, there)
        fields = ("message", "oracle", "ran", "stage", "part")
        return replace(verdict, **{name: getattr(changed, name) for name in fields})

    def _differs(self, answer: Answer, how: str, there: Case) -> Verdict:
        assert answer.case.native
        message = f"it means something else than in {answer.case.native.installation}: {how}"
        oracle = Meaning([route for route in answer.catalogue.routes if not route.steps])
        verdict = answer.verdict("differ", message, oracle=oracle, stage="build", part="build")
        return replace(verdict, ran=there)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        def ending(answer: Answer) -> str | None:
            assert failure.expected
            seen = compare(answer, failure.expected, allowance=_SYNTHESIS)
            write = scripts.state if seen.oracle is STATE else scripts.probabilities
            return write(answer, failure.expected) if seen.failed else None

        for route in self.simulators if failure.expected else ():
            yield scripts.ending_with(ending, replace(failure, route=route))


def _results(case: Case, there: Case, options: Options) -> list[Expected | None]:
    """A compiler may choose any layout, and may drop the phases that no measurement shows."""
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
