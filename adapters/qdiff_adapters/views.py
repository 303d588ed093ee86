"""This module holds what an SDK says of an operation in one way to what it says in another.

A view takes an operation, or two, and gives two arrays that must be equal; or None where the SDK
makes no such claim. Views are copied into scripts, so none can call another. To share code, a view
may be a tuple of functions, each of which takes what the one before gave. Any may be a `partial`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, Union

import numpy as np

from qdiff_adapters.interface import Native
from qdiff_adapters.protocol import Gap, SelfAgreement
from qdiff_adapters.script import Script

MAX_QUBITS = 6  # of one operation, or of a pair
_ANY_QUBITS = 8  # for the views that need no unitary
_MOST_OPERATIONS = 12
_MOST_PAIRS = 12
_MOST_DEFINITIONS = 100

View = Union[Callable[..., Any], tuple[Callable[..., Any], ...]]
_Describe = Callable[[Any], Union[tuple[str, set[Any]], None]]
_Comparison = tuple[str, View, list[int], list[str]]  # with its places and classes


@dataclass(frozen=True)
class Containers:
    """These are an SDK's views of a circuit, and of each operation that holds one."""

    listed: Callable[[Script, Native], Any]
    name: Callable[[Any], str | None]  # of a real one's class. None if it is too large to ask.
    views: Mapping[str, View]


@dataclass(frozen=True)
class Views:
    """These are an SDK's views of one operation and of two, with the way to list operations."""

    operations: Callable[[Script, Native], Any]  # a list of them
    # Of a real operation: its class's name and its qubits. None if it is not a unitary one.
    describe: _Describe
    of_one: Mapping[str, View]  # the first is its matrix and its definition
    of_two: Mapping[str, View]
    # By the name of a trusted class that is no operation: a view, and the expressions it takes.
    of_class: Mapping[str, tuple[Callable[[str], Any], Sequence[str]]] = field(default_factory=dict)
    # These views need no unitary, so they have a wider choice of operations.
    describe_any: _Describe = lambda _: None
    of_any: Mapping[str, View] = field(default_factory=dict)
    containers: Containers | None = None


def first_gap(script: Script, views: Views, native: Native, query: SelfAgreement) -> Gap | None:
    """Returns the first gap past the tolerance, or else the widest, or None if no view applies."""
    if gap := _gap_from_python(script, views, query):
        return gap
    operations = views.operations(script, native)
    real = script.peek(operations)
    asked = _definitions(views, real, query.classes) if query.classes else _comparisons(views, real)
    gap = _first_among(script, operations, asked, query)
    if query.classes or not views.containers or (gap and not gap.distance <= query.tolerance):
        return gap
    containers = views.containers.listed(script, native)
    asked = _of_containers(views.containers, script.peek(containers))
    other = _first_among(script, containers, asked, query)
    return other if other and not (gap and other.distance <= query.tolerance) else gap


def _first_among(
    script: Script, operations: Any, asked: Iterator[_Comparison], query: SelfAgreement
) -> Gap | None:
    real, widest = script.peek(operations), None
    for name, view, places, classes in asked:
        try:
            sides = sides_of(Script(), view, [real[place] for place in places])
            if sides is not None and query.classes:
                sides = sides[0] * np.exp(1j * np.angle(np.vdot(*sides))), sides[1]
            distance = 0.0 if sides is None else float(np.abs(np.subtract(*sides)).max())
        except BaseException:
            script.do(sides_of(script, view, [operations[place] for place in places]))
            raise
        if not distance <= query.tolerance:
            script.let("sides", sides_of(script, view, [operations[place] for place in places]))
            return Gap(name, classes, distance)
        if sides is not None and (widest is None or distance > widest.distance):
            widest = Gap(name, classes, distance)
    return widest


def sides_of(script: Script, view: View, arguments: list[Any]) -> Any:
    """Returns what a view gives for these operations."""
    for function in view if isinstance(view, tuple) else (view,):
        bound = function if isinstance(function, partial) else partial(function)
        arguments = [script.helper(bound.func)(*arguments, **bound.keywords)]
    return arguments[0]


def _gap_from_python(script: Script, views: Views, query: SelfAgreement) -> Gap | None:
    """Returns the first expression that a trusted class works out otherwise than Python does."""
    for name in (each for each in query.classes if each in views.of_class):
        view, expressions = views.of_class[name]
        for text in expressions:
            sides = view(text)
            distance = 0.0 if sides is None else float(np.abs(np.subtract(*sides)).max())
            if not distance <= query.tolerance:
                script.let("sides", script.helper(view)(text))
                return Gap(f"its value and Python's for {text}", [name], distance)
    return None


def _definitions(views: Views, operations: Any, classes: Sequence[str]) -> Iterator[_Comparison]:
    name, view = next(iter(views.of_one.items()))
    described = ((place, views.describe(each)) for place, each in enumerate(operations))
    wanted = (
        (name, view, [place], [what[0]])
        for place, what in described
        if what and what[0].split()[-1] in classes and len(what[1]) <= MAX_QUBITS
    )
    return islice(wanted, _MOST_DEFINITIONS)


def _comparisons(views: Views, operations: Any) -> Iterator[_Comparison]:
    """Yields the views to take: of each class's first operation, and of pairs of neighbours."""
    gates = _described(views.describe, operations)
    yield from _of_each_class(views.of_one, gates, MAX_QUBITS)
    pairs = (
        ([one, other], [kind, other_kind])
        for (one, kind, on), (other, other_kind, other_on) in zip(gates, gates[1:])
        if on & other_on and len(on | other_on) <= MAX_QUBITS
    )
    for places, kinds in islice(pairs, _MOST_PAIRS):
        yield from ((name, view, places, kinds) for name, view in views.of_two.items())
    yield from _of_each_class(views.of_any, _described(views.describe_any, operations), _ANY_QUBITS)


def _of_containers(containers: Containers, listed: Any) -> Iterator[_Comparison]:
    for place, each in enumerate(listed):
        if kind := containers.name(each):
            yield from ((name, view, [place], [kind]) for name, view in containers.views.items())


def _described(describe: _Describe, operations: Any) -> list[tuple[int, str, set[Any]]]:
    described = enumerate(map(describe, islice(operations, 1000)))
    return [(place, *what) for place, what in described if what]


def _of_each_class(
    views: Mapping[str, View], described: list[tuple[int, str, set[Any]]], qubits: int
) -> Iterator[_Comparison]:
    firsts = {kind: place for place, kind, on in reversed(described) if len(on) <= qubits}
    for kind, place in sorted(firsts.items(), key=lambda each: each[1])[-_MOST_OPERATIONS:]:
        yield from ((name, view, [place], [kind]) for name, view in views.items())
