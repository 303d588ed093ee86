from typing import get_args

import pytest

from qdiff.ir.compact import renumber, used_bits, written_bits
from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Gate,
    If,
    Measure,
    Nested,
    Reset,
    Store,
    Undo,
    While,
    bodies_of,
    has_loop,
    qubits_in,
    qubits_of,
    rewrite,
    walk,
)
from qdiff_adapters.circuit.conditions import is_set
from tests.circuits import random_circuit

H, X, CX = Gate("h", (0,)), Gate("x", (1,)), Gate("cx", (2, 0))
LOOP = While(is_set(1), (X, Measure(1, 1)), (7, 3))
CHOICE = If(is_set(0), (H, LOOP), (Reset(4),))
UNDO = Undo((H, CX))
BODY = (CHOICE, UNDO, Store(2, is_set(3)))


def test_walk_goes_in_source_order():
    assert list(walk(BODY)) == [CHOICE, H, LOOP, X, Measure(1, 1), Reset(4), UNDO, H, CX, BODY[2]]


def test_walk_needs_no_recursion():
    body = (H,)
    for _ in range(5000):
        body = (If(is_set(0), body),)
    assert sum(1 for _ in walk(body)) == 5001


@pytest.mark.parametrize("kind", get_args(Nested))
def test_every_nested_type_takes_other_bodies(kind):
    (op,) = [each for each in (CHOICE, LOOP, UNDO) if isinstance(each, kind)]
    assert op.with_bodies(op.bodies) == op
    others = tuple((X,) * (number + 1) for number in range(len(op.bodies)))
    assert bodies_of(op.with_bodies(others)) == others


def test_rewrite_visits_as_walk_does():
    for seed in range(30):
        body, seen = random_circuit(seed, length=20, dynamic="loops").body, []
        assert rewrite(body, lambda op, seen=seen: seen.append(op) or [op]) == body
        assert seen == list(walk(body))


def test_rewrite_deletes_and_inserts_at_every_depth():
    changed = rewrite(BODY, lambda op: {H: [], X: [X, X]}.get(op, [op]))
    loop = While(is_set(1), (X, X, Measure(1, 1)))
    assert changed == (If(is_set(0), (loop,), (Reset(4),)), Undo((CX,)), BODY[2])
    assert changed[0].then[0].position == (7, 3)


def test_rewrite_does_not_enter_what_was_deleted():
    seen = []
    assert rewrite([CHOICE], lambda op: seen.append(op) or []) == ()
    assert seen == [CHOICE]


def test_what_operations_touch():
    operations = [CX, Barrier((3, 1)), Measure(5, 0), Reset(6), Channel((7,), ()), CHOICE]
    assert list(map(qubits_of, operations)) == [(2, 0), (3, 1), (5,), (6,), (7,), ()]
    assert qubits_in(BODY) == [0, 1, 2, 4]
    assert (written_bits(BODY), used_bits(BODY)) == ({1, 2}, {0, 1, 2, 3})
    assert has_loop(BODY) and not has_loop(BODY[1:])


def test_renumber_reaches_every_operation():
    moved = renumber(
        [*BODY, Channel((0,), ()), Barrier((0, 2))], {0: 8, 1: 9, 4: 5}, {1: 6, 2: 0, 3: 4}
    )
    loop = While(is_set(6), (Gate("x", (9,)), Measure(9, 6)))
    assert moved == (
        If(is_set(0), (Gate("h", (8,)), loop), (Reset(5),)),
        Undo((Gate("h", (8,)), Gate("cx", (2, 8)))),
        Store(0, is_set(4)),
        Channel((8,), ()),
        Barrier((8, 2)),
    )
