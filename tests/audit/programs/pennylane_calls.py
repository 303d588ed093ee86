"""A program of many calls. A comment says what the audit must make of the calls on its line."""

import sys
import warnings
from unittest import mock

import autograd
import pennylane as qml
from autograd.extend import defvjp, primitive
from pennylane import numpy as np

np.random.seed(1)
DEVICE = qml.device("default.qubit", wires=3, seed=2)
X = np.array([0.3, -0.8, 1.1])
WEIGHTS = np.random.random((1, 3, 3))
built = []


def ansatz(x):
    built.append(None)
    qml.RX(x[0] ** 2, 0)
    qml.RY(x[1] * x[2], 1)
    qml.CNOT([0, 1])
    qml.CRY(np.sin(x[2]), [1, 2])


def qnode(readout, device=DEVICE, shots=None, **settings):
    def function(x):
        ansatz(x)
        return readout()

    made = qml.QNode(function, device, **settings)
    return qml.set_shots(made, shots) if shots else made


def energy():
    return qml.expval(0.5 * qml.Z(1) + qml.X(2) @ qml.Z(0))


def pair():
    return energy(), qml.probs([2, 0])


def nested():
    return {"a": [qml.var(qml.Z(1)), qml.purity([0])], "b": qml.state()}


def drawn():
    return qml.counts(wires=[1, 0]), qml.sample(qml.X(2)), qml.probs()


@qml.qnode(qml.device("default.qubit"))
def dynamic(x):
    ansatz(x)
    qml.cond(outcome := qml.measure(1, reset=True), qml.RY)(x[0], 2)
    return qml.expval(qml.X(2)), qml.probs(op=outcome)


@qml.qnode(DEVICE)
def layers(weights, rows):
    qml.AngleEmbedding(rows, range(3))
    qml.StronglyEntanglingLayers(weights, range(3))
    return qml.expval(qml.Z(0))


@qml.qnode(DEVICE, diff_method="adjoint")
def fixed_u3(x):
    qml.RX(x[0], 0)
    qml.U3(0.1, 0.2, 0.3, 0)
    qml.RY(x[1], 0)
    return qml.expval(qml.Z(0))


class Own(qml.RX):
    pass


def tape(*readouts):
    turns = [qml.RX(0.3, "b"), qml.RX(0.4, "b"), qml.H("a"), qml.H("a"), qml.RY(0.01, "a")]
    rest = [qml.CNOT(["b", "a"]), qml.SWAP(["a", "c"]), qml.CRX(0.5, ["b", "c"])]
    return qml.tape.QuantumScript(turns + rest, readouts or [qml.probs(["a", "b", "c"])])


def turns(x):
    qml.RX(x[0], 0)
    qml.RX(x[1], 0)
    return qml.expval(qml.Z(0))


def watched(x):
    qml.RY(x[0], 1)
    qml.Snapshot()
    ansatz(x)
    qml.Snapshot("middle", qml.probs([2, 1]), shots=50)
    qml.X(1)
    return energy()


def out_of_order():
    qml.X(1)
    qml.H(0)
    return qml.probs()


def loss(x):
    value, chances = qnode(pair, diff_method="parameter-shift")(x)
    return value**2 * x[0] + np.log(chances[0]) + qnode(energy)(2 * x)


def values():
    rows = np.stack([X, 2 * X], axis=1)
    with qml.Tracker(DEVICE) as tracker:
        yield qnode(nested)(X)  # right
        yield qnode(drawn, shots=[20, 30])(X)  # right
        yield qnode(pair)(rows)  # right
        yield qnode(drawn, shots=10)(rows)  # right
    yield tracker.totals
    yield qnode(lambda: [qml.var(2 * qml.Z(0)), qml.expval(-qml.Z(1))], shots=[2, 900])(X)  # right
    yield qml.QNode(out_of_order, qml.device("default.clifford"))()  # their order is open
    yield dynamic(X)  # right
    yield qnode(pair, qml.device("lightning.qubit", wires=3))(X)  # right
    yield qnode(nested, qml.device("default.mixed", wires=3))(X)  # right
    yield qml.transforms.merge_rotations(qnode(pair))(X)  # right
    yield qml.execute([tape(), tape(qml.expval(qml.Z("c")))], qml.device("default.qubit"))  # right
    yield qml.device("default.qubit").execute(tape())  # right
    yield qml.noise.insert(qnode(pair), qml.RX, 0.1)(X)  # not known to keep its results
    yield qnode(lambda: Own(0.1, 0) and energy())(X)  # would have to run again
    try:
        qnode(lambda: qml.probs([7]))(X)  # it raised WireError
    except qml.wires.WireError as error:
        yield error


def tapes():
    yield qml.transforms.merge_rotations(tape(), atol=0.1)[0][0].operations  # right
    yield qml.compile(tape())[0][0].operations  # right
    yield qml.simplify(tape())[0][0].operations  # right
    yield qml.transforms.undo_swaps([tape(), tape()])[0][1].operations  # right
    yield len(qml.transforms.transpile(tape(), [("b", "a"), ("a", "c")])[0][0])  # right
    yield qml.to_openqasm(tape(qml.expval(qml.X("a"))), precision=6)  # right
    with qml.queuing.AnnotatedQueue() as queue:
        yield qml.matrix(tape(), wire_order=["c", "d", "a", "b"])[0]  # right
    yield len(queue)
    yield qml.matrix(qml.transforms.merge_rotations(qnode(energy)))(X)[0]  # right
    yield qml.matrix(qml.transforms.undo_swaps(qnode(energy)))(X)[0]  # to keep its matrix
    yield qml.QNode(qml.compile(qml.transforms.cancel_inverses(turns)), DEVICE)(X)  # right
    yield qml.draw(qml.transforms.merge_rotations(turns))(X)  # right
    yield callable(qml.from_qasm3("qubit q;"))  # taken on trust
    yield qml.snapshots(qml.QNode(watched, DEVICE))(X)  # right
    yield qml.snapshots(qml.compile(qml.QNode(watched, DEVICE)))(X)  # across a snapshot
    yield len(qml.transforms.split_non_commuting(tape())[0])  # not known to keep


def derivatives():
    shifted = qnode(energy, diff_method="parameter-shift", max_diff=2)
    rows = np.array([X, -X], requires_grad=False)
    doubled = primitive(lambda x: 2 * x)
    defvjp(doubled, lambda *_: lambda g: built.append(None) or 2 * g)
    with qml.Tracker(DEVICE) as tracker:
        yield qml.grad(qnode(energy, diff_method="adjoint"))(X)  # right
        yield qml.jacobian(qnode(lambda: qml.probs([1, 2])))(X)  # right
        yield qml.jacobian(qml.grad(shifted))(X)  # right
        yield qml.GradientDescentOptimizer().step(loss, X)  # right
    yield tracker.totals
    yield qml.grad(lambda w, b: np.sum((layers(w, rows) + b) ** 2))(WEIGHTS, X[0])  # right
    yield qml.grad(lambda x: layers(WEIGHTS, [x[0], 0.2, x[0] * x[1]]))(X)  # right
    yield qml.jacobian(qml.grad(lambda x: shifted(x) + np.sum(x**3)))(X)  # right
    yield qml.jacobian(qml.grad(lambda x: qnode(energy)(x) ** 2))(X)  # more than a sum
    yield qml.grad(lambda x: shifted(x * shifted(x)))(X)  # what another has returned
    yield qml.grad(lambda x: shifted(doubled(x)))(X)  # would run again
    yield autograd.grad(shifted)(X)  # left to Autograd
    yield qml.gradients.param_shift(shifted)(X)  # a derivative by one of the transforms
    yield len(qml.gradients.param_shift(tape())[0])  # not known to keep
    yield qml.grad(qnode(energy, shots=10))(X)  # estimated from shots
    yield qml.grad(qnode(energy))(np.array(X, requires_grad=False))  # has not traced it


def faults():
    with mock.patch.object(qml.CRY, "compute_matrix", staticmethod(qml.CRX.compute_matrix)):
        yield qnode(pair)(X)  # wrong
        yield qnode(drawn, shots=4000)(X + 1)[2]  # wrong
    with mock.patch("pennylane.workflow.qnode._to_qfunc_output_type", lambda got, *_: got):
        yield qnode(nested)(X)  # wrong
    with mock.patch.object(qml.RX, "grad_recipe", ([[0.5, 1, 1.5], [-0.5, 1, -1.5]],)):
        yield qml.grad(loss)(X)  # wrong
    with mock.patch.object(qml.RX, "compute_matrix", staticmethod(qml.RY.compute_matrix)):
        yield qml.matrix(tape(), wire_order=["a", "b", "c"])[0]  # wrong
        yield qml.matrix(qnode(energy), wire_order=[2, 0, 1])(X)[0]  # wrong
    with mock.patch.object(qml.RX, "simplify", lambda op: qml.RX(0.31, op.wires)):
        yield qml.simplify(tape())[0][0].operations  # wrong
        yield qml.QNode(qml.simplify(turns), DEVICE)(X)  # wrong
    with mock.patch("pennylane.devices.qubit.measure", lambda _, state, __: state.ravel()[::-1]):
        yield qml.snapshots(qml.QNode(watched, DEVICE))(X)  # wrong
    with mock.patch.object(qml.measurements.VarianceMP, "process_samples", lambda *_, **__: 0.6):
        yield qnode(lambda: qml.var(qml.Z(0)), shots=1000)(X)  # wrong
    with mock.patch.object(qml.measurements.ExpectationMP, "process_samples", lambda *_, **__: 0.8):
        yield qnode(lambda: qml.expval(qml.Z(0)), shots=1000)(X)  # wrong
    yield qml.grad(fixed_u3)(X)  # wrong
    twice = qnode(energy, diff_method="adjoint", max_diff=2)
    yield qml.jacobian(qml.grad(twice))(X)  # wrong


warnings.simplefilter("always")
for part in (values, tapes, derivatives, faults):
    for result in part():
        print(result)
print(len(built), np.random.random(), DEVICE._rng.random(), "jax" in sys.modules)
