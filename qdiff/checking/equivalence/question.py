"""From what the user asks to the checks that answer it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from qdiff import reference
from qdiff.campaign.harness import Harness
from qdiff.campaign.options import Options, UsageError
from qdiff.checking.circuits import qubit_names
from qdiff.checking.equivalence.answer import Answer, Limits
from qdiff.checking.equivalence.blackbox import check_by_shots
from qdiff.checking.equivalence.outcomes import compare_outcomes
from qdiff.checking.equivalence.pair import Layout, Notion, Pair, natural_notion, pair_up
from qdiff.checking.equivalence.unitaries import compare_states
from qdiff.checking.shots import simulating_routes
from qdiff.ir.circuit import Circuit
from qdiff.ir.compact import is_measured, is_static, split_final_measurements

_SHOTS = 512
_HINT_QUBITS = 10


@dataclass(frozen=True)
class Question:
    kind: str  # states, outcomes, identity or unitary
    pair: Pair
    input_names: Sequence[str]
    notes: Sequence[str] = ()
    # The same circuits with their measurements, where states were compared though both have some.
    measured: Pair | None = None

    @classmethod
    def of_two(
        cls,
        first: Circuit,
        second: Circuit,
        notion: Notion | None = None,
        layout: Layout | None = None,
        inputs: Sequence[int] | None = None,
    ) -> Question:
        natural = natural_notion(first, second)
        notion = notion or natural
        if notion == "states" and not (is_static(first) and is_static(second)):
            raise UsageError("a dynamic circuit has no one output state: use --compare outcomes")
        pair = pair_up(first, second, notion, layout, inputs)
        notes, measured = [], None
        has_readout = is_measured(first), is_measured(second)
        if notion == natural == "states" and all(has_readout) and not (layout and layout.end):
            measured = pair_up(first, second, "outcomes", layout, inputs)
        elif notion == "states" and any(has_readout):
            notes.append("The final measurements were left out.")
        if ancillas := pair.width - len(pair.inputs):
            notes.append(f"Of the {pair.width} qubits, {ancillas} started at 0 and took no input.")
        return cls(notion, pair, _names(first, pair), notes, measured)

    @classmethod
    def of_one(cls, circuit: Circuit, kind: str, inputs: Sequence[int] | None = None) -> Question:
        body, final = split_final_measurements(circuit)
        notes = []
        if len({measure.qubit for measure in final}) == circuit.num_qubits:
            circuit = replace(circuit, body=body)
            notes.append("The final measurements of all the qubits were left out.")
        pair = Pair(circuit, circuit, tuple(inputs or range(circuit.num_qubits)))
        return cls(kind, pair, _names(circuit, pair), notes)


def _names(circuit: Circuit, pair: Pair) -> list[str]:
    names = qubit_names(circuit)
    return [names[qubit] for qubit in pair.inputs]


def on_reference(question: Question, limits: Limits) -> Answer:
    if question.kind == "outcomes":
        try:
            return compare_outcomes(question.pair, limits)
        except reference.EndlessLoop as error:
            place = f"line {error.position[0]}: " if error.position else ""
            return Answer("inconclusive", "none", f"{place}on some input, {error}")
    answer = compare_states(question.pair, limits)
    measured = question.measured if answer.witness and question.pair.width <= _HINT_QUBITS else None
    if measured and compare_outcomes(measured, limits).verdict == "equivalent":
        hint = ", though their outcomes are the same on every input (see --compare outcomes)"
        return replace(answer, message=answer.message + hint)
    return answer


def on_backends(
    question: Question, options: Options, trials: int, tell: Callable[[str], None]
) -> list[Answer]:
    pair = question.pair
    if question.kind == "outcomes" and len(pair.first.output_bits) != len(pair.second.output_bits):
        return [compare_outcomes(pair, Limits())]
    # Without the idle qubits, a circuit that was compiled for a large device still fits.
    small = pair.without_idle_qubits(keep_inputs=True)[0]
    options = replace(options, shots=options.shots or _SHOTS)
    with Harness(options, 2 * trials, tell=tell) as harness:
        runner = harness.examiner.runner
        jobs = [
            harness.threads.submit(check_by_shots, runner, route, small, question.kind, trials)
            for route in simulating_routes(harness, small.first)
        ]
        return [job.result() for job in jobs]
