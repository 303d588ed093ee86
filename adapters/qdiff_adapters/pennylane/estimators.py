"""These estimators get values and gradients through a QNode, and use PennyLane's Pauli algebra."""

from __future__ import annotations

import contextlib
import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import dropwhile
from typing import Any

import numpy as np

from qdiff_adapters import estimator_interface
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane import gates, lift_qnode, qnode_transforms
from qdiff_adapters.pennylane.build import apply_all
from qdiff_adapters.pennylane.native import Native, taped
from qdiff_adapters.pennylane.sdk import RELEASE, find, pennylane, qml_of, takes
from qdiff_adapters.pennylane.simulators import CLIFFORD, device_for
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.script import Script

_SIMPLIFIED = 1e-7  # `simplify` drops each weight below 1e-8
_FORWARD_DIFFERENCE = 1e-6  # its step is 1e-7, and rounding is divided by that
_SPARE_WIRE = "qdiff's spare wire"
# The adjoint method only warns that it does not support this, and then returns other numbers.
_TRAINABLE_OBSERVABLE = "Differentiating with respect to the input parameters of"
# (qml, wires, observable) -> the operator
Form = Callable[[Any, Any, PauliSum], Any]


def _words(qml: Any, wires: Any, observable: PauliSum) -> list[Any]:
    def word(letters: str, qubits: Sequence[int]) -> Any:
        factors = [getattr(qml, each)(wires[qubit]) for each, qubit in zip(letters, qubits)]
        return qml.prod(*factors) if factors[1:] else (factors or [qml.Identity(wires[0])])[0]

    return [word(letters, qubits) for _, letters, qubits in observable]


def _sum(qml: Any, wires: Any, observable: PauliSum) -> Any:
    return qml.dot([weight for weight, _, _ in observable], _words(qml, wires, observable))


def _hamiltonian(qml: Any, wires: Any, observable: PauliSum) -> Any:
    return qml.Hamiltonian([weight for weight, _, _ in observable], _words(qml, wires, observable))


def _hermitian(qml: Any, wires: Any, observable: PauliSum) -> Any:
    own = [wires[qubit] for qubit in estimator_interface.qubits_of(observable)]
    return qml.Hermitian(estimator_interface.matrix_of(observable), wires=own)


def _projector(qml: Any, wires: Any, observable: PauliSum) -> Any:
    bits = estimator_interface.bits_of(observable)
    return qml.Projector(list(bits.values()), wires=[wires[qubit] for qubit in bits])


def _operators(script: Script, wires: Any, job: Job, form: Form = _sum) -> Any:
    # A cache of the whole process, which takes sums with their terms in another order for the same.
    # A job must meet it as its script will: empty.
    pennylane.ops.op_math.CompositeOp._eigs.clear()
    made = [form(qml_of(script), wires, each) for each in job.query.observables]
    return script.let("observables", made)


def _measured(
    measure: str, form: Form, transforms: Sequence[str], script: Script, native: Native, job: Job
) -> Any:
    def body(script: Script, tape: Any, operators: Any) -> Any:
        script.do(script.helper(apply_all)(tape))
        return [getattr(qml_of(script), measure)(op=each) for each in operators]

    native, shots = taped(native), job.query.shots
    operators = _operators(script, native.wires, job, form)
    device = device_for(job.simulator, script, native, 0, job.query.seed if shots else None)
    with pennylane.queuing.AnnotatedQueue():  # for a recorder's run of the body, outside a QNode
        function = script.function("circuit", {}, body, native.tape, operators)
    qnode = script.let("qnode", qml_of(script).QNode(function, device))
    for name in transforms:
        qnode = script.let("qnode", find(script, f"transforms.{name}")(qnode))
    if shots and RELEASE < (0, 42):
        return qnode(shots=shots)
    results = (qml_of(script).set_shots(qnode, shots=shots) if shots else qnode)()
    if measure != "probs":
        return results
    results = script.let("probabilities", results)
    return [each.eigvals() @ results[number] for number, each in enumerate(operators)]


def _of_symbols(script: Script, circuit: Circuit, job: Job, values: Any) -> Any:
    """Returns a quantum function of one array, which has an entry for each input."""

    def body(script: Script, operators: Any, x: Any) -> Any:
        qml = qml_of(script)
        symbols = {name: x[index] for index, name in enumerate(job.query.points[0])}
        bound = estimator_interface.with_symbols(
            circuit, symbols, lambda f, of: getattr(qml.math, f)(of)
        )
        for each in bound.body:
            if isinstance(each, Gate):
                script.do(gates.operator(qml, each))
        return [qml.expval(each) for each in operators]

    if not all(isinstance(each, Gate) for each in circuit.body):
        raise Unsupported("only gates are differentiated")
    operators = _operators(script, range(circuit.num_qubits), job)
    return script.function("circuit", {"x": values}, body, operators)


def _broadcast(script: Script, circuit: Circuit, job: Job) -> Any:
    qml, np, points = qml_of(script), script.module("numpy", "np"), job.query.points
    angles = (angle for op in circuit.body if isinstance(op, Gate) for angle in op.params)
    if not any(isinstance(angle, list) for angle in angles):  # a list is an expression
        raise Unsupported("no gate takes an input, so there is nothing to broadcast")
    values = script.let("x", np.array([[point[name] for point in points] for name in points[0]]))
    device = script.let("device", qml.device(job.simulator, wires=circuit.num_qubits))
    return np.transpose(qml.QNode(_of_symbols(script, circuit, job, values), device)(values))


def _settings(method: str, spare: Any) -> dict[str, Any]:
    if method != "hadamard":
        return {"diff_method": method}
    more = {"aux_wire": spare}
    has_keyword = takes(pennylane.QNode.__init__, "gradient_kwargs")
    # With a spare wire it gives only first derivatives, and refuses a QNode that allows more.
    return {
        "diff_method": method,
        "max_diff": 1,
        **({"gradient_kwargs": more} if has_keyword else more),
    }


def _gradient(method: str, script: Script, circuit: Any, job: Job) -> Any:
    if not isinstance(circuit, Circuit):
        return _own_gradient(method, script, circuit, job)
    qml, (point,), width = qml_of(script), job.query.points, circuit.num_qubits
    values = script.let("x", qml.numpy.array(list(point.values()), requires_grad=True))
    device = script.let("device", qml.device(job.simulator, wires=width + (method == "hadamard")))
    function = _of_symbols(script, circuit, job, values)
    qnode = script.let("qnode", qml.QNode(function, device, **_settings(method, width)))
    return _jacobians(script, qnode, values)[0]


def _own_gradient(method: str, script: Script, qnode: Any, job: Job) -> Any:
    """Returns the gradient of the user's QNode, by its own arguments."""
    qml, (point,), real = qml_of(script), job.query.points, script.peek(qnode)
    positional, named = lift_qnode.arguments_for(real, point)
    if named or not hasattr(real, "update") or getattr(real, "shots", None) or real.device.shots:
        raise Unsupported("this QNode cannot be moved to another device and method")
    if not qnode_transforms.keeps_results(real, positional):
        raise Unsupported("the QNode's transforms compute other values from its measurements")
    device = script.let("device", qml.device(job.simulator))
    settings = _settings(method, _SPARE_WIRE)
    qnode = script.let("qnode", script.helper(_moved)(qnode, device, **settings))
    with _refusals_of_autograd(real):
        jacobians = _jacobians(script, qnode, *_trainable(script, positional))
    jacobians = script.let("jacobians", jacobians)
    places = [lift_qnode.place_of(real, name) for name in point]
    rows = range(len(job.query.observables))
    return [[jacobians[at][(row, *index)] for at, index in places] for row in rows]


def _own_hessian(script: Script, qnode: Any, job: Job) -> Any:
    """Returns the second derivatives of the user's QNode, on its own device, by its own method."""
    (point,), real = job.query.points, script.peek(qnode)
    positional, named = lift_qnode.arguments_for(real, point)
    if named or (len(positional) > 1 and any(map(np.ndim, positional))):
        raise Unsupported("second derivatives are taken by plain numbers, or by one array")
    if np.ndim(positional[0]) > 1:
        raise Unsupported("second derivatives are taken by an array of one axis")
    (start,) = _trainable(script, [np.ravel(positional)])
    with _refusals_of_autograd(real):
        values = script.helper(_flattened)(qnode, not np.ndim(positional[0]))
        whole = qml_of(script).jacobian(qml_of(script).jacobian(values))(start)
    whole = script.let("hessians", whole)
    places = [
        index[0] if index else at for at, index in (lift_qnode.place_of(real, e) for e in point)
    ]
    return [[[each[i][j] for j in places] for i in places] for each in whole]


def _trainable(script: Script, arguments: Sequence[Any]) -> list[Any]:
    return [qml_of(script).numpy.array(each, requires_grad=True) for each in arguments]


@contextlib.contextmanager
def _refusals_of_autograd(qnode: Any) -> Iterator[None]:
    """Turns what cannot be differentiated, and says so, into `Unsupported`."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("error", _TRAINABLE_OBSERVABLE, UserWarning)
            yield
    except UserWarning as warning:
        if not str(warning).startswith(_TRAINABLE_OBSERVABLE):
            raise
        raise Unsupported("this method does not differentiate an observable") from None
    except TypeError as error:
        if not _is_untraceable(error, qnode.func):
            raise
        raise Unsupported(f"Autograd cannot follow the QNode's own code ({error})") from None


def _is_untraceable(error: TypeError, function: Any) -> bool:
    """Returns whether the user gave one of Autograd's values to code that cannot follow it.

    That is Python, NumPy, and `AmplitudeEmbedding`, whose documentation says so.
    """
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = getattr(inspect.unwrap(function), "__code__", None)
    inside = list(dropwhile(lambda frame: frame.f_code is not own, frames))
    modules = [frame.f_globals.get("__name__", "") for frame in inside]
    is_users = bool(inside) and not any(name.startswith("pennylane") for name in modules)
    is_documented = "pennylane.templates.embeddings.amplitude" in modules
    return (is_users or is_documented) and "ArrayBox" in str(error)


def _moved(qnode: Any, device: Any, **settings: Any) -> Any:
    """Returns the QNode without the settings that were meant for its own device and method."""
    plain = qnode.update(interface="auto", device_vjp=False, grad_on_execution="best")
    plain._init_args["gradient_kwargs"] = {}  # `update` only adds to these
    return plain.update(device=device, mcm_method=None, **settings)


def _jacobians(script: Script, qnode: Any, *arguments: Any) -> Any:
    """Returns one for each argument."""
    found = qml_of(script).jacobian(script.helper(_flattened)(qnode))(*arguments)
    return found if arguments[1:] else [found]


def _flattened(qnode: Any, unpacks: bool = False) -> Any:
    """Returns a function that gives the QNode's values in one array."""
    import pennylane as qml

    def flat(results: Any) -> list[Any]:
        if isinstance(results, dict):
            results = list(results.values())
        if isinstance(results, (list, tuple)):
            return [each for part in results for each in flat(part)]
        return [results]

    return lambda *given: qml.math.hstack(flat(qnode(*(given[0] if unpacks else given))))


def _combined(name: str, script: Script, native: Native, job: Job) -> Any:
    qml, wires = qml_of(script), taped(native).wires
    made = getattr(qml, name)(*_operators(script, wires, job))
    return qml.matrix(qml.simplify(made), wire_order=wires)


def _commutation(script: Script, native: Native, job: Job) -> Any:
    qml, wires = qml_of(script), taped(native).wires
    first, second = (script.let("terms", _words(qml, wires, e)) for e in job.query.observables)
    return [[qml.is_commuting(a, b) for b in second] for a in first]


_DEVICES = ["default.qubit", "lightning.qubit", "default.mixed"]
_FIRST = _DEVICES[:1]
_SPLIT = ["split_non_commuting"]
# The name, the quantity and the devices; then the measurement, the form and the transforms.
_MEASURED: list[tuple[str, str, list[str], str, Form, list[str]]] = [
    ("expval", "value", [*_DEVICES, CLIFFORD], "expval", _sum, []),
    ("expval from shots", "sampled value", _DEVICES, "expval", _sum, []),
    ("expval of Hamiltonian", "value", _DEVICES, "expval", _hamiltonian, []),
    ("expval of Hermitian", "matrix value", _DEVICES, "expval", _hermitian, []),
    ("expval of Projector", "projector value", _DEVICES, "expval", _projector, []),
    ("var", "variance", _DEVICES, "var", _sum, []),
    ("probs", "matrix value", _DEVICES, "probs", _hermitian, _SPLIT),
    ("split_non_commuting", "value", _FIRST, "expval", _sum, _SPLIT),
    (
        "diagonalize_measurements",
        "value",
        _FIRST,
        "expval",
        _sum,
        [*_SPLIT, "diagonalize_measurements"],
    ),
]
_METHODS = {
    "backprop": _DEVICES[::2],
    "adjoint": _DEVICES[:2],
    "parameter-shift": _DEVICES,
    "hadamard": _DEVICES,
    "finite-diff": _DEVICES,
}
ESTIMATORS = [
    *(Estimator(*row[:3], partial(_measured, *row[3:]), _SIMPLIFIED) for row in _MEASURED),
    Estimator("broadcasting", "broadcast values", _DEVICES, _broadcast, _SIMPLIFIED),
    *(
        Estimator(
            f"{method} gradient",
            "gradient",
            devices,
            partial(_gradient, method),
            _FORWARD_DIFFERENCE if method == "finite-diff" else _SIMPLIFIED,
            0 if method in ("backprop", "adjoint") else 4,
        )
        for method, devices in _METHODS.items()
    ),
    Estimator("second derivatives", "second derivatives", _FIRST, _own_hessian, _SIMPLIFIED),
    Estimator("sum", "sum", _FIRST, partial(_combined, "sum"), _SIMPLIFIED),
    Estimator("prod", "product", _FIRST, partial(_combined, "prod"), _SIMPLIFIED),
    Estimator("is_commuting", "commutation", _FIRST, _commutation),
]
