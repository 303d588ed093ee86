"""This module runs a `QuantumComputer` as a device. Its own compiler compiles for it."""

from __future__ import annotations

import json
import re
from typing import Any

import numpy as np
from pyquil import Program
from pyquil.api import QPU, EncryptedProgram, QuantumComputer
from pyquil.api._compiler import parse_mref
from pyquil.api._qpu import ParameterSpec, QPUExecuteResponse
from pyquil.pyqvm import PyQVM
from pyquil.quilbase import Gate, Measurement

from qdiff_adapters.devices import Compiled, Devices, Job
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


def _executable(computer: Any, native: Native, shots: int) -> Any:
    looped = native.program.copy().wrap_in_numshots_loop(shots)
    return computer.compiler.native_quil_to_executable(looped)


def _run(script: Script, computer: Any, native: Native, shots: int, seed: int | None) -> Samples:
    result = script.let("result", computer.run(_executable(computer, native, shots)))
    if isinstance(script.peek(computer).qam, QPU):
        return _of_qpu(script.peek(result), shots)
    program: Program = script.peek(native.program)
    return Samples(result.get_register_map()[READOUT], range(num_bits(program)))


def _of_qpu(result: Any, shots: int) -> Samples:
    """Returns the shots in a QPU's result.

    A QPU streams a value for each measurement, and has none for a bit that is not measured.
    """
    raw = result.get_raw_readout_data()
    places = {name: re.fullmatch(rf"{READOUT}(?:\[(\d+)\])?", name) for name in raw.mappings}
    streams = {
        int(e[1] or 0): raw.readout_values[raw.mappings[name]] for name, e in places.items() if e
    }
    columns = [np.reshape(each, (shots, -1))[:, -1] for each in streams.values()]
    return Samples(np.transpose(columns), list(streams))


def _submit(computer: Any, native: Native, shots: int) -> Job | None:
    if not isinstance(computer.qam, QPU):
        return None
    executable = _executable(computer, native, shots)
    response = computer.qam.execute(executable)
    # The compiler may place the qubits otherwise by the time that the job is fetched.
    sources = {each.out(): source for each, source in executable.ro_sources.items()}
    return _as_job(computer.qam, response, shots, f"{response.job_id}\n{json.dumps(sources)}")


def _find(computer: Any, native: Native, shots: int, ticket: str) -> Job:
    job, stored = ticket.split("\n")
    sources = {parse_mref(name): source for name, source in json.loads(stored).items()}
    memory = {READOUT: ParameterSpec(type="BIT", length=num_bits(native.program))}
    executable = EncryptedProgram("", memory, sources)
    response = QPUExecuteResponse(job, executable, computer.qam.execution_options)
    return _as_job(computer.qam, response, shots, ticket)


def _as_job(qpu: Any, response: Any, shots: int, ticket: str) -> Job:
    return Job(
        ticket, lambda: _of_qpu(qpu.get_result(response), shots), lambda: qpu.cancel(response)
    )


DEVICES = Devices(
    "a QuantumComputer",
    lambda computer: isinstance(computer, QuantumComputer),
    _is_local,
    _compile,
    _run,
    submit=_submit,
    find=_find,
)
