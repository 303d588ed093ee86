"""This module moves two circuits onto the same qubits, so that they can be compared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from qdiff._errors import UsageError
from qdiff.equiv.conclusion import Conclusion
from qdiff.inputs.circuits import measured, narrowed, touched
from qdiff.inputs.states import State
from qdiff.ir.compact import is_measured, is_static, renumber, split_final_measurements
from qdiff.qasm.limits import MAX_DECLARED
from qdiff_adapters.circuit import Circuit, Gate, Register, Reset

Notion = Literal["states", "outcomes"]


@dataclass(frozen=True)
class Layout:
    """A layout says where in the second circuit each qubit of the first starts and ends."""

    start: tuple[int, ...]
    end: tuple[int, ...] | None = None

    @classmethod
    def parse(cls, text: str) -> Layout:
        try:
            lists = [tuple(map(int, part.strip("[] ").split(","))) for part in text.split(":")]
        except ValueError:
            lists = []
        if len(lists) not in (1, 2):
            raise UsageError(f"--layout takes START or START:END, as in 2,0,1:0,2,1, not {text!r}")
        return cls(*lists)

    def fitted(self, circuit: Circuit) -> Circuit:
        """Widens a program on physical qubits to the layout, since it omits the idle ones."""
        width = min(MAX_DECLARED, 1 + max(self.start + (self.end or ())))
        return replace(circuit, qubit_registers=(Register("q", 0, max(width, circuit.num_qubits)),))

    def undone(self, circuit: Circuit) -> Circuit:
        """Returns the circuit with the source's qubits first.

        They end there too, unless measurements say where.
        """
        order = [*self.start, *sorted(set(range(circuit.num_qubits)) - set(self.start))]
        places = {qubit: place for place, qubit in enumerate(order)}
        ends = [places[qubit] for qubit in self.end or self.start]
        swaps = [] if is_measured(circuit) else _swaps_into_order(ends)
        qubits = (Register("q", 0, circuit.num_qubits),)
        return replace(
            circuit, qubit_registers=qubits, body=(*renumber(circuit.body, places), *swaps)
        )

    def check(self, first: int, second: int) -> None:
        if first > second:
            raise UsageError("--layout places A's qubits among B's, so give the wider circuit last")
        for places in filter(None, (self.start, self.end)):
            if len(places) != first:
                raise UsageError(f"--layout places {len(places)} qubits, but A has {first}")
            if len(set(places)) < first:
                raise UsageError("--layout puts two qubits in one place")
            if not all(0 <= place < second for place in places):
                raise UsageError(f"--layout takes B's qubits, which run from 0 to {second - 1}")


@dataclass(frozen=True)
class Pair:
    """A pair is two circuits on the same qubits. Those that are not `inputs` start at |0>."""

    first: Circuit
    second: Circuit
    inputs: tuple[int, ...]

    @property
    def width(self) -> int:
        return self.first.num_qubits

    def with_gates(self, first: Sequence[Gate], second: Sequence[Gate]) -> Pair:
        """Returns a pair of these gates alone, on the same qubits and inputs."""
        ours, theirs = (Circuit.of(self.width, 0, gates) for gates in (first, second))
        return Pair(ours, theirs, self.inputs)

    def on_all_inputs(self) -> Pair:
        """Returns the pair with no qubit held at |0>. What is proved of it holds for this one."""
        return replace(self, inputs=tuple(range(self.width)))

    @property
    def is_static(self) -> bool:
        return is_static(self.first) and is_static(self.second)

    def without_first_resets(self) -> Pair:
        """Returns the pair in which a qubit that both reset before all else is no input."""
        ours, theirs = _first_resets(self.first), _first_resets(self.second)
        cleared = set(ours.values()) & set(theirs.values())
        inputs = tuple(qubit for qubit in self.inputs if qubit not in cleared)

        def rest(circuit: Circuit, resets: dict[int, int]) -> Circuit:
            idle = {place for place, qubit in resets.items() if qubit not in inputs}
            body = (op for place, op in enumerate(circuit.body) if place not in idle)
            return replace(circuit, body=tuple(body))

        return Pair(rest(self.first, ours), rest(self.second, theirs), inputs)

    def without_idle_qubits(self, keep_inputs: bool = False) -> tuple[Pair, list[int]]:
        """Returns the pair without idle qubits, and the places among the inputs of those left."""
        busy = touched(self.first.body) | touched(self.second.body)
        kept = sorted(busy.union(self.inputs) if keep_inputs else busy)
        moved = {qubit: place for place, qubit in enumerate(kept)}
        places = [place for place, qubit in enumerate(self.inputs) if qubit in moved]
        inputs = tuple(moved[self.inputs[place]] for place in places)
        return Pair(narrowed(self.first, kept), narrowed(self.second, kept), inputs), places

    def widened(self, state: State, places: Sequence[int]) -> State:
        """Returns a state of the inputs at `places` as a state of all the inputs."""
        letters = ["0"] * len(self.inputs)
        for index, place in enumerate(places):
            letters[-1 - place] = state.letter(index)
        gates = replace(state, label="0" * len(places)).preparation(places)
        return State("".join(letters), tuple(gates))

    def widened_answer(self, answer: Conclusion, places: Sequence[int]) -> Conclusion:
        if not (witness := answer.witness):
            return answer
        state = self.widened(witness.state, places)
        partner = witness.partner and self.widened(witness.partner, places)
        return replace(answer, witness=replace(witness, state=state, partner=partner))


def _first_resets(circuit: Circuit) -> dict[int, int]:
    """Returns the qubit of each reset that only resets come before, by its place in the body."""
    resets, busy = {}, set[int]()
    for place, operation in enumerate(circuit.body):
        if isinstance(operation, Reset) and operation.qubit not in busy:
            resets[place] = operation.qubit
        else:
            busy |= touched([operation])
    return resets


def _without_readout(circuit: Circuit) -> Circuit:
    return replace(circuit, body=split_final_measurements(circuit)[0])


def natural_notion(first: Circuit, second: Circuit) -> Notion:
    """Returns "states", unless the circuits' measurements are part of what they do.

    They are not if only one measures, at its end, or if both are unitary and are read out whole.
    """
    if not (is_measured(first) and is_measured(second)):
        reads_midway = any(is_measured(_without_readout(each)) for each in (first, second))
        return "outcomes" if reads_midway else "states"
    if not (is_static(first) and is_static(second)):
        return "outcomes"
    return "outcomes" if _ends_by_readout(first, second) is None else "states"


def pair_up(
    first: Circuit,
    second: Circuit,
    notion: Notion,
    layout: Layout | None = None,
    inputs: Sequence[int] | None = None,
) -> Pair:
    """Moves two circuits onto the same qubits.

    For states, the final measurements are left out. `inputs` are qubits of the first circuit.
    """
    if layout:
        layout.check(first.num_qubits, second.num_qubits)
    shared, width = sorted((first.num_qubits, second.num_qubits))
    if inputs and max(inputs) >= shared:
        raise UsageError(f"--inputs names a qubit that B, which has {shared}, lacks")
    start = layout.start if layout else tuple(range(shared))
    ancillas = sorted(set(range(width)) - set(start))
    places = {qubit: place for place, qubit in enumerate([*start, *ancillas])}
    swaps: list[Gate] = []
    if notion == "outcomes":
        first = measured(first, range(shared))  # an ancilla is no output
        second = measured(second, (layout and layout.end) or start)
    else:
        end = (layout and layout.end) or _ends_by_readout(first, second) or start
        swaps = _swaps_into_order([places[qubit] for qubit in end])
        first, second = _without_readout(first), _without_readout(second)
    qubits = (Register("q", 0, width),)
    pair = Pair(
        replace(first, qubit_registers=qubits),
        replace(second, qubit_registers=qubits, body=(*renumber(second.body, places), *swaps)),
        tuple(range(shared) if inputs is None else inputs),
    )
    if notion == "outcomes":
        return pair
    pair = pair.without_first_resets()
    return pair.with_gates(gates_of(pair.first), gates_of(pair.second)) if pair.is_static else pair


def gates_of(circuit: Circuit) -> list[Gate]:
    return [operation for operation in circuit.body if isinstance(operation, Gate)]


def readout(circuit: Circuit) -> list[int | None]:
    """Returns, for each bit of an outcome, the qubit that a final measurement puts in it."""
    sources = {measure.bit: measure.qubit for measure in split_final_measurements(circuit)[1]}
    return [sources.get(bit) for bit in circuit.output_bits]


def _ends_by_readout(first: Circuit, second: Circuit) -> tuple[int, ...] | None:
    """Returns where each qubit ends in the second, if both read each once into the same bit."""
    ours, theirs = readout(first), readout(second)
    if [qubit is None for qubit in ours] != [qubit is None for qubit in theirs]:
        return None
    pairs = sorted(
        (a, b) for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None
    )
    ends = tuple(b for _, b in pairs)
    is_whole = [a for a, _ in pairs] == list(range(first.num_qubits))
    return ends if is_whole and len(set(ends)) == len(ends) else None


def _swaps_into_order(places: list[int]) -> list[Gate]:
    """Returns swaps that bring what is on qubit `places[i]` to qubit i."""
    holder = {place: home for home, place in enumerate(places)}
    swaps = []
    for home, place in enumerate(places):
        if place != home:
            swaps.append(Gate("swap", (home, place)))
            del holder[place]
            if (displaced := holder.pop(home, None)) is not None:
                holder[place], places[displaced] = displaced, place
    return swaps
