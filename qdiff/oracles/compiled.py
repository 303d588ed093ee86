"""What a compiler or an exporter gives must do what the circuit does. No simulator is asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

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
from qdiff.checks.compiled_output import (
    Output,
    keeps_unitary,
    output_of,
    owes_the_state_too,
    sides_of,
    with_bits,
)
from qdiff.config.options import Options
from qdiff.ir.compact import (
    active_qubits,
    drop_idle_qubits,
    is_measured,
    is_static,
    with_measurements,
)
from qdiff.ir.observables import as_pauli_sum
from qdiff.oracles.exact import EXACT
from qdiff.reference import Expected
from qdiff.reference.wide.circuits import within_reach
from qdiff.reference.wide.comparison import compare
from qdiff.reference.wide.sides import Difference, Judgement, Side
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff.stats import total_variation
from qdiff.workers import Part
from qdiff_adapters.circuit import Circuit, Gate, Term, Undo
from qdiff_adapters.protocol import Compilation, Estimates

OUT_OF_REACH = "it is too wide for a state vector, and neither Clifford, shallow nor arithmetic"
_ROUNDING = 1e-6
# An observable is held to the promised error of this many operations, however long the circuit.
_OPERATIONS_IN_A_CONE = 1000
# An error within that is still looked into, if it is past the promised error of so many.
_SUSPECT_OPERATIONS = 20
_DENSE_QUBITS = 20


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
            output = output_of(answer)
        except ValueError as error:
            detail = _CompiledDetail(is_meaningless=True)
            return self._failure(answer, f"the output has no meaning: {error}", detail)
        if not output:
            return untested(answer, Untested.UNREADABLE, "what it gave cannot be read back")
        is_theirs = answer.catalogue.imports(answer.route) or task.case.original_for(answer.route)
        source = with_measurements(answer.given) if is_theirs else answer.case.circuit
        return self.compared(answer, source, output, task.options)

    def compared(
        self, answer: Answer, source: Circuit, output: Output, options: Options
    ) -> Verdict:
        """Returns the verdict on an output, within the error that the answer's steps promise."""
        each = max((promise.error for promise in answer.reply.promises), default=0.0)
        tolerance = _ROUNDING + min(2 * answer.tolerance, _OPERATIONS_IN_A_CONE * each)
        strict = min(tolerance, _ROUNDING + _SUSPECT_OPERATIONS * each)
        first = self._judged(answer, source, output, strict, options)
        if first.has_held or strict == tolerance:
            return first
        verdict = self._judged(answer, source, output, tolerance, options)
        if not (first.has_failed and verdict.has_held):
            return verdict
        suspect = replace(verdict.detail, distance=first.detail.distance, is_suspect=True)
        return replace(verdict, detail=suspect)

    def _judged(
        self, answer: Answer, source: Circuit, output: Output, tolerance: float, options: Options
    ) -> Verdict:
        on_all_inputs = keeps_unitary(answer, source)
        sides = within_reach(lambda: sides_of(answer, source, output, is_measured(source)))
        judgement = sides and _compared(sides, on_all_inputs, tolerance, options)
        if not (judgement and judgement.difference) and owes_the_state_too(answer, source, output):
            states = within_reach(lambda: sides_of(answer, source, output, by_outcomes=False))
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


def _densely(answer: Answer, source: Circuit, output: Output, tolerance: float) -> Judgement | None:
    """Compares by state vectors, since a small circuit on a wide target uses few of its qubits."""
    if max(len(active_qubits(each)) for each in (source, output.circuit)) > _DENSE_QUBITS:
        return None
    if not is_measured(source):
        source, output = with_measurements(source, True), output._replace(bits=None)
    found = within_reach(lambda: with_bits(source, output))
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
