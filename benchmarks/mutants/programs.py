"""What the SDKs' plain programs share: their description, and the forms of their results."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from circuits import QUBITS, circuit_of

SHOTS = 256
OBSERVABLE = "Z0 X1 - 0.5 Y2 + 2 Z3"


class Program(NamedTuple):
    """A call of an SDK that uses no qdiff, and the route that makes the same call."""

    part: str
    route: str
    folders: tuple[str, ...]  # what the paths of the part's files contain
    run: Callable  # from operations to an array that one of the functions below has made
    kind: str = "static"  # of its circuits
    flags: tuple[str, ...] = ()

    def result(self, seed):
        return np.asarray(self.run(circuit_of(self.kind, seed)), dtype=complex)

    def differ(self, sound, other):
        """Says whether two results are further apart than rounding or chance could put them."""
        is_sampled = self.kind in ("measured", "dynamic")
        smallest = 4 / SHOTS**0.5 if is_sampled else 1e-4  # the first is over 5 deviations
        return sound.shape != other.shape or not np.allclose(sound, other, 0, smallest)


def density(state):
    """Returns the state as a density matrix, which has no global phase."""
    return np.outer(state, np.conj(state))


def result_in_qiskit(circuit):
    """Returns the last bits' means, a wide circuit's stabilizers, or else the state."""
    from qiskit.quantum_info import Clifford, Statevector

    if circuit.num_clbits:
        from qiskit_aer import AerSimulator

        backend = AerSimulator(seed_simulator=1)
        shots = backend.run(circuit, shots=SHOTS, memory=True).result().get_memory()
        return np.mean([[*map(int, shot.replace(" ", "")[:QUBITS])] for shot in shots], axis=0)
    if circuit.num_qubits > 20:
        import stim

        labels = [each[0] + each[:0:-1] for each in Clifford(circuit).to_labels(mode="S")]
        tableau = stim.Tableau.from_stabilizers(map(stim.PauliString, labels))
        return [[each.sign, *each] for each in tableau.to_stabilizers(canonicalize=True)]
    return density(Statevector(circuit).data)


def result_of_export(text):
    """Returns the result of an exported OpenQASM 2 text, as Qiskit reads it."""
    from qiskit import QuantumCircuit

    return result_in_qiskit(QuantumCircuit.from_qasm_str(text))
