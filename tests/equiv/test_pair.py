"""Layouts, ancillas and measurements say which qubits are compared."""

import random

from qdiff.equiv.pair import Layout
from qdiff.ir.compact import renumber
from qdiff_adapters.circuit import Circuit, Gate
from tests.equiv.support import unmeasured
from tests.programs import answer_for, two


def test_a_layout_places_the_qubits_at_the_start_and_at_the_end():
    first = unmeasured(1)
    for seed in range(12):
        rng = random.Random(seed)
        start, swaps = rng.sample(range(5), 3), [rng.sample(range(5), 2) for _ in range(3)]
        end = start
        for a, b in swaps:
            end = [{a: b, b: a}.get(place, place) for place in end]
        body = (
            *renumber(first.body, dict(enumerate(start))),
            *(Gate("swap", (*s,)) for s in swaps),
        )
        second = Circuit.of(5, 0, body)
        right, wrong = Layout((*start,), (*end,)), Layout((*start,), (*end[::-1],))
        assert answer_for(first, second, layout=right).verdict == "equivalent"
        assert answer_for(first, second, layout=wrong).verdict == "not equivalent"


def test_an_ancilla_starts_at_zero_and_must_return_there(method):
    direct, borrowing = two("cz q[0], q[1];"), "ccx q[0], q[1], q[2]; z q[2];"
    clean = two(f"{borrowing} ccx q[0], q[1], q[2];", 3)
    assert answer_for(direct, clean).verdict == answer_for(clean, direct).verdict == "equivalent"
    assert answer_for(direct, two(borrowing, 3)).verdict == "not equivalent"


def test_an_ancilla_is_no_part_of_the_outcome_of_an_unmeasured_circuit():
    plain, moved = two("h q;", 1), two("reset q[1]; h q[0]; swap q[0], q[1];")
    assert answer_for(plain, moved, layout=Layout((0,), (1,))).verdict == "equivalent"
    assert answer_for(plain, moved).verdict == "not equivalent"
    assert answer_for(two("reset q[1]; h q[0];"), plain).verdict == "equivalent"


def test_measurements_say_where_qubits_end_among_ancillas():
    plain = two("measure q -> c;", 1, 1)
    moved = two("swap q[0], q[1]; measure q[1] -> c[0];", 2, 1)
    assert answer_for(plain, moved, notion="states").verdict == "equivalent"


def test_qubits_that_take_no_input_start_at_zero():
    circuits = two("cx q[1], q[0]; h q[0];"), two("h q[0];")
    assert answer_for(*circuits).verdict == "not equivalent"
    assert answer_for(*circuits, inputs=[0]).verdict == "equivalent"


def test_a_phase_before_the_measurements_counts_only_if_states_are_asked_for():
    circuits = [two(f"h q; {extra} measure q -> c;", 2, 2) for extra in ("", "cz q[0], q[1];")]
    assert answer_for(*circuits).verdict == "equivalent"
    assert answer_for(*circuits, notion="states").verdict == "not equivalent"


def test_measurements_into_other_bits_count_whatever_the_layout_says():
    straight = two("x q[0]; measure q -> c;", 2, 2)
    crossed = "measure q[0] -> c[1]; measure q[1] -> c[0];"
    for layout in (None, Layout((0, 1), (0, 1))):
        assert answer_for(straight, two(f"x q[0]; {crossed}", 2, 2), layout=layout).witness
    assert answer_for(straight, two(f"x q[0]; swap q[0], q[1]; {crossed}", 2, 2)).confidence == 1
