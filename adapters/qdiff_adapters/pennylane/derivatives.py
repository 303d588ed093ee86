"""These estimators give a QNode its inputs as an argument: to differentiate, or to broadcast."""

from __future__ import annotations

import contextlib
import inspect
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import dropwhile
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters import estimator_interface
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane import gates, lift_qnode, qnode_transforms, rare_derivatives
from qdiff_adapters.pennylane.observables import SIMPLIFIED, operators_for
from qdiff_adapters.pennylane.sdk import find, pennylane, qml_of, takes
from qdiff_adapters.script import Script

_FORWARD_DIFFERENCE = 1e-6  # its step is 1e-7, and rounding is divided by that
_SPARE_WIRE = "qdiff's spare wire"
# The adjoint method only warns that it does not support this, and then returns other numbers.
_TRAINABLE_OBSERVABLE = "Differentiating with respect to the input parameters of"
DEVICES = ["default.qubit", "lightning.qubit", "default.mixed"]
DEFAULT_DEVICE = DEVICES[:1]


class _Method(NamedTuple):
    """A method is a QNode's `diff_method`, with the keywords that make a variety of it."""

    name: str
    devices: Sequence[str]
    variety: str = ""
    of_qnode: Mapping[str, Any] = {}
    of_transform: Mapping[str, Any] = {}

    @property
    def needs_a_wire(self) -> bool:
        return self.name == "hadamard" and "direct" not in self.variety

    def settings(self, spare: Any) -> dict[str, Any]:
        more = {**self.of_transform, **({"aux_wire": spare} if self.needs_a_wire else {})}
        if "mode" in more and not takes(pennylane.gradients.hadamard_grad, "mode"):
            raise Unsupported("this release's Hadamard test has no modes")
        if more and takes(pennylane.QNode.__init__, "gradient_kwargs"):
            more = {"gradient_kwargs": more}
        # With a spare wire it gives only first derivatives, and refuses a QNode that allows more.
        first_only = {"max_diff": 1} if self.needs_a_wire else {}
        return {"diff_method": self.name, **first_only, **self.of_qnode, **more}

    def estimator(self, quantity: str, run: Any, purpose: str = "") -> Estimator:
        return Estimator(
            ", ".join(filter(None, [f"{self.name} gradient", self.variety, purpose])),
            quantity,
            self.devices,
            partial(run, self),
            _FORWARD_DIFFERENCE if self.name == "finite-diff" else SIMPLIFIED,
            0 if self.name in ("backprop", "adjoint") else 24 if quantity == "hessians" else 4,
        )


def _of_symbols(
    script: Script, circuit: Circuit, job: Job, values: Any, measure: str = "expval"
) -> Any:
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
        if measure == "probs":
            return [qml.probs(wires=each) for each in estimator_interface.subsystems(job)]
        return [getattr(qml, measure)(each) for each in operators]

    if not all(isinstance(each, Gate) for each in circuit.body):
        raise Unsupported("only gates are differentiated")
    operators = [] if measure == "probs" else operators_for(script, range(circuit.num_qubits), job)
    return script.function("circuit", {"x": values}, body, operators)


def _broadcast(measure: str, script: Script, circuit: Circuit, job: Job) -> Any:
    qml, np, points = qml_of(script), script.module("numpy", "np"), job.query.points
    angles = (angle for op in circuit.body if isinstance(op, Gate) for angle in op.params)
    if not any(isinstance(angle, list) for angle in angles):  # a list is an expression
        raise Unsupported("no gate takes an input, so there is nothing to broadcast")
    values = script.let("x", np.array([[point[name] for point in points] for name in points[0]]))
    device = script.let("device", qml.device(job.simulator, wires=circuit.num_qubits))
    qnode = job.compiled(qml.QNode(_of_symbols(script, circuit, job, values, measure), device))
    return np.hstack(qnode(values)) if measure == "probs" else np.transpose(qnode(values))


def _trainable_qnode(
    method: _Method, script: Script, circuit: Circuit, job: Job, measure: str = "expval"
) -> tuple[Any, Any]:
    """Returns the QNode after the route's steps, and its argument."""
    qml, (point,), width = qml_of(script), job.query.points, circuit.num_qubits
    values = script.let("x", qml.numpy.array(list(point.values()), requires_grad=True))
    device = script.let("device", qml.device(job.simulator, wires=width + method.needs_a_wire))
    function = _of_symbols(script, circuit, job, values, measure)
    qnode = script.let("qnode", qml.QNode(function, device, **method.settings(width)))
    return job.compiled(qnode), values


def _gradient(method: _Method, script: Script, circuit: Any, job: Job) -> Any:
    if not isinstance(circuit, Circuit):
        return _own_gradient(method, script, circuit, job)
    return _jacobians(script, *_trainable_qnode(method, script, circuit, job))[0]


def _variance_gradient(method: _Method, script: Script, circuit: Circuit, job: Job) -> Any:
    return _jacobians(script, *_trainable_qnode(method, script, circuit, job, "var"))[0]


def _hessians(method: _Method, script: Script, circuit: Circuit, job: Job) -> Any:
    twice = method._replace(of_qnode={"max_diff": 2})
    (qnode, values), jacobian = (
        _trainable_qnode(twice, script, circuit, job),
        qml_of(script).jacobian,
    )
    return jacobian(jacobian(script.helper(_flattened)(qnode)))(values)


def _metric_tensor(name: str, script: Script, circuit: Circuit, job: Job) -> Any:
    qml, (point,), width = qml_of(script), job.query.points, circuit.num_qubits
    values = script.let("x", qml.numpy.array(list(point.values()), requires_grad=True))
    device = script.let("device", qml.device(job.simulator, wires=width + 1))
    qnode = job.compiled(qml.QNode(_of_symbols(script, circuit, job, values), device))
    spare = {"aux_wire": width} if name == "metric_tensor" else {}
    return find(script, name)(qnode, **spare)(values)


def _own_gradient(method: _Method, script: Script, qnode: Any, job: Job) -> Any:
    """Returns the gradient of the user's QNode, by its own arguments."""
    qml, (point,), real = qml_of(script), job.query.points, script.peek(qnode)
    positional, named = lift_qnode.arguments_for(real, point)
    if named or not hasattr(real, "update") or getattr(real, "shots", None) or real.device.shots:
        raise Unsupported("this QNode cannot be moved to another device and method")
    if not qnode_transforms.keeps_results(real, positional):
        raise Unsupported("the QNode's transforms compute other values from its measurements")
    device = script.let("device", qml.device(job.simulator))
    settings = method.settings(_SPARE_WIRE)
    qnode = script.let("qnode", script.helper(_moved)(qnode, device, **settings))
    qnode = job.compiled(qnode)
    with _refusals_of_autograd(real):
        jacobians = _jacobians(script, qnode, *_trainable(script, positional))
    jacobians = script.let("jacobians", jacobians)
    places = [lift_qnode.place_of(real, name) for name in point]
    rows = range(len(job.query.observables))
    return [[jacobians[at][(row, *index)] for at, index in places] for row in rows]


def _returned_gradient(script: Script, qnode: Any, job: Job) -> Any:
    """Returns the gradient of all that the QNode returns, on its own device, by its own method."""
    (point,), real = job.query.points, script.peek(qnode)
    positional, named = lift_qnode.arguments_for(real, point)
    if named:
        raise Unsupported("a gradient is taken by positional arguments")
    with _refusals_of_autograd(real):
        jacobians = _jacobians(script, qnode, *_trainable(script, positional))
    jacobians = script.let("jacobians", jacobians)
    places = [lift_qnode.place_of(real, name) for name in point]
    rows = range(len(script.peek(jacobians)[0]))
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


_BACKPROP = _Method("backprop", DEVICES[::2])
_SHIFT = _Method("parameter-shift", DEVICES)
_METHODS = [
    _BACKPROP,
    _Method("adjoint", DEVICES[:2]),
    _SHIFT,
    _Method("hadamard", DEVICES),
    _Method("finite-diff", DEVICES),
    _Method("adjoint", DEVICES[:2], "by the device", of_qnode={"device_vjp": True}),
    _Method("parameter-shift", DEFAULT_DEVICE, "broadcast", of_transform={"broadcast": True}),
    _Method("hadamard", DEFAULT_DEVICE, "direct", of_transform={"mode": "direct"}),
]
_ON_ONE_DEVICE = [each._replace(devices=DEFAULT_DEVICE) for each in (_BACKPROP, _SHIFT)]
ESTIMATORS = [
    Estimator(
        "broadcasting", "broadcast values", DEVICES, partial(_broadcast, "expval"), SIMPLIFIED
    ),
    Estimator(
        "broadcasting, probs of wires",
        "broadcast probabilities",
        DEVICES,
        partial(_broadcast, "probs"),
        SIMPLIFIED,
    ),
    *(each.estimator("gradient", _gradient) for each in _METHODS),
    *(e.estimator("variance gradient", _variance_gradient, "of var") for e in _ON_ONE_DEVICE),
    *(each.estimator("hessians", _hessians, "twice") for each in _ON_ONE_DEVICE),
    *(
        Estimator(
            name, "metric tensor", DEFAULT_DEVICE, partial(_metric_tensor, name), SIMPLIFIED, 8
        )
        for name in ("metric_tensor", "adjoint_metric_tensor")
    ),
    Estimator("own gradient", "returned gradient", DEFAULT_DEVICE, _returned_gradient, SIMPLIFIED),
    Estimator("second derivatives", "second derivatives", DEFAULT_DEVICE, _own_hessian, SIMPLIFIED),
    *rare_derivatives.estimators(_of_symbols),
]
