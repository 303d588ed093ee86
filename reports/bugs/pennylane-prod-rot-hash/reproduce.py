# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

def expressions(op):
    """Returns the wires, and some expressions in the operator with the matrix that each must have.

    Matrices on over three wires cost more, and reach no other code.
    """
    if not op.has_matrix or len(op.wires) > 3:
        return (op.wires, [])
    pauli = (qml.X if 'PauliY' in op.name else qml.Y)(op.wires[-1:])
    whole, p = (op.matrix(), pauli.matrix(op.wires))
    return (op.wires, [(0.5j * op - pauli @ op + 2, 0.5j * whole - p @ whole + 2 * np.eye(len(whole))), (qml.dot([2, -1], [op, pauli]) @ qml.adjoint(op / 2), (2 * whole - p) @ whole.conj().T / 2)])

circuit = qml.tape.QuantumScript([qml.Rot(pi, pi, pi, 0)])
wires, expressions_2 = expressions(circuit.operations[0])
sides = [(sum((c * qml.matrix(term, wires) for c, term in zip(*each.terms())), 0 * whole), whole) for each, whole in expressions_2]
result = list(zip(*sides)) or None
if result:
    assert np.allclose(*result, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(result, 4)}"
