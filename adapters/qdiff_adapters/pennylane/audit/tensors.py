"""This module takes the numbers out of the tensors of PennyLane's interfaces."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from autograd.tracer import getval, isbox  # type: ignore[import-untyped]

from qdiff_adapters.interface import Unsupported


def mapped(function: Callable[[Any], Any], tree: Any) -> Any:
    """Applies the function to what stands in nested dicts, lists and tuples."""
    if isinstance(tree, dict):
        return {key: mapped(function, each) for key, each in tree.items()}
    if type(tree) in (list, tuple):
        return type(tree)(mapped(function, each) for each in tree)
    return function(tree)


def plain(tree: Any) -> Any:
    """Returns the tree with NumPy's arrays in the place of any others."""
    return mapped(_plain, tree)


def _plain(tensor: Any) -> Any:
    if (inside := getval(tensor)) is not tensor:
        return plain(inside)
    if is_foreign(tensor):
        while hasattr(tensor, "primal"):  # JAX differentiates it
            tensor = tensor.primal
        if "Tracer" in type(tensor).__name__:
            raise Unsupported("JAX only traces it, so it has no values")
        return np.asarray(tensor.detach().cpu() if hasattr(tensor, "detach") else tensor)
    if not isinstance(tensor, np.ndarray):
        return tensor
    if tensor.dtype == object:  # which may hold boxes, or counts
        return np.array(plain(tensor.tolist()))
    return np.asarray(tensor)


def is_foreign(tensor: Any) -> bool:
    return type(tensor).__module__.startswith(("jax", "torch", "tensorflow"))


def differentiators_of(tree: Any) -> set[str]:
    """Returns the libraries that follow some of these values, so as to take a derivative."""
    found: set[str] = set()

    def note(tensor: Any) -> None:
        if isbox(tensor):
            found.add("Autograd")
        elif isinstance(tensor, np.ndarray) and tensor.dtype == object:
            mapped(note, tensor.tolist())
        elif is_foreign(tensor) and hasattr(tensor, "primal"):
            found.add("JAX")
        elif is_foreign(tensor) and getattr(tensor, "requires_grad", False):
            found.add("Torch")

    mapped(note, tree)
    return found


def is_single(tensor: Any) -> bool:
    """Says whether work with it may be done in single precision, as JAX's and Torch's is."""
    tensor = getval(tensor)
    return is_foreign(tensor) or str(getattr(tensor, "dtype", "")).endswith(("t32", "x64"))


def flat(tree: Any) -> Any:
    """Returns all the numbers of a tree in one row."""
    parts: list[Any] = []
    mapped(lambda each: parts.append(np.ravel(each)), plain(tree))
    return np.concatenate(parts) if parts else np.zeros(0)


def shaped_like(tree: Any, numbers: Any) -> Any:
    """Returns the numbers in the form of the tree. This undoes `flat`."""
    start = 0

    def take(leaf: Any) -> Any:
        nonlocal start
        start += np.size(leaf)
        return np.reshape(numbers[start - np.size(leaf) : start], np.shape(leaf))

    return mapped(take, plain(tree))
