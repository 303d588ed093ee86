"""This module says what a QNode with mid-circuit measurements can return, and what that means."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from qdiff_adapters.pennylane import lift, qnode_transforms
from qdiff_adapters.pennylane.native import record_of
from qdiff_adapters.pennylane.sdk import MidMeasure
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.returned_values import Returned

_STATISTICS = ("ProbabilityMP", "SampleMP", "CountsMP", "ExpectationMP", "VarianceMP")
_MOST_BITS = 10  # of one value, whose function is known only by trying all its cases


def count(tape: Any) -> int:
    return sum(isinstance(getattr(op, "base", op), MidMeasure) for op in tape.operations)


def _method(circuit: Any, device: Any, has_shots: bool) -> tuple[str, bool]:
    """Returns the `mcm_method`, and whether the measurements may be deferred in spite of it."""
    settings = getattr(circuit, "execute_kwargs", {})
    settings = settings.get("mcm_config", settings)
    method = (settings if isinstance(settings, dict) else vars(settings)).get("mcm_method")
    method = getattr(method, "value", method) or ("one-shot" if has_shots else "deferred")
    transforms = qnode_transforms.names(circuit, qnode_transforms.compilers(circuit))
    is_native = device is None or type(device).__name__ in ("DefaultQubit", "LightningQubit")
    may_defer = method == "deferred" or "defer_measurements" in transforms or not is_native
    return method, may_defer


def takes_a_run_a_shot(circuit: Any, device: Any, has_shots: bool) -> bool:
    """Says whether a measurement costs neither a wire nor a branch."""
    return _method(circuit, device, has_shots) == ("one-shot", False)


def obstacle(circuit: Any, tape: Any, device: Any, has_shots: bool) -> str:
    """Returns why PennyLane promises no value here, if there is a reason."""
    method, may_defer = _method(circuit, device, has_shots)
    for each in tape.measurements:
        kind = type(each).__name__
        if kind == "StateMP" or (method != "deferred" and kind not in _STATISTICS):
            return "it returns a function of the state after a mid-circuit measurement"
        if may_defer and (not each.wires or each.wires is getattr(device, "wires", None)):
            return "it names no wires, and a mid-circuit measurement may add some"
    return ""


def of_bits(value: Returned, readout: Any, tape: Any, reading: lift.Reading) -> Returned:
    """Returns a statistic of measured values as one of qubits that hold them.

    Raises ValueError, or OverflowError if it is of too many.
    """
    bit_of = {
        record_of(getattr(tape.operations[place], "base", tape.operations[place])): bit
        for bit, place in reading.kept.items()
    }
    records = [record_of(each) for each in lift.measurements_in(readout)]
    if not bit_of.keys() >= set(records):
        raise ValueError("a transform has deferred its measurement")
    if len(set(records)) < len(records):
        raise ValueError("it is of one measurement twice")
    if len(records) > _MOST_BITS:
        raise OverflowError("it is of too many measurements")
    value = value._replace(bits=[bit_of[each] for each in records], qubits=[*range(len(records))])
    if isinstance(readout.mv, (list, tuple)):
        return value
    cases = np.indices((2,) * len(records)).reshape(len(records), -1)
    table = np.broadcast_to(readout.mv.processing_fn(*cases), cases.shape[1:]).astype(float)
    if value.kind != "probs":
        return value._replace(observable=_diagonal(table, cases))
    if table.tolist() != [0, 1]:
        raise ValueError("it is of a function of measurements, whose values have no fixed order")
    return value


def _diagonal(table: Any, cases: Any) -> PauliSum:
    """Returns the sum of Z strings that has these values on the basis states."""
    weights = (1 - 2 * (cases.T @ cases % 2)) @ table / len(table)
    strings: Sequence[list[int]] = [np.flatnonzero(each).tolist() for each in cases.T]
    return [(float(w), "Z" * len(e), e) for w, e in zip(weights, strings) if w or not e]
