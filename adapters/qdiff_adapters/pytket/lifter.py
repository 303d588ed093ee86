"""This module takes a user's own pytket circuit."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import pytket
from pytket import OpType

from qdiff_adapters.circuit import Circuit, Measure, Register
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lift_checks import require_unitary
from qdiff_adapters.lift_gates import phase
from qdiff_adapters.lifter_interface import Lifted, Lifter
from qdiff_adapters.placement import Places
from qdiff_adapters.pytket.commands import SCRATCH, Reader
from qdiff_adapters.pytket.editing import without
from qdiff_adapters.pytket.lift_gates import GateLifter, reordering
from qdiff_adapters.pytket.native import Native, add_measurements
from qdiff_adapters.script import Script


def bits_in_order(circuit: Any) -> list[Any]:
    """Returns the bits as `lift` numbers them: in pytket's order, but its scratch bits last."""
    return sorted(circuit.bits, key=lambda bit: bit.reg_name.startswith(SCRATCH))


def _registers(units: Sequence[Any]) -> tuple[Register, ...]:
    """Returns pytket's registers. A unit in none is a register of its own, such as `c[2]`."""
    registers: list[Register] = []
    start = 0
    for name, group in groupby(units, key=lambda unit: unit.reg_name):
        members = list(group)
        if all(each.index == [at] for at, each in enumerate(members)):
            registers.append(Register(name, start, len(members)))
        else:
            registers += [Register(str(each), start + at, 1) for at, each in enumerate(members)]
        start += len(members)
    return tuple(registers)


def lift_at(circuit: Any, values: Mapping[str, float]) -> Lifted:
    trusted: set[str] = set()
    gates, bits = GateLifter(values, trusted), bits_in_order(circuit)
    reader = Reader(len(bits), gates.on, reordering)
    body = reader.read(circuit, range(circuit.n_qubits), {bit: at for at, bit in enumerate(bits)})
    outputs = _registers([bit for bit in bits if not bit.reg_name.startswith(SCRATCH)])
    whole = (*phase(gates.radians(circuit.phase)), *body)
    return Lifted(
        Circuit(_registers(circuit.qubits), outputs, reader.num_bits, whole), sorted(trusted)
    )


def parameters(circuit: Any) -> list[str]:
    def in_natural_order(name: str) -> list[Any]:  # t2 before t10
        return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", name))]

    return sorted((each.name for each in circuit.free_symbols()), key=in_natural_order)


def _bind(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    if not values:
        return circuit
    symbol, bound = script.take("sympy", "Symbol"), script.let("circuit", circuit.copy())
    script.do(bound.symbol_substitution({symbol(name): value for name, value in values.items()}))
    return bound


def _adopt(script: Script, circuit: Any, final: Sequence[Measure], idle: Sequence[int]) -> Native:
    real = script.peek(circuit)
    lifted = lift_at(real, dict.fromkeys(parameters(real), 1.0)).circuit
    require_unitary(lifted)
    if final and real.discarded_qubits:
        raise Unsupported("pytket cannot measure a qubit that is discarded")
    qubits, own = script.let("q", circuit.qubits), script.let("c", circuit.bits)
    places = {bit: at for at, bit in enumerate(real.bits)}
    outputs = [] if final else bits_in_order(real)[: len(lifted.output_bits)]
    bits = {number: own[places[bit]] for number, bit in enumerate(outputs)}
    if idle:
        dropped = _commands_on(real, {script.peek(qubits)[at] for at in idle})
        circuit = without(script, circuit, dropped, [qubits[at] for at in idle])
    elif final:
        circuit = script.let("circuit", circuit.copy())
    measured = [each for each in final if each.qubit not in idle]
    add_measurements(script, circuit, qubits, bits, measured)
    if idle:
        qubits = script.let("q", circuit.qubits)
    return Native(circuit, qubits, qubits, bits, len(final) - len(measured))


def _commands_on(circuit: Any, idle: set[Any]) -> list[int]:
    """Returns the places of the idle qubits' measurements and resets."""
    places, written = [], set()
    for place, command in enumerate(circuit):
        kind = command.op.type
        if idle.isdisjoint(command.qubits) or kind == OpType.Barrier:
            written.update(command.bits)
        elif kind in (OpType.Measure, OpType.Reset) and written.isdisjoint(command.bits):
            places.append(place)
        else:
            raise Unsupported(f"an idle qubit cannot be taken out of this {kind.name}")
    return places


def _keep(script: Script, circuit: Any, indices: Sequence[int]) -> Any:
    return without(script, circuit, set(range(script.peek(circuit).n_gates)).difference(indices))


def _places(native: Native, _: Circuit) -> Places:
    numbers = {bit: at for at, bit in enumerate(bits_in_order(native.circuit))}
    bits = {bit: numbers[unit] for bit, unit in native.bits.items() if unit in numbers}
    return Places(native.starts, native.ends, bits)


def _listing(circuit: Any) -> str:
    wires = sorted(circuit.implicit_qubit_permutation().items())
    return "\n".join(map(str, [wires, circuit.bits, circuit.phase, *circuit]))


LIFTER = Lifter(
    is_circuit=lambda value: isinstance(value, pytket.Circuit),
    readers={},
    parameters=parameters,
    bind=_bind,
    lift=lambda circuit: lift_at(circuit, {}),
    lift_at=lift_at,
    qubits=lambda circuit: circuit.qubits,
    adopt=_adopt,
    length=lambda circuit: circuit.n_gates,
    keep=_keep,
    places=_places,
    circuit_of=lambda native: native.circuit,
    listing=_listing,
    needs_zeros=lambda circuit: "StatePreparationBox" in str(circuit.to_dict()),
    matrix=lambda _, circuit: circuit.get_unitary(),
    with_circuit=lambda native, circuit: native._replace(circuit=circuit),
)
