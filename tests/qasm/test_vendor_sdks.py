"""Vendors' files mean here what they mean to pytket and to Braket. .ci/run installs both."""

import operator
import re
from collections import Counter
from fractions import Fraction
from importlib.resources import files
from importlib.util import find_spec
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.stats import unitary_group

from qdiff.qasm import read_text
from qdiff.qasm.library import KNOWN_GATES, signature
from qdiff.qasm.vendors import BRAKET_GATES
from tests.qasm.support import assert_same_up_to_phase, matrix, outcomes

needs_pytket = pytest.mark.skipif(find_spec("pytket") is None, reason="pytket is not installed")
needs_braket = pytest.mark.skipif(find_spec("braket") is None, reason="Braket is not installed")

HQSLIB = 'OPENQASM 2.0;\ninclude "hqslib1.inc";\n'
ANGLES = (0.7, -1.9, 4.1, 2.3, 0.2)


def call(name, num_params, qubits):
    angles = f"({', '.join(map(str, ANGLES[:num_params]))})" if num_params else ""
    return f"{name}{angles} {', '.join(f'q[{qubit}]' for qubit in qubits)};"


def assert_same(actual, expected, name):
    np.testing.assert_allclose(actual, expected, atol=1e-10, err_msg=name)


def header_gates(library):
    """Each gate of pytket's copy: its name, its counts of parameters and qubits, and its text."""
    text = re.sub("//.*", "", (files("pytket.qasm") / "includes" / library).read_text())
    for found in re.finditer(r"(?:gate|opaque) (\w+)(?:\((.*?)\))?([^{;]*)(?:;|\{[^}]*\})", text):
        yield found[1], len(re.findall(r"\w+", found[2] or "")), found[3].count(",") + 1, found[0]


@needs_pytket
@pytest.mark.parametrize("library", ["hqslib1.inc", "hqslib1_dev.inc"])
def test_every_gate_of_the_library_has_pytkets_matrix(library):
    from pytket import OpType
    from pytket.qasm import circuit_from_qasm_str

    checked = set()
    for name, num_params, width, definition in header_gates(library):
        head = f'OPENQASM 2.0;\ninclude "{library}";\n'
        body = f"qreg q[{width}];\n{call(name, num_params, reversed(range(width)))}\n"
        if name == "Rxxyyzz_zphase":  # opaque, and refused
            continue
        ours, theirs = read_text(head + body).circuit, circuit_from_qasm_str(head + body)
        (command,) = theirs.get_commands()
        if command.op.type == OpType.Barrier:
            assert [type(each).__name__ for each in ours.body] == ["Barrier"]
        elif command.op.type == OpType.CustomGate:
            # pytket's stored copies of these end in empty gates, so it is given their text.
            theirs = circuit_from_qasm_str(f"{head}{definition}\n{body}")
            assert_same(matrix(ours), theirs.get_unitary(), name)
        else:
            assert_same(matrix(ours), theirs.get_unitary(), name)
        checked.add(name)
    assert checked >= {"U1q", "ZZ", "RZZ", "Rz", "Rxxyyzz", "cs", "cp", "c3sqrtx", "c4x"}
    assert ("order20" in checked) == ("dev" in library)


@needs_pytket
def test_gates_that_pytket_writes_keep_their_unitary():
    from pytket import Circuit
    from pytket.qasm import circuit_to_qasm_str

    circuit = Circuit(3).V(0).CS(0, 1).CSdg(2, 1).ECR(0, 2).TK2(0.1, 0.2, 0.3, 1, 0).SX(2)
    circuit.TK1(0.1, 0.2, 0.3, 0).ISWAP(0.3, 0, 1).ZZMax(0, 1).PhasedX(0.1, 0.2, 0).CU3(
        1, 2, 0.3, 0, 2
    )
    circuit.ZZPhase(1.7, 1, 2).YYPhase(0.4, 0, 2).FSim(0.3, 0.6, 2, 0).CCX(2, 0, 1).add_barrier(
        [0, 1]
    )
    text = circuit_to_qasm_str(circuit, header="hqslib1")
    assert_same_up_to_phase(matrix(read_text(text).circuit), circuit.get_unitary())


def wrapped(value):
    return (value + 2**63) % 2**64 - 2**63


OPERATIONS = {
    "And": operator.and_,
    "Or": operator.or_,
    "Xor": operator.xor,
    "Not": operator.invert,
    "Add": operator.add,
    "Sub": lambda a, b=None: -a if b is None else a - b,  # pytket negates with it too
    "Mul": operator.mul,
    "Div": lambda a, b: int(Fraction(a, b)),
    "Pow": operator.pow,
    "Lsh": operator.lshift,
    "Rsh": operator.rshift,
}


def number(values):
    return sum(int(value) << place for place, value in enumerate(values))


def evaluate(term, wired, values):
    kind = type(term).__name__
    if kind == "ClBitVar":
        return values[wired.bit_posn[term.index]]
    if kind == "ClRegVar":
        return number(values[place] for place in wired.reg_posn[term.index])
    if kind == "int":
        return term
    result = OPERATIONS[term.op.name[3:]](*(evaluate(each, wired, values) for each in term.args))
    return result & 1 if term.op.name.startswith("Bit") else wrapped(result)


def run_command(op, units, memory):
    """pytket has no simulator, so its commands are run here, on a basis state."""
    values, kind = [memory[unit] for unit in units], op.type.name
    if kind == "Conditional":
        if number(values[: op.width]) == op.value:
            run_command(op.op, units[op.width :], memory)
        return
    if kind == "ClExpr":
        targets = [units[place] for place in op.expr.output_posn]
        result = evaluate(op.expr.expr, op.expr, values)
    elif kind == "RangePredicate":
        targets, result = units[-1:], op.lower <= number(values[:-1]) <= op.upper
    elif kind == "SetBits":
        targets, result = units, number(op.values)
    elif kind == "X":
        targets, result = units, 1 - values[0]
    else:
        assert kind in ("CopyBits", "Measure")
        targets, result = units[len(units) // 2 :], number(values)
    for place, target in enumerate(targets):
        memory[target] = result >> place & 1


def pytkets_outcomes(circuit, registers):
    """Each H stands first on its qubit, and so picks a basis state."""
    commands = [(each.op, each.args) for each in circuit.get_commands()]
    coins = [units[0] for op, units in commands if op.type.name == "H"]
    outputs = [bit for name in registers for bit in circuit.get_c_register(name).to_list()]
    found = Counter()
    for sides in product((0, 1), repeat=len(coins)):
        memory = Counter(dict(zip(coins, sides, strict=True)))
        for op, units in commands:
            if op.type.name != "H":
                run_command(op, units, memory)
        found[number(memory[bit] for bit in outputs)] += 0.5 ** len(coins)
    return found


WIDTHS = {"a": 3, "b": 2, "c": 6, "d": 32, "e": 1}
OPENING = (
    "qreg p[3];\nqreg q[2];\nqreg r[1];\n"
    + "".join(f"creg {name}[{width}];\n" for name, width in WIDTHS.items())
    + "h p;\nh q;\nmeasure p -> a;\nmeasure q -> b;\n"
)


def random_integer(rng, depth):
    if not depth:
        return rng.choice(["a", "b", "c", "a", "b", str(rng.randrange(2, 40))])
    left, right = random_integer(rng, depth - 1), random_integer(rng, rng.randrange(depth))
    return rng.choice(
        [
            *(f"{left} {symbol} {right}" for symbol in "+-*&|^"),
            f"({left}) * ({right})",
            f"({left}) / (({right}) | 1)",
            f"(({left}) << b)",
            f"(({left}) >> {rng.choice('ab3')})",
            f"({left}) ** {rng.choice('b2')}",
            f"(~({left}))",
            f"(-({left}))",
        ]
    )


def random_bit(rng, depth):
    if not depth:
        return rng.choice(["a[0]", "a[2]", "b[1]", "c[0]", "e", "~a[1]"])
    return f"({random_bit(rng, depth - 1)} {rng.choice('&|^+-')} {random_bit(rng, 0)})"


def random_statement(rng):
    name, symbol = rng.choice("abc"), rng.choice(["==", "!=", "<", "<=", ">", ">="])
    guard = rng.choice(["", "", f"if ({name} {symbol} {rng.randint(1, 3)}) ", "if (a[1] != 1) "])
    return guard + rng.choice(
        [
            f"{rng.choice('acd')} = {random_integer(rng, 2)};",
            f"{rng.choice('cd')} = {random_integer(rng, 1)};",
            f"{rng.choice(['c', 'e', 'c[3]'])} = {random_bit(rng, 2)};",
            rng.choice(["c = a;", "a = c;", "d = c;", "c = 45;", "c[5] = a[0];", "e[0] = 1;"]),
            "x r[0];\nmeasure r[0] -> c[1];",
        ]
    )


@needs_pytket
def test_random_classical_programs_agree_with_pytkets_commands():
    from pytket.qasm import circuit_from_qasm_str

    rng = Random(1)
    for _ in range(60):
        text = HQSLIB + OPENING + "\n".join(random_statement(rng) for _ in range(4))
        expected = pytkets_outcomes(circuit_from_qasm_str(text), WIDTHS)
        assert outcomes(read_text(text).circuit) == pytest.approx(expected), text


@needs_pytket
def test_classical_logic_that_pytket_writes_keeps_its_outcomes():
    from pytket import Circuit
    from pytket.circuit.logic_exp import reg_geq, reg_lt, reg_neq
    from pytket.qasm import circuit_to_qasm_str

    circuit = Circuit(5)
    a, b, c = (circuit.add_c_register(name, 3) for name in "abc")
    for qubit in range(3):
        circuit.H(qubit).Measure(circuit.qubits[qubit], a[qubit])
    circuit.add_c_setreg(5, b)
    circuit.add_clexpr_from_logicexp((a + b) ^ (a >> 1), c.to_list())
    circuit.X(3, condition=reg_lt(c, 3)).X(4, condition=reg_geq(a, 5))
    circuit.X(3, condition=reg_neq(a, 2)).X(4, condition=a[0] ^ c[1])
    circuit.Measure(circuit.qubits[3], b[0]).Measure(circuit.qubits[4], b[1])
    found = Counter()
    for key, weight in outcomes(read_text(circuit_to_qasm_str(circuit, "hqslib1")).circuit).items():
        found[key % 2**9] += weight  # without pytket's scratch register
    assert found == pytest.approx(pytkets_outcomes(circuit, "abc"))


def braket_text(circuit):
    from braket.circuits.serialization import IRType

    return circuit.to_ir(IRType.OPENQASM).source


def gates_of(text):
    return read_text(re.sub(r".*measure.*", "", text)).circuit


@needs_braket
def test_every_gate_of_brakets_simulator_has_its_matrix():
    from braket.default_simulator import gate_operations
    from braket.default_simulator.openqasm.interpreter import Interpreter

    names = set(gate_operations.BRAKET_GATES) - {"unitary", "gphase"}
    assert names - KNOWN_GATES == set(BRAKET_GATES)
    shapes = [
        (n, *(BRAKET_GATES[n].signature if n in BRAKET_GATES else signature(n))) for n in names
    ]
    for name, num_params, width in [*shapes, ("ms", 2, 2)]:
        text = f"qubit[{width}] q;\n{call(name, num_params, range(width))}"
        (theirs,) = Interpreter().build_circuit(text).instructions
        controlled = f"qubit[{width + 1}] q; i q; ctrl @ {call(name, num_params, range(width + 1))}"
        side = 1 << width
        assert_same(matrix(read_text(controlled).circuit)[side:, side:], theirs.matrix, name)


@needs_braket
def test_gates_that_braket_writes_keep_their_unitary():
    from braket.circuits import Circuit, Observable

    native = Circuit().gpi(0, 0.3).gpi2(1, 1.1).ms(2, 0, 0.2, 0.5, 0.9).prx(1, 0.4, 2.2)
    circuit = Circuit().h(0).v(1).ecr(2, 1).xy(0, 2, 0.8).pswap(1, 0, 0.3).gphase(0.4)
    circuit.u(1, 0.3, 0.5, 0.7, control=0).iswap(0, 2, control=1, control_state=0).si(2, power=-2)
    circuit.yy(0, 1, 0.5, power=0.3).cphaseshift10(2, 0, 1.3)
    for targets in ([1], [2, 0], [1, 2, 0]):
        circuit.unitary(
            matrix=unitary_group.rvs(1 << len(targets), random_state=1), targets=targets
        )
    boxed = Circuit().add_verbatim_box(native)
    for written, meant in ((circuit, circuit), (boxed, native)):
        assert_same(matrix(gates_of(braket_text(written))), meant.to_unitary(), str(written))
    circuit.expectation(Observable.X() @ Observable.Z(), [0, 1]).probability([2]).state_vector()
    assert_same(matrix(read_text(braket_text(circuit)).circuit), circuit.to_unitary(), "results")


@needs_braket
@pytest.mark.filterwarnings("ignore:You are enabling experimental")
def test_feed_forward_gives_the_outcomes_of_brakets_simulator():
    from braket.circuits import Circuit
    from braket.default_simulator import StateVectorSimulator
    from braket.experimental_capabilities import EnableExperimentalCapability
    from braket.ir.openqasm import Program

    with EnableExperimentalCapability():
        inner = Circuit().prx(0, 1.0, 0.3).prx(1, 2.0, 0).measure_ff(0, 7).measure_ff(1, 2)
        inner.cc_prx(2, 1.2, 0.4, 7).cc_prx(2, 1.7, 1.9, 2).cc_prx(0, np.pi, 0, 7)
        inner.measure_ff(2, 7).cc_prx(1, np.pi, 0, 7)
        text = braket_text(Circuit().add_verbatim_box(inner))
    shots = 4000
    measured = StateVectorSimulator().run(Program(source=text), shots=shots).measurements
    counts, ours = Counter(map(number, measured)), outcomes(read_text(text).circuit)
    assert set(counts) == set(ours)
    for key, probability in ours.items():
        assert abs(counts[key] / shots - probability) < 0.05  # six standard deviations or more
