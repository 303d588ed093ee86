"""This module runs a user's PennyLane device. Its own preprocessing compiles for it."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.devices import Compiled, Devices, is_exactly_of
from qdiff_adapters.interface import Samples, TooLarge, Unsupported
from qdiff_adapters.pennylane.native import Native, Taped, size, taped
from qdiff_adapters.pennylane.sdk import pennylane, qml_of
from qdiff_adapters.script import Script


def _is_local(device: Any) -> bool:
    if type(device).__qualname__.endswith("TransformedDevice"):  # by `qml.add_noise` and the like
        return _is_local(device.original_device)
    own = ("pennylane.devices", "pennylane_lightning")
    # The facade is PennyLane's own too, but may stand for any older plug-in.
    is_own = type(device).__module__.startswith(own) and "Legacy" not in type(device).__name__
    return is_own and is_exactly_of(device, *own)


def _compile(script: Script, device: Any, native: Native) -> Compiled:
    native, real = taped(native), script.peek(device)
    if size(script.peek(native)).dynamic:
        raise Unsupported("qdiff gives a PennyLane device only static circuits")
    count = len(native.wires)
    if real.wires is not None and count > len(real.wires):
        raise TooLarge(f"{count} qubits; the device has {len(real.wires)}")
    labels = dict(zip(script.peek(native.wires), real.wires or range(count)))
    tape = script.let("mapped", qml_of(script).map_wires(native.tape, labels)[0][0])
    program, _ = real.preprocess()
    (ready, *_), _ = program([_with_shots(script.peek(tape), 1)])
    channels = [op for op in ready.operations if isinstance(op, pennylane.operation.Channel)]
    gates = [op for op in ready.operations if not isinstance(op, pennylane.operation.Channel)]
    measured = sum(bit is not None for bit in native.final_bits)
    readout = [getattr(real, "readout_err", None) or 0.0] * measured
    faults = [*map(_infidelity, channels), *readout] if _is_local(real) else None
    return Compiled(native._replace(tape=tape), [len(op.wires) for op in gates], measured, faults)


def _with_shots(tape: Any, shots: int) -> Any:
    """Returns the tape with these shots. Before PennyLane 0.39, `copy` takes no shots."""
    return type(tape)(tape.operations, tape.measurements, shots=shots)


def _infidelity(channel: Any) -> float:
    return 1 - float(sum(abs(each.trace() / len(each)) ** 2 for each in channel.kraus_matrices()))


def _run(script: Script, device: Any, native: Taped, shots: int, seed: int | None) -> Samples:
    rows = qml_of(script).execute([script.helper(_with_shots)(native.tape, shots)], device)[0]
    return Samples(script.module("numpy", "np").reshape(rows, (shots, -1)), native.final_bits)


DEVICES = Devices(
    "a PennyLane device",
    lambda device: isinstance(device, pennylane.devices.Device),
    _is_local,
    _compile,
    _run,
)
