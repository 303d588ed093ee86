"""This module says what a user's QNode or tape returns, and calls it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.observables import labelled_sum
from qdiff_adapters.pennylane import lift, lift_qnode, mid_circuit, qnode_transforms, results
from qdiff_adapters.pennylane.lift_channels import is_channel
from qdiff_adapters.pennylane.sdk import RELEASE, is_installed, pennylane, qml_of
from qdiff_adapters.protocol import Original, PauliSum
from qdiff_adapters.returned_values import Call, Returned, Returns
from qdiff_adapters.script import Script

_KINDS = {
    "ProbabilityMP": "probs",
    "SampleMP": "sample",
    "CountsMP": "counts",
    "ExpectationMP": "expval",
    "VarianceMP": "var",
    "StateMP": "state",
    "DensityMatrixMP": "density_matrix",
    "PurityMP": "purity",
    "VnEntropyMP": "vn_entropy",
    "MutualInfoMP": "mutual_info",
}
_OUTCOMES = ("probs", "sample", "counts", "state")
# Any other device may cost money, or approximate.
_SIMULATORS = (
    "DefaultQubit",
    "DefaultMixed",
    "DefaultClifford",
    "ReferenceQubit",
    "LightningQubit",
)
_EXACT_METHODS = ("best", "backprop", "adjoint", "parameter-shift")
_DIFFERENTIATED = {"expval": "", "var": ", of var", "probs": ", of probs"}
_INTERFACES = {"jax": "jax", "torch": "torch", "pytorch": "torch", "tf": "tensorflow"}
_MAX_QUBITS = 24  # of a state vector; a density matrix counts each twice
_QUICK_QUBITS = 20  # up to here, wires that only the call has may cost what they will
_MAX_WORK = 2**31  # amplitudes times operations, past that
_MAX_MATRIX_WIRES = 10
_SINGLE_PRECISION = 1e-6  # for each operation
_COMPILER_ERROR = 1e-7  # for each operation: passes drop small angles, and round Euler angles
_REFUSALS = ("DeviceError", "WireError", "QuantumFunctionError")


class _NotJudged(Exception):
    """A value cannot be judged. The message says why."""


class _OutOfReach(_NotJudged):
    """A value has a right answer, which this machine cannot check. So it is owed."""


def returned(circuit: Any, tape: Any, values: Mapping[str, float]) -> list[Returned]:
    """Describes each value that the circuit returns. `tape` is what `bind` made of it."""
    if not tape.measurements:
        return []
    reading, device, shots = lift.read(tape), _device_of(circuit), _shots_of(circuit)
    wires, measured = reading.wires, mid_circuit.count(tape)
    compilers = qnode_transforms.compilers(circuit)
    compiled = qnode_transforms.batch_after(compilers, circuit, [tape])[0]
    is_altered = _alters_results(circuit, values)
    obstacle = "a transform changes the results" if is_altered else _unknown_device(device)
    if measured and not obstacle:
        obstacle = mid_circuit.obstacle(circuit, tape, device, bool(shots))
    # A deferred measurement may take a wire of its own.
    added = 0 if mid_circuit.takes_a_run_a_shot(circuit, device, bool(shots)) else measured
    width = max(len(wires) + added, len(compiled.wires), _wires_always_held(device))
    lack = _lack(circuit, width, len(wires), len(tape.operations))
    method, described = _exact_method(circuit, values), []
    twice = method if getattr(circuit, "execute_kwargs", {}).get("max_diff", 1) > 1 else ""
    for number, each in enumerate(tape.measurements, 1):
        kind = _KINDS.get(type(each).__name__, type(each).__name__)
        label = f"returned value {number} ({kind})"
        is_implied = kind in _OUTCOMES or each.mv is not None
        is_implied = is_implied or (kind == "density_matrix" and not measured)
        readouts = len(reading.final) if measured else None
        value = Returned(label, kind, is_implied, shots=shots, readouts=readouts, width=width)
        twin = _estimator_of(kind, each), _spec_of(device)
        value = value._replace(differentiated_twice_by=twice, stands_for=twin)
        if method and kind in _DIFFERENTIATED:
            value = value._replace(gradient_as=f"{method} gradient{_DIFFERENTIATED[kind]}")
        try:
            if each.obs is not None:
                value = _with_observable(value._replace(is_implied=False), each.obs, wires)
                # An expectation value is asked of every backend, as an observable.
                is_implied = kind == "expval" or (kind in _OUTCOMES and not measured)
                value = value._replace(is_implied=is_implied)
            if obstacle:
                raise _NotJudged(obstacle)
            if kind in ("sample", "counts") and not shots:
                raise _NotJudged("it has no shots")
            if lack:
                raise _OutOfReach(lack)
            if each.mv is None:
                value = _placed(value, each, compiled, wires, device)
            else:
                value = _of_bits(value, each, tape, reading)
        except _NotJudged as error:
            # Nothing but the call runs the transforms that were left out.
            is_implied = value.is_implied and not (compilers or is_altered)
            is_waived = not isinstance(error, _OutOfReach)
            value = value._replace(obstacle=str(error), is_implied=is_implied, is_waived=is_waived)
        described.append(value)
    return described


def _estimator_of(kind: str, readout: Any) -> str:
    """Returns the name of the estimator that takes this measurement."""
    if readout.obs is None:
        return f"{kind} of wires"
    form = readout.obs.name
    return f"{kind} of {form}" if form in ("Hermitian", "Projector") else kind


def _spec_of(device: Any) -> str:
    """Returns the device as a route names it."""
    options = "" if getattr(device, "_tableau", True) else ",tableau=false"
    return f":{getattr(device, 'name', 'default.qubit')}{options}"


def _exact_method(circuit: Any, values: Mapping[str, float]) -> str:
    """Returns the QNode's method, if it has parameters and their derivatives should be exact."""
    method: str = getattr(circuit, "diff_method", "") if values else ""
    if method not in _EXACT_METHODS or _shots_of(circuit) or _library_of(circuit):
        return ""
    if method == "best" and hasattr(pennylane.workflow, "get_best_diff_method"):
        positional, named = lift_qnode.arguments_for(circuit, values)
        try:
            method = pennylane.workflow.get_best_diff_method(circuit)(*positional, **named)
        except Exception:  # which its call meets too
            return ""
    return "adjoint" if method == "device" else method


def _of_bits(value: Returned, readout: Any, tape: Any, reading: lift.Reading) -> Returned:
    try:
        return mid_circuit.of_bits(value, readout, tape, reading)
    except OverflowError as error:
        raise _OutOfReach(str(error)) from None
    except ValueError as error:
        raise _NotJudged(str(error)) from None


def _device_of(circuit: Any) -> Any:
    """A tape has none, unless only `default.mixed` can run it."""
    if hasattr(circuit, "device"):
        return circuit.device
    return _for_a_tape(pennylane, circuit) if any(map(is_channel, circuit.operations)) else None


def _for_a_tape(qml: Any, tape: Any) -> Any:
    if not any(map(is_channel, tape.operations)):
        return qml.device("default.qubit")
    if RELEASE < (0, 41):  # which needs the wires
        return qml.device("default.mixed", wires=_order_of_use(tape))
    return qml.device("default.mixed")


def _order_of_use(tape: Any) -> list[Any]:
    wires = list(tape.wires)
    return sorted(wires) if set(wires) == set(range(len(wires))) else wires


def _class_of(device: Any) -> type:
    """Older releases wrap some of their own simulators, such as `default.mixed`, in a facade."""
    return type(getattr(device, "target_device", device))


def _shots_of(circuit: Any) -> Sequence[int]:
    for holder in (circuit, _device_of(circuit)):
        if (shots := getattr(holder, "shots", None)) is not None:
            return [*map(int, pennylane.measurements.Shots(shots))]
    return []


def _alters_results(circuit: Any, values: Mapping[str, float]) -> bool:
    if not isinstance(circuit, pennylane.QNode):
        return False
    try:
        arguments = lift_qnode.arguments_for(circuit, values)
        return not qnode_transforms.keeps_results(circuit, *arguments)
    except Exception:  # it works on the results, and cannot take our stand-ins for them
        return True


def _library_of(circuit: Any) -> str:
    """Returns the module that the QNode's interface needs, unless that comes with PennyLane."""
    interface = getattr(circuit, "interface", None)
    name = str(getattr(interface, "value", interface)).partition("-")[0]
    return _INTERFACES.get(name.lower(), "")


def _unknown_device(device: Any) -> str:
    """Returns why nothing is to be run on the device, if there is a reason."""
    kind = _class_of(device)
    is_local = kind.__name__ in _SIMULATORS and kind.__module__.startswith("pennylane")
    if device is not None and (not is_local or getattr(device, "readout_err", None)):
        return f"its device, {kind.__name__}, is not known to be an exact simulator on this machine"
    return ""


def _wires_always_held(device: Any) -> int:
    """Lightning and the older devices hold all their wires, and the others those that are used."""
    holds_all = _class_of(device).__name__ == "LightningQubit" or hasattr(device, "target_device")
    return len(device.wires or ()) if holds_all else 0


def _lack(circuit: Any, width: int, num_qubits: int, size: int) -> str:
    """Returns what keeps this machine from calling the circuit on so many wires, if anything."""
    if (library := _library_of(circuit)) and not is_installed(library):
        return f"its interface needs {library}, which is not installed"
    held = width * (2 if _class_of(_device_of(circuit)).__name__ == "DefaultMixed" else 1)
    # The time limit goes by the circuit's own qubits.
    is_slow = held > max(num_qubits, _QUICK_QUBITS) and size << held > _MAX_WORK
    if held > _MAX_QUBITS or is_slow:
        return f"{width} wires are too many to call it"
    return ""


def _with_observable(value: Returned, observable: Any, wires: Sequence[Any]) -> Returned:
    places = {str(wire): place for place, wire in enumerate(wires)}
    try:
        terms = labelled_sum(observable)
    except ValueError as error:
        raise _NotJudged(str(error)) from None
    summed: PauliSum = [
        (weight, "".join(e for _, e in paulis), [places[wire] for wire, _ in paulis])
        for (weight, _), factors in terms
        for paulis in [[each for each in factors if each[1] != "I"]]
    ]
    if value.kind == "probs":
        factors = observable.operands if observable.name == "Prod" else [observable]
        is_word = all(each.name in ("PauliX", "PauliY", "PauliZ", "Identity") for each in factors)
        if not is_word or sum(len(each.wires) for each in factors) > len(observable.wires):
            raise _NotJudged("only a Pauli word fixes the order of its eigenvectors")
    return value._replace(observable=summed, is_one_term=not _holds_a_sum(observable))


def _holds_a_sum(observable: Any) -> bool:
    parts = (
        [observable.base] if hasattr(observable, "base") else getattr(observable, "operands", ())
    )
    return isinstance(observable, pennylane.ops.Sum) or any(map(_holds_a_sum, parts))


def _placed(value: Returned, readout: Any, tape: Any, wires: list[Any], device: Any) -> Returned:
    """Returns the value with its qubits, in the order in which PennyLane lists them."""
    kind, simulator = value.kind, _class_of(device).__name__
    if kind not in _KINDS.values():
        raise _NotJudged("the reference does not know this measurement")
    if readout.obs is None and getattr(readout, "_eigvals", None) is not None:
        raise _NotJudged("it has eigenvalues in the place of an observable")
    if kind == "state" and simulator == "DefaultClifford":
        raise _NotJudged("its device gives a tableau")
    own = list(readout.wires) or _default_order(tape, wires)
    if kind == "state" and len(own) < len(wires):
        raise _NotJudged("it leaves wires out")
    if kind == "state" and simulator == "DefaultMixed":
        kind = "density_matrix"
    is_of_matrix = kind in ("density_matrix", "purity", "vn_entropy", "mutual_info")
    if is_of_matrix and len(own) > _MAX_MATRIX_WIRES:
        raise _OutOfReach(f"a density matrix of {len(own)} wires is too large")
    if readout.obs is None and len(value.shots) << len(own) > 1 << _MAX_QUBITS:
        raise _OutOfReach(f"a shot vector on {len(own)} wires has too many outcomes")
    return value._replace(
        kind=kind,
        qubits=[*map(wires.index, own)],
        split=len(readout.raw_wires[0]) if kind == "mutual_info" else 0,
        log_base=float(getattr(readout, "log_base", None) or np.e),
    )


def _default_order(tape: Any, wires: list[Any]) -> list[Any]:
    """Returns all wires as a device that has none of its own orders them."""
    used = list(dict.fromkeys(wire for op in tape.operations for wire in op.wires))
    if set(used) == set(wires) == set(range(len(used))):
        return sorted(used)
    # Other labels go by first use, once the device has decomposed what it must.
    plain = ("pennylane.ops.qubit", "pennylane.ops.op_math.controlled_ops")
    is_plain = all(type(op).__module__.startswith(plain) for op in tape.operations)
    if set(used) != set(wires) or not is_plain:
        raise _NotJudged("neither it nor its device names the wires, so their order is open")
    return used


def call(script: Script, circuit: Any, tape: Any, original: Original, query: Call) -> Returns:
    """Calls the QNode. A tape, or what a reduction has left of a QNode, is executed."""
    qml, real, values = qml_of(script), script.peek(circuit), original.values
    described = returned(real, script.peek(tape), values)
    is_qnode, places = isinstance(real, pennylane.QNode), qnode_transforms.compilers(real)
    device = script.let("device", circuit.device if is_qnode else _for_a_tape(qml, real))
    if library := _library_of(real):
        script.module(library)
    vector, layout = list(query.shots), None
    shots = vector if vector[1:] else next(iter(vector), None)
    if vector:
        script.do(script.helper(_seed)(device, query.seed % 2**32))
    try:
        if is_qnode and original.kept is None:
            positional, named = lift_qnode.arguments_for(real, values)
            if vector and vector != _shots_of(real):
                if RELEASE < (0, 42):
                    named = {**named, "shots": shots}
                else:
                    circuit = qml.set_shots(circuit, shots=shots)
            given = script.let("results", circuit(*positional, **named))
            layout = results.layout_of(real, *lift_qnode.arguments_for(real, values))
        else:
            whole = qml.tape.QuantumScript(tape.operations, tape.measurements, shots=shots)
            batch = [whole]
            if places:
                batch = script.helper(qnode_transforms.batch_after)(places, circuit, batch)
            given = script.let("results", qml.execute(batch, device)[0])
    except Exception as error:
        if type(error).__name__ in _REFUSALS or "does not support custom wire" in str(error):
            raise Unsupported(f"its device refuses it: {error}") from None
        raise
    forms = [*map(results.form_of, described, script.peek(tape).measurements)]
    numbers = script.let("values", script.helper(results.as_numbers)(given, layout, forms, vector))
    is_single = bool(library) or _is_single(script.peek(device), script.peek(tape))
    precision = _SINGLE_PRECISION * is_single + _COMPILER_ERROR * len(places)
    allowed = precision * (len(script.peek(tape).operations) + 10)
    return Returns([each.tobytes() for each in script.peek(numbers)], allowed)


def _is_single(device: Any, tape: Any) -> bool:
    holders = [*tape.operations, *(each.obs for each in tape.measurements if each.obs is not None)]
    types = [getattr(each, "dtype", None) for op in holders for each in op.data]
    types.append(np.dtype(getattr(device, "c_dtype", complex)))
    is_stim = type(device).__name__ == "DefaultClifford"
    return is_stim or any(str(each).endswith(("float32", "complex64")) for each in types)


def _seed(device: Any, seed: int) -> None:
    import numpy as np

    np.random.seed(seed)
    if hasattr(device, "_rng"):
        device._rng = np.random.default_rng(seed)
