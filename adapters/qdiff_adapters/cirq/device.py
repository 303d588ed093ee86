"""A `cirq.Sampler` as a device. Its attribute `device`, if it has one, says what it can run."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.cirq import simulators
from qdiff_adapters.cirq.native import Native
from qdiff_adapters.devices import Compiled, Devices, is_defined_in
from qdiff_adapters.interface import Samples, TooLarge
from qdiff_adapters.script import Script


def _is_local(sampler: Any) -> bool:
    if type(sampler).__name__ == "ValidatingSampler":
        return _is_local(getattr(sampler, "_sampler", None))
    methods = ("run", "run_sweep", "run_sweep_iter")
    is_own = all(is_defined_in(sampler, name, "cirq.sim", "cirq.work") for name in methods)
    return is_own and isinstance(sampler, cirq.SimulatesSamples)


def _fitted(circuit: Any, device: Any) -> Any:
    import cirq

    gatesets = getattr(device.metadata, "compilation_target_gatesets", ()) or [None]
    two_qubit = cirq.optimize_for_target_gateset(circuit, gateset=cirq.CZTargetGateset())
    routed = cirq.RouteCQC(device.metadata.nx_graph)(two_qubit)
    return cirq.optimize_for_target_gateset(routed, gateset=gatesets[0] or cirq.CZTargetGateset())


def _compile(script: Script, sampler: Any, native: Native) -> Compiled:
    real = script.peek(sampler)
    if metadata := getattr(getattr(real, "device", None), "metadata", None):
        if len(script.peek(native.qubits)) > len(metadata.qubit_set):
            raise TooLarge(f"the device has {len(metadata.qubit_set)} qubits")
        fitted = script.helper(_fitted)(native.circuit, sampler.device)
        native = native._replace(circuit=script.let("compiled", fitted))
    circuit = script.peek(native.circuit)
    operations = list(circuit.all_operations())
    widths = [len(op.qubits) for op in operations if not cirq.is_measurement(op)]
    faults = _faults(circuit, real.noise) if _is_local(real) and hasattr(real, "noise") else None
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


DEVICES = Devices(
    "a cirq.Sampler",
    lambda sampler: isinstance(sampler, cirq.Sampler),
    _is_local,
    _compile,
    _run,
    lambda script, seed: script.module("cirq").Simulator(seed=seed),
)
