"""This module holds what an adapter provides for observables, and what adapters share for them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.interface import Adapter, Simulator, Size, TooLarge, Unsupported
from qdiff_adapters.observables import PAULIS
from qdiff_adapters.protocol import Estimates, PauliSum, Request, Values
from qdiff_adapters.script import Script

_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
}


@dataclass(frozen=True)
class Estimator:
    """An estimator is one way in which an SDK computes something of observables.

    `run` takes a script, a native, a `Job`, and gives an array. By `quantity`, that holds:

    value, variance:  a number for each observable.
    sampled value:    the same, from `shots` shots of each term or of each group of terms.
    matrix value:     the same, of observables that are narrow enough for a matrix.
    projector value:  the same, of projectors onto a basis state.
    amplitudes:       that of each basis state, which comes as X on the qubits that are 1.
    sum, product:     the matrix of that of two observables, with qubit 0 the most significant.
    commutation:      for each term of the first and each of the second, whether they commute.
    conjugate:        the matrix of C H C^-1, for the circuit C and the first observable.

    For these, each observable stands for its terms' qubits, in order, the first the highest.
    The array is flat, as `joined` makes it:

    probabilities, density matrix, purity, entropy:  those of the qubits. Entropy is in nats.
    sampled probabilities:  their frequencies in `shots` shots.
    mutual information:     between the first qubit and the others.

    For these it takes, in place of a native, a `Circuit` whose angles may be expressions:

    gradient:  for each observable, the derivative by each input at the one point.
    variance gradient:  the same, of each one's variance.
    hessians:  for each observable, the matrix of second derivatives.
    metric tensor:  the state's Fubini-Study metric in the inputs.
    shifted values, broadcast values:  for each point, a value for each observable.
    broadcast probabilities:  for each point, the `probabilities`.

    For `second derivatives` it takes the user's function, and gives each observable's Hessian.
    For `returned gradient` it takes the same, and gives the gradient of each number returned.

    "rare " may stand before an exact quantity. Then only `fuzz` makes up observables for it.
    """

    name: str
    quantity: str
    simulators: Sequence[str]
    run: Callable[..., Any]
    error: float = 0.0  # its documented precision, as a share of the observable's norm
    runs_an_angle: int = 0  # the further runs that each angle with a symbol costs it
    takes_dynamic: bool = False  # it then gives the mean over all mid-circuit outcomes
    is_real: bool = False  # its documentation promises a real type


class Job(NamedTuple):
    """A job is what an estimator is asked, and on which simulator."""

    simulator: str
    query: Estimates
    # `run` adds the SDK's function that put the observables on the wrong qubits, if one did.
    misplaced_by: list[str]
    options: Mapping[str, str]  # the simulator's
    compiled: Callable[[Any], Any]  # takes a circuit with symbols through the route's steps


def estimator_for(adapter: Adapter, simulator: Simulator, query: Estimates) -> Estimator:
    for each in adapter.estimators:
        if each.name == query.estimator and simulator.name in each.simulators:
            return each
    raise Unsupported(f"{simulator.name} has no {query.estimator}")


def seconds_for(
    estimator: Estimator, simulator: Simulator, request: Request, circuit: Any, size: Size | None
) -> float | None:
    """Returns a job's seconds by the simulator's cost, or None for a user's object.

    Raises TooLarge.
    """
    query, runs = request.query, 1
    assert isinstance(query, Estimates)
    if isinstance(circuit, Circuit):
        size, runs = Size(circuit.num_qubits, 0, len(circuit.body), 0), len(query.points)
        angles = (each for op in circuit.body for each in getattr(op, "params", ()))
        runs += estimator.runs_an_angle * sum(isinstance(each, list) for each in angles)
    if not size:
        return None
    if size.dynamic and not estimator.takes_dynamic:
        raise Unsupported("a dynamic circuit has no one state to observe")
    if size.qubits > simulator.max_qubits:
        raise TooLarge(f"{size.qubits} qubits; {simulator.name} takes {simulator.max_qubits}")
    terms = sum(map(len, query.observables))
    plain = simulator.cost(size)
    cost = (
        plain
        if simulator.holds
        else simulator.cost(size._replace(operations=size.operations + 2 * terms))
    )
    seconds = terms * (plain.sampled + query.shots * plain.per_shot) if query.shots else 0
    seconds += runs * (cost.sampled if simulator.holds else cost.exact)
    if seconds > request.seconds:
        raise TooLarge(f"it would take about {seconds:,.0f} s; a longer --timeout allows it")
    return seconds


def estimate(script: Script, estimator: Estimator, circuit: Any, job: Job) -> Values:
    values = script.peek(script.let("values", estimator.run(script, circuit, job)))
    try:
        numbers = np.asarray(values, dtype=np.complex128).tobytes()
    except TypeError:
        strangers = [e for e in np.asarray(values, dtype=object).flat if not np.isscalar(e)]
        return Values(b"", estimator.error, stranger=type(strangers[0]).__name__)
    is_mistyped = estimator.is_real and bool(np.iscomplexobj(values))
    misplaced_by = next(iter(job.misplaced_by), None)
    return Values(numbers, estimator.error, misplaced_by, is_mistyped, job.query.shots)


def as_observables(script: Script, observables: list[Any]) -> Any:
    """Returns the SDK's own observables, which an estimator must leave as they are."""
    named = script.let("observables", observables)
    script.watch("observable", named, _listed)
    return named


def _listed(observables: Any) -> str:
    return "\n".join(map(repr, observables))


def subsystems(job: Job) -> list[list[int]]:
    """Returns the qubits that each of the job's observables stands for."""
    return [[qubits[0] for _, _, qubits in each] for each in job.query.observables]


def joined(results: Any, shapes: Any) -> Any:
    """Returns the results' entries in a row, or none if one is no array or number of its shape."""
    import numpy as np

    def fits(result: Any, shape: Any) -> bool:
        is_array = hasattr(result, "shape") or isinstance(result, (int, float))
        return is_array and np.shape(result) == shape

    is_right = len(results) == len(shapes) and all(map(fits, results, shapes))
    return np.concatenate([np.ravel(each) for each in results]) if is_right else []


def of_subsystems(script: Script, job: Job, results: Any, axes: int) -> Any:
    """Returns `joined` results, of which each has so many axes that run over its qubits' values."""
    shapes = [(2 ** len(each),) * axes for each in subsystems(job)]
    return script.helper(joined)(script.let("results", results), shapes)


def with_symbols(
    circuit: Circuit, symbols: Mapping[str, Any], call: Callable[[str, Any], Any]
) -> Circuit:
    """Returns the circuit with the SDK's own expressions for angles.

    `call` applies a function by OpenQASM's name.
    """

    def evaluated(expression: Any) -> Any:
        if not isinstance(expression, list):
            return expression
        kind, *operands = expression
        if kind == "input":
            return symbols[operands[0]]
        values = map(evaluated, operands)
        return _OPERATORS[kind](*values) if kind in _OPERATORS else call(kind, *values)

    body = (
        Gate(op.name, op.qubits, tuple(map(evaluated, op.params)), op.modifiers, op.definition)
        if isinstance(op, Gate)
        else op
        for op in circuit.body
    )
    return replace(circuit, body=tuple(body))


def qubits_of(observable: PauliSum) -> list[int]:
    return sorted({qubit for _, _, qubits in observable for qubit in qubits})


def matrix_of(observable: PauliSum) -> Any:
    """Returns the observable's matrix on `qubits_of` it, the first the most significant."""

    def string(letters: Mapping[int, str]) -> Any:
        return reduce(np.kron, (PAULIS[letters.get(each, "I")] for each in qubits_of(observable)))

    return sum(w * string(dict(zip(qubits, letters))) for w, letters, qubits in observable)


def bits_of(projector: PauliSum) -> dict[int, int]:
    """Returns the basis state that the projector keeps, by qubit."""
    singles = [(qubits[0], int(weight < 0)) for weight, _, qubits in projector if len(qubits) == 1]
    return dict(sorted(singles))
