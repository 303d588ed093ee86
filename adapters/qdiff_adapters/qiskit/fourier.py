"""This step runs Qiskit's own synthesis, for a circuit that is the textbook's Fourier transform."""

from __future__ import annotations

from math import isclose, pi
from typing import Any

from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.script import Script


def _is_transform(circuit: Any) -> bool:
    """Says whether this is the QFT without its last swaps, followed only by measurements."""
    wanted = [
        (
            sorted({target, control}),
            "h" if control == target else "cp",
            pi / 2 ** (target - control),
        )
        for target in reversed(range(circuit.num_qubits))
        for control in reversed(range(target + 1))
    ]
    rest = circuit.data[len(wanted) :]
    return (
        len(circuit.data) >= len(wanted)
        and all(e.operation.name == "measure" for e in rest)
        and all(
            (sorted(circuit.find_bit(qubit).index for qubit in each.qubits), each.operation.name)
            == (qubits, name)
            and all(isclose(each, angle, rel_tol=1e-12) for each in each.operation.params)
            for each, (qubits, name, angle) in zip(circuit.data, wanted)
        )
    )


def _synthesised(script: Script, program: Program, method: str) -> Program:
    real = script.peek(program.circuit)
    if not _is_transform(real):
        raise Unsupported("the circuit is not the textbook's Fourier transform")
    module = script.module("qiskit.synthesis", "synthesis")
    if not hasattr(script.peek(module), f"synth_qft_{method}"):
        raise Unsupported(f"this release has no synth_qft_{method}")
    made = getattr(module, f"synth_qft_{method}")(real.num_qubits, do_swaps=False)
    circuit = script.let("synthesised", program.circuit.copy_empty_like().compose(made))
    for each in real.data:
        if each.operation.name == "measure":
            script.do(circuit.measure(*(real.find_bit(e).index for e in each.qubits + each.clbits)))
    return program._replace(circuit=circuit)


STEP = Step(
    "qft",
    "compile",
    "synth_qft_line or synth_qft_full, for a circuit that is the transform",
    _synthesised,
    {"method": ("line", "full")},
    Promise(1e-9, keeps_unitary=True),
)
