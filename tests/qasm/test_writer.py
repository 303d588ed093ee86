import random
from math import pi

import openqasm3
import pytest
from qiskit import qasm2
from qiskit.quantum_info import Operator

from qdiff.qasm import Dialect, NotExpressibleError, read_text, write
from qdiff_adapters.circuit import CTRL, Circuit, Definition, Gate, Measure, Register
from qdiff_adapters.circuit.gates import GATES
from tests.circuits import random_circuit, random_gate
from tests.qasm.support import assert_same_up_to_phase, matrix, outcomes, read2, read3

EVERY_DIALECT = Dialect(phaseless_u=True, true_division=True, library_wins=True)


def read_back(circuit, version=None, **options):
    return read_text(write(circuit, version), strict=True, **options).circuit


@pytest.mark.parametrize("name", sorted(GATES))
def test_every_gate_reads_back_plain_and_controlled(name):
    width, params = GATES[name].num_qubits, (0.3, -1.1, 2.5, 0.7)[: GATES[name].num_params]
    plain = Circuit.of(width + 1, 0, [Gate(name, tuple(range(width)), params)])
    controlled = Circuit.of(width + 1, 0, [Gate(name, tuple(range(width + 1)), params, (CTRL,))])
    for circuit, version in ((plain, None), (plain, 3), (controlled, 3)):
        assert_same_up_to_phase(matrix(read_back(circuit, version)), matrix(circuit))


@pytest.mark.parametrize("seed", range(20))
def test_modifiers_and_user_gates_read_back_alike_in_every_dialect(seed):
    rng = random.Random(seed)
    circuit = Circuit.of(4, 0, [random_gate(rng, 4, modifiers=True) for _ in range(6)])
    for dialect in (Dialect(), EVERY_DIALECT):
        assert_same_up_to_phase(matrix(read_back(circuit, dialect=dialect)), matrix(circuit))


@pytest.mark.parametrize("seed", range(20))
def test_dynamic_circuits_read_back_with_the_same_outcomes(seed):
    circuit = random_circuit(seed, length=14, dynamic="loops")
    assert outcomes(read_back(circuit)) == pytest.approx(outcomes(circuit), abs=1e-9)


def test_qiskit_reads_the_same_unitary():
    rng = random.Random(0)
    circuit = Circuit.of(5, 0, [random_gate(rng, 5) for _ in range(150)])
    theirs = qasm2.loads(write(circuit, 2), custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
    assert_same_up_to_phase(Operator(theirs.reverse_bits()).data, matrix(circuit))


def test_the_plain_parser_accepts_what_is_written():
    text = write(random_circuit(3, modifiers=True, dynamic="loops"), 3)
    assert openqasm3.parse(text).version == "3.0"


@pytest.mark.parametrize("version", [2, 3])
def test_angles_read_back_to_the_last_bit(version):
    angles = [0.0, 2.0, pi, -3 * pi / 4, pi / 2**20, pi + 1e-15, 0.1, 1e-300, -1e22]
    circuit = Circuit.of(1, 0, [Gate("rz", (0,), (angle,)) for angle in angles])
    assert read_back(circuit, version) == circuit


@pytest.mark.parametrize("version", [2, 3])
def test_names_that_a_version_forbids_are_changed(version):
    qubits = Register("input", 0, 1), Register("θ", 1, 1), Register("h", 2, 1)
    bits = Register("C", 0, 1), Register("pi", 1, 1)
    circuit = Circuit(qubits, bits, 2, (Gate("x", (2,)), Measure(2, 1), Measure(0, 0)))
    assert read_back(circuit, version).body == circuit.body


def test_openqasm_2_is_written_where_it_suffices():
    text = "qreg q[2];\ncreg c[2];\nrx(pi/2) q[0];\nmeasure q -> c;\nif (c == 1) x q[1];\n"
    assert write(read2(text).circuit) == f'OPENQASM 2.0;\ninclude "qelib1.inc";\n{text}'


@pytest.mark.parametrize(
    "text",
    [
        "inv @ s q;",
        "gphase(1);",
        "c[0] = 1;",
        "if (c[0]) x q;",
        "if (c == 1) x q; else y q;",
        "if (c == 1) { c[0] = measure q; x q; }",
        "while (c == 1) c[0] = measure q;",
    ],
)
def test_what_openqasm_2_cannot_say_is_written_as_3(text):
    circuit = read3(f"qubit[1] q; bit[2] c; {text}").circuit
    with pytest.raises(NotExpressibleError):
        write(circuit, 2)
    assert read_back(circuit) == circuit


def test_a_gate_on_no_qubits_is_written_as_its_phase():
    body = Gate("gphase", (), (0.25,)), Gate("gphase", (), (0.5,))
    gate = Gate("empty", (0,), (), (CTRL,), Definition(0, body))
    assert "ctrl @ gphase(0.75) q[0];" in write(Circuit.of(1, 0, [gate]))
