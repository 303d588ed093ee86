"""These estimators get each kind of value through a QNode, and use PennyLane's Pauli algebra."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from qdiff_adapters.estimator_interface import Estimator, Job, joined, of_subsystems, subsystems
from qdiff_adapters.interface import TooLarge
from qdiff_adapters.pennylane import derivatives
from qdiff_adapters.pennylane.build import apply_all
from qdiff_adapters.pennylane.derivatives import DEFAULT_DEVICE, DEVICES
from qdiff_adapters.pennylane.execution import CLIFFORD, REFERENCE, device_and_method
from qdiff_adapters.pennylane.native import Native, Taped, size, taped
from qdiff_adapters.pennylane.observables import (
    SIMPLIFIED,
    Form,
    as_hamiltonian,
    as_hermitian,
    as_projector,
    as_sum,
    operators_for,
    words,
)
from qdiff_adapters.pennylane.sdk import RELEASE, find, pennylane, qml_of
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script

_OF_THE_STATE = ("density_matrix", "purity", "vn_entropy", "mutual_info")
_MAX_MATRIX_WIRES = 8


def _returned(
    script: Script,
    native: Taped,
    job: Job,
    readouts: Callable[[Script], list[Any]],
    transforms: Sequence[str] = (),
    mcm: str | None = None,
) -> Any:
    """Returns the results of a QNode that has the tape's operations and these readouts."""

    def body(script: Script, tape: Any) -> Any:
        script.do(script.helper(apply_all)(tape))
        return readouts(script)

    shots, options = job.query.shots, {**job.options, **({"mcm": mcm} if mcm else {})}
    seed = job.query.seed if shots else None
    device, method = device_and_method(job.simulator, script, native, seed, **options)
    with pennylane.queuing.AnnotatedQueue():  # for a recorder's run of the body, outside a QNode
        function = script.function("circuit", {}, body, native.tape)
    qnode = script.let("qnode", qml_of(script).QNode(function, device, **method))
    for name in transforms:
        qnode = script.let("qnode", find(script, f"transforms.{name}")(qnode))
    if shots and RELEASE < (0, 42):
        return script.let("results", qnode(shots=shots))
    return script.let("results", (qml_of(script).set_shots(qnode, shots) if shots else qnode)())


def _measured(
    measure: str, form: Form, transforms: Sequence[str], script: Script, native: Native, job: Job
) -> Any:
    def readouts(script: Script) -> list[Any]:  # as users do, it makes the operators in the QNode
        operators = operators_for(script, wires, job, form)
        return [getattr(qml_of(script), measure)(op=each) for each in operators]

    wires = script.peek(taped(native).wires)
    results = _returned(script, taped(native), job, readouts, transforms)
    if measure != "probs":
        return script.helper(joined)(results, [()] * len(job.query.observables))
    operators = operators_for(script, wires, job, form)
    return [each.eigvals() @ results[number] for number, each in enumerate(operators)]


def _of_wires(measure: str, axes: int, script: Script, native: Native, job: Job) -> Any:
    def readouts(script: Script) -> list[Any]:
        make = getattr(qml_of(script), measure)
        return [make(e[:1], e[1:]) if measure == "mutual_info" else make(wires=e) for e in parts]

    labels = script.peek(taped(native).wires)
    parts = [[labels[qubit] for qubit in each] for each in subsystems(job)]
    mcm = "deferred" if measure in _OF_THE_STATE else None  # the other methods have no one state
    if mcm and (extent := size(real(native))).qubits + extent.dynamic > _MAX_MATRIX_WIRES:
        raise TooLarge("it takes the density matrix of all wires, those for deferring included")
    results = _returned(script, taped(native), job, readouts, mcm=mcm)
    if measure in ("sample", "counts"):
        widths = [*map(len, parts)]
        results = script.helper(_as_frequencies)(results, widths, job.query.shots)
    return of_subsystems(script, job, results, axes)


def _as_frequencies(results: Any, widths: list[int], shots: int) -> list[Any]:
    """Takes rows of shots, or counts. A wrong shape, key or total gives no frequencies."""
    from collections import Counter

    import numpy as np

    def frequencies(result: Any, width: int) -> Any:
        if not isinstance(result, dict):
            if np.squeeze(result).shape != np.squeeze(np.empty((shots, width))).shape:
                return None
            result = Counter("".join(map(str, row)) for row in np.reshape(result, (shots, width)))
        counts = np.array([result.get(f"{each:0{width}b}", 0) for each in range(2**width)])
        return counts / shots if counts.sum() == shots == sum(result.values()) else None

    return [*map(frequencies, results, widths)]


def _combined(name: str, script: Script, native: Native, job: Job) -> Any:
    qml, wires = qml_of(script), taped(native).wires
    made = getattr(qml, name)(*operators_for(script, wires, job))
    return qml.matrix(qml.simplify(made), wire_order=wires)


def _commutation(script: Script, native: Native, job: Job) -> Any:
    qml, wires = qml_of(script), taped(native).wires
    first, second = (script.let("terms", words(qml, wires, e)) for e in job.query.observables)
    return [[qml.is_commuting(a, b) for b in second] for a in first]


def _of_qnode(
    name: str, quantity: str, devices: Sequence[str], run: Any, takes_dynamic: bool = True
) -> Estimator:
    is_real = quantity != "density matrix"
    return Estimator(name, quantity, devices, run, SIMPLIFIED, 0, takes_dynamic, is_real)


_WITH_CLIFFORD = [*DEVICES, CLIFFORD]
_ALL = [*_WITH_CLIFFORD, REFERENCE]
_SPLIT = ["split_non_commuting"]
_DIAGONALIZE = [*_SPLIT, "diagonalize_measurements"]
# The name, the quantity and the devices; then the measurement, the form and the transforms.
_MEASURED: list[tuple[str, str, list[str], str, Form, list[str]]] = [
    ("expval", "value", _ALL, "expval", as_sum, []),
    ("expval from shots", "sampled value", _ALL, "expval", as_sum, []),
    ("expval of Hamiltonian", "value", DEVICES, "expval", as_hamiltonian, []),
    ("expval of Hermitian", "matrix value", _WITH_CLIFFORD, "expval", as_hermitian, []),
    ("expval of Projector", "projector value", _WITH_CLIFFORD, "expval", as_projector, []),
    ("var", "variance", _WITH_CLIFFORD, "var", as_sum, []),
    ("probs", "matrix value", DEVICES, "probs", as_hermitian, _SPLIT),
    ("split_non_commuting", "value", DEFAULT_DEVICE, "expval", as_sum, _SPLIT),
    ("split_to_single_terms", "value", DEFAULT_DEVICE, "expval", as_sum, ["split_to_single_terms"]),
    ("diagonalize_measurements", "value", DEFAULT_DEVICE, "expval", as_sum, _DIAGONALIZE),
]
# The measurement, the quantity, and how many axes its result has.
_OF_WIRES = [
    ("probs", "probabilities", 1),
    ("sample", "sampled probabilities", 1),
    ("counts", "sampled probabilities", 1),
    ("density_matrix", "density matrix", 2),
    ("purity", "purity", 0),
    ("vn_entropy", "entropy", 0),
    ("mutual_info", "mutual information", 0),
]
ESTIMATORS = [
    *(_of_qnode(*row[:3], partial(_measured, *row[3:]), not row[-1]) for row in _MEASURED),
    *(
        _of_qnode(f"{name} of wires", quantity, _ALL, partial(_of_wires, name, axes))
        for name, quantity, axes in _OF_WIRES
    ),
    *derivatives.ESTIMATORS,
    Estimator("sum", "sum", DEFAULT_DEVICE, partial(_combined, "sum"), SIMPLIFIED),
    Estimator("prod", "product", DEFAULT_DEVICE, partial(_combined, "prod"), SIMPLIFIED),
    Estimator("is_commuting", "commutation", DEFAULT_DEVICE, _commutation),
]
