"""These estimators get expectation values by calls that few users make."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from qdiff_adapters import estimator_interface
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane.execution import device_and_method
from qdiff_adapters.pennylane.native import Native, taped
from qdiff_adapters.pennylane.observables import (
    SIMPLIFIED,
    Form,
    as_hamiltonian,
    as_hermitian,
    as_sum,
    operators_for,
    words,
)
from qdiff_adapters.pennylane.sdk import find, qml_of, takes
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.script import Script

# (script, tape, device) -> the value of the tape's one measurement
_Way = Callable[[Script, Any, Any], Any]


def _values(form: Form, way: _Way, script: Script, given: Native, job: Job) -> Any:
    """Gives each observable a tape of its own, which is what some shortcuts wait for."""
    qml, native = qml_of(script), taped(given)
    device, _ = device_and_method(job.simulator, script, native, None, **job.options)
    operators = operators_for(script, native.wires, job, form)
    tapes = [qml.tape.QuantumScript(native.tape.operations, [qml.expval(e)]) for e in operators]
    return [way(script, script.let("measuring", tape), device) for tape in tapes]


def _executed(script: Script, tape: Any, device: Any) -> Any:
    return qml_of(script).execute([tape], device)[0]


def _through(*transforms: tuple[str, Mapping[str, Any]]) -> _Way:
    """Returns the way through these transforms, each with its keywords."""

    def way(script: Script, tape: Any, device: Any, depth: int = 0) -> Any:
        if depth == len(transforms):
            return _executed(script, tape, device)
        path, keywords = transforms[depth]
        transform = find(script, path)
        for lacking in (each for each in keywords if not takes(script.peek(transform), each)):
            raise Unsupported(f"this release's {path} takes no {lacking}")
        made = script.let("made", transform(tape, **keywords))
        return made[1](tuple(way(script, each, device, depth + 1) for each in made[0]))

    return way


def _diagonalized_but_for_x(script: Script, tape: Any, device: Any) -> Any:
    kept = {"supported_base_obs": [qml_of(script).X]}
    return _through(_split("qwc"), (_DIAGONALIZE, kept))(script, tape, device)


def _in_a_snapshot(script: Script, tape: Any, device: Any) -> Any:
    return script.helper(_snapshot_before_a_flip)(tape, device)


def _snapshot_before_a_flip(tape: Any, device: Any) -> Any:
    import pennylane as qml

    def circuit() -> Any:
        for op in tape.operations:
            qml.apply(op)
        qml.Snapshot("value", tape.measurements[0])
        for wire in device.wires:
            qml.X(wire)
        return qml.expval(qml.Z(device.wires[0]))

    return qml.snapshots(qml.QNode(circuit, device))()["value"]


def _grouped(qml: Any, wires: Any, observable: PauliSum) -> Any:
    weights = [weight for weight, _, _ in observable]
    return qml.Hamiltonian(weights, words(qml, wires, observable), grouping_type="qwc")


def _added_up(qml: Any, wires: Any, observable: PauliSum) -> Any:
    """Makes a Hamiltonian by arithmetic on those of single letters."""
    total = qml.Hamiltonian([], [])
    for weight, letters, qubits in observable:
        first, *others = [(1.0, letter, [qubit]) for letter, qubit in zip(letters, qubits)] or [
            (1.0, "", [])
        ]
        term = as_hamiltonian(qml, wires, [first])
        for each in others:
            term = term @ as_hamiltonian(qml, wires, [each])
        total = total + term * weight
    return total.simplify()


def _as_sparse(qml: Any, wires: Any, observable: PauliSum) -> Any:
    whole = as_sum(qml, wires, observable)
    return qml.SparseHamiltonian(whole.sparse_matrix(whole.wires), whole.wires)


def _as_decomposed(qml: Any, wires: Any, observable: PauliSum) -> Any:
    return qml.sum(*as_hermitian(qml, wires, observable).decomposition(), 0 * qml.I(wires[0]))


def _as_state_projector(qml: Any, wires: Any, observable: PauliSum) -> Any:
    bits = estimator_interface.bits_of(observable)
    index = int("".join(map(str, bits.values())), 2)
    state = [1j * (each == index) for each in range(2 ** len(bits))]
    return qml.Projector(state, wires=[wires[qubit] for qubit in bits])


def _split(strategy: str | None) -> tuple[str, Mapping[str, Any]]:
    return "transforms.split_non_commuting", {"grouping_strategy": strategy}


_DIAGONALIZE = "transforms.diagonalize_measurements"
_FIRST = ["default.qubit"]
_DENSE = [*_FIRST, "default.mixed"]
# The name, the quantity, the devices, the observable's form, and the way to its value.
_ROWS: list[tuple[str, str, list[str], Form, _Way]] = [
    ("split_non_commuting, by wires", "value", _FIRST, as_sum, _through(_split("wires"))),
    ("split_non_commuting, as grouped", "value", _FIRST, _grouped, _through(_split("default"))),
    ("diagonalize_measurements, but for X", "value", _FIRST, as_sum, _diagonalized_but_for_x),
    ("Snapshot", "value", _DENSE, as_sum, _in_a_snapshot),
    ("expval of added Hamiltonians", "value", _FIRST, _added_up, _executed),
    ("expval of SparseHamiltonian", "matrix value", _DENSE, _as_sparse, _executed),
    ("expval of a decomposed Hermitian", "matrix value", _FIRST, _as_decomposed, _executed),
    ("expval of a state's Projector", "projector value", _FIRST, _as_state_projector, _executed),
]
ESTIMATORS = [
    Estimator(name, f"rare {quantity}", devices, partial(_values, form, way), SIMPLIFIED)
    for name, quantity, devices, form, way in _ROWS
]
