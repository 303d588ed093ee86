"""This observer takes `qml.matrix` of a tape or of a QNode."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import DOUBLE, SINGLE, Promise, Unsupported
from qdiff_adapters.pennylane import lift, mid_circuit, qnode_transforms
from qdiff_adapters.pennylane.arithmetic import TEMPLATES
from qdiff_adapters.pennylane.audit.callers import is_pennylanes_own_call
from qdiff_adapters.pennylane.audit.operators import (
    is_plain_gate,
    parts_of,
    require_own_rules,
    rounding_in,
)
from qdiff_adapters.pennylane.audit.tapes import Snapshot, is_tape
from qdiff_adapters.pennylane.audit.tensors import is_single, plain
from qdiff_adapters.pennylane.passes import FUSION_ERROR
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Afterwards, Begun, Subject
from qdiff_adapters.recording.observations import on_a_product_state

# Others, such as `undo_swaps`, keep only what comes of the zeros.
_KEEPING_THE_MATRIX = (
    *("cancel_inverses", "commute_controlled", "decompose", "merge_rotations"),
    *("pattern_matching_optimization", "single_qubit_fusion", "unitary_to_rot"),
)


def matrix(_: str, /, op: Any, wire_order: Any = None) -> Afterwards | list[Subject]:
    if not is_tape(op) or is_pennylanes_own_call():
        return []
    snapshot = Snapshot.of(op)
    return lambda _: _subjects(snapshot, wire_order)


def is_matrix_of(qnode: Any) -> bool:
    """Says whether `qml.matrix` has made this QNode, which then returns a matrix."""
    last = len(qnode_transforms.pipeline_of(qnode)) - 1
    return qnode_transforms.names(qnode, [last]) == ["_matrix_transform"]


def of_qnode(qnode: Any, snapshot: Snapshot) -> list[Subject]:
    """Returns the subjects of such a QNode's call. Its other transforms must keep the matrix."""
    *earlier, last = qnode_transforms.pipeline_of(qnode)
    order = next(iter(last.args), last.kwargs.get("wire_order")) or qnode.device.wires
    for each, name in zip(earlier, qnode_transforms.names(qnode, [*range(len(earlier))])):
        require_own_rules(each.kwargs)
        if not (order and name in _KEEPING_THE_MATRIX and qnode_transforms.is_compiler(each)):
            raise Unsupported(f"the QNode's transform {name} is not known to keep its matrix")
    return _subjects(snapshot, order, FUSION_ERROR * len(earlier))


def _subjects(snapshot: Snapshot, wire_order: Any, more_error: float = 0.0) -> list[Subject]:
    def begin(row: int | None) -> Begun:
        tape = snapshot.at(row)
        order = list(wire_order or tape.wires)
        if mid_circuit.count(tape) or not all(map(_has_one_matrix, tape.operations)):
            raise Unsupported("an operation promises no one matrix for every input")
        ours = lift.read(qml.tape.QuantumScript([*tape.operations, qml.Barrier(order)]))
        if len(ours.wires) > len(order):
            raise Unsupported("the order leaves out a wire")
        turned, image = on_a_product_state(ours.lifted.circuit, [*map(ours.wires.index, order)])
        error = DOUBLE if all(map(is_plain_gate, tape.operations)) else FUSION_ERROR
        error += rounding_in(tape.operations) + SINGLE * any(map(is_single, snapshot.parameters()))
        observation = Observation(
            encode(turned), promise=Promise(error + more_error), trusted=ours.lifted.trusted
        )
        return observation, lambda whole: image(plain(whole)[() if row is None else row])

    return snapshot.subjects(begin)


def _has_one_matrix(op: Any) -> bool:
    """Preparations, work wires and bounded arithmetic are defined only on some inputs."""
    return all(
        not isinstance(each, qml.operation.StatePrepBase)
        and type(each).__name__ not in (*TEMPLATES, "TemporaryAND")
        and not (getattr(each, "work_wires", None) or each.hyperparameters.get("work_wires"))
        for each in parts_of([op])
    )
