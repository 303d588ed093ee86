"""This module finds qubits that start at 0, are never measured, and do not end at 0."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from qdiff import reference
from qdiff.inputs.circuits import narrowed, qubit_names, touched
from qdiff.inputs.states import State
from qdiff_adapters.circuit import Circuit, Measure, Register, walk

_MOST_QUBITS = 20
_MOST_RUNS = 8
_CLEAN = 1e-9


def dirty_ancillas(circuit: Circuit, inputs: Sequence[int] | None) -> list[str]:
    """Returns the names of the ancillas that do not end at 0.

    Without `inputs`, each register in turn is taken for ancillas, and all others for input.
    """
    busy, names = touched(circuit.body), qubit_names(circuit)
    read = {op.qubit for op in walk(circuit.body) if isinstance(op, Measure)}
    if len(busy) > _MOST_QUBITS or (inputs is None and not read):
        return []
    if inputs is None:
        unread = [
            busy.intersection(e.indices)
            for e in circuit.qubit_registers
            if read.isdisjoint(e.indices)
        ]
        trials = [(each, busy - each) for each in unread[:_MOST_RUNS]]
    else:
        trials = [(busy - read - set(inputs), busy.intersection(inputs))] if read else []
    return [names[qubit] for trial in trials for qubit in _dirty(circuit, *map(sorted, trial))]


def _dirty(circuit: Circuit, ancillas: list[int], inputs: list[int]) -> Iterator[int]:
    if not ancillas:
        return
    first, start = circuit.num_bits, State.generic(Random(0), len(inputs)).preparation(inputs)
    body = (*start, *circuit.body, *(Measure(q, first + i) for i, q in enumerate(ancillas)))
    outputs = (Register("ancillas", first, len(ancillas)),)
    probe = replace(circuit, bit_registers=outputs, num_bits=first + len(ancillas), body=body)
    try:
        found = reference.simulate(narrowed(probe, sorted(touched(body)))).probabilities
    except (reference.OutOfReach, reference.EndlessLoop):
        return
    for place, qubit in enumerate(ancillas):
        if found.weights @ (found.keys >> place & 1) > _CLEAN:
            yield qubit


def dirt_note(name: str, qubits: Sequence[str]) -> str:
    listed = ", ".join(qubits[:8]) + (", ..." if len(qubits) > 8 else "")
    return (
        f"{name} leaves {listed} dirty: never measured, and not always back at 0. "
        "Outcomes cannot show that; `// qdiff: assert zero ...` can."
    )
