"""The reference runs a circuit, and what a call has made of it, side by side."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from qdiff import reference
from qdiff.checks.case import Case, turning_gates
from qdiff.checks.compiled_output import Output
from qdiff.checks.other_inputs import free_qubits, general_turns
from qdiff.ir.compact import active_qubits, is_static, renumber
from qdiff.reference import Expected
from qdiff_adapters.circuit import Barrier, Body, Circuit, Measure, qubits_of, rewrite, walk

_DENSE_QUBITS = 20


def on_each_input(
    source: Circuit, output: Output, on_any_input: bool
) -> Iterator[tuple[str, Expected, Expected]]:
    """Yields words for each input, and what the two circuits give on it. Raises OutOfReach."""
    yield "", *_side_by_side(source, output)
    if output.starts is None or not on_any_input:
        return
    qubits = sorted(active_qubits(source).intersection(free_qubits(source)))
    front = turning_gates(general_turns(source.num_qubits, qubits))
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
    # A dynamic circuit has no one state, so its qubits are measured as well, in a slanted basis.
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
    added = range(circuit.num_bits, circuit.num_bits + (0 if has_state else len(owed)))
    body = _renumbered(circuit.body, {qubit: place for place, qubit in enumerate(order)})
    body += tuple(turning_gates(general_turns(len(added), range(len(added))))[::-1])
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
