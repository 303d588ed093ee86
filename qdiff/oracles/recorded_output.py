"""The circuit or the text that a program got from a call must do what the call was given does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from qdiff import qasm, reference
from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Place,
    Task,
    Verdict,
    exports,
    failed,
    untested,
)
from qdiff.checks.compiled_output import Output, keeps_unitary, output_of
from qdiff.ir.compact import active_qubits, is_measured, is_static, renumber
from qdiff.oracles.any_input import free_qubits, on_turned_input
from qdiff.oracles.exact import compare
from qdiff.reference import Expected
from qdiff.results.status import Untested
from qdiff_adapters.circuit import Barrier, Body, Circuit, Gate, Measure, qubits_of, rewrite, walk

_DENSE_QUBITS = 20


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
            for words, ours, theirs in _runs(answer, source, output):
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


def _runs(
    answer: Answer, source: Circuit, output: Output
) -> Iterator[tuple[str, Expected, Expected]]:
    """Yields words for each input, and what the two circuits give on it. Raises OutOfReach."""
    yield "", *_side_by_side(source, output)
    if output.starts is None or not keeps_unitary(answer, source):
        return
    qubits = sorted(active_qubits(source).intersection(free_qubits(source)))
    turns = on_turned_input(answer.case, qubits, are_alike=False).turns
    front = [
        Gate(name, (q,), (turns[q][at],)) for q in qubits for at, name in enumerate(("ry", "rz"))
    ]
    moved = renumber(front, dict(enumerate(output.starts)))
    made = replace(output.circuit, body=(*moved, *output.circuit.body))
    pair = _side_by_side(
        replace(source, body=(*front, *source.body)), output._replace(circuit=made)
    )
    yield "with ry and rz on each qubit in front, ", *pair


def _side_by_side(source: Circuit, output: Output) -> tuple[Expected, Expected]:
    """Returns the outcomes of both, in the source's bits, and their states if `ends` are known."""
    ours, theirs, ends = _used(source), _used(output.circuit), output.ends
    outputs = source.output_bits if output.bits is not None else ()
    bits = [(output.bits or {}).get(bit) for bit in outputs]
    owed = [q for q in range(source.num_qubits) if ends and (q in ours or ends[q] in theirs)]
    moved = [ends[q] for q in owed] if ends else []
    # A dynamic circuit has no one state, so its qubits are measured as well.
    has_states = bool(owed) and is_static(source) and is_static(output.circuit)
    return (
        _run(source, owed, ours, outputs, has_states),
        _run(output.circuit, moved, theirs, bits, has_states),
    )


def _used(circuit: Circuit) -> set[int]:
    return {q for op in walk(circuit.body) if not isinstance(op, Barrier) for q in qubits_of(op)}


def _run(
    circuit: Circuit,
    owed: Sequence[int],
    used: set[int],
    bits: Sequence[int | None],
    has_state: bool,
) -> Expected:
    """Returns the outcomes of these bits, and the state or the outcomes of the owed qubits."""
    order = [*owed, *sorted(used.difference(owed))]
    if len(order) > _DENSE_QUBITS:
        raise reference.OutOfReach
    added = range(circuit.num_bits, circuit.num_bits + len(owed) * (not has_state))
    body = _renumbered(circuit.body, {qubit: place for place, qubit in enumerate(order)})
    body += tuple(Measure(place, bit) for place, bit in enumerate(added))
    whole = Case.as_it_is(Circuit.of(max(1, len(order)), added.stop, body)).simulated()
    if not isinstance(whole, Expected):
        raise whole
    # The qubits that are not owed must be back at 0.
    state = (
        whole.state.reshape(1 << len(owed), -1)[:, 0]
        if has_state and whole.state is not None
        else None
    )
    return Expected(whole.probabilities.select([*bits, *added]), state, frozenset())


def _renumbered(body: Body, places: Mapping[int, int]) -> Body:
    return renumber(rewrite(body, lambda op: () if isinstance(op, Barrier) else (op,)), places)
