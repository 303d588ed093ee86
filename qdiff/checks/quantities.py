"""This module says what each kind of estimator is asked, and what it should answer."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from qdiff.checks.case import GRADIENT, RETURNED_GRADIENT, Case
from qdiff.checks.observables import Observed, gradients_of, observed
from qdiff.checks.returned_values import due, due_of
from qdiff.ir import observables as sums
from qdiff.ir.cliffords import is_named_clifford
from qdiff.ir.gradient_inputs import is_trainable, moved_to, symbols_in
from qdiff.ir.lowering import GateLowering
from qdiff.ir.matrices import unitary
from qdiff.ir.symbolic import Symbolic
from qdiff.reference import expectation_values
from qdiff_adapters.circuit import Circuit, Gate, Observable, Operation, Term
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts
from qdiff_adapters.returned_values import Returned
from qdiff_adapters.rows import row_shifts

Array = NDArray[Any]

_MATRIX_QUBITS = 6
_ALGEBRA_TERMS = 12
_SUBSYSTEM_QUBITS = 3, 2, 1
_SUBSYSTEMS_OF = 8  # qubits. SDKs take them from the density matrix of all
_ROTATIONS = Accepts(PRIMITIVES - {"gphase"})  # for which the shift rule has two terms
_DIFFERENCED_INPUTS = 4
_STEP = 1e-5
_SMOOTH = 1e-8  # of an entry's scale, within which two steps must give the same
_NEARBY = 1e-3
_ROUGHNESS_OF_HESSIANS = 100
SECOND_DERIVATIVES = "second derivatives"
OF_WHAT_IS_RETURNED = "returned gradient"


class Question(NamedTuple):
    """A question is what an estimator is sent, with the numbers that it should return."""

    sent: Case
    observables: Sequence[Observable]
    expected: Array  # flat
    name_of: Callable[[int], str]  # of an entry
    # How far each entry can move, for each unit by which the state does in norm.
    scales: Array
    points: Sequence[Mapping[str, float]] = ()
    # If the SDK gives a row for each point: the entries are this matrix times those rows.
    weights: Array | None = None
    judges: tuple[str, ...] = ()  # these values, as `Case.asked` names them
    spreads: Sequence[float] = ()  # how far one shot can put each entry from the middle


def real_if_close(number: complex) -> complex | float:
    """Returns a Python number, without an imaginary part that is only rounding."""
    return complex(number) if abs(number.imag) > 1e-12 else float(number.real)


def _of_values(case: Case, takes: Callable[[Observable], bool] = bool) -> Question | None:
    ours = observed(case)
    chosen = [number for number, each in enumerate(ours.observables) if takes(each)]
    if not chosen:
        return None
    asked = [ours.observables[number] for number in chosen]
    scales = np.array([2 * sums.norm(each) for each in asked])
    labels = tuple(_label(case, number) for number in chosen)
    values = ours.values[chosen]
    spreads = [sum(abs(weight) for weight, factors in each if factors) for each in asked]
    question = Question(ours.with_numbers, asked, values, labels.__getitem__, scales)
    return question._replace(judges=labels, spreads=spreads)


def _label(case: Case, number: int) -> str:
    return sums.label(case.written.observables[number], number)


def _is_narrow(observable: Observable) -> bool:
    return 1 <= len(sums.support([observable])) <= _MATRIX_QUBITS


def _of_variances(case: Case) -> Question | None:
    question = _of_values(case, _is_narrow)  # SDKs diagonalise the observable for this
    return question and question._replace(
        expected=expectation_values.variances(question.observables, observed(case).state),
        name_of=lambda index: f"the variance of {question.name_of(index)[1:-1]}",
        scales=2 * question.scales**2,
        judges=(),
    )


def _of_gradients(case: Case) -> Question | None:
    ours = observed(case)
    inputs, expected = gradients_of(case)
    values = case.native.original.values if case.native and case.trainable else ours.point
    if not values:
        return None
    reach = dict.fromkeys(inputs, 1.0)
    for symbol in symbols_in(ours.circuit):
        for name, slope in symbol.slopes.items():
            reach[name] += abs(slope)

    def name_of(index: int) -> str:
        row, column = divmod(index, len(inputs))
        return f"d{_label(case, row)}/d{inputs[column]}"

    scales = np.outer([4 * sums.norm(each) for each in ours.observables], list(reach.values()))
    point = {name: values.get(name, 0.0) for name in inputs}
    entries = expected.ravel(), name_of, scales.ravel()
    return Question(ours.with_symbols, ours.observables, *entries, [point], judges=(GRADIENT,))


def _of_returned_gradient(case: Case) -> Question | None:
    slopes = case.returned_slopes
    if slopes is None or not (slopes.size and case.native):
        return None
    point, dues = case.native.original.values, [due(case, each) for each in case.returned]
    sizes = [len(each.numbers) for each in dues]

    def name_of(index: int) -> str:
        row, column = divmod(index, len(point))
        number = int(np.searchsorted(np.cumsum(sizes), row, side="right"))
        entry = f"entry {row - sum(sizes[:number])} of " if sizes[number] > 1 else ""
        return f"the derivative of {entry}{case.returned[number].label} by {[*point][column]}"

    scales = np.repeat([each.scale for each in dues], sizes)[:, None] + abs(slopes)
    entries = slopes.ravel(), name_of, scales.ravel()
    asked = observed(case).observables  # which follow from what it returns
    return Question(case, asked, *entries, [point], judges=(GRADIENT, RETURNED_GRADIENT))


def _of_hessians(case: Case) -> Question | None:
    hessians = case.hessians
    if hessians is None or not case.native:
        return None
    point, asked = case.native.original.values, observed(case).observables
    names, method = list(point), case.returned[0].differentiated_twice_by

    def name_of(index: int) -> str:
        row, one, other = map(int, np.unravel_index(index, hessians.shape))
        return f"by {method}, d²{_label(case, row)}/d{names[one]} d{names[other]}"

    norms = np.array([*map(sums.norm, asked)])[:, None, None]
    # The reference's differences are far less precise than a state, and so are some SDKs' methods.
    scales = _ROUGHNESS_OF_HESSIANS * (norms + abs(hessians))
    entries = hessians.ravel(), name_of, scales.ravel()
    return Question(case, asked, *entries, [point], judges=(SECOND_DERIVATIVES,))


def _by_differences(
    what: str, compute: Callable[[Observed], Array], finish: Callable[[Observed, Array], Array]
) -> Callable[[Case], Question | None]:
    """Returns a maker of questions on the derivatives of what the reference computes exactly.

    `finish` gets them with the inputs along the last axis. Nothing is asked where two step sizes
    disagree.
    """

    def slopes(ours: Observed, step: float) -> Array:
        def at(name: str, shift: float) -> Array:
            circuit = moved_to(ours.circuit, {**ours.point, name: ours.point[name] + shift})
            return compute(Observed(replace(circuit, observables=ours.observables)))

        return np.stack([(at(e, step) - at(e, -step)) / (2 * step) for e in ours.point], -1)

    def question(case: Case) -> Question | None:
        ours = observed(case)
        is_small = 0 < len(ours.point) <= _DIFFERENCED_INPUTS and ours.num_qubits <= _MATRIX_QUBITS
        if not (is_small and all(map(_is_narrow, ours.observables))):
            return None
        try:
            coarse, fine = (finish(ours, slopes(ours, each)) for each in (2 * _STEP, _STEP))
        except (ValueError, ArithmeticError):
            return None
        reach = 1 + sum(abs(e) for each in symbols_in(ours.circuit) for e in each.slopes.values())
        scale = (reach * (1 + max(map(sums.norm, ours.observables)))) ** 2
        if not np.all(abs(fine - coarse) <= _SMOOTH * scale):
            return None

        def name_of(index: int) -> str:
            entry = [*map(int, np.unravel_index(index, fine.shape))]
            return f"entry {entry} of {what} by {', '.join(ours.point)}"

        entries = fine.ravel(), name_of, np.full(fine.size, scale)
        return Question(ours.with_symbols, ours.observables, *entries, [ours.point])

    return question


def _metric(ours: Observed, slopes: Array) -> Array:
    along = ours.state.conj() @ slopes
    metric: Array = (slopes.conj().T @ slopes - np.outer(along.conj(), along)).real
    return metric


def _of_shifts(case: Case) -> Question | None:
    """Returns the question of gradients by parameter shifts.

    Each rotation gets a symbol of its own beside the inputs, which turns it either way.
    """
    question = _of_gradients(case) if observed(case).point else None
    if not question:
        return None
    (point,), lowering, circuit = question.points, GateLowering(_ROTATIONS), observed(case).circuit
    body: list[Operation] = []
    slopes: dict[str, list[float]] = {}
    names = (name for number in itertools.count() if (name := f"shift{number}") not in point)
    for op in circuit.body:
        for part in lowering.lower(op) if isinstance(op, Gate) and is_trainable(op) else [op]:
            if isinstance(part, Gate) and is_trainable(part):
                (angle,), name = part.params, next(names)
                assert isinstance(angle, Symbolic)
                slopes[name] = [angle.slopes.get(each, 0.0) for each in point]
                body.append(replace(part, params=(angle + Symbolic.of_input(name, 0.0),)))
            else:
                body.append(part)
    if not slopes:
        return None
    unshifted = {**point, **dict.fromkeys(slopes, 0.0)}
    return question._replace(
        sent=Case.as_it_is(replace(circuit, body=tuple(body))),
        points=[{**unshifted, name: way * math.pi / 2} for name in slopes for way in (1, -1)],
        weights=np.kron(np.transpose(list(slopes.values())), [0.5, -0.5]),
    )


def _of_broadcast(make: Callable[[Case], Question | None], case: Case) -> Question | None:
    """Returns the question of a batch, in which the inputs' values stand among three other sets."""
    ours, question = observed(case), make(case)
    if not (question and ours.point):
        return None
    shifts = row_shifts(ours.point.values())
    points = [{n: at + way * _NEARBY for n, at in ours.point.items()} for way in shifts]
    weights = np.array([[float(not each) for each in shifts]])
    return question._replace(sent=ours.with_symbols, points=points, weights=weights)


def _of_subsystems(kind: str, what: str) -> Callable[[Case], Question | None]:
    """Returns a maker of questions on a few qubits of each of the first observables.

    They are taken from its last term back, so that their order is seldom the circuit's.
    """

    def question(case: Case) -> Question | None:
        ours, parts = observed(case), []
        for most, observable in zip(_SUBSYSTEM_QUBITS, ours.observables, strict=False):
            qubits = [qubit for term in observable for qubit, _ in term.factors][::-1]
            parts.append(list(dict.fromkeys(qubits))[:most])
        parts = [each for each in parts if len(each) > (kind == "mutual_info")]
        if not parts or ours.num_qubits > _SUBSYSTEMS_OF:
            return None
        dues = [due_of(ours.state, Returned("", kind, False, qubits=e, split=1)) for e in parts]
        names = [
            (f"entry {entry} of " if len(due.numbers) > 1 else "") + f"the {what} of qubits {part}"
            for part, due in zip(parts, dues, strict=True)
            for entry in range(len(due.numbers))
        ]
        listed = [tuple(Term(1.0, ((qubit, "Z"),)) for qubit in part) for part in parts]
        expected = np.concatenate([due.numbers for due in dues])
        scales = np.full(len(names), dues[0].scale)
        made = Question(ours.with_numbers, listed, expected, names.__getitem__, scales)
        return made._replace(spreads=[0.5] * len(names))

    return question


def _algebra(
    what: str, compute: Callable[[Observable, Observable, Circuit], Array]
) -> Callable[[Case], Question | None]:
    """Returns a maker of questions on the first and last observables and the Clifford gates."""

    def question(case: Case) -> Question | None:
        ours = observed(case)
        if ours.num_qubits > _MATRIX_QUBITS:
            return None
        first, last = (ours.observables[end][:_ALGEBRA_TERMS] for end in (0, -1))
        circuit = Circuit.of(ours.num_qubits, 0, filter(is_named_clifford, ours.circuit.body))
        expected = compute(first, last, circuit)
        words = what.format(sums.spell(first), sums.spell(last))

        def name_of(index: int) -> str:
            return f"entry {list(divmod(index, expected.shape[1]))} of {words}"

        scales = np.full(expected.size, (1 + sums.norm(first)) * (1 + sums.norm(last)))
        return Question(Case.as_it_is(circuit), [first, last], expected.ravel(), name_of, scales)

    return question


def _matrices(circuit: Circuit, *observables: Observable) -> list[Array]:
    return [expectation_values.matrix_of(each, circuit.num_qubits) for each in observables]


def _commutation(first: Observable, last: Observable, circuit: Circuit) -> Array:
    rows, columns = (
        _matrices(circuit, *((Term(1.0, term.factors),) for term in each)) for each in (first, last)
    )
    return np.array([[float(np.allclose(a @ b, b @ a)) for b in columns] for a in rows])


def _conjugate(first: Observable, _: Observable, circuit: Circuit) -> Array:
    matrix = unitary((op for op in circuit.body if isinstance(op, Gate)), circuit.num_qubits)
    conjugate: Array = matrix @ _matrices(circuit, first)[0] @ matrix.conj().T
    return conjugate


ALGEBRA = {
    "sum": _algebra("({}) + ({})", lambda a, b, on: np.add(*_matrices(on, a, b))),
    "product": _algebra("({}) ({})", lambda a, b, on: np.matmul(*_matrices(on, a, b))),
    "commutation": _algebra("whether the terms of {} commute with those of {}", _commutation),
    "conjugate": _algebra("{} after the circuit's Clifford gates", _conjugate),
}
_SUBSYSTEMS: dict[str, Callable[[Case], Question | None]] = {
    "probabilities": _of_subsystems("probs", "probabilities"),
    "sampled probabilities": _of_subsystems("probs", "probabilities"),
    "broadcast probabilities": partial(_of_broadcast, _of_subsystems("probs", "probabilities")),
    "density matrix": _of_subsystems("density_matrix", "density matrix"),
    "purity": _of_subsystems("purity", "purity"),
    "entropy": _of_subsystems("vn_entropy", "entropy"),
    "mutual information": _of_subsystems("mutual_info", "mutual information"),
}
_FURTHER_DERIVATIVES = {
    "hessians": _by_differences(
        "the Hessians", lambda e: e.gradients(tuple(e.point)), lambda _, slopes: slopes
    ),
    "variance gradient": _by_differences(
        "the variances' gradients",
        lambda e: expectation_values.variances(e.observables, e.state),
        lambda _, slopes: slopes,
    ),
    "metric tensor": _by_differences("the metric tensor", lambda e: e.state, _metric),
}
# No user asks for these, so only `--deep` does.
UNASKED = {**ALGEBRA, **_SUBSYSTEMS, **_FURTHER_DERIVATIVES}
FROM_SHOTS = ("sampled value", "sampled probabilities")
# By `Estimator.quantity`, which says what each one is.
QUANTITIES: dict[str, Callable[[Case], Question | None]] = {
    "value": _of_values,
    "sampled value": _of_values,
    "matrix value": lambda case: _of_values(case, _is_narrow),
    "projector value": lambda case: _of_values(case, sums.is_projector),
    "variance": _of_variances,
    "gradient": _of_gradients,
    OF_WHAT_IS_RETURNED: _of_returned_gradient,
    SECOND_DERIVATIVES: _of_hessians,
    "shifted values": _of_shifts,
    "broadcast values": partial(_of_broadcast, _of_values),
    **UNASKED,
}
# An estimator that few users call has such a quantity. Only `fuzz` makes up observables for it.
RARE = {f"rare {name}": make for name, make in QUANTITIES.items() if name not in FROM_SHOTS}
QUANTITIES |= RARE
UNASKED |= RARE
