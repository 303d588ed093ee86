"""The SDKs that qdiff has adapters for."""

from __future__ import annotations

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Sdk:
    name: str
    adapter: str  # a module's name or a file's path, loaded by the worker alone
    packages: tuple[str, ...]  # what to install; the first carries the SDK's version


def all_sdks() -> dict[str, Sdk]:
    sdks = [
        Sdk("qiskit", "qdiff_adapters.qiskit", ("qiskit", "qiskit-aer", "qiskit-qasm3-import")),
        Sdk("cirq", "qdiff_adapters.cirq", ("cirq-core", "ply")),
        Sdk("pyquil", "qdiff_adapters.pyquil", ("pyquil<5",)),
        Sdk("pennylane", "qdiff_adapters.pennylane", ("pennylane", "openqasm3[parser]")),
    ]
    # The project's own tests plant faults in adapters of their own.
    for entry in filter(None, os.environ.get("_QDIFF_TEST_ADAPTERS", "").split(os.pathsep)):
        name, _, path = entry.partition("=")
        sdks.append(Sdk(name, path, ("numpy",)))
    return {sdk.name: sdk for sdk in sdks}


DEFAULT_SDKS = ("qiskit", "cirq", "pyquil", "pennylane")
