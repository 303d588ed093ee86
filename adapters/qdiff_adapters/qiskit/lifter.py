"""This module takes a user's own `QuantumCircuit`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from qiskit import QuantumCircuit

from qdiff_adapters import specimens
from qdiff_adapters.circuit import Measure
from qdiff_adapters.lifter_interface import Contents, Lifter
from qdiff_adapters.placement import Places
from qdiff_adapters.qiskit.bindings import OTHER_BINDINGS, by_name, parameter_names
from qdiff_adapters.qiskit.lift_circuit import lift
from qdiff_adapters.qiskit.lift_parameters import lift_at
from qdiff_adapters.qiskit.listing import listing
from qdiff_adapters.qiskit.native import Program, is_from_library, operations_in
from qdiff_adapters.qiskit.qpy_file import read_qpy
from qdiff_adapters.qiskit.vendor_instructions import standardised
from qdiff_adapters.script import Script

_FROM_ZEROS = re.compile("state_preparation|isometry|USup|mcx_vchain")


def _read_specimen(script: Script, text: str) -> Any:
    names = {"lib": script.module("qiskit.circuit.library", "lib")}
    names |= {"qi": script.module("qiskit.quantum_info", "qi")} if "qi." in text else {}
    made, takes_any_input = specimens.evaluate(script, text, names)
    real = script.peek(made)
    if count := getattr(real, "num_parameters", 0):
        made = made.assign_parameters([0.25 * (index + 1) for index in range(count)])
    circuit = script.let("circuit", script.take("qiskit", "QuantumCircuit")(real.num_qubits))
    before, after = specimens.turns(real.num_qubits, takes_any_input)
    for qubit, angle in enumerate(before):
        script.do(circuit.ry(angle, qubit))
    script.do(circuit.compose(made, list(reversed(range(real.num_qubits))), inplace=True))
    for qubit, angle in enumerate(after):
        script.do(circuit.rx(angle, qubit))
    return circuit


def _seed(script: Script) -> None:
    """Seeds the transpiler as a new worker does, so no result depends on what ran before."""
    script.do(script.module("os").environ.setdefault("QISKIT_TRANSPILER_SEED", "0"))


def _adopt(script: Script, circuit: Any, final: Sequence[Measure], idle: Sequence[int]) -> Program:
    real = script.peek(circuit)
    bits: list[int | None] = list(range(real.num_clbits))
    left_out = set(idle)
    final = [each for each in final if each.qubit not in left_out]
    if final:
        bits = [*[None] * len(bits), *(each.bit for each in final)]
        measured = script.helper(_measured)(circuit, [each.qubit for each in final])
        circuit = script.let("circuit", measured)
    if idle:
        circuit = script.let("circuit", script.helper(_without_qubits)(circuit, list(idle)))
    return Program(circuit, bits, list(range(real.num_qubits - len(idle))))


def _measured(circuit: Any, qubits: list[int]) -> Any:
    from qiskit import ClassicalRegister

    name, taken = "meas", {register.name for register in circuit.qregs + circuit.cregs}
    while name in taken:
        name += "_"
    measured, register = circuit.copy(), ClassicalRegister(len(qubits), name)
    measured.add_register(register)
    measured.measure(qubits, register)
    return measured


def _without_qubits(circuit: Any, idle: list[int]) -> Any:
    """Returns the circuit without these idle qubits, on which no gate ever runs."""
    from qiskit import QuantumCircuit, QuantumRegister

    name = "q"
    while name in {register.name for register in circuit.cregs}:
        name += "_"
    kept = [qubit for index, qubit in enumerate(circuit.qubits) if index not in idle]
    register = QuantumRegister(len(kept), name)
    moved = dict(zip(kept, register))
    rest = QuantumCircuit(register, circuit.clbits, global_phase=circuit.global_phase)
    for bits in circuit.cregs:
        rest.add_register(bits)
    for variable in getattr(circuit, "iter_captured_vars", tuple)():
        rest.add_capture(variable)
    for variable in getattr(circuit, "iter_declared_vars", tuple)():
        rest.add_uninitialized_var(variable)
    for stretch in getattr(circuit, "iter_captured_stretches", tuple)():
        rest.add_capture(stretch)
    for stretch in getattr(circuit, "iter_declared_stretches", tuple)():
        rest.add_stretch(stretch)
    for instruction in circuit.data:
        operation = instruction.operation
        qubits = [moved[qubit] for qubit in instruction.qubits if qubit in moved]
        gone = [index for index, qubit in enumerate(instruction.qubits) if qubit not in moved]
        if gone and hasattr(operation, "blocks"):
            blocks = [_without_qubits(block, gone) for block in operation.blocks]
            operation = operation.replace_blocks(blocks)
        elif gone and operation.name in ("break_loop", "continue_loop"):
            operation = type(operation)(len(qubits), operation.num_clbits)
        elif gone and not qubits:
            continue
        elif gone:
            operation = operation.copy()
            if getattr(operation, "definition", None) is not None:
                operation.definition = _without_qubits(operation.definition, gone)
            operation.num_qubits = len(qubits)
        rest.append(operation, qubits, instruction.clbits)
    return rest


def _keep(script: Script, circuit: Any, indices: Sequence[int]) -> Any:
    return script.let("circuit", script.helper(_only)(circuit, list(indices)))


def _only(circuit: Any, indices: list[int]) -> Any:
    kept = circuit.copy_empty_like()
    for index in indices:
        kept.append(circuit.data[index])
    return kept


def _is_same(old: Any, new: Any) -> bool:
    """Says whether an instruction is an earlier one, whose parameters may since have been bound."""
    if (old.qubits, old.clbits, old.operation.name) != (new.qubits, new.clbits, new.operation.name):
        return False
    is_unbound = any(getattr(each, "parameters", None) for each in old.operation.params)
    return is_unbound or bool(old == new)


def _needs_zeros(circuit: Any) -> bool:
    """Looks into users' gates too. The library's own are known by their names."""
    return any(
        _FROM_ZEROS.search(each.name)
        or (not is_from_library(each) and _needs_zeros(getattr(each, "definition", None)))
        for each in (operations_in(circuit) if circuit is not None else ())
    )


def _places(program: Program, _: Any) -> Places:
    bits = {bit: index for index, bit in enumerate(program.bits) if bit is not None}
    starts = program.wires and (program.starts or range(len(program.wires)))
    return Places(starts, program.wires, bits)


LIFTER = Lifter(
    is_circuit=lambda value: isinstance(value, QuantumCircuit),
    readers={".qpy": read_qpy, ".specimen": _read_specimen},
    parameters=parameter_names,
    bind=by_name,
    other_bindings=OTHER_BINDINGS,
    lift=lift,
    lift_at=lift_at,
    adopt=_adopt,
    length=lambda circuit: len(circuit.data),
    keep=_keep,
    places=_places,
    circuit_of=lambda program: program.circuit,
    listing=listing,
    matrix=lambda script, circuit: script.take("qiskit.quantum_info", "Operator")(circuit).data,
    is_little_endian=True,
    needs_zeros=_needs_zeros,
    with_circuit=lambda program, circuit: program._replace(circuit=circuit),
    with_unbound=lambda program, unbound, values: program._replace(
        unbound=(program.circuit, unbound.circuit, dict(values))
    ),
    standardised=standardised,
    contents=Contents(lambda circuit: circuit.data, is_same=_is_same),
    seed=_seed,
)
