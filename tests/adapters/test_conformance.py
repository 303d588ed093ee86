"""One suite that every adapter must pass, on its default route."""

import subprocess
from dataclasses import replace

import pytest

from qdiff.backends import parse_backend
from qdiff.ir.circuit import CTRL, Circuit, Gate, Measure
from qdiff.ir.gates import GATES
from qdiff.oracles import Subject
from tests.circuits import random_circuit

pytestmark = pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pyquil", "pennylane"])


def on_a_generic_input(name, modifiers):
    """No symmetry in the input, and the qubits out of order: nothing wrong can look right."""
    width = max(1, GATES[name].num_qubits + len(modifiers))
    start = [Gate("ry", (q,), (0.7 + 0.3 * q,)) for q in range(width)]
    start += [Gate("rz", (q,), (0.4 + 0.5 * q,)) for q in range(width)]
    qubits = (width - 1, *range(width - 1))[: GATES[name].num_qubits + len(modifiers)]
    gate = Gate(name, qubits, (-0.9, 2.3, 4.1, 0.6)[: GATES[name].num_params], modifiers)
    return Subject.of(Circuit.of(width, 0, [*start, gate]))


@pytest.mark.parametrize("modifiers", [(), (CTRL,)], ids=["plain", "controlled"])
def test_every_gate_gives_the_right_state(examiner, sdk, modifiers):
    exact = examiner.using(mode="exact")
    verdicts = {
        name: exact.examine(on_a_generic_input(name, modifiers), parse_backend(sdk))
        for name in GATES
    }
    assert {n: v.message for n, v in verdicts.items() if v.status != "agree"} == {}
    assert all(verdict.state_distance < 1e-12 for verdict in verdicts.values())


@pytest.mark.parametrize(
    "kind", [{}, {"modifiers": True}, {"dynamic": True}], ids=["static", "modifiers", "dynamic"]
)
def test_random_circuits_agree_exactly_and_in_shots(examiner, sdk, kind):
    for seed in range(6):
        subject = Subject.of(random_circuit(seed, length=8, **kind))
        verdict = examiner.using(shots=64).examine(subject, parse_backend(sdk))
        assert (verdict.status, verdict.message) == ("agree", ""), subject.text
        assert verdict.distance < 1e-10
        assert verdict.sampled is not None


def test_a_loop_runs_until_it_succeeds(examiner, sdk):
    subject = Subject.of_text(
        """OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; bit[2] c;
        h q[0]; c[0] = measure q[0];
        while (c[0]) { ry(0.4) q[1]; h q[0]; c[0] = measure q[0]; }
        c[1] = measure q[1];"""
    )
    verdict = examiner.using(shots=64).examine(subject, parse_backend(sdk))
    assert (verdict.status, verdict.message) == ("agree", "")
    assert verdict.distance < 1e-10


def test_bits_land_where_they_were_sent(examiner, sdk):
    body = [Gate("x", (0,)), Gate("x", (3,)), Measure(0, 70), Measure(1, 1), Measure(3, 2)]
    verdict = examiner.examine(Subject.of(Circuit.of(4, 72, body)), parse_backend(sdk))
    assert verdict.probabilities.likeliest(1) == [(2**70 + 4, pytest.approx(1))]
    assert verdict.sampled.counts.keys.tolist() == [2**70 + 4]


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_seed_fixes_the_shots(examiner, sdk, dynamic):
    subject = Subject.of(random_circuit(3, dynamic=dynamic))

    def counts(seed):
        run = examiner.runner.run(subject, parse_backend(sdk), "sampled", shots=64, seed=seed)
        return run.distribution().likeliest(8)

    assert counts(1) == counts(1) != counts(2**30)


def test_the_sdks_own_inverse_undoes_a_circuit(examiner, sdk):
    backend = parse_backend("pyquil:reference" if sdk == "pyquil" else sdk)
    circuit = random_circuit(0)
    circuit = replace(circuit, body=(*circuit.body, Gate("h", (0,)), Gate("t", (1,))))
    assert examiner.check_laws(Subject.of(circuit), backend) is None


def test_a_recorded_script_runs_alone_and_draws_the_same_shots(examiner, sdk, tmp_path):
    subject = Subject.of(random_circuit(1, dynamic=True))
    run = examiner.using(shots=32).record(subject, parse_backend(sdk), "sampled")
    values = run.reply.result["values"]
    is_counts = run.reply.result["kind"] == "counts"
    tally = values if is_counts else f"__import__('collections').Counter(map(str, {values}))"
    script = tmp_path / "script.py"
    script.write_text(f"{run.script}\nprint(sorted(map(int, {tally}.values())))")
    python = examiner.pool.interpreter(parse_backend(sdk))
    printed = subprocess.run([python, script], capture_output=True, text=True, check=True).stdout
    assert "qdiff" not in run.script
    assert printed.splitlines()[-1] == str(sorted(map(int, run.reply.weights)))
