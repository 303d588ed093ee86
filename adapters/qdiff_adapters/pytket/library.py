"""This module makes pytket's own gate or box for each library operation.

Each function takes a script, the number of qubits and the payload. Work qubits come last, and an
operation that has no use for them is narrower.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from math import pi
from typing import Any

import numpy as np

from qdiff_adapters.payloads import commute, complex_array, require
from qdiff_adapters.pytket.gates import OP_TYPES
from qdiff_adapters.script import Script

_WITH_CONTROLS = {"x": "CnX", "y": "CnY", "z": "CnZ", "rx": "CnRx", "ry": "CnRy", "rz": "CnRz"}


def take(script: Script, name: str) -> Any:
    return script.take("pytket.circuit", name)


def op_of(script: Script, kind: str, angles: Sequence[float] = ()) -> Any:
    """Returns the `Op` of a type, with angles that are given in radians."""
    half_turns = [[angle / pi for angle in angles]] if angles else []
    return take(script, "Op").create(getattr(take(script, "OpType"), kind), *half_turns)


def _of_any_width(script: Script, kind: str, angles: Sequence[float], width: int) -> Any:
    """Returns an `Op` such as CnX, which learns its width only in a circuit."""
    op_type, half_turns = getattr(take(script, "OpType"), kind), [each / pi for each in angles]
    circuit = take(script, "Circuit")(width).add_gate(op_type, half_turns, [*range(width)])
    return circuit.get_commands()[0].op


def _word(script: Script, width: int, word: Any) -> Any:
    circuit = script.let("word", take(script, "Circuit")(width))
    for name, qubits, angles in word:
        require(name in OP_TYPES, f"has no gate {name}")
        script.do(circuit.add_gate(op_of(script, OP_TYPES[name], angles), list(qubits)))
    return circuit


def _paulis(script: Script, letters: str) -> list[Any]:
    return [getattr(script.take("pytket.pauli", "Pauli"), letter) for letter in letters]


def _matrix(script: Script, width: int, rows: Any) -> Any:
    require(width <= 3, "takes a matrix on up to 3 qubits")
    return take(script, f"Unitary{width}qBox")(complex_array(rows))


def _evolution(script: Script, width: int, terms: Any, time: float) -> Any:
    if commute(terms):
        gadgets = [(_paulis(script, pauli), 2 * weight * time / pi) for pauli, weight in terms]
        return take(script, "PauliExpCommutingSetBox")(gadgets)
    require(width == 2, "takes terms that commute, or any on 2 qubits")
    single = {"I": np.eye(2), "X": np.eye(2)[::-1], "Y": [[0, -1j], [1j, 0]], "Z": np.diag([1, -1])}
    matrices: dict[str, Any] = single
    matrix = sum(weight * np.kron(matrices[a], matrices[b]) for (a, b), weight in terms)
    return take(script, "ExpBox")(matrix, -time)


def _multi_controlled(
    script: Script, _: int, gate: str, values: Any, angles: Any, targets: int, **_work: Any
) -> Any:
    if targets == 1 and all(values) and gate in _WITH_CONTROLS:
        return _of_any_width(script, _WITH_CONTROLS[gate], angles, len(values) + 1)
    if targets == 1:
        base = op_of(script, OP_TYPES[gate], angles)
    else:
        word = [(gate, [target], angles) for target in range(targets)]
        base = take(script, "CircBox")(_word(script, targets, word))
    return take(script, "QControlBox")(base, len(values), [*map(bool, values)])


def _basis_states(width: int) -> list[tuple[bool, ...]]:
    return list(itertools.product((False, True), repeat=width))


def _select(script: Script, _: int, controls: int, targets: int, cases: Any, **_work: Any) -> Any:
    boxes = [take(script, "CircBox")(_word(script, targets, [case])) for case in cases]
    return take(script, "MultiplexorBox")(list(zip(_basis_states(controls), boxes)))


def _multiplexed_rotation(script: Script, width: int, axis: str, angles: Any) -> Any:
    require(any(angles), "takes angles that are not all 0")
    op_type = getattr(take(script, "OpType"), f"R{axis.lower()}")
    return take(script, "MultiplexedRotationBox")([each / pi for each in angles], op_type)


def _clifford(script: Script, _: int, width: int, word: Any) -> Any:
    tableau = script.take("pytket.tableau", "UnitaryTableau")(_word(script, width, word))
    return script.take("pytket.tableau", "UnitaryTableauBox")(tableau)


def _permutation(script: Script, width: int, sources: Any) -> Any:
    require(width <= 5, "lists every basis state, which qdiff does for up to 5 qubits")
    pairs = [(state, [state[at] for at in sources]) for state in _basis_states(width)]
    return take(script, "ToffoliBox")(pairs, take(script, "ToffoliBoxSynthStrat").Matching)


def _linear_function(script: Script, width: int, rows: Any) -> Any:
    indices = {take(script, "Qubit")(at): at for at in range(width)}
    return take(script, "PhasePolyBox")(width, indices, [], np.array(rows, dtype=bool))


def _named(kind: str, angles_of: Callable[..., Sequence[float]] = lambda *a: a) -> Any:
    return lambda script, _, angles: op_of(script, kind, angles_of(*angles))


BUILDERS: dict[str, Callable[..., Any]] = {
    "matrix": _matrix,
    "diagonal": lambda script, _, phases: take(script, "DiagonalBox")(
        np.exp(1j * np.array(phases))
    ),
    "state": lambda script, _, amplitudes: take(script, "StatePreparationBox")(
        complex_array(amplitudes)
    ),
    "pauli_rotation": lambda script, _, pauli, angle: take(script, "PauliExpBox")(
        _paulis(script, pauli), angle / pi
    ),
    "evolution": _evolution,
    "multi_controlled": _multi_controlled,
    "select": _select,
    "multiplexed_rotation": _multiplexed_rotation,
    "clifford": _clifford,
    "permutation": _permutation,
    "linear_function": _linear_function,
    "iswap": _named("ISWAPMax"),
    "sqrt_iswap": _named("ISWAP", lambda: [pi / 2]),
    "ecr": _named("ECR"),
    "cs": _named("CS"),
    "ccz": lambda script, width, angles: _of_any_width(script, "CnZ", angles, width),
    "r": _named("PhasedX"),
    "ryy": _named("YYPhase"),
    "fsim": _named("FSim"),
    "xx_plus_yy": _named("PhasedISWAP", lambda angle, phase: [-phase / 2, -angle]),
}
