"""These steps put a tape's angles in the form that a transform undoes, and then apply that."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.pennylane import passes
from qdiff_adapters.pennylane.native import Native, Taped, size, taped
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script


def _second_of_batch(tape: Any) -> Any:
    """Makes each angle that may be broadcast the second of two, and takes the second tape."""
    import numpy as np
    import pennylane as qml

    def doubled(op: Any) -> Any:
        if op not in qml.ops.qubit.attributes.supports_broadcasting or any(map(np.ndim, op.data)):
            return op
        return qml.ops.functions.bind_new_parameters(op, [np.array([1.0, e]) for e in op.data])

    batch = qml.tape.QuantumScript(list(map(doubled, tape.operations)), tape.measurements)
    return qml.transforms.broadcast_expand(batch)[0][-1]


def _from_tensors(tape: Any) -> Any:
    import numpy as np
    import pennylane as qml

    bind = qml.ops.functions.bind_new_parameters
    operations = [
        bind(op, list(map(qml.numpy.array, op.data)))
        if op in qml.ops.qubit.attributes.supports_broadcasting and not any(map(np.ndim, op.data))
        else op
        for op in tape.operations
    ]
    trainable = qml.tape.QuantumScript(operations, tape.measurements)
    return qml.transforms.convert_to_numpy_parameters(trainable)[0][0]


def _run(function: Callable[[Any], Any], script: Script, given: Native) -> Taped:
    native = taped(given)
    passes.limit(native, 2_000)
    if size(real(native)).dynamic:
        raise Unsupported("this step is made for gates and final measurements")
    return native._replace(tape=script.let("tape", script.helper(function)(native.tape)))


STEPS = [
    Step(name, "compile", summary, partial(_run, function), {}, Promise(keeps_phase=True))
    for name, summary, function in [
        ("broadcast_expand", "broadcast the angles, then split the batch", _second_of_batch),
        ("convert_to_numpy_parameters", "make the angles tensors, then unwrap them", _from_tensors),
    ]
]
