"""Run by test_pyquil.py."""

import random

import numpy as np
import pytest
from pyquil import Program
from pyquil.gates import MEASURE, RX, H, X
from pyquil.quilatom import Label, MemoryReference, Parameter, QubitPlaceholder
from pyquil.simulation.matrices import QUANTUM_GATES
from pyquil.simulation.tools import program_unitary
from scipy.linalg import block_diag, expm

from qdiff.reference import EndlessLoop
from qdiff_adapters.circuit import If, Store, While, walk
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pyquil import ADAPTER
from qdiff_adapters.pyquil.lift_gates import STANDARD
from qdiff_adapters.script import Script
from tests.lifting.isolated import (
    assert_corpus_lifts,
    distance,
    outcomes,
    tallied,
)
from tests.lifting.meanings import assert_close, matrix_of, received

pytestmark = pytest.mark.filterwarnings("ignore")

LIFTER = ADAPTER.lifter
ANGLES = [4.1, -0.7, 7.3, 1.9, 0.4]
M = QUANTUM_GATES


def lifted(text, values=None):
    return LIFTER.lift(LIFTER.bind(Script(), Program(text), values or {}))


def applied(name):
    angles, qubits, _ = STANDARD[name]
    listed = f"({', '.join(map(str, ANGLES[:angles]))})" if angles else ""
    return f"{name}{listed} {' '.join(map(str, range(qubits)))}"


@pytest.mark.parametrize("name", sorted(M.keys() - {"BARENCO"}))
def test_every_gate_lifts_to_its_matrix(name):
    expected = M[name](*ANGLES[: STANDARD[name][0]]) if callable(M[name]) else M[name]
    assert_close(matrix_of(lifted(applied(name))), expected)


def test_barencos_gate_is_unitary_where_pyquils_is_not():
    alpha, _, theta = ANGLES[:3]
    theirs = M["BARENCO"](*ANGLES[:3])
    assert not np.allclose(theirs @ theirs.conj().T, np.eye(4))
    theirs[2, 2] = np.exp(1j * alpha) * np.cos(theta)
    assert_close(matrix_of(lifted(applied("BARENCO"))), theirs)


@pytest.mark.parametrize(
    "text",
    [
        "CONTROLLED DAGGER CONTROLLED U(1, 2, 3) 2 0 1",
        "DAGGER FORKED CONTROLLED RZ(1, 2) 1 2 0",
        "CONTROLLED FORKED PSWAP(1, 2) 3 0 2 1",
        "FORKED FORKED RX(1, 2, 3, 4) 1 2 0",
    ],
)
def test_modifiers_mean_what_they_do_in_pyquil(text):
    ours = matrix_of(lifted(text))
    width = len(ours).bit_length() - 1
    theirs = program_unitary(Program(text), width).reshape((2,) * 2 * width)
    order = [*reversed(range(width)), *reversed(range(width, 2 * width))]
    assert_close(ours, theirs.transpose(order).reshape(ours.shape))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("DEFGATE G:\n\t1/sqrt(2), -i/sqrt(2)\n\t-i/sqrt(2), 2^(-0.5)\nG 7", M["RX"](np.pi / 2)),
        ("DEFGATE G:\n\t1, 0\n\t0, sqrt(-1)\nDAGGER G 0", M["S"].conj()),
        (
            "DEFGATE G(%a, %b):\n\tcis(%a), 0\n\t0, cis(%b - pi)\nFORKED G(1, 2, 3, cos(0)) 0 1",
            np.diag(np.exp(1j * np.array([1, 2 - np.pi, 3, 1 - np.pi]))),
        ),
        # The specification: (x0, x1, x2, x3) becomes (x1, x2, x3, x0).
        ("DEFGATE G AS PERMUTATION:\n\t1, 2, 3, 0\nG 0 1", np.roll(np.eye(4), 1, axis=1)),
        (
            "DEFGATE G(%a) p q AS PAULI-SUM:\n\tXZ(%a/2) q p\n\tY(1) q\nG(3) 0 1",
            expm(-1j * (1.5 * np.kron(M["Z"], M["X"]) + np.kron(M["I"], M["Y"]))),
        ),
        (
            "DEFCIRCUIT A(%a) q:\n\tRX(2*%a) q\n\tS q\n\nDEFCIRCUIT B(%a) q:\n\tA(-%a) q\n\n"
            "CONTROLLED DAGGER B(0.4) 3 5",
            block_diag(np.eye(2), (M["S"] @ M["RX"](-0.8)).conj().T),
        ),
        ("DECLARE t REAL[2]\nMOVE t[1] 2\nMUL t[1] 0.3\nNEG t[1]\nRY(t[1]) 0", M["RY"](-0.6)),
        ('PRAGMA INITIAL_REWIRING "NAIVE"\nNOP\nPISWAP(1) 0 1\nHALT\nX 0', M["XY"](1)),
    ],
)
def test_definitions_mean_what_quil_specifies(text, expected):
    assert_close(matrix_of(lifted(text)), expected)
    assert not lifted(text).trusted


def test_unset_memory_and_variables_are_parameters():
    program = Program("DECLARE t REAL[12]\nMOVE t[1] 0.25\nRX(t[10] - t[1]) 0\nRX(2*t[2]) 0")
    program += RX(Parameter("phi") / 2, 0)
    before = str(program)
    assert LIFTER.parameters(program) == ["t[2]", "t[10]", "phi"]
    bound = LIFTER.bind(Script(), program, {"t[2]": -1e-7, "t[10]": 1 / 3, "phi": 3})
    assert_close(matrix_of(LIFTER.lift(bound)), M["RX"](1 / 3 - 0.25 - 2e-7 + 1.5), 1e-15)
    assert LIFTER.parameters(bound) == []
    assert LIFTER.length(bound) == 3
    assert_close(matrix_of(LIFTER.lift(LIFTER.keep(Script(), bound, [0]))), M["RX"](1 / 3 - 0.25))
    assert str(program) == before


@pytest.mark.parametrize(
    ("logic", "function"),
    [
        ("MOVE r a; AND r b", lambda a, b: a & b),
        ("MOVE r a; IOR r b", lambda a, b: a | b),
        ("MOVE r a; XOR r b; XOR r 1", lambda a, b: a == b),
        ("MOVE r b; NOT r", lambda a, b: not b),
        ("EXCHANGE a b; MOVE r a; EXCHANGE b a", lambda a, b: b),
        ("EQ r a b", lambda a, b: a == b),
        ("LT r a b", lambda a, b: a < b),
        ("LE r a b", lambda a, b: a <= b),
        ("GT r a 0", lambda a, b: a > 0),
        ("GE r a b", lambda a, b: a >= b),
    ],
)
def test_logic_on_bits(logic, function):
    text = f"DECLARE a BIT;DECLARE b BIT;DECLARE r BIT;H 4;H 9;MEASURE 4 a;MEASURE 9 b;{logic}"
    expected = {a | b << 1 | function(a, b) << 2 for a in (0, 1) for b in (0, 1)}
    assert set(outcomes(received(lifted(text)))) == expected


def test_pyquils_own_blocks_become_ifs_and_loops():
    program, qubit = Program(), QubitPlaceholder()
    ro = program.declare("ro", "BIT", 2)
    program.inst(H(qubit), MEASURE(qubit, ro[0]))
    body = Program(H(qubit), MEASURE(qubit, ro[0])).if_then(ro[0], Program(X(5)), Program(H(5)))
    program.while_do(ro[0], body).inst(MEASURE(5, ro[1]))
    circuit = received(lifted(program))
    flow = [type(each) for each in walk(circuit.body) if isinstance(each, If | While | Store)]
    assert flow == [While, If]
    assert distance(outcomes(circuit), {0: 0.75, 2: 0.25}) < 1e-9


def test_a_circuit_has_labels_of_its_own():
    clear = "DEFCIRCUIT CLEAR q b:\n\tMEASURE q b\n\tJUMP-UNLESS @end b\n\tX q\n\tLABEL @end\n\n"
    text = "DECLARE a BIT;DECLARE b BIT;X 0;CLEAR 0 a;CLEAR 0 b;X 0;X 1;RESET;MEASURE 0;MEASURE 1 b"
    assert distance(outcomes(received(lifted(clear + text))), {1: 1}) < 1e-12


def test_can_is_the_matrix_of_the_specification():
    a, b, c = ANGLES[:3]
    even, odd = np.exp(0.5j * a) * M["RX"](b - c), np.exp(-0.5j * a) * M["RX"](b + c)
    expected = np.zeros((4, 4), complex)
    expected[np.ix_([0, 3], [0, 3])], expected[1:3, 1:3] = even, odd
    assert_close(matrix_of(lifted(applied("CAN"))), expected)


def test_the_gates_that_pyquil_has_no_matrix_for():
    x, y, z = ANGLES[:3]
    bloch = expm(-1j * (x * M["X"] + y * M["Y"] + z * M["Z"]))
    assert_close(matrix_of(lifted(applied("BLOCH"))), bloch)
    for name in ("SQISWAP", "SQISW"):
        assert_close(matrix_of(lifted(applied(name))), M["XY"](np.pi / 2))


def test_with_loop_repeats_a_body_that_branches():
    body = Program("DECLARE ro BIT[2]; DECLARE n INTEGER; RESET 0; H 0; MEASURE 0 ro[0]")
    body.if_then(MemoryReference("ro"), Program("RY(1) 1"))
    looped = body.with_loop(3, MemoryReference("n"), Label("start"), Label("end"))
    found = outcomes(received(lifted(looped + Program("MEASURE 1 ro[1]"))))
    expected = sum(ways / 8 * np.sin(n / 2) ** 2 for n, ways in enumerate([1, 3, 3, 1]))
    assert found[2] + found[3] == pytest.approx(expected)


def random_jumps(seed):
    draw = random.Random(seed)
    lines = [f"LABEL @l{label}" for label in range(3)]
    for _ in range(4):
        jump = f"JUMP-{draw.choice(['WHEN', 'UNLESS'])} @l{draw.randrange(3)} ro[{seed % 2}]"
        lines.append(f"RY({draw.uniform(1, 2)}) 0; MEASURE 0 ro[{draw.randrange(2)}]; {jump}")
    lines += draw.sample(["JUMP @l1", "HALT", "RESET", "EXCHANGE ro[0] ro[1]", "RX(1) 0"], 2)
    lines += ["JUMP-WHEN @l2 ro[1]", "MOVE ro[2] ro[0]"]
    draw.shuffle(lines)
    return Program("\n".join(["DECLARE ro BIT[3]", *lines]))


def test_random_jumps_are_followed_alike_or_refused():
    """The lifter merges blocks, and the simulators' reader follows labels: they share nothing."""
    compared = 0
    for seed in range(60):
        program = random_jumps(seed)
        try:
            expected = outcomes(received(LIFTER.lift(program)))
        except (NoMeaning, EndlessLoop):
            continue
        native = LIFTER.adopt(Script(), program, [], [])
        result = ADAPTER.simulators[0].exact(Script(), native)
        assert distance(tallied(ADAPTER, native, result, range(3)), expected) < 1e-9, program
        compared += 1
    assert compared > 15


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('PULSE 0 "rf" flat(duration: 1e-6, iq: 1)', "`PULSE 0.* is Quil-T"),
        ('DELAY 0 "rf" 1.0', "`DELAY 0.* is Quil-T"),
        ("DEFCAL X 0:\n\tNOP\n\nX 0", "DEFCAL"),
        ('PRAGMA ADD-KRAUS X 0 "(0 1 1 0)"', "ADD-KRAUS.* describes noise"),
        ('PRAGMA READOUT-POVM 0 "(0.9 0.2 0.1 0.8)"', "READOUT-POVM.* describes noise"),
        ('INCLUDE "other.quil"', "INCLUDE"),
        ("DEFGATE G:\n\t0, 1, 0\n\t0, 0, 1\n\t1, 0, 0\nG 0", r"G has a matrix of shape \(3, 3\)"),
        ("DEFGATE G:\n\t1, 0\n\t0, 1.001\nG 0", "G is not unitary"),
        ("DEFGATE G AS PERMUTATION:\n\t1, 1\nG 0", "G is no permutation"),
        ("DEFCIRCUIT A q:\n\tA q\n\nA 0", "A uses itself"),
        ("FOO 0", "FOO is not defined"),
        ("CNOT 0 0", "names a qubit twice"),
        ("FORKED RX(1) 0 1", "number of angles of RX"),
        ("RX(1/0) 0", "division by zero"),
        ("RX(i) 0", "not a real number"),
        ("MEASURE 0 ro", "ro is not declared"),
        ("DECLARE ro BIT; MEASURE 0 ro[1]", "ro has no entry 1"),
        ("DECLARE n INTEGER; ADD n 1.5", "`ADD n.* holds whole numbers"),
        ("DECLARE n INTEGER; MOVE n 3; LABEL @a; MUL n n; JUMP @a", "integer of 64 bits"),
        ("DECLARE n INTEGER; DECLARE b BIT; MEASURE 0 b; CONVERT n b", "may have been measured"),
        ("DECLARE n INTEGER; DECLARE t REAL[2]; MOVE n -1; STORE t n 1.0", "t has no entry -1"),
        ("DECLARE n OCTET; DECLARE b BIT SHARING n", "b is declared as SHARING"),
        ("DEFGATE G:\n\t0.7071, 0.7071\n\t0.7071, 0.7071\nG 0", "G is not unitary"),
        ("DEFGATE G:\n\t0.7071, 0.7071\n\t0.7071, -0.7075\nG 0", "G is not unitary"),
        ("DEFGATE G:\n\t0.7, 0.7\n\t0.7, -0.7\nG 0", "G is not unitary"),
        ("LABEL @a; LABEL @a", "@a stands twice"),
        ("JUMP @nowhere", "no label @nowhere"),
        (
            "DECLARE b BIT[2]; JUMP-WHEN @y b[0]; LABEL @x; H 0; JUMP-WHEN @z b[1]; LABEL @y; X 0;"
            "JUMP-WHEN @x b[0]; LABEL @z",
            "jumps to @x, @y.* form no if, else or loop",
        ),
    ],
)
def test_what_has_no_meaning_is_named(text, message):
    with pytest.raises(NoMeaning, match=message):
        lifted(text)


def test_a_syntax_error_is_located():
    with pytest.raises(ValueError, match="line 4, column 3"):
        LIFTER.readers[".quil"](Script(), "\n\nH 0\nX $\n")


def test_what_was_built_of_the_corpus_lifts_to_the_same():
    assert_corpus_lifts(ADAPTER, lambda native, lifted: {bit: bit for bit in lifted.output_bits})


def test_binding_and_reducing_keep_circuits_and_modifiers():
    text = "DEFCIRCUIT C q:\n\tX q\n\nC 0\nCONTROLLED DAGGER RY(%t) 0 1\nH 1"
    bound = LIFTER.bind(Script(), Program(text), {"t": 0.7})
    reduced = LIFTER.keep(Script(), bound, [0, 1])
    assert_close(matrix_of(LIFTER.lift(reduced)), matrix_of(lifted("X 0; CONTROLLED RY(-0.7) 0 1")))
