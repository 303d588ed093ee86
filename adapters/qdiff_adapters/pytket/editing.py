"""These functions make a circuit from a part of another, which pytket cannot do in place."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from pytket import OpType

from qdiff_adapters.interface import Unmeasured
from qdiff_adapters.pytket.native import Native
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require_last


def without(script: Script, circuit: Any, indices: Collection[int], units: Any = ()) -> Any:
    """Returns the circuit without the commands at these places, and these qubits and bits."""
    return script.let("circuit", script.helper(_without)(circuit, sorted(indices), list(units)))


def _without(circuit: Any, indices: Any, units: Any) -> Any:
    from pytket import Circuit, OpType

    rest, swaps, indices = Circuit().add_phase(circuit.phase), Circuit(), set(indices)
    wires = [qubit for qubit in circuit.qubits if qubit not in units]
    for qubit in wires:
        rest.add_qubit(qubit)
        swaps.add_qubit(qubit)
    for bit in circuit.bits:
        if bit not in units:
            rest.add_bit(bit)
    for index, command in enumerate(circuit):
        args = [each for each in command.args if each not in units]
        if index not in indices and command.op.type != OpType.Barrier:
            rest.add_gate(command.op, args)
        elif index not in indices and args:
            rest.add_barrier(args)
    held = {qubit: qubit for qubit in wires}
    for wire, output in circuit.implicit_qubit_permutation().items():
        if wire != held.get(output, wire):
            other = next(qubit for qubit in wires if held[qubit] == wire)
            swaps.SWAP(output, other)
            held[output], held[other] = wire, held[output]
    swaps.replace_SWAPs()
    rest.append(swaps)
    return rest


def unmeasured(script: Script, native: Native, bits: Sequence[int]) -> Unmeasured:
    """Takes off these bits, and the measurements into them, which must end the circuit."""
    real = script.peek(native.circuit)
    taken = {bit: native.bits[bit] for bit in bits if bit in script.peek(native.bits)}
    numbers = {script.peek(unit): bit for bit, unit in taken.items()}
    outputs, ends = real.implicit_qubit_permutation(), list(script.peek(native.ends))
    final: dict[int, tuple[int, int]] = {}
    measured: set[Any] = set()
    for index, command in enumerate(real):
        kind, args = command.op.type, command.args
        if kind == OpType.Measure and args[1] in numbers:
            require_last(outputs[args[0]] in ends)
            final[index] = ends.index(outputs[args[0]]), numbers[args[1]]
            measured.add(args[0])
        elif kind != OpType.Barrier:
            require_last(measured.isdisjoint(args) and numbers.keys().isdisjoint(args))
    kept = {bit: native.bits[bit] for bit in script.peek(native.bits) if bit not in taken}
    bare = without(script, native.circuit, final, taken.values())

    def measure(after: Native) -> Native:
        circuit = script.let("circuit", after.circuit.copy())
        require_last(not script.peek(circuit).discarded_qubits)
        require_last(numbers.keys().isdisjoint(script.peek(circuit).bits))
        for unit in taken.values():
            script.do(circuit.add_bit(unit))
        for qubit, bit in final.values():
            script.do(circuit.Measure(after.ends[qubit], taken[bit]))
        others = {bit: after.bits[bit] for bit in script.peek(after.bits)}
        return after._replace(circuit=circuit, bits={**others, **taken})

    return Unmeasured(native._replace(circuit=bare, bits=kept), measure)
