"""This module says what form a QNode's results must have, and turns them into numbers."""

from __future__ import annotations

from typing import Any

import numpy as np

from qdiff_adapters.pennylane.sdk import pennylane
from qdiff_adapters.returned_values import Returned


def layout_of(qnode: Any, positional: Any, named: Any) -> Any:
    """Runs the QNode's function, and returns the layout of what that returns."""
    with pennylane.queuing.AnnotatedQueue():
        return layout_in(qnode.func(*positional, **named))


def layout_in(output: Any) -> Any:
    """Returns the containers that a function has returned, with a 0 for each measurement.

    A dict has the `repr` of its keys. Where PennyLane promises no layout, this is None.
    """

    def outline(tree: Any) -> Any:
        if type(tree) is dict:
            return {repr(key): outline(each) for key, each in tree.items()}
        if type(tree) in (list, tuple):
            return [outline(each) for each in tree]
        if not isinstance(tree, pennylane.measurements.MeasurementProcess):
            raise TypeError
        return 0

    try:
        return outline(output)
    except TypeError:  # such as an array of measurements
        return None


def form_of(value: Returned, readout: Any) -> tuple[str | None, int, bool, list[float] | bool]:
    """Returns the kind, the width, whether it is of an observable, and the keys that are due.

    Those are the observable's values, or True for all the outcomes of its wires.
    """
    has_observable = value.observable is not None
    keys: list[float] | bool = not value.obstacle and getattr(readout, "all_outcomes", False)
    if keys and has_observable:
        if readout.mv is None:
            spectrum = readout.eigvals()
        else:
            cases = np.indices((2,) * len(value.bits)).reshape(len(value.bits), -1)
            spectrum = readout.mv.processing_fn(*cases)
        keys = np.unique(np.real(np.asarray(spectrum)).astype(float).round(9)).tolist()
    return None if value.obstacle else value.kind, len(value.qubits), has_observable, keys


def as_numbers(results: Any, layout: Any, forms: Any, shot_vector: Any) -> list[Any]:
    """Returns each result as a flat array, which is empty if the result has the wrong shape.

    Shots of wires become frequencies, and those of an observable its first two moments.
    """
    import numpy as np

    def leaves(tree: Any) -> list[Any]:
        if isinstance(tree, dict) and not all(
            isinstance(e, (int, np.integer)) for e in tree.values()
        ):
            tree = list(tree.values())
        is_branch = isinstance(tree, (list, tuple))
        if is_branch:
            return [leaf for each in tree for leaf in leaves(each)]
        return [tree.detach().numpy() if hasattr(tree, "detach") else tree]

    def laid_out(tree: Any, due: Any) -> list[Any]:
        """Takes each value from where the function put it. One that is not there is left out."""
        if isinstance(due, dict):
            by_key = {repr(key): tree[key] for key in tree} if isinstance(tree, dict) else {}
            if by_key.keys() != due.keys():
                return []
            tree, due = [by_key[key] for key in due], list(due.values())
        if not isinstance(due, list):
            return [] if due == 0 and isinstance(tree, (list, tuple)) else leaves(tree)
        if not isinstance(tree, (list, tuple)) or len(tree) != len(due):
            return []
        return [leaf for pair in zip(tree, due) for leaf in laid_out(*pair)]

    def has_keys(counts: Any, due: Any, side: int) -> bool:
        if due is True:
            return len(counts) == side
        seen: Any = np.array(list(counts), dtype=float) if due else []
        return all(np.isclose(seen, each, atol=1e-5).any() for each in due or ())

    def flat(result: Any, shots: int, kind: str, width: int, has_observable: bool, due: Any) -> Any:
        side = 2**width
        if kind == "counts":
            if not isinstance(result, dict) or sum(result.values()) != shots:
                return []
            if not has_keys(result, due, side):
                return []
            keys = [key if has_observable else [*map(int, key)] for key in result]
            result = np.repeat(np.array(keys, dtype=float), list(result.values()), axis=0)
        rows = (shots,) if has_observable else (shots, width)
        shapes = {"probs": (side,), "state": (side,), "density_matrix": (side, side)}
        shape = {**shapes, "sample": rows, "counts": rows}.get(kind, ())
        result = np.asarray(result)
        if np.squeeze(result).shape != tuple(size for size in shape if size != 1):
            return []
        result = np.reshape(result, shape)
        if kind not in ("sample", "counts"):
            return result
        if has_observable:
            return [np.mean(result), np.mean(np.square(result))]
        if not np.isin(result, (0, 1)).all():
            return []
        outcomes = result.astype(int) @ 2 ** np.arange(width)[::-1]
        return np.bincount(outcomes, minlength=side) / shots

    parts = results if shot_vector[1:] else [results]
    shot_vector = shot_vector or [0]
    if not isinstance(parts, (list, tuple)) or len(parts) != len(shot_vector):
        parts = [()] * len(shot_vector)
    made: Any = []
    for part, shots in zip(parts, shot_vector):
        found = laid_out(part, layout)
        if layout is None and len(found) == 1 < len(forms) and np.ndim(found[0]):
            found = list(found[0])  # an array of measurements
        is_whole = len(found) == len(forms)
        for n, form in enumerate(forms):
            made.append(flat(found[n], shots, *form) if is_whole and form[0] else [])
    return [np.array(each, dtype=complex).ravel() for each in made]
