"""These hooks say which of a program's calls of converters are recorded. They import none."""

from __future__ import annotations

from contextlib import nullcontext as unnoticed

from qdiff_adapters.recording.hooks import Hook

__all__ = ["HOOKS", "PACKAGES", "unnoticed"]

PACKAGES: dict[str, str] = {}  # each call names its own

HOOKS = [
    Hook(
        "qbraid.transpiler.converter", ["transpile"], "convert", "calls.transpile", prefix="qbraid."
    ),
    *(
        Hook(f"pytket.extensions.{module}", [f"{sdk}_to_tk", f"tk_to_{sdk}"], "convert", "calls.tk")
        for sdk, module in (
            ("qiskit", "qiskit.qiskit_convert"),
            ("cirq", "cirq.backends.cirq_convert"),
            ("pyquil", "pyquil.pyquil_convert"),
        )
    ),
]
