"""This module takes a user's own Cirq circuit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import cirq

from qdiff_adapters import specimens
from qdiff_adapters.circuit import Measure
from qdiff_adapters.cirq.json_files import read_json
from qdiff_adapters.cirq.lift_circuit import lift, require_no_variables
from qdiff_adapters.cirq.lift_parameters import lift_at
from qdiff_adapters.cirq.native import Native, columns, key_name
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lift_checks import measurements_left, require_unitary
from qdiff_adapters.lifter_interface import Contents, Lifter, NoMeaning
from qdiff_adapters.placement import Places
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake


def _read_specimen(script: Script, text: str) -> Any:
    module = script.module("cirq")
    q = script.let("q", module.LineQubit.range(5))
    made, takes_any_input = specimens.evaluate(script, text, {"cirq": module, "q": q})
    count = cirq.num_qubits(script.peek(made))
    if isinstance(script.peek(made), cirq.Gate):
        made = made.on(*[q[index] for index in reversed(range(count))])
    before, after = specimens.turns(count, takes_any_input)
    operations = [module.ry(angle).on(q[index]) for index, angle in enumerate(before)]
    operations += [made, *(module.rx(angle).on(q[index]) for index, angle in enumerate(after))]
    return script.let("circuit", module.Circuit(script.let("operations", operations)))


def _parameters(circuit: Any) -> list[str]:
    try:
        require_no_variables(circuit)  # which would pass for parameters that lack a value
    except NoMeaning as error:
        raise Mistake(str(error)) from None
    return sorted(cirq.parameter_names(circuit), key=cirq.NamedQubit)  # t2 before t10


def _bind(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    if not values:
        return circuit
    return script.let("circuit", script.module("cirq").resolve_parameters(circuit, dict(values)))


def _bind_by_sweep(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    module = script.module("cirq")
    sweep = module.Zip(*(module.Points(name, [value]) for name, value in values.items()))
    return script.let("circuit", module.resolve_parameters(circuit, sweep[0]))


def _adopt(script: Script, circuit: Any, final: Sequence[Measure], idle: Sequence[int]) -> Native:
    real, module = script.peek(circuit), script.module("cirq")
    any_values = dict.fromkeys(cirq.parameter_names(real), 1)  # which move no qubit or key
    lifted = (lift_at(real, any_values) if any_values else lift(real)).circuit
    require_unitary(lifted)
    if not isinstance(real, cirq.Circuit):
        circuit = script.let("circuit", circuit.unfreeze())
    qubits = script.let("q", script.helper(_sorted_qubits)(circuit))
    keys = {start + at: key for key, start, size in lifted.bit_registers for at in range(size)}
    num_bits = len(keys) + len(final)
    if final:
        keys = {bit: key_name("meas", qubit) for qubit, bit in final if qubit not in idle}
        added = [module.measure(qubits[q], key=keys[bit]) for q, bit in final if bit in keys]
        circuit = script.let("circuit", circuit + module.Circuit(script.let("final", added)))
    elif idle:
        written = measurements_left(lifted, idle)
        keys = {bit: key for bit, key in keys.items() if bit in written}
    if idle:
        circuit = _without(script, circuit, qubits, idle)
        qubits = script.let("q", [qubits[at] for at in range(len(qubits)) if at not in idle])
    return Native(circuit, qubits, len(qubits), keys, num_bits - len(keys))


def _sorted_qubits(circuit: Any) -> Any:
    return sorted(circuit.all_qubits())


def _without(script: Script, circuit: Any, qubits: Any, idle: Sequence[int]) -> Any:
    real, gone = script.peek(circuit), {script.peek(qubits)[index] for index in idle}
    read = {str(key) for op in real.all_operations() for key in cirq.control_keys(op)}
    for op in real.all_operations():
        if gone.isdisjoint(op.qubits) or isinstance(op.gate, cirq.ResetChannel):
            continue
        if not isinstance(op.gate, cirq.MeasurementGate) or op.gate.key in read:
            raise Unsupported("an idle qubit cannot be taken out of a subcircuit or a condition")
    return script.let("circuit", script.helper(_without_qubits)(circuit, [qubits[i] for i in idle]))


def _without_qubits(circuit: Any, idle: Any) -> Any:
    """Returns the circuit without these idle qubits, which are only measured or reset."""
    import cirq

    def rest(op: Any) -> Any:
        kept = [index for index, qubit in enumerate(op.qubits) if qubit not in idle]
        if len(kept) == len(op.qubits):
            return op
        if not kept:
            return []
        mask = tuple(op.gate.full_invert_mask()[index] for index in kept)
        return cirq.measure(*(op.qubits[i] for i in kept), key=op.gate.mkey, invert_mask=mask)

    return cirq.Circuit(cirq.Moment(map(rest, moment)) for moment in circuit)


def _keep(script: Script, circuit: Any, indices: Sequence[int]) -> Any:
    return script.let("circuit", script.helper(_only)(circuit, list(indices)))


def _only(circuit: Any, indices: list[int]) -> Any:
    import itertools

    import cirq

    kept, count = set(indices), itertools.count()
    moments = [[op for op in moment if next(count) in kept] for moment in circuit]
    return cirq.Circuit(cirq.Moment(each) for each in moments if each)


def _places(native: Native, lifted: Any) -> Places:
    first = {register.name: register.start for register in lifted.bit_registers}
    bits = {bit: first[key] + at for bit, (key, at) in columns(native).items() if key in first}
    ends = native.qubits[: native.num_original]
    # A router may have renamed the qubits, and then it is not known where they start.
    is_in_order = list(ends) == sorted(native.qubits)
    return Places(ends if is_in_order else None, ends, bits)


def _listing(circuit: Any) -> str:
    """Spells a circuit out. As for Cirq's equality, the order within a moment does not count."""
    import re

    moments = (sorted(moment, key=lambda op: repr(op.qubits)) for moment in circuit)
    operations = (f"{number}: {op!r}" for number, moment in enumerate(moments) for op in moment)
    return re.sub("0x[0-9a-f]+", "", "\n".join(operations))


LIFTER = Lifter(
    is_circuit=lambda value: isinstance(value, cirq.AbstractCircuit),
    readers={".json": read_json, ".specimen": _read_specimen},
    parameters=_parameters,
    bind=_bind,
    other_bindings=[_bind_by_sweep],
    lift=lift,
    lift_at=lift_at,
    qubits=_sorted_qubits,
    adopt=_adopt,
    length=lambda circuit: sum(map(len, circuit)),
    keep=_keep,
    contents=Contents(lambda circuit: list(circuit.all_operations()), cirq.Operation),
    places=_places,
    circuit_of=lambda native: native.circuit,
    listing=_listing,
    matrix=lambda _, circuit: circuit.unitary(),
    needs_zeros=lambda circuit: "UniformSuperpositionGate" in repr(circuit),
    bit_identity="name",
    with_unbound=lambda native, unbound, values: native._replace(
        unbound=(native.circuit, unbound.circuit, dict(values))
    ),
    with_circuit=lambda native, circuit: native._replace(circuit=circuit),
)
