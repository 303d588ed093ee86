"""These estimators differentiate by calls that few users make: transforms, and a device's own.

The functions with `qnode` and `x` as their first parameters are copied into scripts.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.interface import TooLarge, Unsupported
from qdiff_adapters.pennylane.observables import SIMPLIFIED
from qdiff_adapters.pennylane.sdk import find, pennylane, qml_of, takes
from qdiff_adapters.script import Script

# (script, circuit, job, values) -> a quantum function of one array, with an entry for each input
Quantum = Callable[[Script, Circuit, Job, Any], Any]

_MAX_ANGLES = 12  # a Hessian takes about twice their square in runs
_MAX_REVERSED_GATES = 20  # each term of each observable takes runs of its own


def _qnode(quantum: Quantum, script: Script, circuit: Circuit, job: Job) -> tuple[Any, Any]:
    """Returns a QNode with one spare wire, and its argument."""
    qml, (point,) = qml_of(script), job.query.points
    values = script.let("x", qml.numpy.array(list(point.values()), requires_grad=True))
    device = script.let("device", qml.device(job.simulator, wires=circuit.num_qubits + 1))
    return script.let("qnode", qml.QNode(quantum(script, circuit, job, values), device)), values


def _trained_gates(qnode: Any, point: Any) -> list[Any]:
    """Returns the gate of each angle that depends on an input. It refuses a QNode with none."""
    tape = find(Script(), "workflow.construct_tape")(qnode)(point)
    if not tape.trainable_params:
        raise Unsupported("no gate takes an input")
    return [tape.par_info[index]["op"] for index in tape.trainable_params]


def _hadamard(mode: str, quantum: Quantum, script: Script, circuit: Circuit, job: Job) -> Any:
    """These modes take one observable at a time."""
    if not takes(pennylane.gradients.hadamard_grad, "mode") or (mode == "auto" and not _has_auto()):
        raise Unsupported(f"this release's Hadamard test has no mode {mode}")
    if "reversed" in mode and len(circuit.body) > _MAX_REVERSED_GATES:
        raise TooLarge(f"the reversed test is given up to {_MAX_REVERSED_GATES} gates")
    gradients = []
    for observable in job.query.observables:
        one = job._replace(query=job.query._replace(observables=[observable]))
        qnode, values = _qnode(quantum, script, circuit, one)
        _trained_gates(script.peek(qnode), script.peek(values))
        spare = {} if "direct" in mode else {"aux_wire": circuit.num_qubits}
        transformed = qml_of(script).gradients.hadamard_grad(qnode, mode=mode, **spare)
        gradients.append(script.module("numpy", "np").ravel(transformed(values)))
    return gradients


def _has_auto() -> bool:
    return '"auto"' in (pennylane.gradients.hadamard_grad.__doc__ or "")


def _of_single_angles(
    method: Callable[..., Any], quantum: Quantum, script: Script, circuit: Circuit, job: Job
) -> Any:
    """Runs a method on the QNode, once each of its trained gates has one angle and a generator."""
    qnode, values = _qnode(quantum, script, circuit, job)
    qnode = script.let("qnode", script.helper(_with_single_angles)(qnode))
    real, point = script.peek(qnode), script.peek(values)
    gates = _trained_gates(real, point)
    if not all(len(e.data) == 1 and e.has_generator and e.grad_method == "A" for e in gates):
        raise Unsupported("it is given only trained gates with one angle and a shift rule")
    if len(gates) > _MAX_ANGLES:
        raise TooLarge(f"it is given up to {_MAX_ANGLES} trained angles")
    if method is _by_shifts_twice:
        slopes = pennylane.gradients.classical_jacobian(real)
        if not np.allclose(slopes(point), slopes(point + 0.1), rtol=0, atol=1e-12):
            raise Unsupported("it contracts with the angles' slopes, so those must be constant")
    return script.helper(method)(qnode, values)


def _with_single_angles(qnode: Any) -> Any:
    """Decomposes the gates that have several angles, and drops the global phases.

    A trained gate with a control stays, since Euler angles of its matrix may have no derivative.
    """
    import pennylane as qml

    def parts(op: Any) -> list[Any]:
        if op.name == "GlobalPhase":
            return []
        controls = getattr(op, "control_wires", ())
        if controls and any(map(qml.math.requires_grad, op.data)):
            return [op]
        is_plain = op.has_generator and op.grad_method == "A" if op.data else op.has_matrix
        if (is_plain and len(op.data) < 2) or not op.has_decomposition:
            return [op]
        return [each for part in op.decomposition() for each in parts(part)]

    def expand(tape: Any) -> Any:
        gates = [each for op in tape.operations for each in parts(op)]
        made = qml.tape.QuantumScript(gates, tape.measurements)
        made.trainable_params = qml.math.get_trainable_indices(made.data)
        return [made], lambda results: results[0]

    return qml.transform(expand)(qnode)


def _by_shifts_twice(qnode: Any, x: Any) -> Any:
    import pennylane as qml

    return qml.gradients.param_shift_hessian(qnode)(x)


def _forward_by_shifts(qnode: Any, x: Any) -> Any:
    import numpy as np
    import pennylane as qml

    tape = qml.workflow.construct_tape(qnode)(x)
    tangents = [tuple(each) for each in qml.gradients.classical_jacobian(qnode)(x).T]
    tapes, finish = qml.gradients.batch_jvp([tape] * len(x), tangents, qml.gradients.param_shift)
    return np.reshape(finish(qml.execute(tapes, qnode.device)), (len(x), -1)).T


def _forward_by_the_device(qnode: Any, x: Any) -> Any:
    import numpy as np
    import pennylane as qml

    tape = qml.workflow.construct_tape(qnode)(x)
    plain = qml.transforms.convert_to_numpy_parameters(tape)[0][0]
    tangents = qml.gradients.classical_jacobian(qnode)(x).T
    products = [qnode.device.compute_jvp(plain, tuple(each)) for each in tangents]
    return np.reshape(products, (len(x), -1)).T


def _by_perturbations(qnode: Any, x: Any) -> Any:
    """The rows of a Hadamard matrix are orthogonal, so their mean estimate is the gradient."""
    import numpy as np
    import pennylane as qml
    from scipy.linalg import hadamard

    tape = qml.workflow.construct_tape(qnode)(x)
    angles = len(tape.trainable_params)
    rows = hadamard(1 << (angles - 1).bit_length()).astype(float)
    tapes, finish = qml.gradients.spsa_grad(
        tape, num_directions=len(rows), sampler=lambda _, count, row, rng: rows[row, :count]
    )
    by_angles = np.reshape(finish(qml.execute(tapes, qnode.device)), (-1, angles))
    return by_angles @ qml.gradients.classical_jacobian(qnode)(x)


def _batched(quantum: Quantum, script: Script, circuit: Circuit, job: Job) -> Any:
    qml, points = qml_of(script), job.query.points
    angles = (angle for op in circuit.body for angle in getattr(op, "params", ()))
    if not any(isinstance(angle, list) for angle in angles):  # a list is an expression
        raise Unsupported("no gate takes an input, so there is nothing to batch")
    rows = [[point[name] for point in points] for name in points[0]]
    values = script.let("x", qml.numpy.array(rows, requires_grad=True))
    device = script.let("device", qml.device(job.simulator, wires=circuit.num_qubits))
    qnode = qml.batch_params(qml.QNode(quantum(script, circuit, job, values), device))
    return script.module("numpy", "np").transpose(qnode(values))


# The name, the quantity, the function, and the runs that each angle costs.
_ROWS: list[tuple[str, str, Callable[..., Any], int]] = [
    *(
        (f"hadamard gradient, {mode}", "gradient", partial(_hadamard, mode), 24)
        for mode in ("reversed", "reversed-direct", "auto")
    ),
    ("batch_jvp", "gradient", partial(_of_single_angles, _forward_by_shifts), 16),
    ("compute_jvp", "gradient", partial(_of_single_angles, _forward_by_the_device), 4),
    ("spsa_grad", "gradient", partial(_of_single_angles, _by_perturbations), 8),
    ("param_shift_hessian", "hessians", partial(_of_single_angles, _by_shifts_twice), 48),
    ("batch_params", "broadcast values", _batched, 0),
]


def estimators(quantum: Quantum) -> list[Estimator]:
    """Returns these estimators, given the way to write a circuit with symbols."""
    return [
        Estimator(name, f"rare {what}", ["default.qubit"], partial(run, quantum), SIMPLIFIED, runs)
        for name, what, run, runs in _ROWS
    ]
