"""This module runs a `cirq.Sampler` as a device.

Its attribute `device`, if it has one, says what it can run.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import cirq

from qdiff_adapters.cirq import simulators
from qdiff_adapters.cirq.moves import has_loop
from qdiff_adapters.cirq.native import Native
from qdiff_adapters.devices import Compiled, Devices, Job, is_exactly_of
from qdiff_adapters.interface import Samples, TooLarge, Unsupported
from qdiff_adapters.script import Script

_SECONDS_AN_OPERATION = 1e-4


def _is_local(sampler: Any) -> bool:
    """Says whether the sampler surely runs on this machine.

    Cirq has hosted simulators subclass its own, so a subclass proves nothing.
    """
    if type(sampler).__name__ == "ValidatingSampler" and is_exactly_of(sampler, "cirq_google"):
        return _is_local(getattr(sampler, "_sampler", None))
    own = (
        cirq.Simulator,
        cirq.DensityMatrixSimulator,
        cirq.CliffordSimulator,
        cirq.StabilizerSampler,
    )
    return type(sampler) in own and is_exactly_of(sampler, "cirq")


def _innermost(sampler: Any) -> Any:
    """Returns the simulator inside cirq-google's wrappers, as in its virtual machine."""
    if type(sampler).__name__ == "ProcessorSampler":
        return _innermost(getattr(sampler.processor, "_sampler", None))
    if type(sampler).__name__ == "ValidatingSampler":
        return _innermost(getattr(sampler, "_sampler", None))
    return sampler


def _metadata_of(sampler: Any) -> Any:
    """Returns the qubits and couplers of a sampler's device, or else of its noise model."""
    import cirq
    import networkx

    device = getattr(sampler, "device", getattr(sampler, "_device", None))
    if device is None and hasattr(sampler, "processor"):
        device = sampler.processor.get_device()
    if metadata := getattr(device, "metadata", None):
        return metadata
    noise = getattr(getattr(sampler, "_sampler", sampler), "noise", None)
    properties: Any = getattr(noise, "_noise_properties", None)
    if not isinstance(properties, cirq.devices.SuperconductingQubitsNoiseProperties):
        return None
    pairs = [each.qubits for each in properties.gate_pauli_errors if len(each.qubits) == 2]
    graph = networkx.Graph(sorted(pairs)) if pairs else networkx.complete_graph(properties.qubits)
    return cirq.DeviceMetadata(graph.nodes, graph)


def _fitted(circuit: Any, metadata: Any) -> Any:
    import cirq

    gatesets = getattr(metadata, "compilation_target_gatesets", ()) or [None]
    two_qubit = cirq.optimize_for_target_gateset(circuit, gateset=cirq.CZTargetGateset())
    routed = cirq.RouteCQC(metadata.nx_graph)(two_qubit)
    return cirq.optimize_for_target_gateset(routed, gateset=gatesets[0] or cirq.CZTargetGateset())


def _compile(script: Script, sampler: Any, native: Native) -> Compiled:
    real = script.peek(sampler)
    if has_loop(script.peek(native.circuit)) and not _is_local(real):
        raise Unsupported("a sampler gives no way to run a while loop shot by shot")
    if metadata := _metadata_of(real):
        if len(script.peek(native.qubits)) > len(metadata.qubit_set):
            raise TooLarge(f"the device has {len(metadata.qubit_set)} qubits")
        fitted = script.helper(_fitted)(native.circuit, script.helper(_metadata_of)(sampler))
        native = native._replace(circuit=script.let("compiled", fitted))
    circuit = script.peek(native.circuit)
    operations = list(circuit.all_operations())
    widths = [len(op.qubits) for op in operations if not cirq.is_measurement(op)]
    compiled = Compiled(native, widths, len(operations) - len(widths))
    simulator = _innermost(real)
    if not (isinstance(simulator, cirq.SimulatesSamples) and hasattr(simulator, "noise")):
        return compiled
    added = _added_by(simulator.noise, circuit)
    if added and isinstance(simulator, cirq.Simulator):  # it runs the circuit anew for each shot
        seconds = _SECONDS_AN_OPERATION * (len(operations) + len(added))
        compiled = compiled._replace(seconds_a_shot=seconds)
    if not all(cirq.has_kraus(op) and not cirq.is_measurement(op) for op in added):
        return compiled
    return compiled._replace(faults=[1 - float(cirq.entanglement_fidelity(op)) for op in added])


def _added_by(noise: Any, circuit: Any) -> list[Any]:
    """Returns the operations that a noise model adds. It may tag or copy the circuit's own."""
    own = defaultdict(list)
    for op in circuit.all_operations():
        own[op.qubits].append(op.untagged)
    added = []
    for op in cirq.flatten_to_ops(noise.noisy_moments(circuit, sorted(circuit.all_qubits()))):
        if op.untagged in own[op.qubits]:
            own[op.qubits].remove(op.untagged)
        else:
            added.append(op)
    return added


def _run(script: Script, sampler: Any, native: Native, shots: int, seed: int | None) -> Samples:
    native = native._replace(unbound=None)  # not every sampler takes symbols
    return simulators.run(script, native, sampler, shots)  # a sampler is seeded when it is made


def _submit(sampler: Any, native: Native, shots: int) -> Job | None:
    """Submits a job as `ProcessorSampler.run_sweep` does, which keeps its job to itself."""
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
