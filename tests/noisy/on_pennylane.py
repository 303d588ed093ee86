"""QNodes and a tape that hold channels, as users write them."""

import numpy as np
import pennylane as qml

DECAY = [np.diag([1, 0.8j]), np.array([[0, 0.6], [0, 0]])]
RHO = np.array([[0.75, 0.2 - 0.1j], [0.2 + 0.1j, 0.25]])
MIXED = qml.device("default.mixed", wires=3)


def _before():
    return [qml.RY(0.9, 0), qml.RX(2.1, 1), qml.CNOT([0, 2]), qml.RY(0.4, 2)]


def _after():
    return [qml.RX(0.7, 0), qml.RY(1.1, 1), qml.Hadamard(2)]


@qml.qnode(MIXED)
def named():
    _before()
    qml.DepolarizingChannel(0.1, 0)
    qml.AmplitudeDamping(0.3, 1)
    qml.GeneralizedAmplitudeDamping(0.3, 0.2, 2)
    qml.PhaseDamping(0.25, 1)
    qml.BitFlip(0.15, 0)
    qml.PhaseFlip(0.2, 2)
    qml.ResetError(0.1, 0.2, 0)
    qml.PauliError("XY", 0.2, [2, 0])
    qml.ThermalRelaxationError(0.2, 1.0, 0.7, 0.3, 1)
    qml.ThermalRelaxationError(0.1, 1.0, 1.6, 0.3, 2)
    qml.QubitChannel([np.kron(each, qml.matrix(qml.SX(0))) for each in DECAY], [2, 1])
    _after()
    return (
        qml.state(),
        qml.probs([2, 0]),
        qml.expval(qml.Y(0) @ qml.X(2)),
        qml.var(qml.Z(1)),
        qml.purity([0, 1, 2]),
        qml.vn_entropy([1]),
        qml.mutual_info([0], [2]),
    )


@qml.qnode(MIXED)
def prepared():
    qml.QubitDensityMatrix(np.kron(RHO, np.diag([0.1, 0.9])), wires=[2, 0])
    qml.Hadamard(1)
    qml.CNOT([2, 1])
    return qml.density_matrix([1, 2, 0])


@qml.qnode(MIXED)
def replaced():
    _before()
    qml.QubitDensityMatrix(RHO, wires=[0])
    return qml.state()


@qml.qnode(MIXED)
def _plain():
    _before()
    return qml.expval(qml.Z(2)), qml.probs([1])


inserted = qml.noise.insert(_plain, qml.AmplitudeDamping, 0.2)
_MODEL = qml.NoiseModel({qml.noise.op_eq("RY"): qml.noise.partial_wires(qml.BitFlip, 0.3)})
modelled = qml.add_noise(_plain, _MODEL)
sampled = qml.set_shots(inserted, shots=500)


@qml.qnode(qml.device("default.mixed"))
def measured():
    _before()
    qml.BitFlip(0.2, 0)
    m = qml.measure(0)
    qml.cond(m, qml.X)(1)
    qml.AmplitudeDamping(0.3, 1)
    return qml.expval(qml.Z(1)), qml.probs(op=m)


@qml.qnode(MIXED)
def damped():
    _before()
    qml.BitFlip(0.1, 0)
    qml.PhaseDamping(0.5, 1)
    return qml.purity([1])


@qml.qnode(qml.device("default.qubit"))
def on_a_pure_device():
    qml.BitFlip(0.1, 0)
    return qml.expval(qml.Z(0))


def tape():
    operations = [*_before(), qml.AmplitudeDamping(0.3, 1), *_after()]
    return qml.tape.QuantumScript(operations, [qml.expval(qml.X(1)), qml.state()])
