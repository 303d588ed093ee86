"""This module makes the shifted copies of a tape, whose values give its share of a derivative."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.interface import TooLarge, Unsupported
from qdiff_adapters.pennylane.audit.operators import is_plain_gate, parts_of
from qdiff_adapters.pennylane.audit.runs import Run
from qdiff_adapters.pennylane.audit.tapes import row_of
from qdiff_adapters.pennylane.audit.tensors import plain
from qdiff_adapters.pennylane.observables import SIMPLIFIED
from qdiff_adapters.recorded_calls import Difference, Observation, Shifted

_STEP = 2e-3  # by which all of a circuit's angles move together
_FORWARD_DIFFERENCE = 1e-6  # PennyLane's step is 1e-7, and rounding is divided by that
_MOST_CIRCUITS = 128
_SMOOTH = ("expval", "var", "probs", "density_matrix", "purity")
_EXACT_METHODS = ("backprop", "adjoint", "parameter-shift", "hadamard", "device")
_HARMLESS_SETTINGS = {"broadcast", "aux_wire", "mode", "device_wires"}
# The templates whose arrays hold angles, by a part of their module's or their own name.
_OF_ANGLES = (
    ".layers.",
    "AngleEmbedding",
    "IQPEmbedding",
    "QAOAEmbedding",
    "UCCSD",
    "kUpCCGSD",
    "AllSinglesDoubles",
    "Arbitrary",
    "SpecialUnitary",
)


class Motion(NamedTuple):
    """This is how a run's parameters move, and how much each of its numbers counts."""

    run: Run
    result: Any
    weights: Any  # in the result's form
    first: Sequence[Any]  # for each parameter, its derivative or None
    # Of a second derivative: theirs in the other direction, and their mixed ones.
    second: tuple[Sequence[Any], Sequence[Any]] | None = None


def method_of(run: Run) -> str:
    """Returns the QNode's method. PennyLane's own way to tell the best runs the function again."""
    method = run.qnode.diff_method
    method = method if isinstance(method, str) else getattr(method, "__name__", str(method))
    kind = type(run.device).__name__
    if method == "best" and not run.tape.shots and kind in ("DefaultQubit", "DefaultMixed"):
        return "backprop"
    if method in ("best", "device") and kind in ("DefaultQubit", "LightningQubit"):
        return "adjoint"
    return "parameter-shift" if method == "best" else str(method)


def observed(motions: Sequence[Motion]) -> tuple[Observation, list[Difference], float]:
    """Returns the first circuit, the share of each, and the error that their methods may have."""
    if sum(len(each.run.tape.rows()) for each in motions) > _MOST_CIRCUITS:
        raise TooLarge(f"a derivative of over {_MOST_CIRCUITS} circuits is not recorded")
    error = max(map(_error_of, motions), default=0.0)
    rows = ((each, row) for each in motions for row in each.run.tape.rows())
    differences = [*filter(None, (_difference(*each) for each in rows))]
    if not differences:
        raise Unsupported("no circuit's value moves with the argument")
    run, is_second = motions[0].run, bool(motions[0].second)
    observation, _ = run.observed(run.tape.rows()[0])
    varieties = [", twice"] if is_second else ["", ", of var"]
    estimators = [f"{method_of(run)} gradient{each}" for each in varieties]
    return observation._replace(estimators=estimators), differences, error


def _error_of(motion: Motion) -> float:
    """Returns what the run's method may be off by. Raises Unsupported if it promises nothing."""
    run, method = motion.run, method_of(motion.run)
    operations, transforms = run.tape.operations, run.transforms()
    if run.tape.shots:
        raise Unsupported("the derivative is estimated from shots")
    if not (method.endswith(_EXACT_METHODS) or method == "finite-diff"):
        raise Unsupported(f"the method {method} is not known to be exact")
    if run.qnode.gradient_kwargs.keys() - _HARMLESS_SETTINGS:
        raise Unsupported("the caller sets the method's steps or parameters")
    # Two of `Rot` are fused as well, and a template may hold some.
    has_rot = any(len(op.data) > 1 or not is_plain_gate(op) for op in operations)
    has_rot = has_rot and bool({"compile", "merge_rotations"} & {*transforms})
    if {"single_qubit_fusion", "unitary_to_rot"} & {*transforms} or has_rot:
        raise Unsupported("a transform may fuse rotations, whose angles then lack a derivative")
    moving = _moving_operators(motion)
    if method == "adjoint" and any(all(op is not e for e in operations) for op in moving):
        raise Unsupported("the adjoint method does not differentiate an observable")
    falls_back = any(getattr(op, "grad_method", None) == "F" for op in moving)
    is_rough = method == "finite-diff" or (method == "parameter-shift" and falls_back)
    if motion.second and is_rough:
        raise Unsupported("finite differences promise no precision for a second derivative")
    if motion.second and method != "backprop" and run.qnode.execute_kwargs["max_diff"] < 2:
        raise Unsupported("the QNode's max_diff allows no second derivative")
    tape = run.tape.at(run.tape.rows()[0])
    each = run.promise(tape, motion.result).error
    return SIMPLIFIED + _FORWARD_DIFFERENCE * is_rough + each * (len(operations) + 10)


def _moving_operators(motion: Motion) -> list[Any]:
    """Returns the operators whose parameters move. Raises Unsupported unless those are angles."""
    moves = zip(motion.first, *(motion.second or ()))
    moving = []
    for op in motion.run.tape.operators():
        is_moved = [any(each is not None for each in next(moves)) for _ in op.data]
        values = row_of(op, plain(list(op.data)), 0)
        names = " ".join(f"{type(each).__module__}.{each.name}" for each in parts_of([op]))
        has_array = any(map(np.ndim, compress(values, is_moved)))
        if has_array and not any(each in names for each in _OF_ANGLES):
            raise Unsupported(f"{op.name} is differentiated by a state or a matrix")
        if any(is_moved):
            moving.append(op)
    return moving


def _difference(motion: Motion, row: int | None) -> Difference | None:
    run = motion.run
    observation, tape = run.observed(row)
    described = observation.returned
    for each in described:
        if each.obstacle or each.kind not in _SMOOTH:
            raise Unsupported(each.obstacle or f"the derivative of a {each.kind} is not judged")
    weights = run.numbers(motion.weights, row, described, tape, run.layout(motion.result))
    if not all(map(len, weights)):
        raise Unsupported("a value that is differentiated has the wrong shape")
    values = plain(run.tape.parameters())
    moves = plain([motion.first, *(motion.second or ())])
    paces = [_pace(run, each, row) for each in moves]
    if motion.second:
        paces = [max(each, np.sqrt(paces[2])) for each in paces[:2]]
    if not np.isfinite([*paces, *np.concatenate(weights)]).all():
        raise Unsupported("it is not a finite number, as where the function has no derivative")
    if not (all(paces) and any(each.any() for each in weights)):
        return None
    copies = []
    for factors, coarse, fine in _stencil(paces):
        shifted = [_moved(value, factors, own) for value, *own in zip(values, *moves)]
        copy, _ = run.observed(row, shifted)
        assert isinstance(copy.given, bytes)
        copies.append(Shifted(copy.given, copy.returned, coarse, fine))
    return Difference(copies, [each.tobytes() for each in weights], float(np.prod(paces)))


def _moved(value: Any, factors: Sequence[float], moves: Sequence[Any]) -> Any:
    """Returns the parameter, in double precision if it moves at all."""
    steps = [
        f * np.asarray(np.real(each), float) for f, each in zip(factors, moves) if each is not None
    ]
    return np.asarray(value, dtype=float) + sum(steps) if steps else value


def _pace(run: Run, moves: Sequence[Any], row: int | None) -> float:
    """Returns how fast all the parameters of one row move together."""
    total, remaining = 0.0, iter(moves)
    for op in run.tape.operators():
        own = row_of(op, [next(remaining) for _ in op.data], row)
        total += sum(np.abs(each).sum() for each in own if each is not None)
    return float(total)


def _stencil(paces: Sequence[float]) -> Iterator[tuple[list[float], float, float]]:
    """Yields how far each copy moves, and its factors in central differences of two steps."""
    for is_fine, signs in product((False, True), product((1, -1), repeat=len(paces))):
        steps = [sign * _STEP / (1 + is_fine) / pace for sign, pace in zip(signs, paces)]
        factor = float(1 / np.prod(2 * np.array(steps)))
        mixed = [float(np.prod(steps))] * (len(steps) - 1)
        yield [*steps, *mixed], factor * (not is_fine), factor * is_fine
