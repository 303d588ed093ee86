"""This module differentiates what a user's function returns, by central differences."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from qdiff import qasm
from qdiff.checks import Case
from qdiff.checks.returned_values import due
from qdiff.config.options import Options
from qdiff.reference import OutOfReach
from qdiff.reference.expectation_values import Numbers

_STEP = 1e-4
_PRECISION = 1e-4  # within which two steps must give the same
_UNKNOWN = np.empty((0, 0))


def returned_slopes(
    case: Case, options: Options, lift: Callable[[Mapping[str, float]], Case]
) -> Numbers | None:
    """Returns the gradient of each number returned, or None if the observables' stands for that.

    It is empty if the function's own gradient cannot be judged.
    """
    native = case.native
    is_asked = options.asked.gradient and not options.asked.observables
    if not (is_asked and native and case.returned) or native.lifted.returns_values:
        return None
    point = native.original.values
    is_in_reach = options.reference and case.written.num_qubits <= options.max_qubits
    if not (is_in_reach and all(each.gradient_as and not each.obstacle for each in case.returned)):
        return _UNKNOWN

    def numbers_at(name: str, shift: float) -> Numbers:
        moved = lift({**point, name: point[name] + shift})
        return np.concatenate([due(moved, each).numbers.real for each in moved.returned])

    def with_step(step: float) -> Numbers:
        gaps = [numbers_at(name, step) - numbers_at(name, -step) for name in point]
        return np.transpose(gaps) / (2 * step)

    try:
        coarse, fine = with_step(2 * _STEP), with_step(_STEP)
    except (qasm.QasmError, ValueError, OutOfReach):  # nearby, it fails or returns other values
        return _UNKNOWN
    is_smooth = np.all(abs(fine - coarse) <= _PRECISION * (1 + abs(fine)))
    # Richardson's extrapolation takes out the error of second order.
    return (4 * fine - coarse) / 3 if is_smooth else _UNKNOWN
