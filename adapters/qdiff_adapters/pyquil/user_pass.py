"""This module runs a user's function on a Program."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyquil import Program
from pyquil.quilbase import Measurement

from qdiff_adapters.interface import Reshaped, Unmeasured
from qdiff_adapters.protocol import Turns
from qdiff_adapters.pyquil.native import READOUT, Native, num_bits, width
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require


def apply_pass(script: Script, native: Native, given: Any) -> Native:
    require(script.peek(given), callable, "a function")
    compiled = script.let("compiled", given(native.program.copy()))
    require(script.peek(compiled), Program, "the pass to return a Program")
    return native._replace(program=compiled)


def _custom(script: Script, native: Native) -> Reshaped | None:
    program = script.let("reshaped", script.helper(_with_defined_gates)(native.program))
    return Reshaped(native._replace(program=program), may_be_refused=True)


def _with_defined_gates(program: Any) -> Any:
    """Writes every other plain gate on one qubit by its matrix, in a DEFGATE."""
    import numpy as np
    from pyquil.quilbase import Declare, DefGate, Gate
    from pyquil.simulation.matrices import QUANTUM_GATES

    made = program.copy_everything_except_instructions()
    for at, each in enumerate(program.instructions):
        is_plain = isinstance(each, Gate) and each.name in QUANTUM_GATES and not each.modifiers
        if is_plain and len(each.qubits) == 1 and at % 2:
            matrix: Any = QUANTUM_GATES[each.name]
            matrix = matrix(*np.real(each.params)) if each.params else matrix
            made.inst(DefGate(f"BLOCK-{at}", matrix), Gate(f"BLOCK-{at}", [], each.qubits))
        elif not (isinstance(each, Declare) and each.name in made.declarations):
            made.inst(each)
    return made


FORMS = {"custom": _custom}


def unmeasured(script: Script, native: Native, bits: Sequence[int]) -> Unmeasured:
    """The added bits are the last of `ro`, and no step of pyQuil's moves a measurement."""
    real = script.peek(native.program)
    final = [
        (each.qubit.index, each.classical_reg.offset)
        for each in real.instructions
        if isinstance(each, Measurement) and each.classical_reg is not None
        if each.classical_reg.name == READOUT and each.classical_reg.offset in bits
    ]
    if not final:
        return Unmeasured(native, lambda after: after)

    def measure(after: Native) -> Native:
        measured = script.helper(_with_measurements)(after.program, final, num_bits(real))
        return after._replace(program=script.let("measured", measured))

    program = script.helper(_without_measurements)(native.program, min(bits))
    return Unmeasured(native._replace(program=script.let("unmeasured", program)), measure)


def _without_measurements(program: Any, first_bit: int) -> Any:
    """Takes away the bits of `ro` that qdiff added, and their measurements."""
    from pyquil import Program
    from pyquil.quilbase import Declare

    rest = Program(program.defined_gates)
    if first_bit:
        rest.declare("ro", "BIT", first_bit)
    for each in program.instructions:
        cell = getattr(each, "classical_reg", None)
        is_added = cell is not None and cell.name == "ro" and cell.offset >= first_bit
        if not (is_added or (isinstance(each, Declare) and each.name == "ro")):
            rest.inst(each)
    return rest


def _with_measurements(program: Any, final: Any, size: int) -> Any:
    from pyquil import Program
    from pyquil.gates import MEASURE
    from pyquil.quilbase import Declare, Halt

    body = [e for e in program.instructions if not (isinstance(e, Declare) and e.name == "ro")]
    if body and isinstance(body[-1], Halt):
        body.pop()
    measured = Program(program.defined_gates)
    ro = measured.declare("ro", "BIT", size)
    return measured.inst(body, [MEASURE(qubit, ro[bit]) for qubit, bit in final])


def with_input(script: Script, native: Native, turns: Turns) -> Native:
    count = width(native._replace(program=script.peek(native.program)))
    program = script.helper(_on_input)(native.program, turns[:count])
    return native._replace(program=script.let("on_input", program))


def _on_input(program: Any, turns: Any) -> Any:
    from pyquil import Program
    from pyquil.gates import RY, RZ

    return Program([[RY(y, qubit), RZ(z, qubit)] for qubit, (y, z) in enumerate(turns)]) + program


def gate_names(script: Script, native: Native) -> Any:
    return script.helper(_gate_names)(native.program)


def _gate_names(program: Any) -> Any:
    from pyquil.quilbase import Gate

    return [each.name for each in program.instructions if isinstance(each, Gate)]
