"""This module lifts Qiskit's unitary operations. Each means what `Operator` makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from qiskit import circuit as circuits
from qiskit.circuit import library
from qiskit.exceptions import QiskitError
from qiskit.quantum_info import Clifford, Operator

from qdiff_adapters import lift_gates
from qdiff_adapters.circuit import INV, Barrier, Definition, Gate, Matrix, Modifier
from qdiff_adapters.lift_gates import defined, modified, placed
from qdiff_adapters.lifter_interface import MAX_MATRIX_QUBITS, NoMeaning
from qdiff_adapters.qiskit import lift_library
from qdiff_adapters.qiskit.lift_library import BY_ANGLES, BY_GATE, CONTROLLED, TABLE_NAMES
from qdiff_adapters.qiskit.native import is_unitary

_MAX_ROOT_QUBITS = 6  # the host's limit for a fractional power
_EXACT_IF_COMMUTING = ("LieTrotter", "SuzukiTrotter", "MatrixExponential")
_CONTAINERS = (circuits.Gate, circuits.Instruction)  # what `to_gate` and `to_instruction` make
_NOISE = ("kraus", "roerror", "superop", "set_superop", "set_density_matrix")
_EVOLVES_EXACTLY = "to_matrix" in vars(library.PauliEvolutionGate)


class UnboundError(NoMeaning):
    """A parameter has no value, since binding does not reach a controlled gate's `base_gate`."""


def class_of(operation: Any) -> type:
    kind: type = getattr(operation, "base_class", type(operation))
    return kind


def numbers(name: str, values: Sequence[Any]) -> tuple[float, ...]:
    try:
        return tuple(map(float, values))
    except (TypeError, RuntimeError):
        raise UnboundError(f"{name} has a parameter that is no real number: {values}") from None


class GateLifter:
    """This lifts each gate onto qubits 0, 1, and so on, with one definition for all its uses."""

    def __init__(self) -> None:
        self.trusted: dict[str, None] = {}
        # By `id`. The operation is kept, so that no other takes its `id`.
        self._known: dict[int, tuple[Any, Gate]] = {}
        self._by_angles: dict[tuple[Any, ...], Gate] = {}
        self._approximated: dict[int, tuple[Any, bool]] = {}
        self._unitary: dict[int, tuple[Any, bool]] = {}

    def is_unitary(self, operation: Any) -> bool:
        return is_unitary(operation, self._unitary, counts_channels=True)

    def gate(self, operation: Any) -> Gate:
        if id(operation) not in self._known:
            self._known[id(operation)] = operation, self._lift(operation)
        return self._known[id(operation)][1]

    def definition_of(self, operation: Any) -> Any:
        definition = getattr(operation, "definition", None)
        if definition is None and operation.name in _NOISE:
            raise NoMeaning(f"the operation {operation.name} is noise, or makes a mixed state")
        if definition is None:
            raise NoMeaning(f"the operation {operation.name} has neither a matrix nor a definition")
        beyond = set(definition.qubits[operation.num_qubits :])
        if beyond and any(beyond.intersection(each.qubits) for each in definition.data):
            widths = f"{definition.num_qubits} qubits, and the operation {operation.num_qubits}"
            raise NoMeaning(f"the definition of {operation.name} has {widths}")
        self._trust(operation)
        return definition

    def _trust(self, operation: Any) -> None:
        kind = class_of(operation)
        if kind.__module__.startswith("qiskit") and kind not in _CONTAINERS:
            self.trusted[operation.name if kind is circuits.ControlledGate else kind.__name__] = (
                None
            )

    def _lift(self, operation: Any) -> Gate:
        kind, name, width = class_of(operation), operation.name, operation.num_qubits
        is_open = isinstance(operation, circuits.ControlledGate) and not all(_values(operation))
        if kind in TABLE_NAMES and not is_open:
            return Gate(
                TABLE_NAMES[kind], tuple(range(width)), numbers(name, operation.params), (), None
            )
        if kind in BY_ANGLES:
            key = kind, *numbers(name, operation.params)
            if key not in self._by_angles:
                self._by_angles[key] = defined(name, width, BY_ANGLES[kind](*key[1:]))
            return self._by_angles[key]
        if kind in BY_GATE:
            return defined(name, width, BY_GATE[kind](operation))
        if kind is library.CUGate:
            closed = Gate("cu", (0, 1), numbers(name, operation.params), (), None)
            return defined(name, 2, [Gate("x", (0,)), closed, Gate("x", (0,))])
        if kind in CONTROLLED or kind is circuits.ControlledGate:
            return self._controlled(operation) or self._composite(operation)
        if kind is circuits.AnnotatedOperation:
            return self._annotated(operation)
        if kind is library.PauliEvolutionGate:
            return self._evolution(operation)
        if kind is library.UnitaryGate:
            return _of_matrix(operation.label or name, operation.params[0])
        if kind is circuits.Delay:
            return Gate("id", (0,))
        if isinstance(operation, Clifford):
            self._trust(operation)
            return replace(self.gate(operation.to_instruction()), name=name)
        return self._by_matrix(operation) or self._composite(operation)

    def _composite(self, operation: Any) -> Gate:
        circuit = self.definition_of(operation)
        return defined(operation.name, operation.num_qubits, self._body(circuit))

    def _body(self, circuit: Any) -> list[Any]:
        body: list[Any] = lift_gates.phase(*numbers("a global phase", [circuit.global_phase]))
        indices = {qubit: index for index, qubit in enumerate(circuit.qubits)}
        for instruction in circuit.data:
            operation, qubits = instruction.operation, [indices[q] for q in instruction.qubits]
            if isinstance(operation, circuits.Barrier):
                body.append(Barrier(tuple(qubits)))
            elif not isinstance(operation, circuits.Delay):
                body.append(placed(self.gate(operation), qubits))
        return body

    def _by_matrix(self, operation: Any) -> Gate | None:
        own = getattr(type(operation), "to_matrix", None) not in (None, circuits.Gate.to_matrix)
        if not own and not hasattr(operation, "__array__"):
            return None
        is_users = not class_of(operation).__module__.startswith("qiskit")
        if operation.num_qubits > MAX_MATRIX_QUBITS:
            if is_users and getattr(operation, "definition", None) is not None:
                return None
            lift_gates.require_narrow(operation.name, operation.num_qubits)
        try:
            matrix = operation.to_matrix()
        except (QiskitError, AttributeError):
            return None
        definition = getattr(operation, "definition", None) if is_users else None
        if definition is not None and not Operator(definition).equiv(Operator(matrix), 0, 1e-10):
            raise NoMeaning(f"the matrix and the definition of the gate {operation.name} differ")
        self._trust(operation)
        return _of_matrix(operation.name, matrix)

    def _controlled(self, operation: Any) -> Gate | None:
        """Lifts a controlled gate, or returns None if it is more than a controlled `base_gate`."""
        base, values = operation.base_gate, _values(operation)
        if base is None or base.num_qubits + len(values) != operation.num_qubits:
            return None
        if class_of(operation) is circuits.ControlledGate and class_of(base) is library.UGate:
            return None  # it may come from a CUGate, whose phase only the definition has
        try:
            inner = self.gate(base)
        except UnboundError:
            return None
        if self._is_approximated(inner.definition):
            return None  # `control` has already put the approximation in its place
        return modified(inner, *lift_gates.controls(values))

    def _is_approximated(self, definition: Any) -> bool:
        if not isinstance(definition, Definition):
            return isinstance(definition, Matrix) and definition.approximation is not None
        if id(definition) not in self._approximated:
            inner = (each.definition for each in definition.body if isinstance(each, Gate))
            self._approximated[id(definition)] = definition, any(map(self._is_approximated, inner))
        return self._approximated[id(definition)][1]

    def _annotated(self, operation: Any) -> Gate:
        if not self.is_unitary(operation.base_op):
            raise NoMeaning(f"{operation.base_op.name} is not unitary, so it takes no modifier")
        made = self.gate(operation.base_op)
        for modifier in operation.modifiers:
            if isinstance(modifier, circuits.ControlModifier):
                made = modified(made, *lift_gates.controls(_values(modifier)))
            elif isinstance(modifier, circuits.InverseModifier):
                made = modified(made, INV)
            else:
                # Qiskit takes the principal power, as we do.
                (exponent,) = numbers(operation.name, [modifier.power])
                if exponent % 1 and operation.base_op.num_qubits > _MAX_ROOT_QUBITS:
                    return self._by_matrix(operation) or self._composite(operation)
                made = modified(made, Modifier("pow", exponent))
        return made

    def _evolution(self, operation: Any) -> Gate:
        name, width, method = operation.name, operation.num_qubits, type(operation.synthesis)
        if method.__name__ == "QDrift":
            raise NoMeaning("a PauliEvolutionGate is synthesised by QDrift, which draws at random")
        hamiltonian = lift_library.hamiltonian_of(operation)
        (time,) = numbers(name, operation.params)
        is_known = (
            method.__module__.startswith("qiskit.") and method.__name__ in _EXACT_IF_COMMUTING
        )
        if is_known and lift_library.commutes(hamiltonian):
            return defined(name, width, lift_library.evolution(hamiltonian, time))
        if not _EVOLVES_EXACTLY:
            return self._composite(operation)
        if width > MAX_MATRIX_QUBITS:
            raise NoMeaning(
                f"a PauliEvolutionGate of terms that do not commute is a matrix on {width} qubits, "
                f"and the limit is {MAX_MATRIX_QUBITS}; decompose() gives its product formula"
            )
        return _of_matrix(name, operation.to_matrix(), self._composite(operation).definition)


def _values(controlled: Any) -> list[int]:
    return [controlled.ctrl_state >> place & 1 for place in range(controlled.num_ctrl_qubits)]


def _of_matrix(name: str, matrix: Any, approximation: Any = None) -> Gate:
    """Returns the gate of a Qiskit matrix, in which the first qubit is the least significant."""
    width = len(matrix).bit_length() - 1
    lift_gates.require_narrow(name, width)
    order = np.arange(len(matrix)).reshape((2,) * width).T.ravel()
    return lift_gates.of_matrix(name, np.asarray(matrix)[np.ix_(order, order)], approximation)
