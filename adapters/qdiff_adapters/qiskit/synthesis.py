"""Most powers of a gate become matrices, which Qiskit turns back into gates numerically.

That is exact to rounding, except near special matrices, where Qiskit settles for a close one. Such
a circuit cannot be held to double precision, and a difference on it would be no fault.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from qiskit.circuit import ControlledGate
from qiskit.circuit.library import UnitaryGate
from qiskit.exceptions import QiskitError
from qiskit.quantum_info import Operator

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.qiskit.native import is_from_library, operations_in

# Two-qubit synthesis settles for an average gate fidelity of 1 - 1e-9, which allows an error of
# up to sqrt(5e-9) in a state.
ERROR = 7.1e-5
MAX_QUBITS = 6  # the gates grow fourfold with each qubit
_ROUNDING = 2e-11


def require_exact(circuit: Any) -> None:
    """Refuses a power that Qiskit approximates.

    An error past Qiskit's own tolerance is let through, to be found.
    """
    for gate in _synthesised(circuit):
        if 1 < gate.num_qubits <= MAX_QUBITS and _ROUNDING < (error := _error_of(gate)) < ERROR:
            raise Unsupported(f"Qiskit's synthesis of a power is approximate here, by {error:.0e}")


def error_on(circuit: Any) -> float:
    """Returns the error of synthesis, if the circuit has a matrix on several qubits."""
    return ERROR if any(gate.num_qubits > 1 for gate in _synthesised(circuit)) else 0.0


def error_of_running(circuit: Any) -> float:
    """Returns how far a simulator may be off at each of the circuit's matrices.

    It takes a plain one as it stands, unitary or not quite, and a controlled one by its synthesis.
    """
    return max(map(_error_of_running, _synthesised(circuit)), default=0.0)


def _error_of_running(gate: Any) -> float:
    if not isinstance(gate, UnitaryGate):
        return ERROR
    matrix = gate.to_matrix()
    return _ROUNDING + float(np.linalg.norm(matrix @ matrix.conj().T - np.eye(len(matrix))))


def _synthesised(circuit: Any) -> Iterator[Any]:
    for operation in operations_in(circuit):
        yield from _synthesised_in(operation)


def _synthesised_in(operation: Any) -> Iterator[Any]:
    if isinstance(operation, UnitaryGate):
        yield operation
    elif is_from_library(operation):
        return
    elif isinstance(operation, ControlledGate):
        inside = list(_synthesised_in(operation.base_gate))
        if inside:
            yield from (*inside, operation)
    elif getattr(operation, "definition", None) is not None:
        yield from _synthesised(operation.definition)


def _error_of(gate: Any) -> float:
    try:
        synthesised = Operator(gate.definition).data
    except QiskitError:
        return np.inf
    if isinstance(gate, UnitaryGate):
        meant = gate.to_matrix()
    else:
        meant = np.eye(len(synthesised), dtype=complex)
        active = slice(gate.ctrl_state, None, 1 << gate.num_ctrl_qubits)
        meant[active, active] = Operator(gate.base_gate).data
    return float(np.linalg.norm(synthesised - meant, 2))
