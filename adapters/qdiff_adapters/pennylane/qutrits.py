"""These simulators run a circuit of qubits on the qutrit devices, in two of each wire's levels."""

from __future__ import annotations

from functools import partial
from typing import Any

from qdiff_adapters.interface import Exact, Samples, Simulator, Unsupported
from qdiff_adapters.pennylane import costs
from qdiff_adapters.pennylane.native import (
    Native,
    Taped,
    added_wires,
    final_reads,
    size,
    taped,
    work_wires,
)
from qdiff_adapters.pennylane.sdk import pennylane, qml_of
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script

_MIXED = "default.qutrit.mixed"
# Past these, one gate takes it up to seconds. Such a circuit is refused, and is not too large,
# so that it does not keep triage from seeing that all simulators are wrong alike.
_MAX_MIXED_WIRES, _MAX_MIXED_GATE = 4, 3
_LEFT_OUT = ("Barrier", "GlobalPhase", "Identity")
_OPTIONS = {"levels": ("01", "02", "12")}


def _on_qutrits(tape: Any, wires: Any, levels: tuple[int, int], left_out: Any) -> list[Any]:
    """Returns operations that do to these levels what the tape's do, and leave the third alone."""
    import numpy as np
    import pennylane as qml

    rotations = {"RX": qml.TRX, "RY": qml.TRY, "RZ": qml.TRZ}
    operations = [qml.TShift(wire) for wire in wires] * levels[0]
    for op in tape.operations:
        if op.name in rotations:
            operations.append(rotations[op.name](*op.data, op.wires, subspace=levels))
        elif op.name == "Hadamard":
            operations.append(qml.THadamard(op.wires, subspace=levels))
        elif op.name == "SWAP":
            operations.append(qml.TSWAP(op.wires))
        elif op.name not in left_out:
            count = len(op.wires)
            kept = np.arange(3**count).reshape([3] * count)[np.ix_(*[levels] * count)].ravel()
            whole = np.eye(3**count, dtype=complex)
            whole[np.ix_(kept, kept)] = op.matrix()
            operations.append(qml.QutritUnitary(whole, wires=op.wires))
    return operations


def _within_levels(values: Any, count: int, levels: tuple[int, int]) -> Any:
    """Returns the entries for the two levels. What has leaked to the third is then missing."""
    import numpy as np

    kept = np.arange(3**count).reshape([3] * count)[np.ix_(*[levels] * count)].ravel()
    return np.asarray(values)[np.ix_(*[kept] * np.ndim(values))]


def _plain(name: str, given: Native) -> Taped:
    native = taped(given)
    if size(real(native)).dynamic or native.kept_bits or added_wires(native):
        raise Unsupported("qutrits are given only a static circuit on its own wires")
    gates = [op for op in real(native.tape).operations if op.name not in _LEFT_OUT]
    if not all(op.has_matrix and not work_wires(op) for op in gates):
        raise Unsupported("qutrits are given only gates that have a matrix, and borrow no wire")
    if name == _MIXED and len(native.wires) > _MAX_MIXED_WIRES:
        raise Unsupported(f"{name} is given up to {_MAX_MIXED_WIRES} wires")
    if name == _MIXED and any(len(op.wires) > _MAX_MIXED_GATE for op in gates):
        raise Unsupported(f"{name} is given gates on up to {_MAX_MIXED_GATE} wires")
    return native


def _run(
    name: str, script: Script, native: Taped, levels: Any, wanted: Any, shots: Any, **seed: int
) -> Any:
    qml = qml_of(script)
    if name not in pennylane.plugin_devices:
        raise Unsupported(f"this release has no {name}")
    operations = script.helper(_on_qutrits)(native.tape, native.wires, levels, _LEFT_OUT)
    tape = script.let("on_qutrits", qml.tape.QuantumScript(operations, [wanted], shots=shots))
    device = script.let("device", qml.device(name, wires=native.wires, **seed))
    return qml.execute([tape], device)[0]


def _exact(name: str, script: Script, given: Native, levels: str) -> Exact:
    native, pair = _plain(name, given), tuple(map(int, levels))
    state = _run(name, script, native, pair, qml_of(script).state(), None)
    values = script.helper(_within_levels)(state, len(native.wires), pair)
    kind = "density" if name == _MIXED else "state"
    return Exact(kind, values, final_reads(native), range(len(native.wires)))


def _sample(script: Script, given: Native, shots: int, seed: int, levels: str) -> Samples:
    native, pair = _plain(_MIXED, given), tuple(map(int, levels))
    wanted = qml_of(script).sample(wires=native.wires)
    rows = _run(_MIXED, script, native, pair, wanted, shots, seed=seed)
    trits = script.module("numpy", "np").reshape(rows, (shots, -1))
    return Samples((trits - pair[0]) / (pair[1] - pair[0]), native.final_bits)


SIMULATORS = [
    # It takes no seed, so it is asked for no shots.
    Simulator(
        "default.qutrit",
        "the state-vector device for qutrits, in two of their levels",
        partial(_exact, "default.qutrit"),
        None,
        costs.QUTRIT.deferred,
        max_qubits=6,
        options=_OPTIONS,
    ),
    Simulator(
        _MIXED,
        "the density-matrix device for qutrits, in two of their levels",
        partial(_exact, _MIXED),
        _sample,
        lambda size: costs.QUTRIT_MIXED.deferred(
            size._replace(qubits=min(size.qubits, _MAX_MIXED_WIRES))
        ),
        max_qubits=6,
        options=_OPTIONS,
    ),
]
