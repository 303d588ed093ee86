"""These hooks say which of a program's calls into PennyLane are recorded."""

from __future__ import annotations

import sys
from typing import Any

from qdiff_adapters.recording.hooks import Hook

PACKAGES = {"pennylane": "pennylane", "pennylane-lightning": "pennylane_lightning.lightning_qubit"}


def unnoticed() -> Any:
    """Keeps the operators that the recorder makes out of the program's queues."""
    return sys.modules["pennylane"].QueuingManager.stop_recording()


_DEVICES = {
    "pennylane.devices.default_qubit": "DefaultQubit",
    "pennylane.devices.default_mixed": "DefaultMixed",
    "pennylane.devices.default_clifford": "DefaultClifford",
    "pennylane_lightning.lightning_qubit.lightning_qubit": "LightningQubit",
}
_TRANSFORMS = ["Transform.__call__", "TransformDispatcher.__call__"]
TRANSFORMED_FUNCTION = "qfunc_transformed"  # as PennyLane names what it makes of a quantum function
_IMPORTERS = [f"from_{e}" for e in ("qasm", "qasm3", "pyquil", "quil", "quil_file")]
_DERIVATIVES = ["grad.__call__", "jacobian.__call__"]

HOOKS = [
    Hook("pennylane", ["QNode.__call__"], "simulate", "executions.qnode"),
    Hook("pennylane", ["execute"], "simulate", "executions.execute"),
    *(
        Hook(module, [f"{kind}.execute"], "simulate", "executions.device_execute")
        for module, kind in _DEVICES.items()
    ),
    Hook("pennylane", ["matrix"], "simulate", "matrices.matrix"),
    Hook(
        "pennylane.transforms.core",
        _TRANSFORMS,
        "compile",
        "compilers.transform",
        also_from=TRANSFORMED_FUNCTION,
    ),
    # In older releases, a transformed quantum function does not call the transform by that way.
    Hook(
        "pennylane.transforms.core",
        ["TransformDispatcher._qfunc_transform"],
        "compile",
        not_judged="this release does not show what it makes of a quantum function",
    ),
    Hook(
        "pennylane",
        _IMPORTERS,
        "import",
        not_judged="it gives a quantum function, whose gates are taken on trust",
        runs_users_code=True,
    ),
    Hook("pennylane", ["from_qiskit"], "convert", "from_qiskit.observer"),
    Hook("pennylane", ["simplify"], "compile", "compilers.simplify"),
    # `qml.to_openqasm` leaves its work to one of these, by the release.
    Hook("pennylane.io.to_openqasm", ["_tape_openqasm"], "export", "texts.exporter"),
    Hook("pennylane.tape", ["QuantumScript.to_openqasm"], "export", "texts.exporter"),
    Hook("pennylane", _DERIVATIVES, "simulate", "derivatives.derivative", runs_users_code=True),
    # In older releases this is no class, but a function that makes one.
    Hook(
        "pennylane",
        ["jacobian"],
        "simulate",
        "derivatives.derivative",
        returns_function=True,
        runs_users_code=True,
    ),
]
