"""Any circuit is some Pauli rotations, and then one Clifford. Stim keeps the Clifford."""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

import stim

from qdiff.ir.matrices import Amplitudes
from qdiff.reference.simulator import OutOfReach
from qdiff.reference.wide.cartan import canonical
from qdiff.reference.wide.cliffords import ROUNDING, clifford_then_singles, inverse_tableau
from qdiff.reference.wide.pairs import IDENTITY, Pairs, Run, kron

MAX_QUBITS = 20_000  # with one for each measurement and reset. The tableau then takes 200 MB.
_MAX_ROTATIONS = 20_000
_LOOK_BACK = 500
_UNDO_QUARTERS = {
    axis: [stim.Tableau.from_named_gate(name) ** -count for count in range(4)]
    for axis, name in (("Y", "SQRT_Y"), ("Z", "S"))
}


class Rotation(NamedTuple):
    """A rotation is exp(-i angle P / 2).

    Bit q of `x` and of `z` gives P on qubit q, and both make Y.
    """

    x: int
    z: int
    angle: float


def masks_of(string: stim.PauliString) -> tuple[int, int]:
    x, z = (int.from_bytes(e.tobytes(), "little") for e in string.to_numpy(bit_packed=True))
    return x, z


class RotationForm:
    """This is a circuit as `rotations` and then a Clifford. Making one may raise OutOfReach."""

    def __init__(self, pairs: Pairs) -> None:
        if pairs.num_qubits > MAX_QUBITS:
            raise OutOfReach(f"its qubits, measurements and resets are more than {MAX_QUBITS:,}")
        self.rotations: list[Rotation] = []
        # Takes a Pauli string from after the Clifford to before it.
        self.back = stim.Tableau(pairs.num_qubits)
        self._owed: dict[int, Amplitudes] = {}  # by qubit, a gate that is yet to be applied
        tableaux: dict[Run, stim.Tableau | None] = {}
        for first, second, run in pairs.runs:
            if run not in tableaux:
                tableaux[run] = inverse_tableau(run.matrix)
            tableau = tableaux[run]
            if tableau is None or first in self._owed or second in self._owed:
                self._add_run(first, second, run)
            else:
                self.back.prepend(tableau, (first, second))
        for qubit, matrix in enumerate(pairs.last):
            self._add_single(qubit, matrix)

    def _add_run(self, first: int, second: int, run: Run) -> None:
        owed = (self._owed.get(qubit, IDENTITY) for qubit in (first, second))
        matrix = run.matrix @ kron(*owed)
        if (tableau := inverse_tableau(matrix)) is not None:
            self._owed.pop(first, None)
            self._owed.pop(second, None)
            self.back.prepend(tableau, (first, second))
        elif parts := clifford_then_singles(matrix):
            self.back.prepend(parts[0], (first, second))
            self._owed[first], self._owed[second] = parts[1:]
        elif _inner_rotations(run) > 1 and (rewritten := canonical(run.matrix)):
            self._add_steps(first, second, rewritten[0])
            self._owed[first], self._owed[second] = rewritten[1:]
        else:
            self._add_steps(first, second, run)

    def _add_steps(self, first: int, second: int, run: Run) -> None:
        for on_first, on_second, both in run.steps:
            self._add_single(first, on_first)
            self._add_single(second, on_second)
            self.back.prepend(inverse_tableau(both), (first, second))

    def _add_single(self, qubit: int, matrix: Amplitudes) -> None:
        angles = _euler_angles(matrix @ self._owed.pop(qubit, IDENTITY))
        for axis, angle in zip("ZYZ", angles, strict=True):
            self._turn(qubit, axis, angle)

    def _turn(self, qubit: int, axis: str, angle: float) -> None:
        quarters = round(angle / (math.pi / 2))
        if abs(angle - quarters * math.pi / 2) > ROUNDING:
            string = self.back.z_output(qubit) if axis == "Z" else self.back.y_output(qubit)
            (x, z), sign = masks_of(string), string.sign.real
            angle += sign * self._take_earlier(x, z)
            quarters = round(angle / (math.pi / 2))
            if abs(rest := angle - quarters * math.pi / 2) > ROUNDING:
                self.rotations.append(Rotation(x, z, sign * rest))
            if len(self.rotations) > _MAX_ROTATIONS:
                raise OutOfReach(f"it has more than {_MAX_ROTATIONS:,} non-Clifford rotations")
        if quarters % 4:
            self.back.prepend(_UNDO_QUARTERS[axis][quarters % 4], (qubit,))

    def _take_earlier(self, x: int, z: int) -> float:
        """Removes a rotation about this string that can move up to here, and gives its angle."""
        for back, (a, b, angle) in enumerate(self.rotations[: -_LOOK_BACK - 1 : -1], 1):
            if (a, b) == (x, z):
                del self.rotations[-back]
                return angle
            if (x & b ^ z & a).bit_count() & 1:
                break
        return 0.0


def _euler_angles(matrix: Amplitudes) -> tuple[float, float, float]:
    """Returns the matrix's angles about Z, then Y, then Z, up to a phase."""
    (a, b), (c, d) = matrix.tolist()
    root = cmath.sqrt(a * d - b * c)
    total, gap = cmath.phase(d / root), cmath.phase(c / root)
    gap = total if abs(c) < ROUNDING else gap
    total = gap if abs(d) < ROUNDING else total
    return total - gap, 2 * math.atan2(abs(c), abs(d)), total + gap


def _inner_rotations(run: Run) -> int:
    angles = (angle for step in run.steps[1:] for each in step[:2] for angle in _euler_angles(each))
    return sum(abs(math.remainder(angle, math.pi / 2)) > ROUNDING for angle in angles)
