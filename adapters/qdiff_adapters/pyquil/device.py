"""A `QuantumComputer` as a device. Its own compiler compiles for it."""

from __future__ import annotations

from typing import Any

from pyquil import Program
from pyquil.api import QuantumComputer
from pyquil.pyqvm import PyQVM
from pyquil.quilbase import Gate, Measurement

from qdiff_adapters.devices import Compiled, Devices
from qdiff_adapters.interface import Samples, TooLarge
from qdiff_adapters.pyquil.native import READOUT, Native, num_bits, width
from qdiff_adapters.script import Script


def _is_local(computer: Any) -> bool:
    return type(computer) is QuantumComputer and type(computer.qam) is PyQVM


def _compile(script: Script, computer: Any, native: Native) -> Compiled:
    real = script.peek(computer)
    if width(script.peek(native)) > len(real.qubits()):
        raise TooLarge(f"the device has {len(real.qubits())} qubits")
    program = script.let("compiled", computer.compiler.quil_to_native_quil(native.program))
    instructions = script.peek(program).instructions
    return Compiled(
        native._replace(program=program),
        [len(each.qubits) for each in instructions if isinstance(each, Gate)],
        sum(isinstance(each, Measurement) for each in instructions),
        faults=[] if _is_local(real) else None,
        # PyQVM converts the whole program anew for each instruction.
        seconds_a_shot=_is_local(real) * len(instructions) * (1e-4 + 7e-6 * len(instructions)),
    )


def _run(script: Script, computer: Any, native: Native, shots: int, seed: int | None) -> Samples:
    looped = native.program.copy().wrap_in_numshots_loop(shots)
    result = script.let("result", computer.run(computer.compiler.native_quil_to_executable(looped)))
    program: Program = script.peek(native.program)
    return Samples(result.get_register_map()[READOUT], range(num_bits(program)))


DEVICES = Devices(
    "a QuantumComputer",
    lambda computer: isinstance(computer, QuantumComputer),
    _is_local,
    _compile,
    _run,
)
