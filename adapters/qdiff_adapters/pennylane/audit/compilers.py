"""These observers take transforms that the program applies to tapes and quantum functions."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import SINGLE, Promise, Unsupported
from qdiff_adapters.pennylane import lift, qnode_transforms
from qdiff_adapters.pennylane.audit.callers import is_pennylanes_own_call
from qdiff_adapters.pennylane.audit.like_routes import step_of
from qdiff_adapters.pennylane.audit.operators import require_own_rules, rounding_in
from qdiff_adapters.pennylane.audit.tapes import Snapshot, is_tape, reading, tapes_in
from qdiff_adapters.pennylane.audit.tensors import is_single
from qdiff_adapters.pennylane.passes import FUSION_ERROR, PASSES
from qdiff_adapters.placement import Places, placed_at
from qdiff_adapters.protocol import Placed
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Afterwards, Begun, Subject
from qdiff_adapters.recording.observations import plain_arguments

_PROMISES: dict[str, Any] = {
    **{each.name: each.promise for each in PASSES},
    "merge_amplitude_embedding": Promise(),
}


def transform(_: str, dispatcher: Any, /, *given: Any, **named: Any) -> Afterwards | list[Subject]:
    function = getattr(dispatcher, "tape_transform", None) or getattr(dispatcher, "transform", None)
    if not (given and getattr(function, "__module__", "").startswith("pennylane.")):
        return []
    assert function
    return _subjects(
        step_of(function.__name__), given[0], partial(_settings, function, given, named)
    )


def simplify(name: str, /, input: Any) -> Afterwards | list[Subject]:
    return _subjects(name, input, dict) if is_tape(input) else []


def _settings(function: Any, given: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]:
    """Returns all the transform's arguments by name, with the defaults and without the tape."""
    bound = inspect.signature(function).bind(*given, **named)
    bound.apply_defaults()
    return dict(list(bound.arguments.items())[1:])


def _subjects(name: str, given: Any, settings_of: Any) -> Afterwards | list[Subject]:
    if not (tapes := tapes_in(given)) or is_pennylanes_own_call():
        return []

    def begin(place: int, row: int | None) -> Begun:
        if name not in _PROMISES:
            raise Unsupported(f"{name} is not known to keep a circuit's meaning")
        settings, tape = settings_of(), tapes[place].at(row)
        ours = _with_readout(name, tape, list(tape.wires))
        promise = _promise(name, settings, ours.lifted.circuit)
        rounding = rounding_in(tape.operations) + SINGLE * any(
            map(is_single, tapes[place].parameters())
        )

        def placed(result: Any) -> Placed:
            if len(result[0]) != len(tapes):
                raise Unsupported("it makes several tapes of one")
            made = Snapshot.of(result[0][place]).at(row)
            theirs = _with_readout(name, made, list(tape.wires))
            bits = {bit: bit for bit in ours.final.values()}
            ends = None if name == "transpile" else ours.wires
            return placed_at(theirs.lifted.circuit, theirs.wires, Places(ends, ends, bits))

        observation = Observation(
            encode(ours.lifted.circuit),
            promise=promise._replace(error=promise.error + rounding),
            trusted=ours.lifted.trusted,
            arguments=plain_arguments(settings),
            routes=[f"+{name}"],
        )
        return observation, placed

    return lambda _: [
        each
        for place, tape in enumerate(tapes)
        for each in tape.subjects(partial(begin, place), name)
    ]


def _with_readout(name: str, tape: Any, wires: list[Any]) -> lift.Reading:
    """Lifts the operations, and reads the given wires. A router's own readouts follow its swaps."""
    if name == "transpile":
        if not (tape.measurements and all(each.wires for each in tape.measurements)):
            raise Unsupported("its measurements do not say where the router leaves the wires")
        wires = list(dict.fromkeys(wire for each in tape.measurements for wire in each.wires))
    return lift.read(reading(tape.operations, wires))


def _promise(name: str, settings: Mapping[str, Any], circuit: Circuit) -> Promise:
    promise: Promise = _PROMISES[name]
    require_own_rules(settings)
    if name == "clifford_t_decomposition":
        if settings.get("method") != "gridsynth" or any(settings.get("method_kwargs", ())):
            raise Unsupported("only gridsynth, as it comes, is sure to reach its epsilon")
        # Its epsilon is of the whole circuit, and it may reuse a result that is a little coarser.
        epsilon = settings["epsilon"] * (1 + (settings.get("cache_eps_rtol") or 0))
        return promise._replace(error=FUSION_ERROR + epsilon / (circuit.size + 1))
    pipeline = settings.get("pipeline") or ()
    if not (isinstance(pipeline, Sequence) and all(map(qnode_transforms.is_compiler, pipeline))):
        raise Unsupported("its pipeline holds a transform that is not known to keep the meaning")
    # A gate has up to three angles to drop, and each moves the state by half of itself.
    return promise._replace(error=max(promise.error, 1.5 * settings.get("atol", 0.0)))
