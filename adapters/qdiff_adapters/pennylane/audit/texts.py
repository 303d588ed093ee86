"""This observer takes calls of PennyLane's OpenQASM exporter."""

from __future__ import annotations

from typing import Any

import numpy as np

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import SINGLE, Promise
from qdiff_adapters.pennylane import lift
from qdiff_adapters.pennylane.audit.operators import is_plain_gate, rounding_in
from qdiff_adapters.pennylane.audit.tapes import Snapshot, reading
from qdiff_adapters.pennylane.audit.tensors import is_single
from qdiff_adapters.pennylane.passes import FUSION_ERROR
from qdiff_adapters.protocol import Text
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Afterwards, Begun
from qdiff_adapters.recording.observations import plain_arguments


def exporter(
    _: str,
    tape: Any,
    /,
    wires: Any = None,
    rotations: bool = True,
    measure_all: bool = True,
    precision: int | None = None,
) -> Afterwards:
    snapshot = Snapshot.of(tape)

    def begin(row: int | None) -> Begun:
        given = snapshot.at(row)
        order = list(wires or given.wires)
        named = (wire for each in given.measurements if each.mv is None for wire in each.wires)
        measured = order if measure_all else list(dict.fromkeys(named))
        operations = [*given.operations, *(given.diagonalizing_gates if rotations else ())]
        ours = lift.read(reading(operations, measured))
        error = rounding_in(operations) + FUSION_ERROR * (not all(map(is_plain_gate, operations)))
        error += SINGLE * any(map(is_single, snapshot.parameters()))
        observation = Observation(
            encode(ours.lifted.circuit),
            promise=Promise(error),
            trusted=ours.lifted.trusted,
            arguments=plain_arguments({"measure_all": measure_all, "precision": precision}),
            routes=["+qasm2" if measure_all else "+qasm2,measure_all=false"],
        )
        if precision is not None:
            rounding = Promise(error + _rounding(operations, precision), per_result=True)
            observation = observation._replace(promise=rounding)
        bits = [(bit, "c", bit) for bit in range(len(measured))]
        return observation, lambda text: Text(text, bits, order == ours.wires)

    return lambda _: snapshot.subjects(begin, "to_openqasm")


def _rounding(operations: list[Any], digits: int) -> float:
    """Returns how far a gate moves the state, if its three angles keep so many digits."""
    # A decomposition adds angles of its own, of up to two turns.
    largest = max([4 * np.pi, *(np.abs(each).sum() for op in operations for each in op.data)])
    return float(1.5 * 10.0 ** (np.ceil(np.log10(largest)) - digits))
