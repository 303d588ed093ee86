"""This module takes users' own Programs and Quil files."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pyquil import Program
from pyquil.quilbase import ClassicalMove, Declare, DefCircuit, Gate, Halt, JumpTarget, Measurement
from pyquil.simulation.matrices import QUANTUM_GATES

from qdiff_adapters.circuit import Measure
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lifter_interface import Contents, Lifter
from qdiff_adapters.placement import Places
from qdiff_adapters.pyquil import lift
from qdiff_adapters.pyquil.native import READOUT, Native, num_bits
from qdiff_adapters.pyquil.sdk import QUIL_ERRORS, circuits_of, variant
from qdiff_adapters.pyquil.text import as_written, for_pyquil
from qdiff_adapters.script import Script

# The instructions that PyQVM runs as Quil means them. It has no working logic or comparison.
_RUNNABLE = frozenset(
    {"Gate", "Measurement", "Reset", "Declare", "DefCircuit", "Pragma", "Nop", "Halt"}
    | {"JumpTarget", "Jump", "JumpWhen", "JumpUnless", "ClassicalMove", "ClassicalExchange"}
)
_TIMING = frozenset({"Wait", "Fence", "FenceAll", "DelayQubits"})  # which PyQVM is not given
_FLOW = frozenset({"JumpTarget", "Jump", "JumpWhen", "JumpUnless", "Halt"})


def _read_quil(script: Script, text: str) -> Any:
    rewritten, statements = for_pyquil(text)
    try:
        return script.let("program", script.take("pyquil", "Program")(rewritten))
    except QUIL_ERRORS as error:
        found = re.search(r"at line (\d+), column (\d+) (.*)", str(error), re.DOTALL)
        if not found:
            raise
        number = min(int(found[1]), len(statements)) - 1
        statement, line = statements[number], rewritten.split("\n")[number]
        # A column holds only in a statement that was left as it was written.
        is_kept = line.lstrip() == statement.text
        offset = max(0, int(found[2]) - 1 - len(line) + len(statement.text)) if is_kept else 0
        place = statement.place(offset)
        raise ValueError(f"{place}: a syntax error {as_written(found[3])}") from None


def _bind(script: Script, program: Any, values: Mapping[str, float]) -> Any:
    real = script.peek(program)
    if not values and not _has_placeholders(real):
        return program
    plain = {name: float(value) for name, value in values.items()}
    return script.let("bound", script.helper(_bound)(program, plain))


def _has_placeholders(program: Any) -> bool:
    try:
        program.out()
    except QUIL_ERRORS:
        return True
    return False


def _bound(program: Any, values: dict[str, float]) -> Any:
    """Binds the values: memory gets them from MOVEs, and a %variable by substitution."""
    from pyquil.quilatom import Parameter, substitute
    from pyquil.quilbase import DefCircuit, Gate

    instructions = program.instructions
    bound = program.copy_everything_except_instructions()
    if DefCircuit not in map(type, instructions):  # pyQuil 5 keeps them apart
        bound.inst([each for each in program.get_all_instructions() if type(each) is DefCircuit])
    bound.inst(list(program.declarations.values()))
    bound.inst([f"MOVE {name} {value:.17e}" for name, value in values.items() if "[" in name])
    variables = {Parameter(name): value for name, value in values.items() if "[" not in name}
    for each in instructions:
        if variables and type(each) is Gate:
            angles = [substitute(angle, variables) for angle in each.params]
            each = Gate(each.name, angles, each.qubits, super(Gate, each).modifiers)
        bound.inst(each)
    bound.resolve_placeholders()
    return bound


def _adopt(script: Script, program: Any, final: Sequence[Measure], idle: Sequence[int]) -> Native:
    real = script.peek(program)
    _check_runnable(real, bool(final))
    reading = lift.read(real)
    _check_numbers(real, {each.name for each in reading.lifted.circuit.bit_registers})
    for name, error in reading.inexact.items():
        # The reference takes the nearest unitary matrix, and pyQuil takes this one as it is.
        raise Unsupported(f"the matrix of {as_written(name)} is unitary only to {error:.0e}")
    left_out = set(idle)
    active = [qubit for number, qubit in enumerate(reading.qubits) if number not in left_out]
    qubits = {qubit: number for number, qubit in enumerate(active)}
    circuit = reading.lifted.circuit
    size = max([len(circuit.output_bits), *(bit + 1 for _, bit in final)])
    is_ready = (
        active == reading.qubits == list(range(len(active)))
        and list(real.declarations) == [READOUT] * bool(size)
        and num_bits(real) == size
        and not any(type(each).__name__ in ("DefCircuit", *_TIMING) for each in real.instructions)
        and not real.defined_gates
    )
    if final or not is_ready:
        starts = {each.name: each.start for each in circuit.bit_registers}
        ends = [(reading.qubits[q], bit) for q, bit in final if q not in left_out]
        renumbered = script.helper(_renumbered)(program, qubits, starts, size, ends)
        program = script.let("renumbered", renumbered)
    return Native(program, len(active))


def _check_runnable(program: Any, adds_measurements: bool) -> None:
    definitions = {each.name: each for each in program.defined_gates}
    instructions = program.instructions
    circuits = circuits_of(program)
    for position, each in enumerate(instructions, 1):
        if type(each) is Gate:
            definition = definitions.get(each.name)
            if each.name in circuits:
                raise Unsupported("pyQuil does not expand a DEFCIRCUIT")
            if definition is None and each.name not in QUANTUM_GATES:
                raise Unsupported(f"pyQuil's simulators have no {each.name}")
            if definition and (each.modifiers or variant(definition.specification)[0] != "Matrix"):
                raise Unsupported("pyQuil's simulators take a DEFGATE only as a plain matrix")
        elif (
            type(each).__name__ not in _RUNNABLE | _TIMING
            or (type(each) is Measurement and each.classical_reg is None)
            or (type(each) is Halt and adds_measurements and position < len(instructions))
        ):
            raise Unsupported(f"PyQVM cannot run `{each}` here")


def _check_numbers(program: Any, bit_regions: set[str]) -> None:
    """Refuses a number that depends on a jump or decides one, as angles get theirs beforehand."""
    has_flow = False
    for each in program.instructions:
        kind = type(each).__name__
        has_flow = has_flow or kind in _FLOW
        cell = getattr(each, "condition", None) or getattr(each, "left", None)
        is_number = cell is not None and cell.name not in bit_regions
        if is_number and (has_flow or kind != "ClassicalMove"):
            raise Unsupported(f"PyQVM cannot run `{each}` here")


def _renumbered(program: Any, qubits: Any, starts: Any, size: int, final: Any) -> Any:
    """Returns the program on the mapped qubits, with all bits in `ro`, and numbers as angles."""
    from pyquil import Program
    from pyquil.gates import MEASURE, MOVE
    from pyquil.quilatom import MemoryReference, substitute
    from pyquil.quilbase import Gate

    def in_ro(cell: Any) -> Any:
        is_cell = isinstance(cell, MemoryReference)
        return MemoryReference("ro", starts[cell.name] + cell.offset) if is_cell else cell

    instructions = program.instructions
    names = {getattr(each, "name", None) for each in instructions}
    result = Program([each for each in program.defined_gates if each.name in names])
    ro = result.declare("ro", "BIT", size) if size else None
    reals: dict[Any, Any] = {}
    written = set()
    for position, each in enumerate(instructions, 1):
        kind = type(each).__name__
        if kind in ("Declare", "DefCircuit", "Wait", "Fence", "FenceAll", "DelayQubits"):
            continue
        if kind == "Halt" and position == len(instructions):
            continue
        if kind == "ClassicalMove" and each.left.name not in starts:
            reals[each.left] = reals.get(each.right, each.right)
            continue
        if kind in ("JumpWhen", "JumpUnless"):
            each = type(each)(each.target, in_ro(each.condition))
        elif kind in ("ClassicalMove", "ClassicalExchange"):
            each = type(each)(in_ro(each.left), in_ro(each.right))
        if kind == "Gate":
            angles = [substitute(angle, reals) for angle in each.params] if reals else each.params
            places = [qubits[qubit.index] for qubit in each.qubits]
            each = Gate(each.name, angles, places, super(Gate, each).modifiers)
        elif kind == "Measurement" and each.qubit.index in qubits:
            each = MEASURE(qubits[each.qubit.index], in_ro(each.classical_reg))
            written.add(each.classical_reg)
        elif kind == "Measurement":  # of an idle qubit
            if in_ro(each.classical_reg) not in written and None not in written:
                continue
            each = MOVE(in_ro(each.classical_reg), 0)
        elif kind not in ("Pragma", "Nop", "Reset"):
            written.add(None)  # from here on, any bit may be set
        result.inst(each)
    return result.inst([MEASURE(qubits[qubit], ro[bit]) for qubit, bit in final if ro])


def _removable(program: Any) -> list[int]:
    """Returns the positions of the instructions on which no other depends."""
    reals = {name for name, each in program.declarations.items() if each.memory_type == "REAL"}
    return [
        position
        for position, each in enumerate(program.instructions)
        if type(each) not in (Declare, DefCircuit, JumpTarget)
        and not (type(each) is ClassicalMove and each.left.name in reals)
    ]


def _keep(script: Script, program: Any, positions: Sequence[int]) -> Any:
    real = script.peek(program)
    removable = _removable(real)
    removed = set(removable) - {removable[position] for position in positions}
    kept = [position for position in range(len(real)) if position not in removed]
    return script.let("reduced", script.helper(_part_of)(program, kept))


def _part_of(program: Any, positions: list[int]) -> Any:
    from pyquil.quilbase import DefCircuit

    instructions = program.instructions
    part = program.copy_everything_except_instructions()
    if DefCircuit not in map(type, instructions):  # pyQuil 5 keeps them apart
        part.inst([each for each in program.get_all_instructions() if type(each) is DefCircuit])
    return part.inst([instructions[n] for n in positions])


def _matrix(script: Script, program: Any) -> Any:
    width = max(script.peek(program).get_qubit_indices(), default=0) + 1
    return script.take("pyquil.simulation.tools", "program_unitary")(program, width)


def _listing(program: Any) -> str:
    """Spells a program out. Its declarations are a set, so their order does not count."""
    lines = str(program).splitlines()
    declared = sorted(each for each in lines if each.startswith("DECLARE "))
    return "\n".join([*declared, *(each for each in lines if not each.startswith("DECLARE "))])


LIFTER = Lifter(
    is_circuit=lambda value: isinstance(value, Program),
    readers={".quil": _read_quil},
    parameters=lift.parameters,
    bind=_bind,
    lift=lift.lift,
    lift_at=lambda program, values: lift.read(program, values).lifted,
    qubits=lambda program: lift.read(program).qubits,
    adopt=_adopt,
    length=lambda program: len(_removable(program)),
    keep=_keep,
    contents=Contents(lambda program: [e for e in program.instructions if type(e) is not Declare]),
    places=lambda native, _: Places(range(native.num_qubits), range(native.num_qubits)),
    circuit_of=lambda native: native.program,
    listing=_listing,
    matrix=_matrix,
    is_little_endian=True,
)
