"""These small changes fit a circuit for running on other inputs than |0...0>."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from qdiff._errors import UsageError
from qdiff._text import unknown
from qdiff.ir.compact import is_measured, renumber
from qdiff_adapters.circuit import (
    Circuit,
    Definition,
    Gate,
    Measure,
    Operation,
    Register,
    Reset,
    walk,
)

_FUSED_QUBITS = 3  # the widest user's gate that the reference always multiplies out
_LOOK_AHEAD = 64


def measured(circuit: Circuit, qubits: Sequence[int] | None = None) -> Circuit:
    """Returns the circuit with `qubits`, or else all, measured if it has no measurement.

    An idle qubit is measured too, as it may be an input.
    """
    if is_measured(circuit):
        return circuit
    first, read = circuit.num_bits, range(circuit.num_qubits) if qubits is None else qubits
    final = (Measure(qubit, first + place) for place, qubit in enumerate(read))
    outputs = (Register("meas", first, len(read)),)
    return Circuit(circuit.qubit_registers, outputs, first + len(read), (*circuit.body, *final))


def touched(body: Iterable[Operation]) -> set[int]:
    qubits: set[int] = set()
    for operation in walk(body):
        if isinstance(operation, Gate):
            qubits.update(operation.qubits)
        elif isinstance(operation, Measure | Reset):
            qubits.add(operation.qubit)
    return qubits


def narrowed(circuit: Circuit, kept: Sequence[int]) -> Circuit:
    """Returns the circuit on the qubits `kept`, in that order. No operation is added or lost."""
    if list(kept) == list(range(circuit.num_qubits)):
        return circuit
    body = renumber(circuit.body, {qubit: place for place, qubit in enumerate(kept)})
    return replace(circuit, qubit_registers=(Register("q", 0, len(kept)),), body=body)


def fused(gates: Sequence[Gate]) -> list[Gate]:
    """Returns the same unitary in fewer gates, since each costs one pass over the amplitudes."""
    pending, done = list(reversed(gates)), []
    while pending:
        group = [pending.pop()]
        qubits, blocked = set(group[0].qubits), set[int]()
        passed: list[Gate] = []
        while pending and len(passed) < _LOOK_AHEAD and len(qubits) <= _FUSED_QUBITS:
            gate = pending.pop()
            if blocked.isdisjoint(gate.qubits) and len(qubits.union(gate.qubits)) <= _FUSED_QUBITS:
                group.append(gate)
                qubits.update(gate.qubits)
            else:
                passed.append(gate)
                blocked.update(gate.qubits)
                if len(qubits) == _FUSED_QUBITS and qubits <= blocked:
                    break
        pending += reversed(passed)
        done.append(group[0] if len(group) == 1 else _as_one_gate(group, sorted(qubits)))
    return done


def _as_one_gate(gates: list[Gate], qubits: list[int]) -> Gate:
    places = {qubit: place for place, qubit in enumerate(qubits)}
    body = tuple(
        replace(gate, qubits=tuple(map(places.__getitem__, gate.qubits))) for gate in gates
    )
    return Gate("fused", tuple(qubits), definition=Definition(len(qubits), body))


def qubit_names(circuit: Circuit) -> list[str]:
    return [
        f"{register.name}[{place}]"
        for register in circuit.qubit_registers
        for place in range(register.size)
    ]


def named_qubits(circuit: Circuit, names: Iterable[str]) -> tuple[int, ...]:
    """Returns the qubits that these names of registers and qubits stand for. Raises ValueError."""
    known: dict[str, Sequence[int]] = {each.name: each.indices for each in circuit.qubit_registers}
    known |= {name: [qubit] for qubit, name in enumerate(qubit_names(circuit))}
    qubits: dict[int, None] = {}
    for written in names:
        name = re.sub(r"\s", "", written)
        if name not in known:
            raise ValueError(unknown("qubit", name, list(known)[:40]))
        if not qubits.keys().isdisjoint(known[name]):
            raise ValueError(f"{name} names a qubit for the second time")
        qubits |= dict.fromkeys(known[name])
    return tuple(qubits)


def chosen_inputs(circuit: Circuit, option: str | None) -> tuple[int, ...] | None:
    """Returns the qubits that --inputs names."""
    try:
        return None if option is None else named_qubits(circuit, option.split(","))
    except ValueError as error:
        raise UsageError(f"--inputs: {error}") from None
