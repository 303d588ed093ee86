"""Two measured circuits are compared by their outcomes on every input state."""

import random
from dataclasses import replace

import pytest

from qdiff import reference, stats
from qdiff.generate import MUTATORS
from tests.circuits import random_circuit
from tests.equiv.support import from_witness, unmeasured
from tests.programs import answer_for, three, two


def test_a_deferred_measurement_changes_no_outcome(method):
    dynamic = two("h q[0]; measure q[0] -> c[0]; if (c==1) h q[1]; measure q[1] -> c[1];", 2, 2)
    answer = answer_for(dynamic, two("h q[0]; ch q[0], q[1]; measure q -> c;", 2, 2))
    assert (answer.verdict, answer.method) == ("equivalent", method)


def test_outcomes_that_differ_only_on_a_superposition_are_told_apart(method):
    circuits = [two(f"{start} h q[0]; measure q[0] -> c[0];", 2, 1) for start in ("", "z q[0];")]
    answer = answer_for(*circuits)
    assert answer.witness.state.letter(0) in "+-"
    assert answer.witness.distance == pytest.approx(1)


def test_verdicts_on_dynamic_mutants_match_runs_on_other_inputs(method):
    verdicts = set()
    for seed in range(40):
        first, rng = random_circuit(seed, 3, 8, dynamic="loops"), random.Random(seed)
        second = rng.choice(MUTATORS)(first, rng) or first
        answer = answer_for(first, second)
        verdicts.add(answer.verdict)
        if answer.witness:
            found = (from_witness(each, answer.witness).probabilities for each in (first, second))
            assert stats.total_variation(*found) == pytest.approx(answer.witness.distance)
        elif answer.verdict == "equivalent":
            start = unmeasured(seed + 100).body
            runs = (reference.simulate(replace(c, body=start + c.body)) for c in (first, second))
            assert stats.total_variation(*(run.probabilities for run in runs)) <= 1e-5
    assert verdicts >= {"equivalent", "not equivalent"}


def test_a_loop_that_some_input_never_leaves_is_inconclusive():
    loop = "c[0] = measure q[0]; while (c[0]) { c[0] = measure q[0]; }"
    answer = answer_for(three(loop, 1, 1), three(f"z q[0]; {loop}", 1, 1))
    assert answer.verdict == "inconclusive"
    assert "line 4" in answer.message
