"""This module runs a user's transform or function on a tape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pennylane as qml

from qdiff_adapters.interface import Reshaped, Unmeasured, Unsupported
from qdiff_adapters.pennylane.native import Native, Taped, added_wires, is_same, record_of, taped
from qdiff_adapters.pennylane.pass_readouts import hands_on_results
from qdiff_adapters.pennylane.sdk import Conditional, MidMeasure, qml_of
from qdiff_adapters.protocol import Turns
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require


def apply_pass(script: Script, native: Native, given: Any) -> Taped:
    require(script.peek(given), callable, "a transform or a function")
    result = given(taped(native).tape.copy(copy_operations=True))
    finish = None
    if isinstance(script.peek(result), tuple):  # a transform's tapes, and its post-processing
        if len(script.peek(result)[0]) != 1:
            raise Unsupported("the transform gives several tapes, or none")
        result, finish = result[0][0], script.peek(result)[-1]
    require(script.peek(result), qml.tape.QuantumScript, "the pass to return a tape")
    if finish and not hands_on_results(script.peek(result), finish):
        raise Unsupported("the transform's post-processing changes the results of its tape")
    return taped(native)._replace(tape=script.let("tape", result))


def _labels(script: Script, native: Native) -> Reshaped | None:
    """Names the wires by words, whose alphabetical order is not theirs."""
    whole = taped(native)
    tape = script.peek(whole.tape)
    if any(isinstance(op, MidMeasure) for op in tape.operations):
        return None
    labels = {wire: f"w{len(tape.wires) - at}" for at, wire in enumerate(tape.wires)}

    def relabelled(taken: Taped, names: dict[Any, Any]) -> Taped:
        tapes = qml_of(script).map_wires(taken.tape, names)[0]
        return taken._replace(tape=script.let("relabelled", tapes[0]))

    back = {label: wire for wire, label in labels.items()}
    try:
        return Reshaped(relabelled(whole, labels), lambda after: relabelled(after, back), True)
    except NotImplementedError:  # a template may refuse other wires
        return None


def _custom(script: Script, native: Native) -> Reshaped | None:
    whole = taped(native)
    tape = script.let("reshaped", script.helper(_with_matrices)(whole.tape))
    return Reshaped(whole._replace(tape=tape), may_be_refused=True)


def _with_matrices(tape: Any) -> Any:
    """Writes every other narrow gate as a matrix, so that unlike gates have one name."""
    import pennylane as qml

    def as_matrix(op: Any) -> Any:
        is_gate = op.has_matrix and not op.name.startswith("Conditional") and not op.batch_size
        if not (is_gate and 0 < len(op.wires) <= (1 if op.data else 2)):
            return op
        return qml.QubitUnitary(op.matrix(), op.wires)

    operations = [op if at % 2 else as_matrix(op) for at, op in enumerate(tape.operations)]
    return qml.tape.QuantumScript(operations, tape.measurements)


FORMS = {"labels": _labels, "custom": _custom}


def unmeasured(script: Script, native: Native, _bits: Sequence[int]) -> Unmeasured:
    """A tape's measurements stand apart from its operations, and here all of them are qdiff's."""
    whole, tape_of = taped(native), qml_of(script).tape.QuantumScript

    def measure(after: Taped) -> Taped:
        tape = tape_of(after.tape.operations, whole.tape.measurements)
        return after._replace(tape=script.let("measured", tape))

    tape = script.let("unmeasured", tape_of(whole.tape.operations))
    return Unmeasured(whole._replace(tape=tape), measure)


def with_input(script: Script, native: Native, turns: Turns) -> Taped:
    whole = taped(native)
    wires = [*script.peek(whole.wires), *added_wires(whole)]
    tape = script.helper(_on_input)(whole.tape, wires, turns)
    return whole._replace(tape=script.let("on_input", tape))


def _on_input(tape: Any, wires: Any, turns: Any) -> Any:
    import pennylane as qml

    turned = [(wire, y, z) for wire, (y, z) in zip(wires, turns) if y]
    front = [op for wire, y, z in turned for op in (qml.RY(y, wire), qml.RZ(z, wire))]
    return qml.tape.QuantumScript([*front, *tape.operations], tape.measurements)


def is_equal(before: Native, after: Native) -> bool:
    if not (isinstance(before, Taped) and isinstance(after, Taped)):
        return is_same(before, after)
    one, other = before.tape.operations, after.tape.operations
    return len(one) == len(other) and all(map(_is_equal_operation, one, other))


def _is_equal_operation(one: Any, other: Any) -> bool:
    if type(one) is not type(other) or one.wires != other.wires:
        return False
    if isinstance(one, MidMeasure):
        return record_of(one) == record_of(other)
    if isinstance(one, Conditional):
        return _is_equal_operation(one.base, other.base)
    return bool(qml.equal(one, other, check_interface=False, check_trainability=False))


def gate_names(script: Script, native: Native) -> Any:
    return script.helper(_gate_names)(taped(native).tape)


def _gate_names(tape: Any) -> Any:
    gates = [op.base if type(op).__name__ == "Conditional" else op for op in tape.operations]
    others = ("MidMeasure", "MidMeasureMP", "Barrier", "GlobalPhase")
    return [op.name for op in gates if type(op).__name__ not in others]
