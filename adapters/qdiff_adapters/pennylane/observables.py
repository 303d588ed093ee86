"""These functions make PennyLane's operators of a job's observables, in each of its forms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from qdiff_adapters import estimator_interface
from qdiff_adapters.estimator_interface import Job
from qdiff_adapters.pennylane.sdk import pennylane, qml_of
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.script import Script

SIMPLIFIED = 1e-7  # `simplify` drops each weight below 1e-8
# (qml, wires, observable) -> the operator
Form = Callable[[Any, Any, PauliSum], Any]


def words(qml: Any, wires: Any, observable: PauliSum) -> list[Any]:
    def word(letters: str, qubits: Sequence[int]) -> Any:
        factors = [getattr(qml, each)(wires[qubit]) for each, qubit in zip(letters, qubits)]
        return qml.prod(*factors) if factors[1:] else (factors or [qml.Identity(wires[0])])[0]

    return [word(letters, qubits) for _, letters, qubits in observable]


def as_sum(qml: Any, wires: Any, observable: PauliSum) -> Any:
    return qml.dot([weight for weight, _, _ in observable], words(qml, wires, observable))


def as_hamiltonian(qml: Any, wires: Any, observable: PauliSum) -> Any:
    return qml.Hamiltonian([weight for weight, _, _ in observable], words(qml, wires, observable))


def as_hermitian(qml: Any, wires: Any, observable: PauliSum) -> Any:
    own = [wires[qubit] for qubit in estimator_interface.qubits_of(observable)]
    return qml.Hermitian(estimator_interface.matrix_of(observable), wires=own)


def as_projector(qml: Any, wires: Any, observable: PauliSum) -> Any:
    bits = estimator_interface.bits_of(observable)
    return qml.Projector(list(bits.values()), wires=[wires[qubit] for qubit in bits])


def operators_for(script: Script, wires: Any, job: Job, form: Form = as_sum) -> Any:
    # A cache of the whole process, which takes sums with their terms in another order for the same.
    # A job must meet it as its script will: empty.
    pennylane.ops.op_math.CompositeOp._eigs.clear()
    made = [form(qml_of(script), wires, each) for each in job.query.observables]
    return script.let("observables", made)
