"""Traits are what a covering selection must bring to every route.

They are a circuit's features, and the finer things that set off faults in passes: kinds of angle,
the order of a gate's qubits, and what stands before an operation on its qubit.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from qdiff import reference
from qdiff.checks import Case
from qdiff.ir.compact import active_qubits, renumber, split_final_measurements
from qdiff.ir.distribution import side_by_side
from qdiff.ir.matrices import unitary
from qdiff.triage.features import written_features
from qdiff_adapters.circuit import (
    Barrier,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Reset,
    While,
    qubits_in,
)
from qdiff_adapters.circuit.conditions import bits_of

# What shows is worked out for circuits within these, by one simulation an operation.
_SHOWN_QUBITS = 6
_SHOWN_OPERATIONS = 80
_SHOWN_DISTANCE = 0.01  # in total variation
_ROLE_QUBITS = 3
_TINY_ANGLE = 1e-3


class Traits(NamedTuple):
    """These are a circuit's traits, for each way in which a route may be given it."""

    built: frozenset[str]
    imported: frozenset[str]
    # A route with `+modifiers` leaves the finer traits of plain gates to its twin.
    modified: frozenset[str]
    details: frozenset[str]  # those of all these that are no feature, and no feature that shows


def traits_of(case: Case) -> Traits:
    """Returns the traits of a case that the reference can simulate.

    A fault hides in an operation that changes no outcome. So an operation without which the
    outcomes are different gives each of its traits a second time, as one that shows.
    """
    features = written_features(case, with_text=False)
    traits, modified = set(features), set(features)
    circuit = replace(case.circuit, body=renumber(case.circuit.body, {}))  # no object is shared
    ends, active = {"first": 0, "last": circuit.num_qubits - 1}, active_qubits(circuit)
    traits |= {f"no gate on the {end} qubit" for end, qubit in ends.items() if qubit not in active}
    is_small = circuit.num_qubits <= _SHOWN_QUBITS and circuit.size <= _SHOWN_OPERATIONS
    for operation, own in _annotated(circuit):
        shown = {f"{each} shows" for each in own} - traits
        is_gate_like = not isinstance(operation, Barrier | Measure)
        if shown and is_small and is_gate_like and _matters(operation, circuit, case):
            traits |= shown
        traits |= own
        if isinstance(operation, Gate) and (operation.modifiers or operation.definition):
            modified.update(_of_gate(operation))
    modified |= {f"{each} shows" for each in modified} & traits
    with_text = traits | written_features(case, with_text=True)
    details = traits - features - {f"{each} shows" for each in features}
    return Traits(*map(frozenset, (traits, with_text, modified, details)))


def _matters(operation: Operation, circuit: Circuit, case: Case) -> bool:
    rest = replace(circuit, body=tuple(each for each in circuit.body if each is not operation))
    whole = case.simulated()
    assert isinstance(whole, reference.Expected)
    simulate = reference.simulate_noisy if case.has_channels else reference.simulate
    try:
        ours, theirs = side_by_side(whole.probabilities, simulate(rest).probabilities)
    except (reference.EndlessLoop, reference.OutOfReach):
        return True
    return bool(np.abs(ours - theirs).sum() / 2 > _SHOWN_DISTANCE)


def _annotated(circuit: Circuit) -> Iterator[tuple[Operation, set[str]]]:
    """Yields each outermost operation with its traits."""
    final = set(map(id, split_final_measurements(circuit)[1]))
    last: dict[int, tuple[Operation, str]] = {}
    inner = [each for each in circuit.body if id(each) not in final]
    ends = {qubit: each for each in inner for qubit in qubits_in([each])}
    for previous, operation in pairwise([None, *circuit.body]):
        assert operation
        own = {*_of_operation(operation), *_of_place(operation, previous, ends)}
        for qubit, role in _roles(operation, id(operation) in final).items():
            earlier, its_role = last.get(qubit, (None, "start"))
            own.add(f"{its_role}, then {role}")
            if isinstance(operation, Gate) and isinstance(earlier, Gate):
                own.update(_of_pair(earlier, operation))
            last[qubit] = operation, role
        yield operation, own


def _of_operation(operation: Operation) -> Iterator[str]:
    match operation:
        case Gate():
            yield from _of_gate(operation)
        case Reset():
            yield "reset"
        case While():
            yield "while"
        case If():
            yield "if"
            inside = (each for body in operation.bodies for each in body)
            yield from (f"{type(each).__name__.lower()} in if" for each in inside)
            if operation.otherwise:
                yield "else"


def _of_place(
    operation: Operation, previous: Operation | None, ends: Mapping[int, Operation]
) -> Iterator[str]:
    """Yields the traits that tie qubits together. `ends` has each qubit's last operation."""
    match operation, previous:
        case Gate(name, qubits, _, (), None), _:
            if len({ends[qubit] is operation for qubit in qubits}) > 1:
                # Passes drop these in front of measurements, and know each by its name.
                is_dropped = {*_roles(operation, is_final=False).values()} <= {"control", "swap"}
                yield f"{name if is_dropped else 'a gate'} ends only some of its qubits"
        case If(condition), Measure(measured, bit) if bit in bits_of(condition):
            for qubit in qubits_in([operation]):
                side = "below" if qubit < measured else "above" if qubit > measured else "on"
                yield f"if {side} the qubit that was just measured for it"


def _of_gate(gate: Gate) -> Iterator[str]:
    kinds = ["root" if each.is_root else each.kind for each in gate.modifiers]
    yield from kinds
    yield from (f"{outer} of {inner}" for outer, inner in pairwise(kinds) if "pow" not in kinds)
    if gate.modifiers or gate.definition:
        yield "user gate" if gate.definition else "modified gate"
        return
    yield gate.name
    if any(first > second for first, second in pairwise(gate.qubits)):
        yield f"{gate.name} downwards"
    if any(abs(first - second) > 1 for first, second in pairwise(gate.qubits)):
        yield f"{gate.name} apart"
    width = "one qubit" if len(gate.qubits) < 2 else "several qubits"
    yield from (f"{kind} on {width}" for angle in gate.params for kind in _of_angle(angle))


def _of_angle(angle: float) -> Iterator[str]:
    if angle < 0:
        yield "negative angle"
    if abs(angle) < _TINY_ANGLE:
        yield "tiny angle" if angle else "zero angle"
    elif math.isclose(abs(angle), math.tau):
        yield "full turn"
    elif abs(angle) > math.pi:
        yield "large angle"
    elif abs(math.remainder(angle, math.pi / 2)) < 1e-12:
        yield "right angle"


def _of_pair(first: Gate, second: Gate) -> Iterator[str]:
    is_plain = not any(each.modifiers or each.definition for each in (first, second))
    if is_plain and first.name == second.name and set(first.qubits) == set(second.qubits):
        yield f"{first.name} twice" if first.qubits == second.qubits else f"{first.name} both ways"


def _roles(operation: Operation, is_final: bool) -> dict[int, str]:
    """Returns what the operation is to each of its qubits. A block is nothing to them."""
    match operation:
        case Gate(name, qubits, params, modifiers, None) if len(qubits) <= _ROLE_QUBITS:
            bare = Gate(name, tuple(range(len(qubits))), params, modifiers)
            return dict(zip(qubits, _gate_roles(bare), strict=True))
        case Gate():
            return dict.fromkeys(operation.qubits, "joint")
        case Barrier(qubits):
            return dict.fromkeys(qubits, "barrier")
        case Measure(qubit):
            return {qubit: "end" if is_final else "measurement"}
        case Reset(qubit):
            return {qubit: "reset"}
    return {}


@lru_cache(maxsize=4096)
def _gate_roles(gate: Gate) -> list[str]:
    """Passes move and merge gates by whether they commute with Z on a qubit."""
    width = len(gate.qubits)
    if gate.name == "swap" and not gate.modifiers:
        return ["swap"] * width
    matrix, roles = unitary([gate], width), []
    for qubit in gate.qubits:
        z = unitary([Gate("z", (qubit,))], width)
        names = ("phase", "turn") if width == 1 else ("control", "joint")
        roles.append(names[not np.allclose(matrix @ z, z @ matrix)])
    return roles
