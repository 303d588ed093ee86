"""This observer takes the application of a pass to a circuit or a `CompilationUnit`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from pytket.predicates import CompilationUnit

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Promise, Unsupported
from qdiff_adapters.placement import Places, placed_at
from qdiff_adapters.protocol import Placed
from qdiff_adapters.pytket.audit.circuits import lifted
from qdiff_adapters.pytket.lifter import bits_in_order
from qdiff_adapters.pytket.pass_table import EXACT, PASSES
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import all_of

_PLACING = ("PlacementPass", "NaivePlacementPass", "RoutingPass", "RenameQubitsPass")
_PROMISES = {
    **{name: row.promise for name, row in PASSES.items()},
    **dict.fromkeys((*_PLACING, "DecomposeSwapsToCXs"), EXACT),
}


def apply(_: str, the_pass: Any, /, *others: Any, **named: Any) -> list[Subject]:
    target: Any = others[0] if others else named.get("circuit", named.get("compilation_unit"))
    is_unit = isinstance(target, CompilationUnit)
    before = target.circuit if is_unit else target

    def begin() -> Begun:
        names = _names_in(the_pass)
        if "FlattenRegisters" in names and not is_unit:
            raise Unsupported("only a CompilationUnit says what FlattenRegisters makes of each bit")
        given, trusted = lifted(before)
        qubits, bits = before.qubits, bits_in_order(before)[: len(given.output_bits)]
        maps = (target.initial_map, target.final_map) if is_unit else None

        def placed(_: Any) -> Placed:
            after = target.circuit if is_unit else target
            starts = ends = qubits if set(_PLACING).isdisjoint(names) else None
            moved = bits
            if maps:
                starts = _moved(qubits, maps[0], target.initial_map)
                ends, moved = (_moved(e, maps[1], target.final_map) for e in (qubits, bits))
            numbers = {bit: at for at, bit in enumerate(bits_in_order(after))}
            kept = {at: numbers[bit] for at, bit in enumerate(moved) if bit in numbers}
            return placed_at(lifted(after)[0], after.qubits, Places(starts, ends, kept))

        routes = ["".join(f"+{name}" for name in names)] if set(names) <= set(PASSES) else []
        promise = _promise(names, before)
        return Observation(encode(given), promise=promise, trusted=trusted, routes=routes), placed

    return [Subject(before.n_qubits, before.n_gates, begin)]


def _moved(units: Any, earlier: Mapping[Any, Any], later: Mapping[Any, Any]) -> list[Any]:
    """Returns the units' names after a pass. Both maps are from a unit's first circuit."""
    renamed = {name: later.get(first, name) for first, name in earlier.items()}
    return [renamed.get(each, each) for each in units]


def _promise(names: list[str], circuit: Any) -> Promise:
    promise = all_of([_PROMISES[name] for name in names])
    if circuit.created_qubits:
        promise = promise._replace(keeps_unitary=False)
    if circuit.discarded_qubits:
        promise = promise._replace(keeps_state=False, keeps_unmeasured_state=False)
    return promise


def _names_in(the_pass: Any) -> list[str]:
    try:
        return list(_standard_passes(the_pass.to_dict()))
    except RuntimeError:
        raise Unsupported("the pass cannot say what it is made of") from None


def _standard_passes(described: Mapping[str, Any]) -> Iterator[str]:
    content = described[described["pass_class"]]
    if "name" not in content:
        for each in content.get("sequence") or [content["body"]]:
            yield from _standard_passes(each)
    elif content["name"] not in _PROMISES:
        raise Unsupported(f"{content['name']} is not known to keep a circuit's meaning")
    elif content.get("fidelity", 1) != 1 or any((content.get("fidelities") or {}).values()):
        raise Unsupported(f"{content['name']} was told to approximate")
    else:
        yield content["name"]
