"""This observer takes calls of `qml.grad` and `qml.jacobian`, as one directional derivative.

By the chain rule, that is a classical part, plus a share for each circuit: the derivative of a
weighted sum of its values, as its parameters move. Autograd's graph gives all but those shares.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.interface import SINGLE, Unsupported
from qdiff_adapters.pennylane.audit import shares
from qdiff_adapters.pennylane.audit.graphs import backward, box_at, depends_on, entries, tangents
from qdiff_adapters.pennylane.audit.runs import Run
from qdiff_adapters.pennylane.audit.shares import Motion
from qdiff_adapters.pennylane.audit.tensors import flat, is_single, mapped, plain, shaped_like
from qdiff_adapters.pennylane.audit.traces import Differentiation, Traced
from qdiff_adapters.recorded_calls import Derivative
from qdiff_adapters.recording.hooks import Afterwards, Begun, Subject

_NEGLIGIBLE = 1e-12  # of a matrix's largest singular value


def derivative(_: str, /, *_positional: Any, **_named: Any) -> Afterwards:
    differentiation = Differentiation()

    def subjects(result: Any) -> list[Subject]:
        passes = differentiation.close(result)
        if not passes:
            raise Unsupported("Autograd has not traced it")
        runs = [run for traced, _ in passes for run, _ in _all_runs(traced)]
        if not runs:
            return []
        # Each circuit is lifted and judged in four copies.
        length = 4 * sum(len(run.tape.operations) * len(run.tape.rows()) for run in runs)
        return [Subject(runs[0].tape.width(), length, lambda: _begin(passes))]

    return subjects


def _all_runs(traced: Traced) -> list[tuple[Run, Any]]:
    return [*traced.runs, *(each for inner, _ in traced.inner for each in _all_runs(inner))]


def _begin(passes: Sequence[tuple[Traced, Any]]) -> Begun:
    value = classical = 0.0
    motions: list[Motion] = []
    for traced, result in passes:
        weights, direction = _general(traced.value, 2), _general(traced.argument, 3)
        value += _real(flat(weights) @ _as_matrix(traced, result) @ flat(direction))
        own, moved = _Chain(traced, direction).parts(weights)
        classical, motions = classical + own, motions + moved
    if not np.isfinite([value, classical]).all():
        raise Unsupported("it is not a finite number, as where the function has no derivative")
    observation, differences, error = shares.observed(motions)
    tensors = [each for traced, _ in passes for each in (traced.argument, traced.value)]
    error += SINGLE * any(is_single(flat(each)) for each in tensors)
    methods = ", ".join(dict.fromkeys(shares.method_of(each.run) for each in motions))
    order = "second" if any(each.second for each in motions) else "first"
    where = "" if len(passes) == _as_matrix(*passes[0]).size == 1 else " along one direction"
    name = f"by {methods}, the {order} derivative{where}"
    return observation, lambda _: Derivative(value, name, classical, differences, error)


def _general(tree: Any, root: int) -> Any:
    """Returns fixed numbers in general position, in the tree's form. The first of them is 1.

    An array of several axes gets a product, so that it is one direction for each derivative in it.
    """

    def numbers(count: int, salt: int) -> Any:
        steps = np.arange(count)
        return (-1.0) ** steps * (1 - (steps * np.sqrt(root + 4 * salt) % 1) / 2)

    whole = np.ones(1)
    sizes = np.shape(own) if isinstance(own := plain(tree), np.ndarray) else [flat(own).size]
    for axis, size in enumerate(sizes):
        whole = np.outer(whole, numbers(size, axis)).ravel()
    return shaped_like(tree, whole)


def _as_matrix(traced: Traced, derivatives: Any) -> Any:
    """Returns a row for each of the function's numbers, and a column for each of the argument's."""
    numbers, rows, columns = flat(derivatives), flat(traced.value), flat(traced.argument)
    if np.iscomplexobj(rows) or np.iscomplexobj(columns):
        raise Unsupported("its function takes or gives complex numbers")
    if numbers.size != rows.size * columns.size:
        raise Unsupported("its result is not one number for each value and parameter")
    return numbers.reshape(rows.size, columns.size)


def _real(number: Any) -> float:
    return float(np.real(number))


class _Chain:
    """A chain is the graph of one pass, cut wherever a QNode or a derivative has given a value."""

    def __init__(self, traced: Traced, direction: Any) -> None:
        if not traced.is_whole:
            raise Unsupported("a QNode is also differentiated by other means")
        self._traced, self._direction = traced, direction
        self._stops: set[Any] = set()
        results = [result for _, result in (*_all_runs(traced), *traced.inner)]
        mapped(lambda each: self._stops.add(self._node_of(each)), results)

    def parts(self, weights: Any) -> tuple[float, list[Motion]]:
        """Returns the classical part of the weighted values' derivative, and the circuits'."""
        reached = self._back_from_the_end(weights)
        classical = self._along(reached.get(self._traced.start))
        motions = [
            Motion(run, result, plain(own), self._moves(run.tape.parameters()))
            for run, result, own in self._weighted_runs(reached)
        ]
        for inner, result in self._traced.inner:
            if inner.inner:
                raise Unsupported("it is of the third order or higher")
            if self._traced.end is None and result is self._traced.value:
                cotangents = weights  # it is returned as it is, and is claimed to be constant
            elif all(map(self._node_of, _leaves(result))):
                cotangents = self._cotangents(result, reached)
            else:  # its weights are unknown, and so is whether it should have moved
                raise Unsupported("the first derivative in it does not depend on the argument")
            for values, direction in _rank_one_parts(_as_matrix(inner, cotangents)):
                own, moved = self._second(inner, values, direction)
                classical, motions = classical + own, motions + moved
        return classical, motions

    def _second(self, inner: Traced, values: Any, direction: Any) -> tuple[float, list[Motion]]:
        """Returns the parts of the derivative of an inner pass's directional derivative."""
        chain = _Chain(inner, shaped_like(inner.argument, direction))
        reached = chain._back_from_the_end(shaped_like(inner.value, values))
        weighted = list(chain._weighted_runs(reached))
        if any(self._node_of(each) for _, _, own in weighted for each in _leaves(own)):
            raise Unsupported("it is a second derivative of more than a sum of QNodes' values")
        classical = 0.0
        if self._node_of(direct := reached.get(inner.start)):
            classical = chain._along(self._moves([direct])[0])
        motions = []
        for run, result, own in weighted:
            self._require_only_parameters(run, result)
            parameters = run.tape.parameters()
            across = chain._moves(parameters)
            second = across, self._moves(across)
            motions.append(Motion(run, result, plain(own), self._moves(parameters), second))
        return classical, motions

    def _back_from_the_end(self, weights: Any) -> dict[Any, Any]:
        end = self._traced.end
        return {} if end is None else backward([(end, weights)], self._stops)

    def _weighted_runs(self, reached: dict[Any, Any]) -> Iterator[tuple[Run, Any, Any]]:
        """Yields each run whose result is used, with that result and its weights."""
        for run, result in _all_runs(self._traced):
            if any(self._node_of(each) in reached for each in _leaves(result)):
                self._require_only_parameters(run, result)
                yield run, result, self._cotangents(result, reached)

    def _require_only_parameters(self, run: Run, result: Any) -> None:
        """Raises Unsupported if the argument enters the run where no shifted copy would show it."""
        own = {*map(self._node_of, _leaves([*map(entries, run.tape.parameters())]))}
        if depends_on(self._traced.start, map(self._node_of, _leaves(result)), own):
            raise Unsupported("its argument enters a circuit other than by a gate's parameters")

    def _cotangents(self, result: Any, reached: dict[Any, Any]) -> Any:
        """Takes out those of a result. A value that is given twice has its weight only once."""

        def of(leaf: Any) -> Any:
            found = reached.pop(self._node_of(leaf), None)
            return mapped(np.zeros_like, plain(leaf)) if found is None else found

        return mapped(of, result)

    def _moves(self, values: Sequence[Any]) -> list[Any]:
        traced = self._traced
        return tangents(values, traced.level, traced.start, self._direction, self._stops)

    def _along(self, gradient: Any) -> float:
        return 0.0 if gradient is None else _real(flat(gradient) @ flat(self._direction))

    def _node_of(self, value: Any) -> Any:
        box = box_at(self._traced.level, value)
        return None if box is None else box._node


def _leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    mapped(found.append, tree)
    return found


def _rank_one_parts(matrix: Any) -> Iterator[tuple[Any, Any]]:
    left, sizes, right = np.linalg.svd(np.real(matrix), full_matrices=False)
    for column, size, row in zip(left.T, sizes, right):
        if size > _NEGLIGIBLE * sizes[0]:
            yield column, size * row
