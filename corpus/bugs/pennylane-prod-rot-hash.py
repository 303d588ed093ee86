"""Simplifying the product of this Rot and its adjoint gives -I."""

# route: pennylane

from math import pi

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.Rot(pi, pi, pi, 0)])
