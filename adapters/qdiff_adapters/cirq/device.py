"""A `cirq.Sampler` as a device. Its attribute `device`, if it has one, says what it can run."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.cirq import simulators
from qdiff_adapters.cirq.moves import has_loop
from qdiff_adapters.cirq.native import Native
from qdiff_adapters.devices import Compiled, Devices, Job, is_exactly_of
from qdiff_adapters.interface import Samples, TooLarge, Unsupported
from qdiff_adapters.script import Script


def _is_local(sampler: Any) -> bool:
    """Cirq has hosted simulators subclass its own, so a subclass proves nothing."""
    if type(sampler).__name__ == "ValidatingSampler" and is_exactly_of(sampler, "cirq_google"):
        return _is_local(getattr(sampler, "_sampler", None))
    own = (
        cirq.Simulator,
        cirq.DensityMatrixSimulator,
        cirq.CliffordSimulator,
        cirq.StabilizerSampler,
    )
    return type(sampler) in own and is_exactly_of(sampler, "cirq")


def _device_of(sampler: Any) -> Any:
    """cirq-google's `ProcessorSampler` has it from its processor."""
    is_googles = not hasattr(sampler, "device") and hasattr(sampler, "processor")
    return sampler.processor.get_device() if is_googles else getattr(sampler, "device", None)


def _fitted(circuit: Any, device: Any) -> Any:
    import cirq

    gatesets = getattr(device.metadata, "compilation_target_gatesets", ()) or [None]
    two_qubit = cirq.optimize_for_target_gateset(circuit, gateset=cirq.CZTargetGateset())
    routed = cirq.RouteCQC(device.metadata.nx_graph)(two_qubit)
    return cirq.optimize_for_target_gateset(routed, gateset=gatesets[0] or cirq.CZTargetGateset())


def _compile(script: Script, sampler: Any, native: Native) -> Compiled:
    real = script.peek(sampler)
    if has_loop(script.peek(native.circuit)) and not _is_local(real):
        raise Unsupported("a sampler gives no way to run a while loop shot by shot")
    if metadata := getattr(_device_of(real), "metadata", None):
        if len(script.peek(native.qubits)) > len(metadata.qubit_set):
            raise TooLarge(f"the device has {len(metadata.qubit_set)} qubits")
        fitted = script.helper(_fitted)(native.circuit, script.helper(_device_of)(sampler))
        native = native._replace(circuit=script.let("compiled", fitted))
    circuit = script.peek(native.circuit)
    operations = list(circuit.all_operations())
    widths = [len(op.qubits) for op in operations if not cirq.is_measurement(op)]
    is_simulator = isinstance(real, cirq.SimulatesSamples) and hasattr(real, "noise")
    faults = _faults(circuit, real.noise) if is_simulator else None
    return Compiled(native, widths, len(operations) - len(widths), faults)


def _faults(circuit: Any, noise: Any) -> list[float] | None:
    """A simulator's noise model is its calibration."""
    noisy = cirq.Circuit(noise.noisy_moments(circuit, sorted(circuit.all_qubits())))
    own = {id(op) for op in circuit.all_operations()}
    added = [op for op in noisy.all_operations() if id(op) not in own]
    if not all(cirq.has_kraus(op) and not cirq.is_measurement(op) for op in added):
        return None
    return [1 - float(cirq.entanglement_fidelity(op)) for op in added]


def _run(script: Script, sampler: Any, native: Native, shots: int, seed: int | None) -> Samples:
    return simulators.run(script, native, sampler, shots)  # a sampler is seeded when it is made


def _submit(sampler: Any, native: Native, shots: int) -> Job | None:
    """As `ProcessorSampler.run_sweep` does, which keeps its job to itself."""
    if type(sampler).__name__ != "ProcessorSampler":
        return None
    names = ("run_name", "snapshot_id", "device_config_name")
    settings = {name: getattr(sampler, name) for name in names if hasattr(sampler, name)}
    job = sampler.processor.run_sweep(native.circuit, params={}, repetitions=shots, **settings)
    program = getattr(job, "program_id", None) or job.program().id()
    return _as_job(native, job, f"{job.id()}\n{program}")


def _find(sampler: Any, native: Native, shots: int, ticket: str) -> Job:
    job, program = ticket.split("\n")
    return _as_job(native, sampler.processor.engine().get_program(program).get_job(job), ticket)


def _as_job(native: Native, job: Any, ticket: str) -> Job:
    def wait() -> Samples:
        rows = simulators.last_records(job.results()[0], list(dict.fromkeys(native.keys.values())))
        return Samples(rows, list(native.keys))

    return Job(ticket, wait, job.cancel)


DEVICES = Devices(
    "a cirq.Sampler",
    lambda sampler: isinstance(sampler, cirq.Sampler),
    _is_local,
    _compile,
    _run,
    lambda script, seed: script.module("cirq").Simulator(seed=seed),
    _submit,
    _find,
)
