"""These forms say a circuit as people write it in Cirq, for a user's pass to act on."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

import cirq

from qdiff_adapters.cirq.binding import symbolize
from qdiff_adapters.cirq.native import Native, with_circuit
from qdiff_adapters.interface import Reshaped
from qdiff_adapters.script import Script

_JOINT_KEY = "joint"


def _last_measurements(circuit: Any) -> list[Any]:
    """Returns the plain measurements that end a qubit, under a key that nothing else uses."""
    operations = list(circuit.all_operations())
    uses = Counter(str(key) for op in operations for key in cirq.measurement_keys_touched(op))
    by_qubit: dict[Any, list[Any]] = defaultdict(list)
    for op in operations:
        for qubit in op.qubits:
            by_qubit[qubit].append(op)
    return [
        op
        for _, (*earlier, op) in sorted(by_qubit.items())
        # A flip between two measurements would make a static circuit dynamic.
        if not any(map(cirq.is_measurement, earlier[-1:]))
        and isinstance(op.gate, cirq.MeasurementGate)
        and op.gate == cirq.MeasurementGate(1, op.gate.key)
        and uses[op.gate.key] == 1
    ]


def _joint(script: Script, native: Native) -> Reshaped | None:
    names = [op.gate.key for op in _last_measurements(script.peek(native.circuit))]
    if len(names) < 2 or _JOINT_KEY in native.keys.values():
        return None
    names = [*names[1:], names[0]]
    bits = {key: bit for bit, key in native.keys.items()}
    keys = {bit: key for bit, key in native.keys.items() if key not in names}
    keys.update({bits[name]: _JOINT_KEY for name in names})
    circuit = script.helper(_measured_together)(native.circuit, names, _JOINT_KEY)
    return Reshaped(with_circuit(script, native, circuit)._replace(keys=keys))


def _measured_together(circuit: Any, keys: list[str], joint_key: str) -> Any:
    """Makes one measurement of those with these keys, in this order."""
    import cirq

    def key_of(op: Any) -> Any:
        return op.gate.key if isinstance(op.gate, cirq.MeasurementGate) else None

    qubits = {key_of(op): op.qubits[0] for op in circuit.all_operations() if key_of(op) in keys}
    rest = cirq.map_operations(circuit, lambda op, _: [] if key_of(op) in keys else op)
    return rest + cirq.Circuit(cirq.measure(*map(qubits.get, keys), key=joint_key))


def _inverted(script: Script, native: Native) -> Reshaped | None:
    keys = [op.gate.key for op in _last_measurements(script.peek(native.circuit))][::2]
    if not keys:
        return None
    circuit = script.helper(_with_invert_masks)(native.circuit, keys)
    return Reshaped(with_circuit(script, native, circuit))


def _with_invert_masks(circuit: Any, keys: list[str]) -> Any:
    """Flips each qubit that is measured under one of these keys, and inverts its reading."""
    import cirq

    def replace(op: Any, _: int) -> Any:
        if not (isinstance(op.gate, cirq.MeasurementGate) and op.gate.key in keys):
            return op
        return [cirq.X(*op.qubits), op.gate.with_bits_flipped(0).on(*op.qubits)]

    return cirq.map_operations_and_unroll(circuit, replace)


def _repeated(script: Script, native: Native) -> Reshaped | None:
    circuit = script.helper(_with_repetitions)(native.circuit)
    return Reshaped(with_circuit(script, native, circuit))


def _with_repetitions(circuit: Any) -> Any:
    """Writes some gates as subcircuits that repeat a root, or an inverse, on other qubits."""
    import itertools

    import cirq

    counts = itertools.cycle([2, 0, -1, 0])

    def replace(op: Any) -> Any:
        count = next(counts) if isinstance(op.gate, cirq.EigenGate) else 0
        if not count:
            return op
        own = cirq.LineQubit.range(len(op.qubits))
        body = cirq.FrozenCircuit((op.gate ** (1 / count)).on(*own))
        return cirq.CircuitOperation(body, repetitions=count, qubit_map=dict(zip(own, op.qubits)))

    return cirq.Circuit(cirq.Moment(map(replace, moment)) for moment in circuit)


def _symbols(script: Script, native: Native) -> Reshaped | None:
    values = script.let("values", {})
    circuit = script.let("symbolic", script.helper(symbolize)(native.circuit, values))
    if not cirq.is_parameterized(script.peek(circuit)):
        return None

    def resolve(after: Native) -> Native:
        resolved = script.module("cirq").resolve_parameters(after.circuit, values)
        return with_circuit(script, after, resolved)

    return Reshaped(native._replace(circuit=circuit), resolve, may_be_refused=True)


def _labels(script: Script, native: Native) -> Reshaped | None:
    names = script.let("names", script.helper(_grid_qubits_for)(native.qubits))
    circuit = script.let("labelled", script.helper(_with_tags)(native.circuit, names))
    qubits = script.let("qubits", script.helper(_renamed)(native.qubits, names))

    def restore(after: Native) -> Native:
        return with_circuit(script, native, script.helper(_named_back)(after.circuit, names))

    return Reshaped(native._replace(circuit=circuit, qubits=qubits), restore, may_be_refused=True)


def _grid_qubits_for(qubits: Any) -> Any:
    """Returns a place for each qubit, so that they sort backwards and share rows and columns."""
    import cirq

    return {qubit: cirq.GridQubit(*divmod(at, 2)) for at, qubit in enumerate(qubits[::-1])}


def _renamed(qubits: Any, names: Any) -> Any:
    return [names[qubit] for qubit in qubits]


def _with_tags(circuit: Any, names: Any) -> Any:
    """Moves the circuit to other qubits, and gives one tag to the gates of most moments."""
    import cirq

    return cirq.Circuit(
        cirq.Moment(op.with_tags("marked") if at % 3 and cirq.has_unitary(op) else op for op in ops)
        for at, ops in enumerate(circuit.transform_qubits(names))
    )


def _named_back(circuit: Any, names: Any) -> Any:
    """Undoes the move, unless a router has put the whole circuit on qubits of its own."""
    back = {new: old for old, new in names.items()}
    if back.keys().isdisjoint(circuit.all_qubits()):
        return circuit
    # A qubit that the pass has added may have one of the old names.
    spare = dict(zip(sorted(names.keys() - back.keys()), sorted(back.keys() - names.keys())))
    return circuit.transform_qubits({**spare, **back})


def _custom(script: Script, native: Native) -> Reshaped | None:
    circuit = script.helper(_with_matrices)(native.circuit)
    return Reshaped(with_circuit(script, native, circuit), may_be_refused=True)


def _with_matrices(circuit: Any) -> Any:
    """Writes most gates on one qubit, and Clifford gates on two, as matrices of one name."""
    import itertools

    import cirq

    turns = itertools.cycle([True, True, False])

    def replace(op: Any) -> Any:
        is_exact = len(op.qubits) == 1 or (len(op.qubits) == 2 and cirq.has_stabilizer_effect(op))
        if not (is_exact and op.gate and cirq.has_unitary(op) and next(turns)):
            return op
        return cirq.MatrixGate(cirq.unitary(op), name="block").on(*op.qubits)

    return cirq.Circuit(cirq.Moment(map(replace, moment)) for moment in circuit)


FORMS = {
    "joint": _joint,
    "inverted": _inverted,
    "repeated": _repeated,
    "symbols": _symbols,
    "labels": _labels,
    "custom": _custom,
}
