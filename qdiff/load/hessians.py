"""This module works out the second derivatives of a user's function, by central differences."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from itertools import product

import numpy as np

from qdiff import qasm
from qdiff.checks import Case
from qdiff.checks.observables import observed
from qdiff.config.options import Options
from qdiff.ir.observables import norm
from qdiff.load.observables import with_observables
from qdiff.reference.expectation_values import Numbers

_STEP = 1e-3
_PRECISION = 1e-5  # of an observable's norm, within which two steps must give the same
_MOST_INPUTS = 4  # which take 65 lifts
_MOST_QUBITS = 10


def hessians_of(
    case: Case, options: Options, lift: Callable[[Mapping[str, float]], Case]
) -> Numbers | None:
    """Returns a Hessian for each value that the function returns, if it allows them.

    It is None where the function is not smooth enough for differences to be trusted.
    """
    native, asked = case.native, case.written.observables
    if not (native and native.lifted.returns_values and asked) or options.asked.observables:
        return None
    point = native.original.values
    is_small = 0 < len(point) <= _MOST_INPUTS and case.written.num_qubits <= _MOST_QUBITS
    if not (is_small and all(e.differentiated_twice_by and not e.obstacle for e in case.returned)):
        return None

    @cache
    def values_at(shifts: tuple[float, ...]) -> Numbers:
        moved = {name: at + shift for (name, at), shift in zip(point.items(), shifts, strict=True)}
        return observed(with_observables(lift(moved), options)).values

    def with_step(step: float) -> Numbers:
        axes = step * np.eye(len(point))
        entries = [
            sum(
                a * b * values_at(tuple((a * one + b * other).tolist()))
                for a, b in product((1, -1), repeat=2)
            )
            for one, other in product(axes, axes)
        ]
        hessians: Numbers = np.array(entries).T.reshape(len(asked), len(point), len(point))
        return hessians / (4 * step**2)

    try:
        coarse, fine = with_step(_STEP), with_step(_STEP / 2)
    except (qasm.QasmError, ValueError):  # nearby, it fails or returns other values
        return None
    scales = np.array([max(1.0, norm(each)) for each in asked])[:, None, None] + abs(fine)
    # Richardson's extrapolation takes out the error of second order.
    return (4 * fine - coarse) / 3 if np.all(abs(fine - coarse) <= _PRECISION * scales) else None
