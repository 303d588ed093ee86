"""This module runs a user's pass, transform or function on a circuit."""

from __future__ import annotations

from typing import Any

from pytket import Circuit
from pytket.passes import BasePass
from pytket.transform import Transform

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.protocol import Turns
from qdiff_adapters.pytket.errors import in_compiled_code
from qdiff_adapters.pytket.native import Native
from qdiff_adapters.pytket.passes import applied
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require


def apply_pass(script: Script, native: Native, given: Any) -> Native:
    if isinstance(script.peek(given), BasePass):
        return applied(script, native, given)
    circuit = script.let("circuit", native.circuit.copy())
    if isinstance(script.peek(given), Transform):
        with in_compiled_code():
            script.do(given.apply(circuit))
        return native._replace(circuit=circuit)
    require(script.peek(given), callable, "a pass, a Transform or a function")
    result = script.let("circuit", given(circuit))
    require(script.peek(result), Circuit, "the pass to return a pytket Circuit")
    return native._replace(circuit=result)


def with_input(script: Script, native: Native, turns: Turns) -> Native:
    if script.peek(native.circuit).created_qubits:
        raise Unsupported("a qubit that is marked as created takes no input")
    circuit = script.helper(_on_input)(native.circuit, native.starts, turns)
    return native._replace(circuit=script.let("on_input", circuit))


def _on_input(circuit: Any, starts: Any, turns: Any) -> Any:
    from math import pi

    from pytket import Circuit

    front = Circuit()
    for qubit, (y, z) in zip([*starts, *(q for q in circuit.qubits if q not in starts)], turns):
        front.add_qubit(qubit)
        front.Ry(y / pi, qubit).Rz(z / pi, qubit)
    front.append(circuit)
    return front


def gate_names(script: Script, native: Native) -> Any:
    return script.helper(_gate_names)(native.circuit)


def _gate_names(circuit: Any) -> Any:
    """Yields the name of the `OpType` of each gate and box."""
    for command in circuit:
        op = command.op
        while op.type.name == "Conditional":
            op = op.op
        if command.qubits and op.type.name not in ("Measure", "Reset", "Barrier"):
            yield op.type.name
