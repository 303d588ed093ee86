from math import pi

import pytest

from qdiff import qasm
from qdiff.ir import simpler_forms
from qdiff_adapters.circuit import (
    CTRL,
    INV,
    Barrier,
    Circuit,
    Definition,
    Gate,
    If,
    Measure,
    Undo,
    While,
    walk,
)
from qdiff_adapters.circuit.conditions import Logic, is_set
from tests.circuits import random_circuit

H, X, T, CX = Gate("h", (0,)), Gate("x", (0,)), Gate("t", (0,)), Gate("cx", (0, 1))
A = is_set(0)


def offers(offer, *body):
    return [each.body for each in offer(Circuit.of(4, 2, body))]


def smallest(circuit, fails):
    seen = {circuit}
    while True:
        forms = (form for offer in simpler_forms.PASSES for form in offer(circuit))
        if not (simpler := next((f for f in forms if f not in seen and fails(f)), None)):
            return circuit
        seen.add(circuit := simpler)


def test_spans_go_from_the_whole_to_single_items():
    assert list(simpler_forms.spans(3)) == [(0, 3), (1, 3), (0, 1), (2, 3), (1, 2), (0, 1)]


def test_deletion_goes_from_the_outside_in():
    assert offers(simpler_forms.delete_operations, If(A, (While(A, (H,)),), (X,))) == [
        (),
        (If(A, (), (X,)),),
        (If(A, (While(A, ()),), (X,)),),
        (If(A, (While(A, (H,)),), ()),),
    ]


def test_deletion_reaches_into_an_undo_and_a_definition():
    def user(*body):
        return Gate("user", (0,), definition=Definition(1, body))

    assert offers(simpler_forms.delete_operations, Undo((user(H),))) == [
        (),
        (Undo(()),),
        (Undo((user(),)),),
    ]


@pytest.mark.parametrize(
    ("offer", "operation", "expected"),
    [
        (simpler_forms.unwrap, If(A, (H,), (X,)), [(H,), (X,)]),
        (simpler_forms.unwrap, While(A, (H,)), [(H,), (If(A, (H,)),)]),
        (
            simpler_forms.unwrap,
            Undo((T, CX)),
            [(Gate("cx", (0, 1), (), (INV,)), Gate("t", (0,), (), (INV,)))],
        ),
        (simpler_forms.drop_modifiers, Gate("x", (1, 0), (), (CTRL,)), [(X,)]),
        (simpler_forms.drop_modifiers, Undo((T,)), []),
        (simpler_forms.simplify_gates, Undo((X,)), [(Undo((H,)),)]),
        (
            simpler_forms.simplify_angles,
            Undo((Gate("rx", (0,), (pi,)),)),
            [(Undo((Gate("rx", (0,), (0.0,)),)),)],
        ),
        (
            simpler_forms.simplify_conditions,
            If(Logic("and", (A, is_set(1))), (H,)),
            [(If(A, (H,)),), (If(is_set(1), (H,)),)],
        ),
        (
            simpler_forms.narrow_definitions,
            Gate("user", (3, 2), definition=Definition(2, (Gate("h", (1,)),))),
            [(Gate("user", (2,), definition=Definition(1, (H,))),)],
        ),
    ],
)
def test_what_a_pass_offers(offer, operation, expected):
    assert offers(offer, operation) == expected


def test_a_barrier_does_not_get_into_an_undo():
    user = Gate("user", (0,), definition=Definition(1, (H, Barrier((0,)))))
    assert (Undo((H,)),) in offers(simpler_forms.unwrap, Undo((user,)))


def test_only_qubits_that_share_no_gate_are_merged():
    assert offers(simpler_forms.merge_qubits, Undo((CX, Gate("h", (2,))))) == [
        (Undo((CX, H)),),
        (Undo((CX, Gate("h", (1,)))),),
    ]


def test_an_undo_is_reduced_to_the_gates_and_qubits_that_matter():
    def fails(circuit):
        undone = [op.body for op in circuit.body if isinstance(op, Undo)]
        return any(len({gate.name for gate in gates}) > 1 for gates in undone)

    gates = (Gate("cx", (1, 3)), Gate("ry", (2,), (0.7,)), Gate("sx", (3,)))
    small = smallest(Circuit.of(4, 1, [*gates, Undo(gates), Measure(3, 0)]), fails)
    assert small.num_qubits == 1
    assert sorted(op.name for op in walk(small.body) if isinstance(op, Gate)) == ["h", "x"]


@pytest.mark.parametrize("offer", simpler_forms.PASSES)
def test_every_offer_is_a_valid_program(offer):
    circuit = random_circuit(5, length=4, dynamic="loops")
    body = [*circuit.body[3:], Undo((T, Gate("rx", (1, 0), (0.3,), (CTRL,))))]
    for form in list(offer(Circuit.of(3, 3, body)))[::4]:
        assert qasm.read_text(qasm.write(form), strict=True).circuit.num_qubits == form.num_qubits
