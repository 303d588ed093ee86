"""Two unitary circuits are compared on every input state."""

import random
from dataclasses import replace

import pytest

from qdiff import qasm
from qdiff.equiv import unitaries
from qdiff.equiv.conclusion import RISK, Limits
from qdiff.generate import MUTATORS
from qdiff.ir.lowering import lower
from qdiff.ir.matrices import state_distance, unitary
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts
from tests.equiv.support import assert_states_differ_on_witness, unmeasured
from tests.programs import answer_for, three, two


def lowered(circuit):
    return lower(circuit, Accepts(PRIMITIVES - {"gphase"})).circuit


def test_a_circuit_is_equivalent_to_its_lowered_form(method):
    for seed in range(10):
        answer = answer_for(unmeasured(seed), lowered(unmeasured(seed)))
        assert (answer.verdict, answer.method) == ("equivalent", method)
        assert answer.confidence == (1 if method == "matrix" else 1 - RISK)


def test_verdicts_on_mutants_match_the_matrices_and_come_with_an_input(method):
    verdicts = set()
    for seed in range(40):
        first, rng = unmeasured(seed), random.Random(seed)
        second = rng.choice(MUTATORS[:5])(first, rng) or first
        apart = state_distance(*(unitary(c.body, 3).ravel() for c in (first, second)))
        answer = answer_for(first, lowered(second) if seed % 2 else second)
        verdicts.add(answer.verdict)
        if apart < 1e-6:
            assert answer.verdict == "equivalent"
        elif apart > 1e-4:
            assert_states_differ_on_witness(first, second, answer)
    assert verdicts == {"equivalent", "not equivalent"}


def test_a_small_phase_on_one_basis_state_of_many_is_found(method):
    qubits = ", ".join(f"q[{i}]" for i in range(8))
    first, second = (
        qasm.read_text(three(body, 8)).circuit
        for body in (f"ctrl(7) @ p(0.00003) {qubits};", "x q; x q;")
    )
    assert_states_differ_on_witness(first, second, answer_for(first, second))


def test_the_bound_is_never_below_the_true_distance(method):
    for seed in range(30):
        answer = answer_for(two("h q; rz(4e-6) q[0];"), two("id q; h q;"), Limits(seed=seed))
        assert answer.verdict == "equivalent"
        assert 2e-6 * (1 - 1e-6) <= answer.bound <= 1e-5


def test_the_tolerance_decides_what_counts_as_a_difference():
    circuits = two("rx(0.001) q[0];"), two("")
    assert answer_for(*circuits).verdict == "not equivalent"
    assert answer_for(*circuits, Limits(tolerance=0.01)).verdict == "equivalent"


@pytest.mark.usefixtures("past_the_wide_methods")
def test_a_local_change_in_a_wide_circuit_needs_no_simulation_of_it():
    chain = "h q[0];" + "".join(f"cx q[{i}], q[{i + 1}];" for i in range(59))
    first = two(f"{chain} s q[7]; {chain}", 60)
    assert answer_for(first, two(f"{chain} t q[7]; t q[7]; {chain}", 60)).confidence == 1
    answer = answer_for(first, two(f"{chain} t q[7]; {chain}", 60))
    assert answer.verdict == "not equivalent"
    assert len(answer.witness.state.gates) == 60


def test_an_input_that_undoes_the_shared_start_shows_the_difference(monkeypatch):
    monkeypatch.setattr(unitaries, "_QUICK_QUBITS", 0)
    first = unmeasured(3)
    second = replace(first, body=(*first.body, Gate("t", (1,))))
    answer = answer_for(first, second)
    assert answer.witness.state.gates
    assert_states_differ_on_witness(first, second, answer)
