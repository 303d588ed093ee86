"""This module says what the run of a tape on a device should give, and reads what it gave."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import DOUBLE, SINGLE, Promise, Unsupported
from qdiff_adapters.observables import labelled_sum
from qdiff_adapters.pennylane import lift, lift_qnode, mid_circuit, qnode_transforms, results
from qdiff_adapters.pennylane.audit import like_routes
from qdiff_adapters.pennylane.audit.operators import is_plain_gate, require_own_rules, rounding_in
from qdiff_adapters.pennylane.audit.tapes import Snapshot
from qdiff_adapters.pennylane.audit.tensors import is_single, plain
from qdiff_adapters.pennylane.observables import SIMPLIFIED
from qdiff_adapters.pennylane.passes import FUSION_ERROR
from qdiff_adapters.pennylane.returned import returned
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Begun
from qdiff_adapters.returned_values import Returned, Returns

_STATE_VECTORS = ("DefaultQubit", "LightningQubit")


class _Settings(NamedTuple):
    """These stand in for a QNode where its values are described, since they have no function."""

    device: Any
    shots: Any
    execute_kwargs: Mapping[str, Any]


class Run(NamedTuple):
    """A run is one tape on one device, as a QNode or the program itself has asked for it."""

    tape: Snapshot
    device: Any
    qnode: Any = None
    output: Any = None  # what the QNode's function returned
    mcm_method: Any = None
    is_preprocessed: bool = True  # False: it goes straight to the device's `execute`

    def begin(self, row: int | None, result: Any) -> Begun:
        """Returns the observation of one row. The result only tells the precision here."""
        observation, tape = self.observed(row)
        promise = self.promise(tape, result)
        is_summed = any(e.obs is not None and e.obs.arithmetic_depth for e in tape.measurements)

        def values(whole: Any) -> Returns:
            numbers = self.numbers(whole, row, observation.returned, tape, self.layout(whole))
            return Returns([each.tobytes() for each in numbers], SIMPLIFIED * is_summed)

        return observation._replace(promise=promise), values

    def observed(
        self, row: int | None, parameters: Sequence[Any] | None = None
    ) -> tuple[Observation, Any]:
        """Returns what one row is given, with its tape as the device takes it."""
        transforms = self.transforms()
        wires = self.device.wires if self.is_preprocessed else None
        (tape,) = lift_qnode.for_device([self.tape.at(row, parameters)], wires)
        self._require_promise(tape)
        method = "deferred" if "defer_measurements" in transforms else self.mcm_method
        settings = _Settings(self.device, self.tape.shots, {"mcm_method": method})
        lifted = lift.lift(tape)
        described = [*map(self._checked, returned(settings, tape, {}), tape.measurements)]
        if all(each.obstacle for each in described):
            raise Unsupported(described[0].obstacle if described else "it returns nothing")
        observation = Observation(
            encode(lifted.circuit),
            returned=described,
            trusted=lifted.trusted,
            routes=like_routes.routes(self.device, transforms, tape),
            estimators=like_routes.estimators(described, tape),
        )
        return observation, tape

    def transforms(self) -> list[str]:
        """Returns the names of the QNode's transforms. Raises Unsupported."""
        if self.qnode is None:
            return []
        if type(self.qnode) is not qml.QNode:
            raise Unsupported("its class is derived from QNode, and may do anything")
        pipeline = qnode_transforms.pipeline_of(self.qnode)
        if any(map(_is_a_gradient, pipeline)):
            raise Unsupported("it is a derivative by one of the transforms in `qml.gradients`")
        names = qnode_transforms.names(self.qnode, [*range(len(pipeline))])
        if names[-1:] == ["_add_snapshot_tags"]:  # which only numbers them
            names.pop()
            if not all(qnode_transforms.is_compiler(each) for each in [*pipeline][:-1]):
                raise Unsupported("it takes snapshots after a transform that is no compiler")
        elif applied := qnode_transforms.applied(self.qnode):
            name = names[applied[0]]
            raise Unsupported(f"the QNode's transform {name} is not known to keep its results")
        for each in pipeline:
            require_own_rules(each.kwargs)
        return names

    def _require_promise(self, tape: Any) -> None:
        if {"execute", "preprocess", "preprocess_transforms"} & vars(self.device).keys():
            raise Unsupported("the program has changed its device's methods or decompositions")
        if getattr(self.device, "_mcmc", False):
            raise Unsupported("its device samples by a Markov chain, which is approximate")
        if len({*map(str, tape.wires)}) < len(tape.wires):
            raise Unsupported("two wires have labels that read the same")
        is_late = any(isinstance(e, qml.operation.StatePrepBase) for e in tape.operations[1:])
        if not tape.wires:
            raise Unsupported("the circuit has no wires")
        if not self.is_preprocessed and (is_late or mid_circuit.count(tape)):
            raise Unsupported("a device takes such a tape only after its preprocessing")

    def _checked(self, value: Returned, readout: Any) -> Returned:
        """Returns the value, with an obstacle that only a recorded call can have."""
        if value.obstacle:
            return value
        if readout.obs is not None:
            if any(abs(imaginary) > 1e-12 for (_, imaginary), _ in labelled_sum(readout.obs)):
                return value._replace(obstacle="the observable is not Hermitian")
        elif readout.mv is None and not readout.wires and not self._has_an_order():
            return value._replace(obstacle="it names no wires, so their order is open")
        return value

    def _has_an_order(self) -> bool:
        """Says whether wires that nothing lists come in the order that `default.qubit` has."""
        kind = type(self.device).__name__
        if not self.is_preprocessed:
            return kind == "DefaultQubit"
        used = [*dict.fromkeys(wire for op in self.tape.operations for wire in op.wires)]
        if kind == "DefaultClifford" and {*used} == {*range(len(used))} and used != sorted(used):
            return False  # it goes by their first use, where `default.qubit` goes by their numbers
        return kind != "ReferenceQubit" and not self.transforms()

    def promise(self, tape: Any, result: Any) -> Promise:
        """Returns how far each operation may move the state."""
        kind = type(self.device).__name__
        is_exact = kind in _STATE_VECTORS and all(map(is_plain_gate, tape.operations))
        # A device decomposes what it lacks, which is no more precise than that transform.
        error = FUSION_ERROR * (len(self.transforms()) + (not is_exact)) or DOUBLE
        if kind == "DefaultClifford" or self.is_in_single_precision(result):
            error += SINGLE
        return Promise(error + rounding_in(tape.operations) / (len(tape.operations) + 10))

    def is_in_single_precision(self, result: Any) -> bool:
        interface = getattr(self.qnode, "interface", None)
        library = str(getattr(interface, "value", interface))
        own = np.zeros(0, getattr(self.device, "c_dtype", complex))
        tensors = [own, *self.tape.parameters(), *(result if type(result) is tuple else [result])]
        return library.startswith(("jax", "torch", "tf")) or any(map(is_single, tensors))

    def numbers(
        self, result: Any, row: int | None, described: Sequence[Returned], tape: Any, layout: Any
    ) -> list[Any]:
        """Returns the row's values in the form that `Returns` has."""
        result, vector = plain(result), list(described[0].shots)
        if row is not None:
            if layout is None:
                raise Unsupported("it is broadcast, and returns an array of measurements")
            whole = [layout] * len(vector) if vector[1:] else layout
            result = _row_of(result, whole, row, len(self.tape.rows()))
        forms = [*map(results.form_of, described, tape.measurements)]
        return results.as_numbers(result, layout, forms, vector)

    def layout(self, result: Any) -> Any:
        """Returns where the result must have each value, as `results.layout_in` does."""
        count = len(self.tape.measurements)
        # PennyLane cannot take a sequence of Autograd's apart, and hands it on as it is.
        if self.qnode is None or type(result).__name__ == "SequenceBox":
            return [0] * count if count > 1 else 0
        return results.layout_in(self.output)


def _is_a_gradient(transform: Any) -> bool:
    function = getattr(transform, "tape_transform", None) or getattr(transform, "transform", None)
    return str(getattr(function, "__module__", "")).startswith("pennylane.gradients.")


def _row_of(tree: Any, layout: Any, row: int, rows: int) -> Any:
    """Returns one row of each value. What has the wrong form is left for `as_numbers` to find."""
    if isinstance(layout, dict) and isinstance(tree, dict):
        return {key: _row_of(tree[key], layout.get(repr(key)), row, rows) for key in tree}
    if isinstance(layout, list) and isinstance(tree, (list, tuple)) and len(tree) == len(layout):
        return [_row_of(each, part, row, rows) for each, part in zip(tree, layout)]
    is_listed = isinstance(tree, (list, tuple)) or (isinstance(tree, np.ndarray) and tree.ndim)
    if layout == 0 and is_listed and len(tree) == rows:
        return tree[row]
    return tree if rows == 1 else np.zeros(0)
