"""The SDKs that qdiff has adapters for: its own four, and any that an entry point adds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

ENTRY_POINT_GROUP = "qdiff.adapters"


@dataclass(frozen=True)
class Sdk:
    name: str
    adapter: str  # a module's name, loaded by the worker alone
    packages: tuple[str, ...]  # what to install
    # Modules that it imports if it can, at great cost and to no purpose here.
    needless: tuple[str, ...] = ()


_BUILT_IN = {
    sdk.name: sdk
    for sdk in (
        Sdk("qiskit", "qdiff_adapters.qiskit", ("qiskit", "qiskit-aer", "qiskit-qasm3-import")),
        Sdk("cirq", "qdiff_adapters.cirq", ("cirq-core", "ply")),
        Sdk("pyquil", "qdiff_adapters.pyquil", ("pyquil<5",)),
        Sdk(
            "pennylane",
            "qdiff_adapters.pennylane",
            ("pennylane", "openqasm3[parser]"),
            ("jax", "cirq", "matplotlib"),
        ),
    )
}
DEFAULT_SDKS = tuple(_BUILT_IN)


def default_sdks() -> tuple[str, ...]:
    return DEFAULT_SDKS


def find_sdk(name: str) -> Sdk | None:
    """Reading the entry points takes time, so a built-in SDK is found without."""
    return _BUILT_IN.get(name) or all_sdks().get(name)


@cache
def all_sdks() -> dict[str, Sdk]:
    from importlib.metadata import entry_points

    sdks = dict(_BUILT_IN)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        assert entry.dist
        is_extra = entry.name in (entry.dist.metadata.get_all("Provides-Extra") or ())
        package = f"{entry.dist.name}[{entry.name}]" if is_extra else entry.dist.name
        sdks.setdefault(entry.name, Sdk(entry.name, entry.module, (package,)))
    return sdks
