"""This module gives PennyLane's operator for each gate, and for each modifier."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from qdiff_adapters.circuit import Gate
from qdiff_adapters.pennylane.library import BUILDERS
from qdiff_adapters.pennylane.standard_gates import NAMED, NAMES, standard, wires_of
from qdiff_adapters.protocol import Accepts

PLAIN = Accepts(NAMES, barrier=True, reset=True, library=frozenset(BUILDERS))
WITH_MODIFIERS = PLAIN._replace(
    gates=PLAIN.gates | {"gphase"},
    modifiers=frozenset({"ctrl", "negctrl", "inv", "pow", "root"}),
)


def operator(qml: Any, gate: Gate) -> Any:
    if not gate.modifiers:
        if gate.definition and (library := gate.definition.library):
            return BUILDERS[library.kind](qml, list(gate.qubits), **library.payload)
        return standard(qml, gate)
    (kind, exponent), inner = gate.modifiers[0], gate.modifiers[1:]
    if kind in ("ctrl", "negctrl"):
        base = operator(qml, replace(gate, modifiers=inner, qubits=gate.qubits[1:]))
        values = {"control_values": [0]} if kind == "negctrl" else {}
        return qml.ctrl(base, control=gate.qubits[0], **values)
    base = operator(qml, replace(gate, modifiers=inner))
    if kind == "inv":
        return qml.adjoint(base)
    return qml.pow(base, int(exponent) if exponent == int(exponent) else exponent)


def conditional(qml: Any, value: Any, gate: Gate) -> Any:
    if gate.name in NAMED and not (gate.modifiers or gate.definition):
        return qml.cond(value, getattr(qml, NAMED[gate.name]))(*gate.params, wires=wires_of(gate))
    # What qml.cond makes. It wants a function, and qml.pow has no such form.
    return qml.ops.Conditional(value, operator(qml, gate))
