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


FORMS = {"joint": _joint, "inverted": _inverted, "repeated": _repeated, "symbols": _symbols}
