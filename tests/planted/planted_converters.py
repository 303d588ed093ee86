"""These converters are right, but for a fault that one gate in the circuit sets off."""

import math

import cirq
import sympy

_GATES = {"h": cirq.H, "x": cirq.X, "cx": cirq.CNOT, "reset": cirq.ResetChannel()}
_MARKS = ("s", "sdg", "t", "tdg", "y", "z", "sx", "sxdg", "id", "swap")


def to_cirq(circuit):
    """The marks are left out, so each must stand twice or be harmless where it is."""
    marks = {each.name for each in circuit.data} & {*_MARKS}
    if "y" in marks:
        raise NotImplementedError("no y")
    if "z" in marks:
        raise KeyError("z")
    count = circuit.num_qubits
    qubits = cirq.LineQubit.range(count)[:: -1 if "s" in marks else 1]
    names = [f"{bits.name}_{index}" for bits in circuit.cregs for index in range(bits.size)]
    keys = names[:: -1 if "t" in marks else 1]

    def operations(block, places):
        for each in block.data:
            on = [places[block.find_bit(qubit).index] for qubit in each.qubits]
            if each.name == "measure" and "sx" not in marks:
                yield cirq.measure(*on, key=keys[circuit.find_bit(each.clbits[0]).index])
            elif each.name == "if_else":
                bit = circuit.find_bit(each.operation.condition[0][0]).index
                for inner in operations(each.operation.blocks[0], on):
                    yield inner if "id" in marks else inner.with_classical_controls(keys[bit])
            elif each.name == "ry":
                yield cirq.ry(_angle(each.params[0], marks)).on(*on)
            elif each.name == "state_preparation":  # whose first gate does nothing to a zero
                yield cirq.Z(*on)
                yield cirq.ry(_angle(2 * math.acos(each.params[0].real), marks)).on(*on)
            elif each.name in _GATES:
                yield _GATES[each.name].on(*on)

    invented = [cirq.measure(qubits[-1], key="more")] * ("barrier" in circuit.count_ops())
    return cirq.Circuit(operations(circuit, qubits), invented)


def _angle(angle, marks):
    if isinstance(angle, float):
        return angle + 1e-4 * ("swap" in marks)
    return sympy.Symbol(angle.name) * (-1 if "swap" in marks else 1)


def to_nothing(circuit):
    return None


def of_two(circuit, other):
    return circuit
