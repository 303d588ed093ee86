"""These hooks say which of a program's calls into pyQuil are recorded. They import no pyQuil."""

from __future__ import annotations

from contextlib import nullcontext as unnoticed

from qdiff_adapters.recording.hooks import Hook

__all__ = ["HOOKS", "PACKAGES", "unnoticed"]

PACKAGES = {"pyquil": "pyquil"}

HOOKS = [
    *(
        Hook(module, [path], "simulate", f"simulations.{path.partition('.')[2]}")
        for module in ("pyquil._pyqvm", "pyquil.pyqvm")  # by the release
        for path in ("AbstractQuantumSimulator.do_program", "PyQVM.execute")
    ),
    Hook("pyquil.simulation.tools", ["program_unitary"], "simulate", "simulations.unitary"),
]
