import random
from dataclasses import replace

import numpy as np
import pytest

from qdiff import qasm, reference, stats
from qdiff.equiv import outcomes, qcec, unitaries
from qdiff.equiv.conclusion import RISK, Limits
from qdiff.equiv.pair import Layout, gates_of
from qdiff.generate import MUTATORS
from qdiff.inputs.circuits import fused
from qdiff.ir.compact import renumber
from qdiff.ir.lowering import lower
from qdiff.ir.matrices import state_distance, unitary
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts
from tests.circuits import random_circuit
from tests.programs import answer_for, three, two

needs_qcec = pytest.mark.skipif(not qcec.is_installed(), reason="the extra qcec is not installed")
ONLY_QCEC = Limits(max_qubits=1, timeout=60)


def unmeasured(seed, width=3, length=8):
    circuit = random_circuit(seed, width, length, modifiers=True)
    return Circuit.of(width, 0, gates_of(circuit))


def lowered(circuit):
    return lower(circuit, Accepts(PRIMITIVES - {"gphase"})).circuit


def from_witness(circuit, witness):
    start = witness.state.preparation(range(len(witness.state.label)))
    return reference.simulate(replace(circuit, body=(*start, *circuit.body)))


def assert_states_differ_on_witness(first, second, answer):
    assert answer.verdict == "not equivalent"
    states = (from_witness(each, answer.witness).state for each in (first, second))
    assert state_distance(*states) == pytest.approx(answer.witness.distance, abs=1e-7)
    assert answer.witness.distance > 1e-9


@pytest.fixture(params=["matrix", "random states"])
def method(request, monkeypatch):
    if request.param == "random states":
        monkeypatch.setattr(unitaries, "MATRIX_QUBITS", -1)
        monkeypatch.setattr(outcomes, "_PROOF_QUBITS", -1)
    return request.param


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


def test_a_deferred_measurement_changes_no_outcome(method):
    dynamic = two("h q[0]; measure q[0] -> c[0]; if (c==1) h q[1]; measure q[1] -> c[1];", 2, 2)
    answer = answer_for(dynamic, two("h q[0]; ch q[0], q[1]; measure q -> c;", 2, 2))
    assert (answer.verdict, answer.method) == ("equivalent", method)


def test_outcomes_that_differ_only_on_a_superposition_are_told_apart(method):
    circuits = [two(f"{start} h q[0]; measure q[0] -> c[0];", 2, 1) for start in ("", "z q[0];")]
    answer = answer_for(*circuits)
    assert answer.witness.state.letter(0) in "+-"
    assert answer.witness.distance == pytest.approx(1)


def test_a_difference_that_few_pauli_eigenstates_show_still_gets_its_input():
    parity = "".join(f"h q[{i}]; cx q[{i}], q[0];" for i in range(1, 8, 2))
    parity += "".join(f"sx q[{i}]; cx q[{i}], q[0];" for i in range(2, 8, 2))
    texts = (two(f"{parity} {flip} measure q[0] -> c[0];", 9, 1) for flip in ("", "x q[0];"))
    circuits = [qasm.read_text(text).circuit for text in texts]
    witness = answer_for(*circuits).witness
    found = (from_witness(each, witness).probabilities for each in circuits)
    assert witness.state.gates
    assert stats.total_variation(*found) == pytest.approx(witness.distance)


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


def test_fusing_gates_keeps_their_product():
    gates = gates_of(unmeasured(5, 6, 60))
    assert len(fused(gates)) < len(gates)
    assert np.allclose(unitary(fused(gates), 6), unitary(gates, 6))


@pytest.mark.usefixtures("past_the_wide_methods")
def test_a_wide_pair_without_qcec_is_inconclusive_and_says_what_to_install(monkeypatch):
    monkeypatch.setattr(qcec, "is_installed", lambda: False)
    answer = answer_for(two("h q; z q; h q;", 40), two("x q;", 40), Limits(timeout=5))
    assert answer.verdict == "inconclusive"
    assert "[qcec]" in answer.message


@needs_qcec
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_proves_wide_circuits_equivalent():
    answer = answer_for(two("h q; z q; h q;", 40), two("x q;", 40), Limits(timeout=60))
    assert (answer.verdict, answer.method) == ("equivalent", "qcec")


@needs_qcec
@pytest.mark.parametrize("extra", ["x q[2];", "t q[0];"])
@pytest.mark.usefixtures("past_the_wide_methods")
def test_a_difference_that_qcec_finds_comes_with_an_input(extra):
    bodies = "cz q[0], q[1];", f"{extra} cz q[1], q[0];"
    first, second = (qasm.read_text(two(body, 3)).circuit for body in bodies)
    assert_states_differ_on_witness(first, second, answer_for(first, second, ONLY_QCEC))


@needs_qcec
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_holds_an_ancilla_to_its_return():
    direct, borrowing = two("cz q[0], q[1];"), "ccx q[0], q[1], q[2]; z q[2];"
    clean = two(f"{borrowing} ccx q[0], q[1], q[2];", 3)
    assert answer_for(direct, clean, ONLY_QCEC).verdict == "no difference found"
    assert answer_for(direct, two(borrowing, 3), ONLY_QCEC).verdict == "not equivalent"


@needs_qcec
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_is_stopped_at_the_timeout():
    answer = answer_for(two("h q; z q; h q;", 40), two("x q;", 40), Limits(timeout=0.01))
    assert answer.verdict == "inconclusive"
    assert "ran out of time" in answer.message


@needs_qcec
def test_a_reflection_that_decision_diagrams_round_away_is_not_called_the_identity():
    qubits = ", ".join(f"q[{i}]" for i in range(40))
    reflection = three(f"h q; ctrl(39) @ z {qubits}; h q;", 40)
    answer = answer_for(reflection, three("", 40), Limits(timeout=60))
    assert answer.verdict == "not equivalent"
    assert answer.witness.distance == pytest.approx(2**0.5)
