"""This module sorts a QNode's transforms into those that are judged and those that are trusted.

One that must keep the results is left out of the lifted circuit, so that the call can show a fault.
"""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from qdiff_adapters.pennylane.sdk import pennylane

# These share the observables out, and put the values together again afterwards.
_SPLITS = {"split_non_commuting", "split_to_single_terms", "hamiltonian_expand", "sum_expand"}
_COMPILERS = {
    "_simplify_transform",
    "cancel_inverses",
    "combine_global_phases",
    "commute_controlled",
    "compile",
    "decompose",
    "defer_measurements",
    "match_controlled_iX_gate",
    "match_relative_phase_toffoli",
    "merge_amplitude_embedding",
    "merge_rotations",
    "pattern_matching_optimization",
    "remove_barrier",
    "single_qubit_fusion",
    "undo_swaps",
    "unitary_to_rot",
}
_DEFAULT_ATOL = 1e-8  # with a larger one, the user has asked for an approximation


def pipeline_of(qnode: Any) -> Any:
    if not isinstance(qnode, pennylane.QNode):
        return []
    return qnode.compile_pipeline if hasattr(qnode, "compile_pipeline") else qnode.transform_program


def _function(transform: Any) -> Any:
    is_new = hasattr(transform, "tape_transform")
    return transform.tape_transform if is_new else getattr(transform, "transform", transform)


def _name(transform: Any) -> str:
    return str(getattr(_function(transform), "__name__", "without a name"))


def _is_among(transform: Any, names: set[str]) -> bool:
    module = getattr(_function(transform), "__module__", None) or ""
    return module.startswith("pennylane.") and _name(transform) in names


def is_compiler(transform: Any) -> bool:
    if isinstance(transform, functools.partial):
        transform, settings = transform.func, transform.keywords
    else:
        settings = getattr(transform, "kwargs", {})
    given = [*getattr(transform, "args", ()), *settings.values()]
    if any(isinstance(each, float) and each > _DEFAULT_ATOL for each in given):
        return False
    inner = next(iter(getattr(transform, "args", ())), settings.get("pipeline"))
    parts = inner if inner and _name(transform) == "compile" else ()
    return _is_among(transform, _COMPILERS) and all(map(is_compiler, parts))


def _splits(qnode: Any) -> list[int]:
    """Returns the places of the transforms that split the readout, or serve only its parts."""
    places: list[int] = []
    for place, each in enumerate(pipeline_of(qnode)):
        if _is_among(each, _SPLITS) or (places and _is_among(each, {"diagonalize_measurements"})):
            places.append(place)
    return places


def compilers(qnode: Any) -> list[int]:
    """Returns the places of the last transforms, as far as they must keep the results.

    An earlier one stays in, since what follows it may go by the gates that it gives.
    """
    places: list[int] = []
    splits = _splits(qnode)
    for place, each in enumerate(pipeline_of(qnode)):
        if place not in splits:
            places = [*places, place] if is_compiler(each) else []
    return places


def applied(qnode: Any) -> list[int]:
    """Returns the places of the transforms that are part of what the QNode means."""
    left_out = {*_splits(qnode), *compilers(qnode)}
    return [place for place in range(len(pipeline_of(qnode))) if place not in left_out]


def names(qnode: Any, places: list[int]) -> list[str]:
    return [_name(each) for place, each in enumerate(pipeline_of(qnode)) if place in places]


def trusted(qnode: Any) -> list[str]:
    return [f"the transform {name}" for name in names(qnode, applied(qnode))]


def batch_after(places: list[int], qnode: Any, batch: Any) -> Any:
    """Returns the tapes after these of the QNode's transforms."""
    name = "compile_pipeline" if hasattr(qnode, "compile_pipeline") else "transform_program"
    for place in places:
        batch = getattr(qnode, name)[place : place + 1]([tape.copy() for tape in batch])[0]
    return batch


def keeps_results(qnode: Any, positional: Any, named: Any = ()) -> bool:
    """Returns whether the QNode's transforms hand on the values of its tape as they are."""
    if not (places := applied(qnode)):
        return True
    batch = pennylane.workflow.construct_batch(qnode, level=0)(*positional, **dict(named))[0]
    for place in places:
        batch, finish = pipeline_of(qnode)[place : place + 1](batch)
        (tape,) = batch
        values = [np.float64(0.3 + number) for number in range(len(tape.measurements))]
        finished = finish([tuple(values) if values[1:] else values[0]])
        if not np.array_equal(np.ravel(finished), values):
            return False
    return True
