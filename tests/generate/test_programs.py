import os
import re
import subprocess
import sys
from itertools import pairwise
from math import pi
from random import Random

import pytest

from qdiff.generate import generate
from qdiff.generate.palette import CLIFFORD, plain_inverse
from qdiff.ir.compact import active_qubits, is_static
from qdiff_adapters.circuit import Barrier, Gate, If, Measure, Reset, While, walk
from qdiff_adapters.circuit.conditions import Equals, Logic
from qdiff_adapters.circuit.gates import GATES
from tests.generate.support import SEEDS, expected, program

_PRINT_DIGESTS = """
from hashlib import sha256
from random import Random
from qdiff import qasm
from qdiff.generate import MUTATORS, derive, generate
from qdiff.ir.compact import prepare
from qdiff.reference import simulate

for seed in range(200):
    rng = Random(seed)
    text = generate(rng)
    print(sha256(text.encode()).hexdigest())
    if seed < 40:
        circuit = prepare(qasm.read_text(text).circuit)
        variant = derive(circuit, rng, lambda each: simulate(each).reached)
        changed = [*variant.circuits, *(mutate(circuit, rng) for mutate in MUTATORS)]
        print(variant.places, [each and each.digest for each in changed])
"""


def circuits():
    return [program(seed).circuit for seed in SEEDS]


def every(kind, circuit):
    return [operation for operation in walk(circuit.body) if isinstance(operation, kind)]


def modifiers(circuit):
    return [modifier for gate in every(Gate, circuit) for modifier in gate.modifiers]


def names(circuit):
    return {gate.name for gate in every(Gate, circuit)}


def angles(circuit):
    return [angle for gate in every(Gate, circuit) for angle in gate.params]


def test_programs_are_valid_and_the_reference_finishes_them():
    wide = [circuit for circuit in circuits() if circuit.num_qubits > 8]
    narrow = [circuit for circuit in circuits() if circuit.num_qubits <= 8]
    for circuit in narrow + wide[:8]:
        assert expected(circuit).probabilities.total == pytest.approx(1, abs=1e-9)


def test_programs_and_changes_depend_on_the_seed_alone():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", _PRINT_DIGESTS], env={**os.environ, "PYTHONHASHSEED": salt}
        )
        for salt in "12"
    )
    assert first == second
    assert len(set(first.splitlines())) > 230


def test_every_gate_comes_up():
    missing = set(GATES)
    for seed in range(3000):
        if any(re.search(rf"\b{name}\b", generate(Random(seed))) for name in missing):
            missing -= names(program(seed).circuit)
        if not missing:
            break
    assert not missing


def overwrites_a_bit(circuit):
    bits = [op.bit for op in circuit.body if isinstance(op, Measure)]
    return len(set(bits)) < len(bits)


def nests_control_flow(circuit):
    return any(isinstance(op, If | While) for outer in every(If, circuit) for op in outer.then)


def compares_with_too_wide_a_value(circuit):
    tests = [branch.condition for branch in every(If, circuit)]
    return any(isinstance(test, Equals) and test.value >> len(test.bits) for test in tests)


def has_cancelling_neighbours(circuit):
    return any(plain_inverse(first) == second for first, second in pairwise(every(Gate, circuit)))


STRUCTURES = {
    "ctrl": lambda c: any(each.kind == "ctrl" for each in modifiers(c)),
    "negctrl": lambda c: any(each.kind == "negctrl" for each in modifiers(c)),
    "inv": lambda c: any(each.kind == "inv" for each in modifiers(c)),
    "whole power": lambda c: any(each.exponent in (2, 3, -2) for each in modifiers(c)),
    "root": lambda c: any(each.is_root for each in modifiers(c)),
    "many controls": lambda c: any(len(gate.qubits) >= 5 for gate in every(Gate, c)),
    "user gate": lambda c: any(gate.definition for gate in every(Gate, c)),
    "several qubit registers": lambda c: len(c.qubit_registers) > 1,
    "several bit registers": lambda c: len(c.bit_registers) > 1,
    "idle qubit": lambda c: len(active_qubits(c)) < c.num_qubits,
    "barrier": lambda c: every(Barrier, c),
    "mid-circuit measurement": lambda c: not (is_static(c) or every(Reset | If | While, c)),
    "overwritten bit": overwrites_a_bit,
    "reset": lambda c: every(Reset, c),
    "else": lambda c: any(branch.otherwise for branch in every(If, c)),
    "empty branch": lambda c: any(not branch.then for branch in every(If, c)),
    "logic": lambda c: any(isinstance(branch.condition, Logic) for branch in every(If, c)),
    "too wide a value": compares_with_too_wide_a_value,
    "loop on a measurement": lambda c: every(While, c),
    "nested control flow": nests_control_flow,
    "zero angle": lambda c: 0 in angles(c),
    "odd multiple of pi/4": lambda c: 3 * pi / 4 in angles(c),
    "full turns": lambda c: -2 * pi in angles(c),
    "tiny angle": lambda c: any(0 < abs(angle) < 1e-6 for angle in angles(c)),
    "cancelling neighbours": has_cancelling_neighbours,
    "Clifford": lambda c: c.size > 10 and names(c) <= {*CLIFFORD},
    "Clifford+T": lambda c: "t" in names(c) and names(c) <= {*CLIFFORD, "t", "tdg"},
    "15 active qubits": lambda c: len(active_qubits(c)) >= 15,
}


@pytest.mark.parametrize("feature", STRUCTURES)
def test_structure_comes_up_in_some_programs_but_not_in_all(feature):
    assert {bool(STRUCTURES[feature](circuit)) for circuit in circuits()} == {True, False}


SPELLINGS = {
    "version 2": r"OPENQASM 2",
    "version 3": r"OPENQASM 3",
    "broadcast": r"^(h|x|y|z|s|t|sx) q\d?;",
    "slice": r"q\[\d:",
    "alias": r"^let ",
    "single qubit": r"^qubit \w+;",
    "constant": r"^const ",
    "for over a range": r"^for .* in \[",
    "for over a set": r"^for .* in \{",
    "counted while": r"^while \(n < ",
    "switch": r"^switch ",
    "subroutine": r"^def ",
    "parameters out of alphabetical order": r"^gate \w+\((theta|w), (phi|lam|alpha|beta)",
    "name that begins like a keyword": r"^qreg (pi|if|gate|reset)\w",
    "function": r"\b(sin|cos|exp|sqrt)\(",
    "power": r"\^|\*\*",
    "exponent": r"\dE[-+]",
    "comment": r"//",
    "tab": r"\t",
    "CRLF": r"\r\n",
    "U and CNOT layers": r"^(u3.*\n){2}cx ",
    "U layer and inverse QFT": r"^u3.*\nh .*\n(cp|cu1)\(-pi/2\)",
}


@pytest.fixture(scope="module")
def texts():
    return [generate(Random(seed)) for seed in range(2000)]


@pytest.mark.parametrize("feature", SPELLINGS)
def test_spelling_comes_up_in_some_programs_but_not_in_all(feature, texts):
    pattern = re.compile(SPELLINGS[feature], re.MULTILINE)
    assert {bool(pattern.search(text)) for text in texts} == {True, False}
