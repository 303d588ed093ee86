"""These hooks say which of a program's calls into Qiskit and Aer are recorded."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from qdiff_adapters.recording.hooks import Hook

PACKAGES = {"qiskit": "qiskit", "qiskit-aer": "qiskit_aer"}


@contextlib.contextmanager
def unnoticed() -> Iterator[None]:
    """Puts back the counter from which Qiskit names the next circuit."""
    kind = sys.modules["qiskit"].QuantumCircuit
    count = kind.instances
    try:
        yield
    finally:
        kind.instances = count


def _runs_of_passes(module: Any) -> list[str]:
    kinds = (each for each in vars(module).items() if isinstance(each[1], type))
    base = sys.modules["qiskit.transpiler.basepasses"].TransformationPass
    return [f"{name}.run" for name, kind in kinds if issubclass(kind, base)]


_MANAGERS = ["PassManager.run", "StagedPassManager.run"]
_STATES = [
    *(
        f"{kind}.{e}"
        for kind in ("Statevector", "DensityMatrix")
        for e in ("__init__", "from_instruction")
    ),
]

HOOKS = [
    Hook("qiskit", ["transpile"], "compile", "compilers.transpile"),
    Hook("qiskit", ["QuantumCircuit.decompose"], "compile", "compilers.decompose"),
    Hook("qiskit.transpiler", _MANAGERS, "compile", "compilers.manager"),
    Hook("qiskit.transpiler.basepasses", ["BasePass.__call__"], "compile", "compilers.one_pass"),
    Hook("qiskit.transpiler.passes", _runs_of_passes, "compile", "compilers.pass_on_a_dag"),
    *(
        hook
        for name in ("qasm2", "qasm3")
        for hook in (
            Hook(f"qiskit.{name}", ["dumps"], "export", "texts.exporter", prefix=f"{name}."),
            Hook(
                f"qiskit.{name}", ["loads", "load"], "import", "texts.importer", prefix=f"{name}."
            ),
        )
    ),
    Hook(
        "qiskit",
        ["QuantumCircuit.from_qasm_str", "QuantumCircuit.from_qasm_file"],
        "import",
        "texts.importer",
    ),
    Hook("qiskit.quantum_info", _STATES, "simulate", "states.of_circuit"),
    Hook("qiskit.quantum_info", ["Statevector.evolve"], "simulate", "states.evolve"),
    Hook(
        "qiskit.quantum_info",
        ["Statevector.expectation_value"],
        "simulate",
        "states.expectation_value",
    ),
    Hook("qiskit.quantum_info", ["Operator.__init__"], "simulate", "states.operator"),
    Hook(
        "qiskit.providers.basic_provider",
        ["BasicSimulator.run"],
        "simulate",
        "jobs.backend",
        returns_job=True,
    ),
    Hook(
        "qiskit_aer.backends.aerbackend",
        ["AerBackend.run"],
        "simulate",
        "jobs.backend",
        returns_job=True,
    ),
    *(
        Hook(
            module,
            [f"{kind}.run" for kind in kinds],
            "simulate",
            f"jobs.{observer}",
            returns_job=True,
        )
        for module, observer, kinds in (
            ("qiskit.primitives", "sampler", ["StatevectorSampler", "BackendSamplerV2"]),
            ("qiskit.primitives", "estimator", ["StatevectorEstimator", "BackendEstimatorV2"]),
            ("qiskit_aer.primitives", "sampler", ["SamplerV2"]),
            ("qiskit_aer.primitives", "estimator", ["EstimatorV2"]),
        )
    ),
    Hook("qiskit.providers.basic_provider", ["BasicProviderJob.result"], "simulate"),
    Hook("qiskit.primitives.primitive_job", ["PrimitiveJob.result"], "simulate"),
    Hook("qiskit_aer", ["AerJob.result"], "simulate"),
]
