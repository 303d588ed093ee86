"""A converter must keep the meaning of a circuit, and so must each of its hops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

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
    untested,
)
from qdiff.checks.both_circuits import on_each_input
from qdiff.checks.compiled_output import Output
from qdiff.checks.correspondence import (
    by_measurements,
)
from qdiff.checks.readings import Unreadable, pairings, placed, readings_of
from qdiff.ir.compact import is_measured, split_final_measurements, written_bits
from qdiff.oracles.compiled import COMPILED
from qdiff.oracles.exact import compare
from qdiff.results.status import Held, Untested
from qdiff.scripts.converted import wrong_conversion
from qdiff_adapters.circuit import Circuit, Measure, Reset, walk
from qdiff_adapters.conversion_messages import CONVERT, Conversion, Convert, Hop

_OTHER_BITS = "it puts the measurements into other bits"
_MOST_OPERATIONS = 200  # past which nobody would read the converted circuit


@dataclass(frozen=True, kw_only=True)
class ConversionDetail(Detail):
    """This keeps both circuits of a conversion, and the hop that is at fault if one is."""

    source: Circuit | None = field(default=None, repr=False)
    output: Output | None = field(default=None, repr=False)
    package: str = ""
    moves_bits: bool = False  # and does nothing else wrong
    hop: Hop | None = field(default=None, repr=False)

    def finding_fields(self) -> dict[str, Any]:
        if not self.output or self.output.circuit.size > _MOST_OPERATIONS:
            return {}
        try:
            return {"after": qasm.write(self.output.circuit)}
        except (ValueError, qasm.NotExpressibleError):
            return {}


@dataclass(frozen=True)
class Converted(Oracle):
    """This oracle reads both circuits back, and has the reference run them."""

    name = "conversion"
    shows_in_outcomes = False
    places_faults = True

    keeps_circuit: bool = False  # asks for the converted circuit too, for later steps

    def requests(self, task: Task) -> Sequence[Request]:
        bare = task.case.once("as written", lambda: _as_written(task.case))
        return [Request(bare, task.route, Convert(self.keeps_circuit))]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        conversion = _conversion(answer)
        verdict = self._of_hop(task, answer, conversion.whole)
        if not verdict.has_failed:
            return verdict
        # Each of two hops may take a liberty that is allowed, and both together one that is not.
        so_far = (hop._replace(given=conversion.whole.given) for hop in conversion.hops)
        suspects = chain(conversion.hops, so_far if _is_one_chain(conversion) else ())
        wrong = (hop for hop in suspects if self._of_hop(task, answer, hop).has_failed)
        hop = next(wrong, conversion.whole)
        assert isinstance(verdict.detail, ConversionDetail)
        detail = replace(verdict.detail, hop=hop, package=hop.package)
        verdict = replace(verdict, place=Place(CONVERT, hop.name), detail=detail)
        if hop is conversion.whole:
            return verdict
        where = f"{hop.name} of {hop.package} {answer.catalogue.packages.get(hop.package, '')}"
        way = " then ".join(each.name for each in conversion.hops)
        verdict = replace(verdict, message=f"{verdict.message}, after {where.strip()}")
        return verdict.noting(f"it went by {way}") if conversion.hops[1:] else verdict

    def _of_hop(self, task: Task, answer: Answer, hop: Hop) -> Verdict:
        """Returns the verdict under the first reading that holds, or else under the likeliest."""
        try:
            sources = readings_of(hop.given)
        except (ValueError, qasm.QasmError) as error:
            return untested(answer, Untested.UNREADABLE, f"its input cannot be read: {error}")
        try:
            targets = readings_of(hop.made)
        except Unreadable as error:
            return untested(answer, Untested.UNREADABLE, f"what it gave cannot be read: {error}")
        except (ValueError, qasm.QasmError) as error:
            return failed(answer, self, f"what it gave has no meaning: {error}", ConversionDetail())
        is_preparing = any(gate.library and gate.library.zeroed for gate in task.case.gates())
        on_any_input = not (is_preparing or _conversion(answer).whole.given.needs_zeros)
        compared, verdicts = partial(self._compared, task, answer, on_any_input), []
        for convention, source, output in pairings(sources, targets):
            verdicts.append(verdict := compared(source, output))
            if verdict.has_held and convention:
                return replace(verdict, ending=Held.OTHER_READING, message=convention)
            if not verdict.has_failed:
                return verdict
        for qubits, bits in by_measurements(sources[0], targets[0]):
            source, made = sources[0].circuit, targets[0].circuit
            if compared(source, placed(source, made, qubits, bits)).has_held:
                detail = verdicts[0].detail
                assert isinstance(detail, ConversionDetail)
                return replace(
                    verdicts[0], message=_OTHER_BITS, detail=replace(detail, moves_bits=True)
                )
        return verdicts[0]

    def _compared(
        self, task: Task, answer: Answer, on_any_input: bool, source: Circuit, output: Output
    ) -> Verdict:
        detail = ConversionDetail(source=source, output=output)
        if _measures_more(source, output):
            return failed(answer, self, "it gives a measurement where none is due", detail)
        try:
            for words, ours, theirs in on_each_input(source, output, on_any_input):
                where, verdict = words, compare(answer, ours, theirs)
                if not verdict.has_held or verdict.detail.is_suspect:
                    break
        except reference.OutOfReach:
            where, verdict = "", COMPILED.compared(answer, source, output, task.options)
        seen = verdict.detail
        detail = replace(detail, distance=seen.error, tolerance=seen.tolerance)
        detail = replace(detail, is_suspect=seen.is_suspect, method=seen.method)
        if not verdict.has_failed:
            return replace(verdict, detail=detail)
        how = verdict.message
        if not is_measured(source):  # so there are no probabilities to agree
            how = how.removeprefix("the probabilities agree, but ")
        message = _lost_bit(source, output) or where + how
        return replace(verdict, oracle=self, message=message, detail=detail)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        kind = "bits" if self.is_of_any_step(failure) else "result"
        return failure.status, kind, failure.place.part or ""

    def is_of_any_step(self, failure: Verdict) -> bool:
        return isinstance(failure.detail, ConversionDetail) and failure.detail.moves_bits

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        detail = failure.detail
        assert isinstance(detail, ConversionDetail)
        return wrong_conversion(failure, task.options, detail.source, detail.output)


CONVERTED = Converted()


def _conversion(answer: Answer) -> Conversion:
    assert isinstance(answer.reply.result, Conversion)
    return answer.reply.result


def _is_one_chain(conversion: Conversion) -> bool:
    """Says whether the hops are all that happened, as they need not be in a user's function."""
    hops, whole = conversion.hops, conversion.whole
    return [whole.given, *(e.made for e in hops)] == [*(e.given for e in hops), whole.made]


def _as_written(case: Case) -> Case:
    """Returns the case with its idle qubits, and without measurements of qdiff's own."""
    bare = case.asking(case.written)
    bare.circuit = case.unprepared
    return bare


def _measures_more(source: Circuit, output: Output) -> bool:
    """Says whether the output ends in a measurement of a qubit that the source never collapses."""
    collapsed = (op.qubit for op in walk(source.body) if isinstance(op, Measure | Reset))
    due = {(output.ends or ())[qubit] for qubit in collapsed}
    return any(each.qubit not in due for each in split_final_measurements(output.circuit)[1])


def _lost_bit(source: Circuit, output: Output) -> str:
    kept = written_bits(output.circuit.body)
    for name, start, size in source.bit_registers:
        for bit in sorted(written_bits(source.body).intersection(range(start, start + size))):
            if (output.bits or {}).get(bit) not in kept:
                index = f"[{bit - start}]" if size > 1 else ""
                return f"it loses the measurement into {name}{index}"
    return ""
