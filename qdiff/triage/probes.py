"""Probes are plain circuits that each hold one feature.

A part that gets one wrong has a blunt fault.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from qdiff.checks import Case
from qdiff_adapters.circuit import Circuit, Gate, Modifier
from qdiff_adapters.circuit.gates import GATES

BELL = "bell"

_HEADER = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; bit[1] a; bit[1] b; ry(1) q[0];'
_READ_A, _READ_B = "a[0] = measure q[0];", "b[0] = measure q[1];"
_TILT = "ry(2) q[1];"
_LONG_BODY = "s m; cx m, n; h m; t n; rx(0.4) n; cz n, m; ry(0.9) m; h n; cx n, m; rx(1.3) m;"
_BODIES = {
    BELL: f"ry(-1) q[0]; h q[0]; cx q[0], q[1]; {_READ_A} {_READ_B}",
    "if": f"{_READ_A} if (a == 1) {{ x q[1]; }} {_READ_B}",
    "else": f"{_READ_A} if (a == 1) {{ x q[1]; }} else {{ h q[1]; }} {_READ_B}",
    "while": f"{_READ_A} while (a == 1) {{ x q[1]; h q[0]; {_READ_A} }} {_READ_B}",
    "reset": f"cx q[0], q[1]; reset q[0]; {_READ_A} {_READ_B}",
    "mid-circuit measurement": f"{_READ_A} ry(1) q[0]; b[0] = measure q[0];",
    "overwritten bit": f"{_READ_A} {_TILT} a[0] = measure q[1];",
    "ctrl": f"{_TILT} ctrl @ sx q[0], q[1];",
    "negctrl": f"{_TILT} negctrl @ x q[0], q[1];",
    "inv": "inv @ s q[0]; rx(1) q[0];",
    "pow": "pow(2) @ t q[0]; rx(1) q[0];",
    "root": "pow(0.5) @ rx(1) q[0];",
    "user gate": f"gate mine m, n {{ {_LONG_BODY} }} {_TILT} mine q[1], q[0];",
    "barrier": "barrier q; x q[1];",
}
_WIDE = "wide"
_WIDTH = 16
NAMES = frozenset({*_BODIES, *GATES, _WIDE})


@cache
def probes_of(feature: str) -> list[Case]:
    """Returns a feature's probes, or none if it is too particular to have a plain form."""
    if feature in _BODIES:
        return [Case.of(Case.of_text(_HEADER + _BODIES[feature]).written)]
    if feature == _WIDE:
        gates = [Gate("h" if qubit % 3 else "x", (qubit,)) for qubit in range(_WIDTH - 1)]
        return [Case.of(Circuit.of(_WIDTH, 0, [*gates, Gate("cx", (3, _WIDTH - 1))]))]
    if feature not in GATES:
        return []
    generic = on_a_generic_input(feature)
    (gate,) = generic.written.body[2 * generic.written.num_qubits :][:1]
    assert isinstance(gate, Gate)
    # Bare too, for what takes Clifford gates alone.
    bare = Case.of(Circuit.of(generic.written.num_qubits, 0, [gate]))
    return [generic, bare, _with_other_operands(generic.written, gate)]


def _with_other_operands(circuit: Circuit, gate: Gate) -> Case:
    """Returns the circuit with that gate on ascending qubits, and past a full turn."""
    other = Gate(gate.name, tuple(sorted(gate.qubits)), (7.0, -1.3, 0.8, -2.2)[: len(gate.params)])
    return Case.of(replace(circuit, body=tuple(other if op is gate else op for op in circuit.body)))


def on_a_generic_input(name: str, modifiers: tuple[Modifier, ...] = ()) -> Case:
    """Returns the gate on an input with no symmetry, with its qubits out of order.

    Nothing wrong can then look right.
    """
    needed = GATES[name].num_qubits + len(modifiers)
    width = max(1, needed)
    start = [Gate("ry", (q,), (0.7 + 0.3 * q,)) for q in range(width)]
    start += [Gate("rz", (q,), (0.4 + 0.5 * q,)) for q in range(width)]
    qubits = (width - 1, *range(width - 1))[:needed]
    gate = Gate(name, qubits, (-0.9, 2.3, 4.1, 0.6)[: GATES[name].num_params], modifiers)
    # The last turns make a wrong phase show in the probabilities too.
    end = [Gate("rx", (q,), (1.1,)) for q in range(width)]
    return Case.of(Circuit.of(width, 0, [*start, gate, *end]))
