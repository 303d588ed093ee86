import random

import pytest

from qdiff import qasm, stats
from qdiff.equiv import logic, reversible
from qdiff.equiv.conclusion import Limits
from qdiff.equiv.outcomes import compare_outcomes
from qdiff.equiv.pair import pair_up
from qdiff.equiv.unitaries import compare_states
from qdiff.ir.lowering import lower
from qdiff_adapters.protocol import Accepts
from tests.equiv.support import assert_states_differ_on_witness, call, from_witness, marking
from tests.programs import answer_for, three

GATES = {
    1: ["x", "y", "t", "rz(0.3)"],
    2: ["cx", "cy", "cz", "swap", "cp(0.7)", "negctrl @ x", "crz(1.1)"],
    3: ["ccx", "cswap", "ctrl(2) @ z", "negctrl @ ctrl @ s"],
    4: ["ctrl(3) @ x", "negctrl(2) @ swap"],
}
PLAIN = Accepts(frozenset({"h", "x", "rz", "cx", "t", "tdg", "p", "ry", "rx"}))


def read(body, width, bits=None):
    return qasm.read_text(three(body, width, bits)).circuit


def random_call(rng):
    size = rng.choice(list(GATES))
    return call(rng.choice(GATES[size]), rng.sample(range(5), size))


def random_bodies(seed):
    """Returns a body, and the same with two neighbours exchanged, which often changes nothing."""
    rng = random.Random(seed)
    calls, at = [random_call(rng) for _ in range(8)], rng.randrange(7)
    return "".join(calls), "".join([*calls[:at], calls[at + 1], calls[at], *calls[at + 2 :]])


@pytest.mark.parametrize("inputs", [None, [3, 0, 1]])
def test_verdicts_on_states_match_the_matrices(inputs):
    verdicts = []
    for seed in range(80):
        first, second = (read(body, 5) for body in random_bodies(seed))
        pair = pair_up(first, second, "states", inputs=inputs)
        answer = reversible.compare(pair, "states", Limits())
        assert answer.verdict == compare_states(pair, Limits()).verdict
        verdicts.append(answer.verdict)
        if answer.witness and not inputs:
            assert_states_differ_on_witness(first, second, answer)
    assert min(verdicts.count("equivalent"), verdicts.count("not equivalent")) > 10


def test_verdicts_on_outcomes_match_the_matrices():
    verdicts = set()
    for seed in range(60):
        reading = "c[0] = measure q[3]; c[2] = measure q[1];"
        first, second = (read(body + reading, 5, 3) for body in random_bodies(seed))
        pair = pair_up(first, second, "outcomes")
        answer = reversible.compare(pair, "outcomes", Limits())
        assert answer.verdict == compare_outcomes(pair, Limits()).verdict
        verdicts.add(answer.verdict)
        if answer.witness:
            found = (from_witness(each, answer.witness).probabilities for each in (first, second))
            assert stats.total_variation(*found) == pytest.approx(1)
    assert verdicts == {"equivalent", "not equivalent"}


def test_lowered_gates_are_put_together_again():
    for seed in range(40):
        first, second = (read(body, 5) for body in random_bodies(seed))
        pair = pair_up(first, lower(second, PLAIN).circuit, "states")
        answer = reversible.compare(pair, "states", Limits())
        assert answer.verdict == compare_states(pair, Limits()).verdict


@pytest.mark.parametrize("extra", ["h q[0];", "rx(1e-4) q[1];"])
def test_a_circuit_that_leaves_a_superposition_is_left_to_other_methods(extra):
    pair = pair_up(read("x q[0];", 2), read(f"x q[0]; {extra}", 2), "states")
    assert reversible.compare(pair, "states", Limits()) is None


def test_small_phases_add_up_to_more_than_the_tolerance():
    pair = pair_up(read("", 40), read("p(2e-6) q;", 40), "states")
    assert reversible.compare(pair, "states", Limits()) is None
    assert reversible.compare(pair, "states", Limits(tolerance=1e-3)).verdict == "equivalent"


def test_a_solver_that_gives_up_proves_nothing(monkeypatch):
    monkeypatch.setattr(logic, "_SOLVER_STEPS", 1)
    pair = pair_up(read(marking(5), 51), read(marking(7), 51), "states")
    assert reversible.compare(pair, "states", Limits()) is None


@pytest.mark.parametrize(
    ("reading", "is_lowered"), [("c = measure q;", False), ("c[0] = measure q[50];", True)]
)
def test_a_difference_on_two_of_many_inputs_is_found_and_its_twin_proved(reading, is_lowered):
    values = 0x155AA33, 0x155AA31
    first, second = (read(marking(value) + reading, 51, 51) for value in values)
    twin = read(marking(values[0], middle="ctrl(2) @ x") + reading, 51, 51)
    if is_lowered:
        second, twin = (lower(each, PLAIN).circuit for each in (second, twin))
    answer = answer_for(first, second, inputs=range(26))
    assert answer.verdict == "not equivalent"
    assert int(answer.witness.state.label, 2) in values
    assert answer_for(first, twin).confidence == 1


def test_a_phase_on_one_of_many_inputs_is_found():
    first, second = (read(marking(0x155AA33, middle=f"ctrl(2) @ {g}"), 51) for g in ("z", "s"))
    answer = answer_for(first, second, inputs=[*range(26), 50])
    assert answer.verdict == "not equivalent"
    assert int(answer.witness.state.label.replace("+", "1"), 2) == 1 << 26 | 0x155AA33
