"""What a compiler or an exporter gives must do what the circuit does. No simulator is asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from qdiff import reference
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
    exports,
    failed,
    held,
    untested,
)
from qdiff.checks.wide_references import wide_circuit
from qdiff.config.options import Options
from qdiff.ir.compact import (
    active_qubits,
    drop_idle_qubits,
    is_measured,
    is_static,
    split_final_measurements,
    with_measurements,
)
from qdiff.ir.observables import as_pauli_sum
from qdiff.oracles.exact import EXACT
from qdiff.qasm import Program
from qdiff.reference import Expected
from qdiff.reference.wide.circuits import WideCircuit, within_reach
from qdiff.reference.wide.comparison import compare
from qdiff.reference.wide.sides import Difference, Judgement, Side
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff.stats import total_variation
from qdiff.workers import Part, lifted
from qdiff_adapters.circuit import Circuit, Gate, Term, Undo
from qdiff_adapters.protocol import USER_PASS, Compilation, Estimates, Placed

OUT_OF_REACH = "it is too wide for a state vector, and neither Clifford, shallow nor arithmetic"
_ROUNDING = 1e-6
# An observable is held to the promised error of this many operations, however long the circuit.
_OPERATIONS_IN_A_CONE = 1000
# An error within that is still looked into, if it is past the promised error of so many.
_SUSPECT_OPERATIONS = 20
_DENSE_QUBITS = 20


class _Output(NamedTuple):
    circuit: Circuit
    starts: Sequence[int] | None
    ends: Sequence[int] | None
    bits: Mapping[int, int] | None
    exported: Program | None = None


@dataclass(frozen=True, kw_only=True)
class _CompiledDetail(Detail):
    witness: Term | None = None  # a Pauli string that comes out wrong, with its right mean
    needs_input: bool = False  # it was not seen from |0...0>
    is_meaningless: bool = False  # the output holds an angle that is no number, or the like
    covers_every_input: bool = False


class Compiled(Oracle):
    """This oracle reads the output back, and compares the two circuits by the wide references."""

    name = "compiled"
    shows_in_outcomes = False
    places_faults = True
    is_wide = True

    def requests(self, task: Task) -> Sequence[Request]:
        case, route = task.case, task.route
        is_theirs = case.original_for(route) or task.catalogue.imports(route)
        is_bare = not (is_theirs or is_measured(case.written)) and is_static(case.written)
        sent = case.once("unmeasured", lambda: _unmeasured(case)) if is_bare else case
        return [Request(sent, route, Compilation(lifted=True))]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        try:
            output = _output(answer)
        except ValueError as error:
            detail = _CompiledDetail(is_meaningless=True)
            return self._failure(answer, f"the output has no meaning: {error}", detail)
        if not output:
            return untested(answer, Untested.UNREADABLE, "what it gave cannot be read back")
        is_theirs = answer.catalogue.imports(answer.route) or task.case.original_for(answer.route)
        source = with_measurements(answer.given) if is_theirs else answer.case.circuit
        each = max((promise.error for promise in answer.reply.promises), default=0.0)
        tolerance = _ROUNDING + min(2 * answer.tolerance, _OPERATIONS_IN_A_CONE * each)
        strict = min(tolerance, _ROUNDING + _SUSPECT_OPERATIONS * each)
        first = self._judged(answer, source, output, strict, task.options)
        if first.has_held or strict == tolerance:
            return first
        verdict = self._judged(answer, source, output, tolerance, task.options)
        if not (first.has_failed and verdict.has_held):
            return verdict
        suspect = replace(verdict.detail, distance=first.detail.distance, is_suspect=True)
        return replace(verdict, detail=suspect)

    def _judged(
        self, answer: Answer, source: Circuit, output: _Output, tolerance: float, options: Options
    ) -> Verdict:
        on_all_inputs = _keeps_unitary(answer, source)
        sides = within_reach(lambda: _sides(answer, source, output, is_measured(source)))
        judgement = sides and _compared(sides, on_all_inputs, tolerance, options)
        if not (judgement and judgement.difference) and _owes_the_state_too(answer, source, output):
            states = within_reach(lambda: _sides(answer, source, output, by_outcomes=False))
            of_states = states and _compared(states, on_all_inputs, tolerance, options)
            if of_states and of_states.difference:
                judgement = of_states
            elif judgement and not (judgement.unseen or (of_states and of_states.settles_zeros)):
                judgement = judgement._replace(unseen="phases", misses_only_other_inputs=True)
        if not judgement or not (judgement.difference or judgement.settles_zeros):
            judgement = _densely(answer, source, output, tolerance) or judgement
        if not judgement:
            return untested(answer, Untested.OUT_OF_REACH, OUT_OF_REACH)
        method, found = judgement.method, judgement.difference
        if not found:
            how = method + (f", which do not see {judgement.unseen}" if judgement.unseen else "")
            if not judgement.settles_zeros:
                return untested(answer, Untested.PARTLY_CHECKED, f"it was checked only by {how}")
            is_whole = bool(sides and sides[0].inputs) and not judgement.unseen
            detail = _CompiledDetail(
                tolerance=tolerance, method=method, covers_every_input=is_whole
            )
            return held(answer, detail).noting(f"judged by {how}")
        is_zero = not found.letters.strip("0")
        where = "" if is_zero else f"on the input {found.letters[::-1]}, "
        detail = _CompiledDetail(
            distance=found.gap,
            tolerance=tolerance,
            method=method,
            exported=output.exported,
            needs_input=not is_zero,
        )
        if is_zero and found.factors and is_static(source):
            detail = replace(detail, witness=Term(found.value, found.factors))
        failure = self._failure(answer, where + found.message, detail)
        return failure.noting(f"judged by {method}")

    def _failure(self, answer: Answer, message: str, detail: Detail) -> Verdict:
        """Blames the last step. Triage takes away the steps that it can, and asks again."""
        last = answer.route.steps[-1].name if answer.route.steps else "build"
        stage = answer.catalogue.steps[last].stage if answer.route.steps else "build"
        return failed(answer, self, message, detail, Place(stage, last))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        """Keeps reduction to the input |0...0> where that shows it, since scripts start there."""
        needs_input = isinstance(failure.detail, _CompiledDetail) and failure.detail.needs_input
        return failure.status, "result on another input" if needs_input else "result"

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        detail = failure.detail
        assert isinstance(detail, _CompiledDetail)
        if detail.is_meaningless:
            yield ending_with(_finite_angles, rerun(failure, Compilation(lifted=True)))
        if task.case.expected(task.options):  # on the case itself, with its measurements
            yield from EXACT.scripts(task, replace(failure, answer=None))
        if detail.witness and detail.distance:
            yield from _wrong_mean(task.of(failure.ran), detail.witness, detail.distance)


COMPILED = Compiled()


def covers_every_input(agreement: Verdict) -> bool:
    return isinstance(agreement.detail, _CompiledDetail) and agreement.detail.covers_every_input


def _compared(
    sides: tuple[Side, Side], on_all_inputs: bool, tolerance: float, options: Options
) -> Judgement | None:
    """Compares on all inputs, and where that does not settle |0...0>, on that input alone.

    A difference on another input counts only `on_all_inputs`, since a step may assume the zeros.
    """
    whole = compare(*sides, tolerance, options.seed)
    found = whole and whole.difference
    is_settled = not found.letters.strip("0") if found else whole and whole.settles_zeros
    if is_settled or not sides[0].inputs:
        return whole
    ours, theirs = (replace(each, inputs=()) for each in sides)
    from_zeros = compare(ours, theirs, tolerance, options.seed)
    if from_zeros and not from_zeros.unseen:
        from_zeros = from_zeros._replace(unseen="other inputs", misses_only_other_inputs=True)
    if found and not on_all_inputs:
        return from_zeros
    # A script can show a difference from the zeros, so that one is preferred.
    is_better = from_zeros and (from_zeros.difference or (from_zeros.settles_zeros and not found))
    return from_zeros if is_better else whole


def _wrong_mean(task: Task, term: Term, gap: float) -> Iterator[ScriptDraft]:
    """Shows that a Pauli string's mean is not its weight, on each simulator that goes so wide."""
    observable = as_pauli_sum((term._replace(weight=1.0),))

    def ending(answer: Answer) -> str:
        return last_lines.two_numbers(answer, "np.ravel(values)[0]", round(term.weight, 12), gap)

    for name in task.catalogue.wide_simulators:
        route = replace(task.route, simulator=Part(name))
        for estimator, _ in task.catalogue.estimators_on(route)[:1]:
            yield ending_with(ending, Request(task.case, route, Estimates(estimator, [observable])))


def _finite_angles(answer: Answer) -> str | None:
    result = answer.reply.expressions
    return result and (
        f"import re\n\nwrong = re.findall(r'\\b(?:inf|nan)\\b', repr(list({result.values})))\n"
        "print(len(wrong), 'angles are not finite')\n"
    ) + last_lines.fail_if("wrong", "the circuit has no meaning")


def _unmeasured(case: Case) -> Case:
    gates = [op for op in case.circuit.body if isinstance(op, Gate | Undo)]
    return Case.as_it_is(Circuit.of(case.circuit.num_qubits, 0, gates))


def _output(answer: Answer) -> _Output | None:
    """Returns the circuit that came out, if it can be read. Raises ValueError."""
    if isinstance(result := answer.reply.result, Placed):
        circuit = lifted.decode(result.payload)
        width = max([circuit.num_qubits, *(each + 1 for each in result.ends or ())])
        circuit = replace(circuit, qubit_registers=Circuit.of(width, 0, ()).qubit_registers)
        bits = None if result.bits is None else dict(result.bits)
        return _Output(circuit, result.starts, result.ends, bits)
    if not (answer.export and isinstance(export := exports.read(answer.export.text), Case)):
        return None
    first = {register.name: register.start for register in export.written.bit_registers}
    bits = {bit: first[name] + index for bit, name, index in answer.export.bits if name in first}
    is_in_place = answer.export.keeps_qubits and "compile" not in answer.catalogue.stages(
        answer.route
    )
    places = range(answer.given.num_qubits) if is_in_place else None
    return _Output(export.written, places, places, bits, export.program)


def _bits(source: Circuit, output: _Output) -> tuple[Circuit, list[int | None]]:
    """Returns the output, and its bit for each of the source's. Raises OutOfReach."""
    if output.bits is not None:
        return output.circuit, [output.bits.get(bit) for bit in source.output_bits]
    if output.ends is None or not (is_static(source) and is_static(output.circuit)):
        raise reference.OutOfReach
    final = split_final_measurements(source)[1]
    moved = [replace(each, qubit=output.ends[each.qubit]) for each in final]
    body = [*split_final_measurements(output.circuit)[0], *moved]
    return Circuit.of(output.circuit.num_qubits, source.num_bits, body), [*source.output_bits]


def _owes_the_state_too(answer: Answer, source: Circuit, output: _Output) -> bool:
    """Says whether the steps must keep the state in which the circuit's last measurements come."""
    is_comparable = output.ends is not None and is_static(source) and is_static(output.circuit)
    return is_measured(source) and answer.keeps_state and is_comparable


def _sides(
    answer: Answer, source: Circuit, output: _Output, by_outcomes: bool
) -> tuple[Side, Side]:
    """Returns the two circuits in the form that the wide references take. Raises OutOfReach."""
    ours = wide_circuit(answer.case) if source is answer.case.circuit else WideCircuit(source)
    if not ours:
        raise reference.OutOfReach
    starts = output.starts or ()
    if not starts and _is_for_any_input(answer) and output.circuit.num_qubits == source.num_qubits:
        starts = range(source.num_qubits)  # a pass that keeps the state must leave them there
    inputs = range(source.num_qubits if starts else 0)
    if by_outcomes:
        circuit, bits = _bits(source, output)
        theirs = Side(WideCircuit(circuit), starts, bits=bits)
        return Side(ours, inputs, bits=source.output_bits), theirs
    if output.ends is None:
        raise reference.OutOfReach
    theirs = Side(WideCircuit(output.circuit), starts, output.ends)
    return Side(ours, inputs, range(source.num_qubits)), theirs


def _keeps_unitary(answer: Answer, source: Circuit) -> bool:
    """Says whether the output must have the source's unitary, and not only its state.

    To build a wider gate, a compiler may borrow a qubit that it knows to be still at 0.
    """
    if _is_for_any_input(answer):
        return not any(gate.library and gate.library.zeroed for gate in answer.case.gates())
    is_plain = all(len(gate.qubits) <= 3 and not gate.library for gate in answer.case.gates())
    steps = zip(answer.catalogue.stages(answer.route), answer.reply.promises, strict=False)
    promised = all(stage != "compile" or each.keeps_unitary for stage, each in steps)
    return promised and is_plain and is_static(source)


def _is_for_any_input(answer: Answer) -> bool:
    """Says whether all the steps are users' passes that must keep the state, on any input."""
    steps = zip(answer.route.steps, answer.reply.promises, strict=False)
    return all(step.name == USER_PASS and each.keeps_unitary for step, each in steps)


def _densely(
    answer: Answer, source: Circuit, output: _Output, tolerance: float
) -> Judgement | None:
    """Compares by state vectors, since a small circuit on a wide target uses few of its qubits."""
    if max(len(active_qubits(each)) for each in (source, output.circuit)) > _DENSE_QUBITS:
        return None
    if not is_measured(source):
        source, output = with_measurements(source, True), output._replace(bits=None)
    found = within_reach(lambda: _bits(source, output))
    if not found:
        return None
    circuit, bits = found
    whole = replace(circuit, bit_registers=Circuit.of(0, circuit.num_bits, ()).bit_registers)
    ours, theirs = (Case.as_it_is(drop_idle_qubits(each)).simulated() for each in (source, whole))
    if not (isinstance(ours, Expected) and isinstance(theirs, Expected)):
        return None
    gap = total_variation(ours.probabilities, theirs.probabilities.select(bits))
    difference = Difference("", f"the probabilities are off by {gap:.3g}", gap)
    is_off = gap > max(tolerance, answer.tolerance)
    return Judgement(
        "state vectors", difference if is_off else None, "phases, or other inputs", True
    )
