"""What an environment of each SDK must hold."""

from __future__ import annotations

from dataclasses import dataclass

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from qdiff._files import unknown
from qdiff.workers.sdks import all_sdks
from qdiff.workers.worker import Unavailable

_OLDEST_SUPPORTED = {"qiskit": "1.0", "cirq": "1.3", "pyquil": "4.14.3", "pennylane": "0.38"}
_MODULES = {
    "qiskit": ("qiskit", "qiskit_aer", "qiskit_qasm3_import"),
    "cirq": ("cirq", "ply.yacc"),
    "pyquil": ("pyquil", "pyquil.pyqvm"),
    "pennylane": ("pennylane", "pennylane_lightning.lightning_qubit", "openqasm3.parser"),
}


@dataclass(frozen=True)
class Recipe:
    sdk: str
    package: str  # carries the SDK's version
    allowed: SpecifierSet
    oldest_supported: str
    companions: tuple[str, ...]  # as requirements
    modules: tuple[str, ...]  # all must import

    @property
    def companion_names(self) -> list[str]:
        return [Requirement(companion).name for companion in self.companions]


def recipe_for(sdk: str) -> Recipe:
    sdks = all_sdks()
    if sdk not in sdks:
        raise Unavailable(unknown("SDK", sdk, sdks))
    main = Requirement(sdks[sdk].packages[0])
    return Recipe(
        sdk,
        main.name,
        main.specifier,
        _OLDEST_SUPPORTED.get(sdk, "0"),
        sdks[sdk].packages[1:],
        _MODULES.get(sdk, (main.name,)),
    )
