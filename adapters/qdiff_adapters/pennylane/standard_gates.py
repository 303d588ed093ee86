"""This module gives PennyLane's operator for each gate of the table."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.circuit import Gate

NAMED = {
    "id": "Identity",
    "x": "X",
    "y": "Y",
    "z": "Z",
    "h": "Hadamard",
    "s": "S",
    "t": "T",
    "sx": "SX",
    "rx": "RX",
    "ry": "RY",
    "rz": "RZ",
    "p": "PhaseShift",
    "u": "U3",
    "u1": "U1",
    "u2": "U2",
    "u3": "U3",
    "cx": "CNOT",
    "cy": "CY",
    "cz": "CZ",
    "ch": "CH",
    "crx": "CRX",
    "cry": "CRY",
    "crz": "CRZ",
    "cp": "ControlledPhaseShift",
    "cu1": "ControlledPhaseShift",
    "swap": "SWAP",
    "rxx": "IsingXX",
    "rzz": "IsingZZ",
    "ccx": "Toffoli",
    "cswap": "CSWAP",
    "c3x": "MultiControlledX",
    "c4x": "MultiControlledX",
}
_ADJOINT = {"sdg": "S", "tdg": "T", "sxdg": "SX"}
_CONTROLLED = {"csx": "SX", "c3sqrtx": "SX", "cu3": "U3"}  # the last qubit is the target

NAMES = frozenset({*NAMED, *_ADJOINT, *_CONTROLLED})


def standard(qml: Any, gate: Gate) -> Any:
    if gate.name == "gphase":
        return qml.GlobalPhase(-gate.params[0])
    if gate.name in _ADJOINT:
        return qml.adjoint(getattr(qml, _ADJOINT[gate.name])(wires=wires_of(gate)))
    if gate.name in _CONTROLLED:
        *controls, target = gate.qubits
        base = getattr(qml, _CONTROLLED[gate.name])(*gate.params, wires=target)
        return qml.ctrl(base, control=controls)
    return getattr(qml, NAMED[gate.name])(*gate.params, wires=wires_of(gate))


def wires_of(gate: Gate) -> Any:
    return gate.qubits[0] if len(gate.qubits) == 1 else list(gate.qubits)
