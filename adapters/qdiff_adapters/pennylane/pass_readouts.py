"""This module holds a user's transform to what it does with readouts and with their results.

The reference judges the operations that a transform leaves, and sees neither of these.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from qdiff_adapters.pennylane.native import Native, Taped, size
from qdiff_adapters.script import Script

_MAX_QUBITS = 10
_MAX_OPERATIONS = 200
_STAND_IN_SHOTS = 32


def misread(script: Script, native: Native, the_pass: Any, error: float) -> Any:
    """Returns how the pass spoils the result of a readout, if the circuit is small and static."""
    if not isinstance(native, Taped):
        return None
    extent = size(script.peek(native))
    is_small = 0 < extent.qubits <= _MAX_QUBITS and extent.operations <= _MAX_OPERATIONS
    if extent.dynamic or not is_small:
        return None
    # An expectation value moves twice as far as the state, and a variance twice that.
    tolerance = 4 * max(error, 1e-7) * (extent.operations + 10)
    return script.helper(_wrong_readout)(the_pass, native.tape, native.wires, tolerance)


def _wrong_readout(transform: Any, tape: Any, wires: Any, tolerance: float) -> Any:
    """Gives the transform the tape with other readouts, and compares the finished results."""
    import numpy as np
    import pennylane as qml

    def flat(results: Any) -> Any:
        if isinstance(results, (list, tuple)):
            return [number for each in results for number in flat(each)]
        return np.ravel(results).tolist()

    def transformed(readouts: Any) -> Any:
        given = qml.tape.QuantumScript(tape.operations, readouts)
        made = transform(given.copy(copy_operations=True))
        return made if isinstance(made, tuple) else ([made], lambda results: results[0])

    def results_of(tapes: Any) -> Any:
        if any(each.shots or len(each.wires) > 16 for each in tapes):
            raise NotImplementedError("these have no exact results, or take too long")
        return qml.execute(list(tapes), qml.device("default.qubit"))

    def is_result(numbers: Any, operations: Any, readouts: Any) -> bool:
        due = flat(results_of([qml.tape.QuantumScript(operations, readouts)]))
        return len(due) == len(numbers) and np.allclose(numbers, due, rtol=0, atol=tolerance)

    first, last = wires[0], wires[-1]
    product = qml.PauliZ(first) if first == last else qml.PauliZ(first) @ qml.PauliX(last)
    for readouts in (
        [qml.probs(wires=list(wires)[::-1][:2])],
        [qml.expval(qml.PauliX(first)), qml.var(qml.PauliY(last)), qml.expval(qml.PauliZ(last))],
        [qml.expval(0.6 * product - 0.3 * qml.PauliY(first) + 0.1 * qml.Identity(last))],
    ):
        try:
            tapes, finish = transformed(readouts)
            numbers = flat(finish(results_of(tapes)))
            if is_result(numbers, tape.operations, readouts):
                continue
            # What the operations alone get wrong shows without these readouts, or is allowed.
            plain = transformed(tape.measurements)[0][0]
            if not any(each.measurements for each in (tape, *tapes)):
                continue  # it takes a tape for a list of gates, and was given no more
            if not is_result(numbers, plain.operations, readouts):
                due = flat(results_of([qml.tape.QuantumScript(tape.operations, readouts)]))
                now, before = (np.round(each, 6).tolist() for each in (numbers, due))
                return f"readouts: {readouts} gave {before}, and after the pass {now}"
        except Exception:  # a transform need not take every readout
            continue
    return None


def hands_on_results(tape: Any, finish: Any) -> bool:
    """Says whether a transform's post-processing leaves the samples of its one tape as they are."""
    rng = np.random.default_rng(0)
    samples = [rng.integers(2, size=(_STAND_IN_SHOTS, len(m.wires))) for m in tape.measurements]
    if not samples:
        return True
    copies = tuple(each.copy() for each in samples)
    try:
        finished = _leaves(finish((copies if copies[1:] else copies[0],)))
        return len(finished) == len(samples) and all(map(np.array_equal, finished, samples))
    except Exception:  # it works on the results, and cannot take our stand-ins for them
        return False


def _leaves(results: Any) -> list[Any]:
    if isinstance(results, (list, tuple)):
        return [leaf for each in results for leaf in _leaves(each)]
    return [results]
