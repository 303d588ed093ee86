"""These hooks say which of a program's calls into pytket are recorded. They import no pytket."""

from __future__ import annotations

from contextlib import nullcontext as unnoticed

from qdiff_adapters.recording.hooks import Hook

__all__ = ["HOOKS", "PACKAGES", "unnoticed"]

PACKAGES = {"pytket": "pytket"}

HOOKS = [
    Hook("pytket.passes", ["BasePass.apply"], "compile", "compilers.apply"),
    Hook("pytket.circuit", ["Circuit.get_statevector"], "simulate", "circuits.statevector"),
    Hook("pytket.circuit", ["Circuit.get_unitary"], "simulate", "circuits.unitary"),
    Hook("pytket.qasm", ["circuit_to_qasm_str"], "export", "circuits.exporter"),
    Hook("pytket.qasm", ["circuit_from_qasm_str"], "import", "circuits.importer"),
]
