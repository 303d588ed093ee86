"""This module leads from what the user asks about two circuits to the checks that answer it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qdiff import reference
from qdiff._errors import UsageError
from qdiff.checks import Case
from qdiff.config.options import DENSE_QUBITS
from qdiff.equiv import qcec
from qdiff.equiv.blackbox import examine_by_shots
from qdiff.equiv.channels import compare_channels
from qdiff.equiv.conclusion import Conclusion, Limits
from qdiff.equiv.outcomes import compare_outcomes
from qdiff.equiv.pair import Layout, Notion, Pair, natural_notion, pair_up
from qdiff.equiv.unitaries import compare_states
from qdiff.inputs.circuits import qubit_names
from qdiff.inputs.listing import Listing
from qdiff.ir.compact import is_measured, is_static, split_final_measurements
from qdiff.qasm import Program
from qdiff.run import Run
from qdiff_adapters.circuit import Circuit

_DENSE_BRANCHES = 10  # qubits, up to which state vectors prove dynamic circuits the same
_LEFT_OUT = "The final measurements were left out."
_THROUGH_LAYOUT = "Qubits were matched through the layout that the compiler left."
_STATES_DIFFER = "Before the measurements their states differ: see --compare states."


@dataclass(frozen=True)
class Question:
    """A question is a pair of circuits, with the kind of equivalence that is asked about."""

    kind: str  # states, channels (states that may be mixed), outcomes, identity or unitary
    pair: Pair
    input_names: Sequence[str]
    notes: Sequence[str] = ()
    # Where both measure all of A's qubits at the end: the pair with those measurements.
    measured: Pair | None = None
    where: str = ""  # the values of parameters to which an answer of no difference is limited

    @classmethod
    def of_two(
        cls,
        first: Circuit,
        second: Circuit,
        notion: Notion | None = None,
        layout: Layout | None = None,
        inputs: Sequence[int] | None = None,
    ) -> Question:
        is_forced = notion is not None
        notion = notion or natural_notion(first, second)
        notes, measured = [], None
        has_readout = is_measured(first), is_measured(second)
        if notion == "states" and all(has_readout) and not is_forced:
            measured = pair_up(first, second, "outcomes", layout, inputs)
            layout = layout and Layout(layout.start)  # the measurements say where qubits end
        elif notion == "states" and any(has_readout):
            notes.append(_LEFT_OUT)
        pair = pair_up(first, second, notion, layout, inputs)
        if ancillas := pair.width - len(pair.inputs):
            notes.append(f"Of the {pair.width} qubits, {ancillas} started at 0 and took no input.")
        kind = "channels" if notion == "states" and not pair.is_static else notion
        return cls(kind, pair, _names(first, pair), notes, measured)

    @classmethod
    def of_listings(
        cls,
        first: Listing,
        second: Listing,
        notion: Notion | None = None,
        inputs: Sequence[int] | None = None,
    ) -> Question:
        """Returns the question about two listings, through the layouts that a compiler left."""
        ours, theirs = (
            each.layout and Layout(*map(tuple, each.layout)) for each in (first, second)
        )
        circuits = first.circuit, second.circuit
        if not ours:
            if theirs and len(theirs.start) != first.circuit.num_qubits:
                raise UsageError(
                    f"{second.name} was compiled from {len(theirs.start)} qubits, "
                    f"and {first.name} has {first.circuit.num_qubits}"
                )
            question = cls.of_two(*circuits, notion, theirs, inputs)
            return question.noting(_THROUGH_LAYOUT) if theirs else question
        logical = ours.undone(circuits[0]), theirs.undone(circuits[1]) if theirs else circuits[1]
        inputs = range(len(ours.start)) if inputs is None else inputs
        return cls.of_two(*logical, notion, None, inputs).noting(_THROUGH_LAYOUT)

    def noting(self, note: str) -> Question:
        return replace(self, notes=[*self.notes, note])

    def about_outcomes(self, states_differ: bool) -> Question:
        """Returns the same question about outcomes alone.

        A phase just before a measurement changes nothing, and compilers drop it.
        """
        assert self.measured
        notes = [*self.notes, _STATES_DIFFER] if states_differ else self.notes
        return replace(self, kind="outcomes", pair=self.measured, notes=notes, measured=None)

    @classmethod
    def of_one(cls, circuit: Circuit, kind: str, inputs: Sequence[int] | None = None) -> Question:
        body, final = split_final_measurements(circuit)
        notes = []
        if len({measure.qubit for measure in final}) == circuit.num_qubits:
            circuit = replace(circuit, body=body)
            notes.append(_LEFT_OUT)
        inputs = range(circuit.num_qubits) if inputs is None else inputs
        if kind == "unitary" and not inputs:
            raise UsageError("--unitary compares orthogonal inputs, so it needs an input qubit")
        pair = Pair(circuit, circuit, tuple(inputs))
        return cls(kind, pair, _names(circuit, pair), notes)


def layout_hint(first: Program, second: Program) -> str | None:
    """Returns a hint to give --layout, if one of two differing circuits looks compiled."""
    if second.is_physical:
        sign = "B is on physical qubits"
    elif second.circuit.num_qubits > first.circuit.num_qubits:
        sign = "B has more qubits than A"
    elif first.is_physical:
        return "A is on physical qubits. If it is B compiled, give it last, with --layout."
    else:
        return None
    return f"{sign}, and A's qubit i was taken for its qubit i. If they were moved, give --layout."


def _names(circuit: Circuit, pair: Pair) -> list[str]:
    names = qubit_names(circuit)
    return [names[qubit] for qubit in pair.inputs]


def on_reference(question: Question, limits: Limits) -> tuple[Question, Conclusion]:
    """Returns the question, which may have moved on to outcomes, and the reference's answer."""
    late: list[str] = []
    question, answer = _on_reference(question, replace(limits, on_timeout=late.append))
    if late:  # whichever method answered in the end
        tasks = ", ".join(dict.fromkeys(late))
        question = question.noting(f"QCEC ran out of time in its {tasks}: see --timeout.")
    return question, answer


def _past_state_vectors(pair: Pair, limits: Limits) -> bool:
    width = pair.without_idle_qubits()[0].width
    widest = limits.max_qubits if pair.is_static else _DENSE_BRANCHES
    return limits.max_qubits >= DENSE_QUBITS and width > widest


def _on_reference(question: Question, limits: Limits) -> tuple[Question, Conclusion]:
    """Asks each method in turn, until one gives a proof, a confidence or a difference."""
    if not _past_state_vectors(question.pair, limits):
        return _by_general_methods(question, limits)
    from qdiff.equiv.wide import compare_wide  # which loads Stim

    answer = compare_wide(question.pair, question.kind, limits)
    if question.measured and not (answer and answer.verdict == "equivalent"):
        states_differ = bool(answer and answer.witness)
        answer = compare_wide(question.measured, "outcomes", limits)
        if answer and answer.is_decided:
            return question.about_outcomes(states_differ and not answer.witness), answer
        if states_differ:
            last = _outcomes(question.measured, limits, replace(limits, timeout=None))
            return _after(answer, question.about_outcomes(not last.witness), last)
    if answer and answer.is_decided:
        return question, answer
    return _after(answer, *_by_general_methods(question, limits))


def _after(
    earlier: Conclusion | None, question: Question, last: Conclusion
) -> tuple[Question, Conclusion]:
    """Returns the last answer, and what was seen earlier if nothing has been shown."""
    if earlier and not last.is_decided:
        question = question.noting(f"No difference was found {earlier.message}.")
    return question, last


def _by_general_methods(question: Question, limits: Limits) -> tuple[Question, Conclusion]:
    if question.kind == "outcomes":
        return question, _outcomes(question.pair, limits, limits)
    if question.kind == "channels":
        return question, compare_channels(question.pair, limits)
    answer = compare_states(question.pair, limits)
    if not question.measured or answer.verdict == "equivalent":
        return question, answer
    # QCEC has been asked about the states.
    read_out = _outcomes(question.measured, limits, replace(limits, timeout=None))
    if answer.sees_no_difference and not read_out.is_decided:
        return question, answer
    return question.about_outcomes(bool(answer.witness and not read_out.witness)), read_out


def _outcomes(pair: Pair, limits: Limits, first_limits: Limits) -> Conclusion:
    try:
        answer = compare_outcomes(pair, first_limits)
    except reference.EndlessLoop as error:
        return Conclusion("inconclusive", "none", f"on some input, {error.located}")
    if answer.verdict == "inconclusive":
        return qcec.same_readings(pair, limits) or answer
    return answer


def refuted_identity(question: Question, limits: Limits) -> Conclusion | None:
    """Returns the reference's finding that a circuit is not the identity, which shots can miss."""
    circuit = question.pair.first
    if question.kind != "identity" or is_measured(circuit) or not is_static(circuit):
        return None
    nothing = Circuit.of(circuit.num_qubits, 0, [])
    exact = Question.of_two(circuit, nothing, "states", inputs=question.pair.inputs)
    answer = on_reference(exact, limits)[1]
    if not answer.witness:
        return None
    message = "the input does not come back"
    return replace(answer, verdict="not identity", message=message, backend="reference")


def on_backends(run: Run, question: Question, trials: int) -> tuple[Question, list[Conclusion]]:
    """Returns the question, which may have moved on to outcomes, and each backend's answer."""
    pair = question.pair
    if question.kind == "outcomes" and len(pair.first.output_bits) != len(pair.second.output_bits):
        return question, [compare_outcomes(pair, Limits())]
    answers = _by_shots(run, question, trials)
    verdicts = {answer.verdict for answer in answers}
    if question.measured and ("not equivalent" in verdicts or verdicts == {"inconclusive"}):
        answers = _by_shots(run, question.about_outcomes(False), trials)
        only_states = "not equivalent" in verdicts - {answer.verdict for answer in answers}
        question = question.about_outcomes(only_states)
    return question, answers


def _by_shots(run: Run, question: Question, trials: int) -> list[Conclusion]:
    # Without the idle qubits, a circuit that was compiled for a large device still fits.
    pair, engine = question.pair, run.engine
    small, places = pair.without_idle_qubits()
    if not small.inputs:
        small, places = pair.without_idle_qubits(keep_inputs=True)
    case = Case.of(small.first)
    plans = [
        examine_by_shots(run.task(case, route), small, question.kind, trials)
        for route in run.selection.simulating_routes(case)
    ]
    if not plans:
        return [Conclusion("inconclusive", "none", "no backend has a simulator to draw shots from")]
    jobs = [engine.threads.submit(engine.run, plan) for plan in plans]
    return [pair.widened_answer(job.result(), places) for job in jobs]
