"""This module builds Cirq's own gate for each library operation, as an operation on the qubits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import pi
from typing import Any

import cirq as installed

from qdiff_adapters.cirq.gates import GATES
from qdiff_adapters.payloads import commute, complex_array, require

Qubits = Sequence[Any]


def _diagonal(cirq: Any, q: Qubits, phases: list[float]) -> Any:
    name = {2: "TwoQubitDiagonalGate", 3: "ThreeQubitDiagonalGate"}.get(len(q), "DiagonalGate")
    return getattr(cirq, name)(phases).on(*q)


def _pauli_rotation(cirq: Any, q: Qubits, pauli: str, angle: float) -> Any:
    turns = angle / (2 * pi)
    string = cirq.DensePauliString(pauli)
    return cirq.PauliStringPhasorGate(string, exponent_neg=turns, exponent_pos=-turns).on(*q)


def _together(cirq: Any, operations: Any) -> Any:
    return cirq.CircuitOperation(cirq.FrozenCircuit(operations))


def _evolution(cirq: Any, q: Qubits, terms: Any, time: float) -> Any:
    require(commute(terms), "takes terms that commute")
    strings = [cirq.DensePauliString(pauli).on(*q) * weight for pauli, weight in terms]
    return _together(
        cirq, cirq.PauliSumExponential(cirq.PauliSum.from_pauli_strings(strings), -time)
    )


def _multi_controlled(
    cirq: Any, q: Qubits, gate: str, values: list[int], angles: list[float], targets: int, **_: Any
) -> Any:
    base, count = GATES[gate](cirq, *angles), len(values)
    controls, work = list(q[:count]), list(q[count + targets :])
    if work and targets == 1 and all(values):  # only Cirq's synthesis functions have a use for any
        if gate == "x":
            return _together(cirq, cirq.decompose_multi_controlled_x(controls, q[count], work))
        turned = cirq.decompose_multi_controlled_rotation(cirq.unitary(base), controls, q[count])
        return _together(cirq, turned)
    base = cirq.ParallelGate(base, targets) if targets > 1 else base
    return base.controlled(count, control_values=values).on(*q[: count + targets])


def _clifford(cirq: Any, q: Qubits, width: int, word: Any) -> Any:
    operations = [GATES[name](cirq).on(*[q[at] for at in qubits]) for name, qubits, _ in word]
    return cirq.CliffordGate.from_op_list(operations, list(q)).on(*q)


def _permutation(cirq: Any, q: Qubits, sources: list[int]) -> Any:
    return cirq.QubitPermutationGate([sources.index(at) for at in range(len(q))]).on(*q)


def _named(make: Callable[..., Any]) -> Callable[..., Any]:
    return lambda cirq, q, angles: make(cirq, *angles).on(*q)


BUILDERS: dict[str, Callable[..., Any]] = {
    "matrix": lambda cirq, q, rows: cirq.MatrixGate(complex_array(rows)).on(*q),
    "diagonal": _diagonal,
    "qft": lambda cirq, q, width: cirq.qft(*q),
    "pauli_rotation": _pauli_rotation,
    "evolution": _evolution,
    "multi_controlled": _multi_controlled,
    "clifford": _clifford,
    "permutation": _permutation,
    "iswap": _named(lambda cirq: cirq.ISWAP),
    "sqrt_iswap": _named(lambda cirq: cirq.SQRT_ISWAP),
    "cs": _named(lambda cirq: cirq.CZ**0.5),
    "ccz": _named(lambda cirq: cirq.CCZ),
    "fsim": _named(lambda cirq, theta, phi: cirq.FSimGate(theta, phi)),
    "r": _named(
        lambda cirq, angle, axis: cirq.PhasedXPowGate(
            phase_exponent=axis / pi, exponent=angle / pi, global_shift=-0.5
        )
    ),
    "phased_xz": _named(
        lambda cirq, x, z, axis: cirq.PhasedXZGate(
            x_exponent=x / pi, z_exponent=z / pi, axis_phase_exponent=axis / pi
        )
    ),
    "ryy": _named(lambda cirq, angle: cirq.YYPowGate(exponent=angle / pi, global_shift=-0.5)),
    "xx_plus_yy": _named(
        lambda cirq, angle, phase: cirq.PhasedISwapPowGate(
            phase_exponent=-phase / (2 * pi), exponent=-angle / pi
        )
    ),
    "partial_swap": _named(lambda cirq, angle: cirq.SWAP ** (angle / pi)),
    "single_excitation": _named(lambda cirq, angle: cirq.givens(angle / 2)),
}
if hasattr(installed, "UniformSuperpositionGate"):
    BUILDERS["uniform_state"] = lambda cirq, q, width, count: cirq.UniformSuperpositionGate(
        count, width
    ).on(*q)
