"""This module makes registers for results, since devices and samplers report bits by register."""

from __future__ import annotations

import keyword
from typing import Any

from qiskit.primitives.containers import DataBin

from qdiff_adapters.script import Script


def with_readable_registers(script: Script, circuit: Any) -> Any:
    """Returns the circuit with each of its bits, in order, in a register that a result can hold."""
    real = script.peek(circuit)
    in_registers = [clbit for register in real.cregs for clbit in register]
    if in_registers == list(real.clbits) and all(map(_can_be_field, real.cregs)):
        return circuit
    return script.let("circuit", script.helper(_in_new_registers)(circuit))


def _can_be_field(register: Any) -> bool:
    name = register.name
    is_taken = hasattr(DataBin, name) or name in ("self", "shape") or keyword.iskeyword(name)
    return bool(register.size and name.isidentifier() and not is_taken)


def _in_new_registers(circuit: Any) -> Any:
    """Keeps the bits in order, but starts a new register wherever an old one begins or ends."""
    from itertools import groupby

    from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister

    made = QuantumCircuit(QuantumRegister(circuit.num_qubits, "qubits"))
    homes = [[home for home, _ in circuit.find_bit(bit).registers] for bit in circuit.clbits]
    for number, (_, run) in enumerate(groupby(homes)):
        made.add_register(ClassicalRegister(len(list(run)), f"bits_{number}"))
    return made.compose(circuit)


def sampled_counts(data: Any, circuit: Any, row: Any = None) -> dict[str, int]:
    """Returns a sampler's counts, last bit first. Nothing promises the order of its registers."""
    from collections import Counter

    columns: list[Any] = []
    width = 0
    for register in circuit.cregs:
        if width < circuit.num_clbits:  # any further register repeats bits, for a condition
            columns.insert(0, getattr(data, register.name).get_bitstrings(row))
            width += register.size
    return dict(Counter(map("".join, zip(*columns))))
