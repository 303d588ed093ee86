"""PennyLane's operator for each gate, and for each modifier."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.circuit import Gate
from qdiff_adapters.protocol import Accepts

_NAMED = {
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

PLAIN = Accepts(frozenset({*_NAMED, *_ADJOINT, *_CONTROLLED}), barrier=True, reset=True)
WITH_MODIFIERS = PLAIN._replace(
    gates=PLAIN.gates | {"gphase"},
    modifiers=frozenset({"ctrl", "negctrl", "inv", "pow", "root"}),
)


def operator(qml: Any, gate: Gate) -> Any:
    if not gate.modifiers:
        return _unmodified(qml, gate)
    (kind, exponent), *inner = gate.modifiers
    if kind in ("ctrl", "negctrl"):
        base = operator(qml, gate._replace(modifiers=inner, qubits=gate.qubits[1:]))
        values = {"control_values": [0]} if kind == "negctrl" else {}
        return qml.ctrl(base, control=gate.qubits[0], **values)
    base = operator(qml, gate._replace(modifiers=inner))
    if kind == "inv":
        return qml.adjoint(base)
    return qml.pow(base, int(exponent) if exponent == int(exponent) else exponent)


def conditional(qml: Any, value: Any, gate: Gate) -> Any:
    if gate.name in _NAMED and not gate.modifiers:
        return qml.cond(value, getattr(qml, _NAMED[gate.name]))(*gate.params, wires=_wires(gate))
    # What qml.cond makes. It wants a function, and qml.pow has no such form.
    return qml.ops.Conditional(value, operator(qml, gate))


def _unmodified(qml: Any, gate: Gate) -> Any:
    if gate.name == "gphase":
        return qml.GlobalPhase(-gate.params[0])
    if gate.name in _ADJOINT:
        return qml.adjoint(getattr(qml, _ADJOINT[gate.name])(wires=_wires(gate)))
    if gate.name in _CONTROLLED:
        *controls, target = gate.qubits
        base = getattr(qml, _CONTROLLED[gate.name])(*gate.params, wires=target)
        return qml.ctrl(base, control=controls)
    return getattr(qml, _NAMED[gate.name])(*gate.params, wires=_wires(gate))


def _wires(gate: Gate) -> Any:
    return gate.qubits[0] if len(gate.qubits) == 1 else list(gate.qubits)
