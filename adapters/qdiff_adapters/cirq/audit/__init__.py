"""These hooks say which of a program's calls into Cirq are recorded. They import no Cirq."""

from __future__ import annotations

from contextlib import nullcontext as unnoticed
from typing import Any

from qdiff_adapters.recording.hooks import Hook

__all__ = ["HOOKS", "PACKAGES", "unnoticed"]

PACKAGES = {"cirq-core": "cirq"}


def _transformers(module: Any) -> list[str]:
    """Returns the functions that `cirq.transformer` has wrapped."""
    functions = (e for e in vars(module).items() if hasattr(e[1], "__wrapped__") and callable(e[1]))
    unrolling = [name for name in vars(module) if name.startswith("unroll_circuit_op")]
    return [name for name, each in functions if "context" in each.__annotations__] + unrolling


_SIMULATE = ["SimulatesFinalState.simulate", "SimulatesFinalState.simulate_sweep"]
_EXPECT = [f"SimulatesExpectationValues.simulate_expectation_values{e}" for e in ("", "_sweep")]
_STEPPING = ["SimulatesIntermediateState.simulate_moment_steps", "SimulatesSamples.run_sweep_iter"]
_AMPLITUDES = [
    f"SimulatesAmplitudes.{each}"
    for each in ("compute_amplitudes", "compute_amplitudes_sweep", "sample_from_amplitudes")
]

HOOKS = [
    Hook("cirq.transformers", _transformers, "compile", "compilers.transformer"),
    Hook(
        "cirq.transformers.gauge_compiling",
        ["GaugeTransformer.__call__"],
        "compile",
        "compilers.gauge",
    ),
    Hook("cirq", ["decompose"], "compile", "compilers.decompose"),
    Hook("cirq", ["RouteCQC.route_circuit", "RouteCQC.__call__"], "compile", "compilers.router"),
    Hook("cirq", ["AbstractCircuit.to_qasm"], "export", "texts.exporter"),
    Hook("cirq", ["qasm"], "export", "texts.protocol"),
    Hook("cirq.contrib.qasm_import", ["circuit_from_qasm"], "import", "texts.importer"),
    Hook("cirq", _SIMULATE, "simulate", "simulations.simulate"),
    Hook("cirq", ["Sampler.run", "SimulatesSamples.run_sweep"], "simulate", "simulations.run"),
    Hook("cirq", _EXPECT, "simulate", "simulations.expectation_values"),
    Hook("cirq", ["AbstractCircuit.unitary"], "simulate", "simulations.unitary"),
    Hook("cirq", ["AbstractCircuit.final_state_vector"], "simulate", "simulations.state_vector"),
    # The other iterators of Cirq's simulators go through these.
    Hook("cirq", _STEPPING, "simulate", not_judged="its results come from an iterator"),
    Hook("cirq", _AMPLITUDES, "simulate", not_judged="it works with single amplitudes"),
]
