"""This module sets up a device and a method for mid-circuit measurements, and runs a tape."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

from qdiff_adapters.interface import (
    Size,
    TooLarge,
    Unsupported,
)
from qdiff_adapters.pennylane.device_options import choices_of
from qdiff_adapters.pennylane.native import (
    Native,
    Taped,
    added_wires,
    final_reads,
    size,
)
from qdiff_adapters.pennylane.sdk import RELEASE, pennylane, qml_of, takes
from qdiff_adapters.recorder import real
from qdiff_adapters.results import Misshapen
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import keywords_of

MIXED = "default.mixed"
CLIFFORD = "default.clifford"
REFERENCE = "reference.qubit"
# Analytic tree traversal visits every branch, and tallies every outcome at each.
_MAX_TREE_DEPTH = 6
_MAX_DEFERRED_WIRES = 14
_MAX_MIXED_WIRES = 7

Options = Mapping[str, str]  # a route's, of which `choices_of` tells those for the device


def device_and_method(
    name: str,
    script: Script,
    native: Taped,
    seed: int | None,
    mcm: str = "deferred",
    **options: str,
) -> tuple[Any, dict[str, str]]:
    """Returns a device for a QNode of the tape, and its keyword for mid-circuit measurements.

    With no seed the QNode is analytic, and defers them if its own method cannot be that.
    """
    extent = size(real(native))
    if not extent.dynamic:
        return device_for(name, script, native, options, 0, seed), {}
    require_static(name, native)
    if seed is None and not is_analytic(name, real(native), extent, mcm):
        mcm = "deferred"
    spare = spare_wires(real(native.tape), mcm)
    limit_deferring(name, extent.qubits, spare)
    return device_for(name, script, native, options, spare, seed), {"mcm_method": mcm}


def device_for(
    name: str,
    script: Script,
    native: Taped,
    options: Options,
    spare: int = 0,
    seed: int | None = None,
) -> Any:
    if seed is not None and not _is_seedable(name):
        raise Unsupported(f"this release's {name} takes no seed")
    if name == REFERENCE and RELEASE < (0, 39):
        raise Unsupported(f"this release has no {name}")
    seeded = {} if seed is None else {"seed": seed}
    settings = keywords_of(script, choices_of(name), options)
    wires = all_wires(script, native, spare)
    return script.let("device", qml_of(script).device(name, wires=wires, **seeded, **settings))


@functools.cache
def _is_seedable(name: str) -> bool:
    return takes(type(pennylane.device(name, wires=1)).__init__, "seed")


def all_wires(script: Script, native: Taped, spare: int) -> Any:
    added = added_wires(native)
    if not added and not spare:
        return native.wires
    if not spare:  # worked out in the script, since a mended step may add none
        wires = qml_of(script).wires.Wires
        return wires(native.wires) + native.tape.wires
    numbers = [wire for wire in (*script.peek(native.wires), *added) if isinstance(wire, int)]
    first = max(numbers, default=-1) + 1
    return [*native.wires, *added, *range(first, first + spare)]


def is_analytic(name: str, native: Taped, extent: Size, mcm: str) -> bool:
    """Says whether the method can give the joint probabilities of all bits, and soon enough."""
    depth = extent.dynamic + (len(final_reads(native)) if native.kept_bits else 0)
    if mcm == "deferred":
        return name == MIXED or extent.qubits + depth <= _MAX_DEFERRED_WIRES
    # In 0.38, it raises on any tape whose one result is of measured values.
    offered = name == "default.qubit" and mcm == "tree-traversal" and RELEASE > (0, 38)
    return offered and depth <= _MAX_TREE_DEPTH


def require_static(name: str, native: Native) -> None:
    if name in (CLIFFORD, REFERENCE) and size(real(native)).dynamic:
        raise Unsupported(f"{name} would defer measurements, and may lack the gates for it")


def spare_wires(tape: Any, mcm: str) -> int:
    """Returns how many more wires deferring takes, which may be one for each measurement."""
    if mcm != "deferred":
        return 0
    [deferred], _ = pennylane.defer_measurements(tape.copy())
    return len(set(deferred.wires) - set(tape.wires))


def limit_deferring(name: str, wires: int, spare: int) -> None:
    if name == MIXED:
        is_too_wide = wires + spare > _MAX_MIXED_WIRES
    else:
        is_too_wide = spare > 0 and wires + spare > _MAX_DEFERRED_WIRES
    if is_too_wide:
        raise TooLarge(f"deferring its measurements takes {spare} more wires")


def execute(script: Script, tape: Any, device: Any, mcm: str | None) -> Any:
    method = {"mcm_method": mcm} if mcm else {}
    if _executes_any_tape():
        result = qml_of(script).execute([tape], device, **method)[0]
    else:
        result = script.helper(_run_qnode)(tape, device, **method)
    # Reshaping it into an array would hide this.
    if len(script.peek(tape).measurements) == 1 and isinstance(script.peek(result), tuple):
        script.let("result", result)
        raise Misshapen("one measurement gives a tuple")
    return result


@functools.cache
def _executes_any_tape() -> bool:
    return takes(pennylane.execute, "mcm_method")


def _run_qnode(tape: Any, device: Any, **options: Any) -> Any:
    import pennylane as qml

    def circuit() -> Any:
        for op in tape.operations:
            qml.apply(op)
        results = tuple(qml.apply(each) for each in tape.measurements)
        return results if len(results) > 1 else results[0]

    return qml.QNode(circuit, device, diff_method=None, **options)(shots=tape.shots.total_shots)
