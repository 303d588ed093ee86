"""This module says what PennyLane's unitary operators mean, as gates on wire labels."""

from __future__ import annotations

import cmath
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import pi
from typing import Any

import numpy as np

from qdiff_adapters.circuit import INV, Gate, Modifier
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.lift_gates import (
    diagonal,
    exchange,
    fourier,
    pauli_rotation,
    preparation,
    require_narrow,
)
from qdiff_adapters.lift_labelled import (
    controlled,
    defined_on,
    grouped,
    matrix_on,
    phase_on,
    phased_swap,
    raised,
)
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.observables import pennylane_terms
from qdiff_adapters.pennylane.arithmetic import formula_of
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.pennylane.sdk import settings_of
from qdiff_adapters.pennylane.support import Notes

_SMALL_MATRIX = 4  # qubits; on more, a decomposition takes far fewer gates
_MAX_ROOT_QUBITS = 6  # as in the host's gate table
_MAX_STATE_QUBITS = 16
_ROUNDING = 1e-6  # of a norm, in single precision


def _excitation(pattern: Sequence[int], outside: float, angle: float) -> list[Gate]:
    """Turns |0 pattern> towards its complement. Other states get the phase `outside * angle`."""
    others = range(1, len(pattern) + 1)
    fan = [gate("cx", 0, qubit) for qubit in others]
    inside = [turn("ry", angle, 0), turn("gphase", -outside * angle)][: 2 if outside else 1]
    phase = [turn("gphase", outside * angle)] if outside else []
    return [*fan, *(controlled(each, others, pattern) for each in inside), *fan, *phase]


def _fermionic_swap(angle: float) -> list[Gate]:
    return [*exchange(angle), turn("p", angle / 2, 0), turn("p", angle / 2, 1)]


def _orbital_rotation(angle: float) -> list[Gate]:
    crossing = defined_on("FermionicSWAP", (1, 2), _fermionic_swap(pi))
    body = _excitation([1], 0, angle)
    return [
        crossing,
        *(defined_on("SingleExcitation", p, body) for p in ((0, 1), (2, 3))),
        crossing,
    ]


def _by_class(table: dict[str, Any]) -> dict[type, Any]:
    """Keys the table by PennyLane's very classes, since a user's subclass may mean anything."""
    return {getattr(qml, name): entry for name, entry in table.items() if hasattr(qml, name)}


_NAMED: dict[type, str] = _by_class(
    {
        "PauliX": "x",
        "PauliY": "y",
        "PauliZ": "z",
        "Hadamard": "h",
        "S": "s",
        "T": "t",
        "SX": "sx",
        "RX": "rx",
        "RY": "ry",
        "RZ": "rz",
        "PhaseShift": "p",
        "U1": "u1",
        "U2": "u2",
        "U3": "u3",
        "CNOT": "cx",
        "CY": "cy",
        "CZ": "cz",
        "CH": "ch",
        "CRX": "crx",
        "CRY": "cry",
        "CRZ": "crz",
        "ControlledPhaseShift": "cp",
        "SWAP": "swap",
        "IsingXX": "rxx",
        "IsingZZ": "rzz",
        "Toffoli": "ccx",
        "CSWAP": "cswap",
    }
)

# From the angles.
_DEFINED: dict[type, Callable[..., list[Gate]]] = _by_class(
    {
        "Rot": lambda *angles: [turn(*each, 0) for each in zip(("rz", "ry", "rz"), angles)],
        "IsingYY": partial(pauli_rotation, "YY", (0, 1)),
        "IsingXY": lambda angle: exchange(-angle),
        "ISWAP": partial(phased_swap, pi / 2),
        "SISWAP": partial(exchange, -pi / 2),
        "PSWAP": phased_swap,
        "ECR": lambda: [*pauli_rotation("ZX", (0, 1), pi / 2), gate("x", 0)],
        "CPhaseShift00": partial(phase_on, (0, 0)),
        "CPhaseShift01": partial(phase_on, (0, 1)),
        "CPhaseShift10": partial(phase_on, (1, 0)),
        "SingleExcitation": partial(_excitation, [1], 0),
        "SingleExcitationPlus": partial(_excitation, [1], 0.5),
        "SingleExcitationMinus": partial(_excitation, [1], -0.5),
        "DoubleExcitation": partial(_excitation, [0, 1, 1], 0),
        "DoubleExcitationPlus": partial(_excitation, [0, 1, 1], 0.5),
        "DoubleExcitationMinus": partial(_excitation, [0, 1, 1], -0.5),
        "FermionicSWAP": _fermionic_swap,
        "OrbitalRotation": _orbital_rotation,
        "QubitSum": lambda: [gate("cx", 0, 2), gate("cx", 1, 2)],
        "QubitCarry": lambda: [gate("ccx", 1, 2, 3), gate("cx", 1, 2), gate("ccx", 0, 2, 3)],
    }
)


def _pauli_rot(op: Any) -> list[Gate]:
    word = settings_of(op).get("pauli_word", "Z" * len(op.wires))
    return pauli_rotation(word, range(len(word)), *angles_of(op))


def _basis_state(op: Any) -> list[Gate]:
    digits = op.data[0] if op.data else settings_of(op)["basis_state"]
    return [gate("x", place) for place, digit in enumerate(array_of(digits)) if digit]


def _diagonal_unitary(op: Any) -> list[Gate]:
    entries = array_of(op.data[0])
    if entries.shape != (1 << len(op.wires),) or not np.abs(abs(entries) - 1).max() <= _ROUNDING:
        raise NoMeaning(f"the matrix of {op.name} is not a unitary on its wires")
    return diagonal(np.angle(entries), range(len(op.wires)))


# From the operator.
_OF_ANY_WIDTH: dict[type, Callable[[Any], list[Gate]]] = _by_class(
    {
        "Identity": lambda op: [gate("id", place) for place in range(len(op.wires))],
        "Barrier": lambda op: [],
        "WireCut": lambda op: [],
        "MultiRZ": _pauli_rot,
        "PauliRot": _pauli_rot,
        "BasisState": _basis_state,
        "BasisEmbedding": _basis_state,
        "DiagonalQubitUnitary": _diagonal_unitary,
    }
)

PREPARATIONS = frozenset(
    _by_class(dict.fromkeys(["StatePrep", "QubitStateVector", "AmplitudeEmbedding"]))
)


def prepared(op: Any) -> tuple[Gate, Any]:
    """Returns a gate for one of `PREPARATIONS` on wires in |0>, and the basis states it fills."""
    _check(op)
    if len(op.wires) > _MAX_STATE_QUBITS:
        raise NoMeaning(f"{op.name} is on {len(op.wires)} wires; the limit is {_MAX_STATE_QUBITS}")
    state = array_of(op.data[0]).reshape(-1)
    if not abs(np.linalg.norm(state) - 1) <= _ROUNDING:
        raise NoMeaning(f"the state of {op.name} has the norm {np.linalg.norm(state):.7g}")
    gates = preparation(state, range(len(op.wires)))
    return defined_on(op.name, op.wires.labels, gates), np.flatnonzero(state)


def rounding_of(op: Any) -> float:
    """Returns how far rounding has left the state of one of `PREPARATIONS` from a norm of 1."""
    return min(_ROUNDING, abs(float(np.linalg.norm(array_of(op.data[0]))) - 1))


class GateLifter:
    """This lifts operators, and notes those whose meaning it takes from PennyLane."""

    def __init__(self) -> None:
        self.trusted: dict[str, None] = {}
        self.work_wires: list[Any] = []  # that PennyLane may use to decompose what was lifted
        self.notes = Notes({}, {})
        self.bounded = 0  # how many templates were lifted to a formula that has bounds
        self._assumes_bounds = True

    def lift_for_any_input(self, op: Any) -> Gate:
        """Lifts an operator, with a template past its bounds doing what its decomposition does."""
        self._assumes_bounds = False
        try:
            return self.lift(op)
        finally:
            self._assumes_bounds = True

    def lift(self, op: Any) -> Gate:
        kind, wires = type(op), op.wires.labels
        if kind in _NAMED:
            return Gate(_NAMED[kind], wires, tuple(angles_of(op)), (), None)
        if kind in _DEFINED:
            return defined_on(op.name, wires, _DEFINED[kind](*angles_of(op)))
        if kind is qml.GlobalPhase:
            return turn("gphase", -angles_of(op)[0])
        if kind is qml.Identity and len(wires) == 1:
            return gate("id", *wires)
        _check(op)
        if kind in _OF_ANY_WIDTH:
            return defined_on(op.name, wires, _OF_ANY_WIDTH[kind](op))
        if kind is qml.QubitUnitary:
            require_narrow(op.name, len(wires))
            return matrix_on(op.name, wires, array_of(op.data[0]))
        if kind is qml.QFT:
            transform = defined_on(op.name, wires, fourier(range(len(wires))))
            self.notes.transforms[id(transform.definition)] = transform
            return transform
        if by_formula := self._by_formula(op):
            return by_formula
        self.work_wires.extend(getattr(op, "work_wires", None) or ())
        is_wrapper = kind.__module__.startswith("pennylane.ops.op_math")
        return (self._unwrapped(op) if is_wrapper else None) or self._trusting(op)

    def _by_formula(self, op: Any) -> Gate | None:
        formula = formula_of(op)
        if not formula or (formula.bounds and not self._assumes_bounds):
            return None
        bounded = [wire for bound in formula.bounds for wire in bound.register]
        whole = grouped(op.name, [*op.wires, *bounded], formula.gates)
        self.notes.formulas[id(whole.definition)] = whole, formula
        self.bounded += bool(formula.bounds)
        return whole

    def _unwrapped(self, op: Any) -> Gate | None:
        if isinstance(op, qml.ops.Controlled):
            return controlled(self.lift(op.base), op.control_wires.labels, op.control_values)
        if isinstance(op, qml.ops.Adjoint):
            return raised(self.lift(op.base), INV)
        if isinstance(op, qml.ops.Pow) and (op.z == int(op.z.real) or _is_principal(op)):
            return raised(self.lift(op.base), Modifier("pow", float(op.z.real)))
        if isinstance(op, qml.ops.Prod) or op.name == "ChangeOpBasis":
            return grouped(op.name, op.wires, [self.lift(each) for each in reversed(op.operands)])
        if isinstance(op, qml.ops.SProd) and abs(abs(complex(op.scalar)) - 1) < 1e-15:
            phase = turn("gphase", cmath.phase(complex(op.scalar)))
            return grouped("SProd", op.wires, [self.lift(op.base), phase])
        return None

    def _trusting(self, op: Any) -> Gate:
        name, wires = op.name, op.wires.labels
        self.trusted[name] = None
        if isinstance(op, qml.ops.Exp):
            return self._exponential(op)
        is_root = isinstance(op, qml.ops.Pow)  # whose decomposition may take another branch
        if op.has_matrix and (len(wires) <= _SMALL_MATRIX or is_root or not op.has_decomposition):
            return _own_matrix(op)
        if not op.has_decomposition:
            raise NoMeaning(f"{name} has neither a matrix nor a decomposition")
        return self._decomposed(op)

    def _decomposed(self, op: Any) -> Gate:
        with qml.QueuingManager.stop_recording():
            parts = op.decomposition()
        return grouped(op.name, op.wires, [self.lift(each) for each in parts])

    def _exponential(self, op: Any) -> Gate:
        own = pennylane_terms(op.base) if op.base.pauli_rep else []
        terms = {qml.pauli.PauliWord(word): complex(op.coeff * c) for c, word in own}
        is_unitary = terms and not any(factor.real for factor in terms.values())
        if is_unitary and all(one.commutes_with(other) for one, other in combinations(terms, 2)):
            turns = (pauli_rotation(word.values(), word, -2 * c.imag) for word, c in terms.items())
            return grouped(op.name, op.wires, [each for part in turns for each in part])
        # Releases that have `num_steps` document a Suzuki-Trotter decomposition.
        is_rough = getattr(op, "num_steps", None) and op.has_decomposition
        return _own_matrix(op, self._decomposed(op).definition if is_rough else None)


def _own_matrix(op: Any, approximation: Any = None) -> Gate:
    require_narrow(op.name, len(op.wires))
    return matrix_on(op.name, op.wires.labels, array_of(op.matrix()), approximation)


def _is_principal(power: Any) -> bool:
    """Says whether a root is the principal one.

    At an eigenvalue of -1, rounding decides PennyLane's.
    """
    if power.z.imag or not power.base.has_matrix or len(power.wires) > _MAX_ROOT_QUBITS:
        return False
    values, vectors = np.linalg.eig(array_of(power.base.matrix()))
    on_cut = np.abs(values + 1) < _ROUNDING
    if not on_cut.any():
        return True
    angles = np.where(on_cut, pi, np.angle(values))
    principal = vectors * np.exp(1j * power.z * angles) @ np.linalg.pinv(vectors)
    return bool(np.abs(principal - array_of(power.matrix())).max() < 1e-12)


def _check(op: Any) -> None:
    module = type(op).__module__
    if "qutrit" in module:
        raise NoMeaning(f"{op.name} acts on qutrits")
    if isinstance(op, qml.operation.Channel) or op.name == "QubitDensityMatrix":
        raise NoMeaning(f"{op.name} is a noise channel or a mixed state, inside a gate")
    if module.endswith(".cv"):
        raise NoMeaning(f"{op.name} acts on continuous variables")
    if module.startswith("pennylane.pulse"):
        raise NoMeaning(f"{op.name} is a pulse")
    if op.name == "Projector":
        raise NoMeaning("Projector is a postselection")
    if isinstance(op, qml.ops.Conditional) or not isinstance(op, qml.operation.Operator):
        raise NoMeaning(f"{op.name} stands inside a unitary operation")
    if settings_of(op).get("seed", 0) is None:
        raise NoMeaning(f"{op.name} has no seed, so it is another circuit each time")
    check_unbatched(op)


def check_unbatched(op: Any) -> None:
    if op.batch_size is not None:
        raise NoMeaning(f"{op.name} is broadcast over a batch of {op.batch_size} values")


def angles_of(op: Any) -> Sequence[float]:
    data: Sequence[float] = op.data
    if all(isinstance(each, float) for each in data):
        return data
    check_unbatched(op)
    numbers = [array_of(each).item() for each in data]
    if any(number.imag for number in numbers):
        raise NoMeaning(f"{op.name} has a complex angle")
    return [number.real for number in numbers]


def array_of(tensor: Any) -> Any:
    """Returns a NumPy array for a tensor of any interface, or for a sparse matrix."""
    if hasattr(tensor, "toarray"):
        tensor = tensor.toarray()
    return np.asarray(tensor.detach() if hasattr(tensor, "detach") else tensor, dtype=complex)
