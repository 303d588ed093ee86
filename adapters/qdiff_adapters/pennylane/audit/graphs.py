"""This module takes derivatives of a program's classical work, from the graph that Autograd kept.

It runs none of the program's code, and stops wherever a QNode's value enters.
"""

from __future__ import annotations

import contextlib
import inspect
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from autograd import numpy  # type: ignore[import-untyped]
from autograd.core import VJPNode, add_outgrads  # type: ignore[import-untyped]
from autograd.tracer import isbox, new_box  # type: ignore[import-untyped]

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane.audit.tensors import plain

_ARITHMETIC = ("autograd.", "numpy", "scipy.", "pennylane.numpy", "pennylane.math")
_OUR_LEVEL = sys.maxsize  # above any of Autograd's own traces


def box_at(level: int, value: Any) -> Any:
    """Returns the value's box in this trace, or None. An inner trace's box lies around it."""
    while isbox(value) and value._trace > level:
        value = value._value
    return value if isbox(value) and value._trace == level else None


def entries(value: Any) -> Any:
    """Returns an array of objects as nested lists, since each of them may be a box of its own."""
    return value.tolist() if isinstance(value, np.ndarray) and value.dtype == object else value


def depends_on(start: Any, nodes: Iterable[Any], stops: Collection[Any]) -> bool:
    """Says whether a path leads from the start to one of the nodes, and through no stop."""
    stack, seen = list(nodes), {None, *stops}
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            stack += node.parents
    return start in seen and start not in stops


def backward(seeds: Sequence[tuple[Any, Any]], stops: Collection[Any] = ()) -> dict[Any, Any]:
    """Carries each node's cotangent back, and returns those that reach a stop or a start."""
    children: Counter[Any] = Counter()
    stack, seen = [node for node, _ in seeds], set()
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            parents = () if node in stops else node.parents
            children.update(parents)
            stack += parents
    sums: dict[Any, Any] = {}
    for node, cotangent in seeds:
        sums[node] = add_outgrads(sums.get(node), cotangent)
    reached, ready = {}, [node for node in sums if not children[node]]
    while ready:
        cotangent, _ = sums.pop(node := ready.pop())
        if node in stops or not node.parents:
            reached[node] = cotangent
            continue
        if not all(each.startswith(_ARITHMETIC) for each in _modules_behind(node.vjp, set())):
            raise Unsupported("a step of its function is more than arithmetic, and would run again")
        for parent, part in zip(node.parents, node.vjp(cotangent)):
            sums[parent] = add_outgrads(sums.get(parent), part)
            children[parent] -= 1
            if not children[parent]:
                ready.append(parent)
    return reached


def _modules_behind(value: Any, seen: set[int]) -> Iterator[str]:
    """Yields the module of a function, and of each that it holds."""
    value = getattr(value, "func", value) if callable(value) else value
    if type(value) is list:
        for each in value:
            yield from _modules_behind(each, seen)
    elif inspect.isfunction(value) and id(value) not in seen:
        seen.add(id(value))
        yield str(value.__globals__.get("__name__"))
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):  # it is empty
                yield from _modules_behind(cell.cell_contents, seen)


def tangents(
    values: Sequence[Any], level: int, start: Any, direction: Any, stops: Collection[Any]
) -> list[Any]:
    """Returns how each value moves as the start moves in this direction. None: it stays.

    A backward pass is linear in its cotangents, so a second pass back through it goes forward.
    """
    arrays = (numpy.array(e) if isinstance(e, (list, tuple)) else e for e in map(entries, values))
    boxes = [box_at(level, each) for each in arrays]
    if any(np.iscomplexobj(plain(each)) for each in boxes):
        raise Unsupported("it is differentiated through a complex parameter")
    probes = {
        place: new_box(np.zeros(np.shape(plain(box))), _OUR_LEVEL, VJPNode.new_root())
        for place, box in enumerate(boxes)
        if box is not None
    }
    reached = backward([(boxes[place]._node, probe) for place, probe in probes.items()], stops)
    if any(node in stops for node in reached):
        raise Unsupported("one circuit's parameters depend on what another has returned")
    whole = box_at(_OUR_LEVEL, reached.get(start))
    moves = {} if whole is None else backward([(whole._node, direction)])
    return [moves.get(probes[at]._node) if at in probes else None for at in range(len(boxes))]
