"""This module runs a `BackendV2` as a device."""

from __future__ import annotations

import importlib
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from qiskit.providers import BackendV2

from qdiff_adapters import recorder
from qdiff_adapters.devices import (
    Compiled,
    Devices,
    Job,
    is_defined_in,
    is_exactly_of,
    process_infidelity,
)
from qdiff_adapters.interface import Samples, TooLarge, Unsupported
from qdiff_adapters.qiskit.native import Program, bits_of, operations_in
from qdiff_adapters.qiskit.registers import sampled_counts, with_readable_registers
from qdiff_adapters.script import Script

_LOCAL = (
    *("qiskit_aer", "qiskit.providers.fake_provider", "qiskit.providers.basic_provider"),
    "qiskit_ibm_runtime.fake_provider",
)


def _compile(script: Script, backend: Any, program: Program) -> Compiled:
    target, circuit = script.peek(backend).target, script.peek(program.circuit)
    if target.num_qubits and circuit.num_qubits > target.num_qubits:
        raise TooLarge(f"{circuit.num_qubits} qubits; the device has {target.num_qubits}")
    for operation in operations_in(circuit):
        is_special = hasattr(operation, "blocks") or operation.name == "reset"
        if is_special and operation.name not in target.operation_names:
            raise Unsupported(f"the device has no {operation.name}")
    transpile = script.take("qiskit", "transpile")
    options = {"optimization_level": 2, "seed_transpiler": 1}
    readable = with_readable_registers(script, program.circuit)
    compiled = script.let("compiled", transpile(readable, backend, **options))
    real = script.peek(compiled)
    placed = list(_placed(real, range(real.num_qubits)))
    faults, duration = _faults_and_duration(target, placed)
    used = {qubit for _, qubits in placed for qubit in qubits}
    return Compiled(
        Program(compiled, program.bits, None),
        [len(qubits) for name, qubits in placed if name != "measure"],
        sum(name == "measure" for name, _ in placed),
        faults,
        duration or None,
        min(filter(None, (_lifetime(target, qubit, "t1") for qubit in used)), default=None),
        readouts=list(_readouts(target, real, bits_of(program, real))),
    )


def _readouts(target: Any, circuit: Any, bits: list[int | None]) -> Iterator[tuple[int, float]]:
    for each in circuit.data:
        if each.operation.name == "measure" and "measure" in target:
            qubit, clbit = (circuit.find_bit(e).index for e in (*each.qubits, *each.clbits))
            error = getattr(target["measure"].get((qubit,)), "error", None)
            if error and (bit := bits[clbit]) is not None:
                yield bit, error


def _placed(circuit: Any, physical: Any) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yields each operation on its physical qubits. Both arms of a choice count."""
    for each in circuit.data:
        qubits = tuple(physical[circuit.find_bit(qubit).index] for qubit in each.qubits)
        if each.operation.name == "while_loop":
            raise Unsupported("no bound on the noise holds for a loop of unknown length")
        for block in getattr(each.operation, "blocks", ()):
            yield from _placed(block, qubits)
        if qubits and each.operation.name != "barrier" and not hasattr(each.operation, "blocks"):
            yield each.operation.name, qubits


def _faults_and_duration(
    target: Any, placed: list[tuple[str, tuple[int, ...]]]
) -> tuple[list[float] | None, float]:
    faults, is_calibrated = [], False
    # Backwards: a qubit rests in |0> as long as it can, and waits only between its operations.
    clocks: dict[int, float] = defaultdict(float)
    for name, qubits in reversed(placed):
        properties = target[name].get(qubits) if name in target else None
        error, seconds = (getattr(properties, key, None) for key in ("error", "duration"))
        is_calibrated |= error is not None
        end = max(clocks[qubit] for qubit in qubits)
        waits = [(qubit, end - clocks[qubit]) for qubit in qubits if clocks[qubit]]
        faults += [_decay(target, qubit, wait) for qubit, wait in waits]
        if name == "measure":
            faults.append(error or 0.0)
        else:  # a stated error can be less than decay alone must cause
            decay = sum(_decay(target, qubit, seconds or 0.0) for qubit in qubits)
            faults.append(max(process_infidelity(error or 0.0, len(qubits)), decay))
        clocks.update(dict.fromkeys(qubits, end + (seconds or 0.0)))
    return faults if is_calibrated else None, max(clocks.values(), default=0.0)


def _lifetime(target: Any, qubit: int, name: str) -> float | None:
    return getattr(target.qubit_properties[qubit], name) if target.qubit_properties else None


def _decay(target: Any, qubit: int, seconds: float) -> float:
    """Returns the process infidelity of thermal relaxation."""
    t1, t2 = (_lifetime(target, qubit, name) or math.inf for name in ("t1", "t2"))
    return (3 - math.exp(-seconds / t1) - 2 * math.exp(-seconds / min(t2, 2 * t1))) / 4


def _is_ibm(backend: Any) -> bool:
    """Says whether the backend is IBM's, whose service takes jobs only through its primitives."""
    return is_defined_in(backend, "run", "qiskit_ibm_runtime.ibm_backend")


def _run(script: Script, backend: Any, program: Program, shots: int, seed: int | None) -> Samples:
    if _is_ibm(script.peek(backend)):
        return _submit(script.peek(backend), recorder.real(program), shots).wait()
    seeded = {} if seed is None else {"seed_simulator": seed}
    counts = backend.run(program.circuit, shots=shots, **seeded).result().get_counts()
    return Samples(counts, bits_of(program, script.peek(program.circuit))[::-1])


def _submit(backend: Any, program: Program, shots: int) -> Job:
    if _is_ibm(backend):
        sampler = importlib.import_module("qiskit_ibm_runtime").SamplerV2(backend)
        return _as_job(backend, program, sampler.run([program.circuit], shots=shots))
    return _as_job(backend, program, backend.run(program.circuit, shots=shots))


def _find(backend: Any, program: Program, shots: int, ticket: str) -> Job | None:
    """Finds a job by its ticket, though BackendV2 has no method for that.

    IBM has `service.job`, and most providers have `retrieve_job`.
    """
    service, provider = (getattr(backend, name, None) for name in ("service", "provider"))
    ways = (service, "job"), (backend, "retrieve_job"), (provider, "retrieve_job")
    look_up = next(filter(None, (getattr(*way, None) for way in ways)), None)
    return _as_job(backend, program, look_up(ticket)) if look_up else None


def _as_job(backend: Any, program: Program, job: Any) -> Job:
    circuit = program.circuit
    bits = bits_of(program, circuit)

    def wait() -> Samples:
        if not _is_ibm(backend):
            return Samples(job.result().get_counts(), bits[::-1])
        return Samples(sampled_counts(job.result()[0].data, circuit), bits[::-1])

    return Job(str(job.job_id()), wait, lambda: job.cancel())


DEVICES = Devices(
    "a BackendV2",
    lambda backend: isinstance(backend, BackendV2),
    lambda backend: is_exactly_of(backend, *_LOCAL),
    _compile,
    _run,
    lambda script, _: script.take("qiskit_aer", "AerSimulator")(),
    _submit,
    _find,
)
