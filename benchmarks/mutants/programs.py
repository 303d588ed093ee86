"""What the SDKs' plain programs share: their description, and the circuits that they are given."""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

QUBITS = 4
GATES = {  # the numbers of angles and of qubits
    **dict.fromkeys(["h", "x", "y", "z", "s", "t"], (0, 1)),
    **dict.fromkeys(["rx", "ry", "rz", "p"], (1, 1)),
    **dict.fromkeys(["cx", "cz", "swap"], (0, 2)),
    **dict.fromkeys(["ccx", "cswap"], (0, 3)),
    "cp": (1, 2),
}


class Program(NamedTuple):
    """A call of an SDK that uses no qdiff, and the route that makes the same call."""

    part: str
    route: str
    folders: tuple[str, ...]  # what the paths of the part's files contain
    run: Callable  # from gates to a state, or to a density matrix


def gates_of(seed):
    """Returns a random circuit, in which some gates repeat so that passes have work to do."""
    draw = random.Random(seed)
    gates = [("ry", (round(draw.uniform(0.3, 2.8), 3),), (qubit,)) for qubit in range(QUBITS)]
    for name in draw.choices(list(GATES), k=12):
        angles, width = GATES[name]
        qubits = tuple(draw.sample(range(QUBITS), width))
        for _ in range(draw.choice([1, 1, 1, 2])):
            gates.append(
                (name, tuple(round(draw.uniform(-3, 3), 3) for _ in range(angles)), qubits)
            )
    return gates


def text_of(gates):
    """Returns the circuit in OpenQASM 3."""
    lines = ["OPENQASM 3.0;", 'include "stdgates.inc";', f"qubit[{QUBITS}] q;"]
    for name, angles, qubits in gates:
        call = f"{name}({angles[0]})" if angles else name
        lines.append(f"{call} {', '.join(f'q[{qubit}]' for qubit in qubits)};")
    return "\n".join(lines) + "\n"


def state_of_export(text):
    """Returns the state that an exported OpenQASM 2 text prepares, as Qiskit reads it."""
    from qiskit import QuantumCircuit
    from qiskit.quantum_info import Statevector

    return Statevector(QuantumCircuit.from_qasm_str(text)).data


def result_of(program, seed):
    """Returns what a program computes as a density matrix, which has no global phase."""
    result = np.asarray(program.run(gates_of(seed)), dtype=complex)
    return np.outer(result, result.conj()) if result.ndim == 1 else result
