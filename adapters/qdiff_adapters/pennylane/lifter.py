"""This module takes users' own QNodes and tapes."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from numbers import Integral
from typing import Any

from qdiff_adapters.circuit import Measure
from qdiff_adapters.lifter_interface import Contents, Lifter
from qdiff_adapters.pennylane import lift, lift_qnode, qnode_transforms, returned
from qdiff_adapters.pennylane.arithmetic import TEMPLATES
from qdiff_adapters.pennylane.native import (
    Taped,
    kept_measurements,
    listing,
    record_of,
    taped,
    work_wires,
)
from qdiff_adapters.pennylane.sdk import Conditional, MidMeasure, pennylane, qml_of
from qdiff_adapters.pennylane.specimen_tapes import read_specimen
from qdiff_adapters.placement import Places
from qdiff_adapters.script import Script


def _adopt(script: Script, tape: Any, final: Sequence[Measure], idle: Sequence[int]) -> Taped:
    """Returns the user's tape with our readouts.

    PennyLane has built the tape by now, so it is not blamed for our changes to it.
    """
    try:
        adopted = _with_our_readouts(script, tape, final, idle)
        _try_readouts([each.mv for each in kept_measurements(script.peek(adopted))])
    except (MemoryError, RecursionError):
        raise
    except Exception as error:
        _try_readouts([pennylane.measure(0)])  # if this fails too, the fault is PennyLane's
        cause = f"{type(error).__name__}: {error}"
        raise RuntimeError(
            f"the adapter could not add its readouts to the tape ({cause})"
        ) from None
    return adopted


def _try_readouts(values: list[Any]) -> None:
    """Makes the measurements that the simulators will ask for, which checks their arguments."""
    pennylane.sample(wires=[0])
    if values:
        pennylane.sample(values[0])
        pennylane.probs(op=values)


def _with_our_readouts(
    script: Script, tape: Any, final: Sequence[Measure], idle: Sequence[int]
) -> Taped:
    qml, reading = qml_of(script), lift.read(script.peek(tape))
    labels, circuit = reading.wires, reading.lifted.circuit
    bits = {qubit: reading.final.get(label) for qubit, label in enumerate(labels)}
    bits.update({each.qubit: each.bit for each in final})
    if not all(isinstance(label, (Integral, str)) for label in labels):
        # A script cannot spell just any label, and PennyLane takes a tuple for several wires.
        numbers = [labels.index(label) for label in script.peek(tape).wires]
        tape = script.let("numbered", script.helper(_with_wires)(tape, numbers))
        labels = list(range(len(labels)))
    unused = [labels[qubit] for qubit in idle]
    for qubit in idle:
        del bits[qubit]
    wires = [labels[qubit] for qubit in bits]
    operations = tape.operations
    if any(_needs_tidying(op, unused) for op in script.peek(tape).operations):
        operations = script.helper(_tidied)(operations, unused)
    measurements = [qml.sample(wires=wires)]
    for position in reading.kept.values():
        measurements.append(qml.sample(script.helper(_value_of)(tape.operations[position])))
    adopted = script.let("adopted", qml.tape.QuantumScript(operations, measurements))
    num_bits = max([circuit.num_bits, *(bit + 1 for _, bit in final)])
    return Taped(adopted, wires, list(bits.values()), list(reading.kept), num_bits)


def _with_wires(tape: Any, numbers: list[int]) -> Any:
    import pennylane as qml

    return qml.map_wires(tape, dict(zip(tape.wires, numbers)))[0][0]


def _needs_tidying(op: Any, unused: list[Any]) -> bool:
    is_single = any(str(getattr(each, "dtype", "")).endswith(("t32", "x64")) for each in op.data)
    return is_single or op.name == "Snapshot" or any(wire in op.wires for wire in unused)


def _tidied(operations: Any, unused: list[Any]) -> list[Any]:
    """Returns the operations without snapshots and idle wires, and in double precision."""
    import numpy as np
    import pennylane as qml

    tidied = []
    for op in operations:
        wires = [wire for wire in op.wires if wire not in unused]
        if op.name in ("Barrier", "WireCut", "GlobalPhase") and len(wires) < len(op.wires):
            tidied += [type(op)(*op.data, wires=wires)] if wires or op.data else []
        elif any(str(getattr(each, "dtype", "")).endswith(("t32", "x64")) for each in op.data):
            doubles = [qml.math.toarray(each) * np.ones(()) for each in op.data]
            tidied.append(qml.ops.functions.bind_new_parameters(op, doubles))
        elif op.name != "Snapshot":
            tidied.append(op)
    return tidied


def _value_of(op: Any) -> Any:
    import pennylane as qml

    # That of `qml.measure`, since a list of values may hold none with a function of its own.
    with qml.QueuingManager.stop_recording():
        value = qml.measure(0)
    value.measurements = [getattr(op, "base", op)]
    return value


def _keep(script: Script, tape: Any, positions: Sequence[int]) -> Any:
    """Returns the tape with only these operations. What reads a lost measurement goes with it."""
    given = script.peek(tape)
    kept = []
    lost: set[Hashable] = set()
    wanted = set(positions)
    for position, op in enumerate(given.operations):
        is_conditional = isinstance(op, Conditional)
        reads = op.meas_val.measurements if is_conditional else ()
        if position in wanted and lost.isdisjoint(map(record_of, reads)):
            kept.append(position)
        elif isinstance(inner := op.base if is_conditional else op, MidMeasure):
            lost.add(record_of(inner))
    readouts = [
        position
        for position, each in enumerate(given.measurements)
        if lost.isdisjoint(map(record_of, lift.measurements_in(each)))
    ]
    return script.let("reduced", script.helper(_part_of)(tape, kept, readouts))


def _part_of(tape: Any, operations: list[int], measurements: list[int]) -> Any:
    import pennylane as qml

    return qml.tape.QuantumScript(
        [tape.operations[each] for each in operations],
        [tape.measurements[each] for each in measurements],
    )


def _observables(tape: Any) -> tuple[list[Any], bool]:
    kinds = pennylane.measurements.ExpectationMP, pennylane.measurements.VarianceMP
    own = [each for each in tape.measurements if isinstance(each, kinds) and each.obs is not None]
    values = [each for each in own if isinstance(each, kinds[0])]
    return [each.obs for each in own], len(values) == len(tape.measurements)


def _needs_zeros(op: Any) -> bool:
    is_preparation = isinstance(op, pennylane.operation.StatePrepBase) or "Prep" in op.name
    return is_preparation or bool(work_wires(op)) or any(name in op.name for name in TEMPLATES)


def tape_of_function(script: Script, function: Any, keywords: Mapping[str, Any]) -> Any:
    """Returns the tape of a quantum function or a QNode. Anything else is returned as it is."""
    real = script.peek(function)
    if isinstance(real, pennylane.QNode):
        function = function.func
    elif isinstance(real, pennylane.tape.QuantumScript) or not callable(real):
        return function
    return script.helper(_recorded)(function, dict(keywords))


def _recorded(function: Any, keywords: dict[str, Any]) -> Any:
    """Returns the function's tape, which samples each mid-circuit value that it returns."""
    import pennylane as qml

    with qml.queuing.AnnotatedQueue() as queue:
        returned = function(**keywords)
        for each in returned if isinstance(returned, (tuple, list)) else [returned]:
            if type(each).__name__ == "MeasurementValue":
                qml.sample(each)
    return qml.tape.QuantumScript.from_queue(queue)


LIFTER = Lifter(
    is_circuit=lambda value: isinstance(value, (pennylane.QNode, pennylane.tape.QuantumScript)),
    readers={".specimen": read_specimen},
    parameters=lift_qnode.parameters,
    bind=lift_qnode.bind,
    lift=lift.lift,
    qubits=lambda tape: lift.read(tape).wires,
    observables=_observables,
    trusted=qnode_transforms.trusted,
    returned=returned.returned,
    call=returned.call,
    adopt=_adopt,
    length=lambda tape: len(tape.operations),
    keep=_keep,
    contents=Contents(lambda tape: tape.operations, pennylane.operation.Operator),
    # A router renames wires in the tape's measurements, which leaves their starts unknown.
    places=lambda native, _: Places(None, list(taped(native).tape.measurements[0].wires)),
    circuit_of=lambda native: taped(native).tape,
    listing=listing,
    matrix=lambda script, tape: qml_of(script).matrix(tape, lift.read(script.peek(tape)).wires),
    bit_identity="none",
    order_of_use=lambda tape: [*map(lift.read(tape).wires.index, tape.wires)],
    needs_zeros=lambda tape: any(map(_needs_zeros, tape.operations)),
    of_function=tape_of_function,
)
