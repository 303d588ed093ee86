"""Nothing in a QPY file runs as code, and ordinary ones open."""

import io
import math
import shlex
import struct
import sys

import pytest
from qiskit import QuantumCircuit, qpy
from qiskit.circuit import Parameter
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import Pauli

pytestmark = pytest.mark.own_process

TOUCH = "__import__('pathlib').Path('ran').touch()"
PICKLE = "cos\nmkdir\n(Vran\ntR."

# Older releases, as far as they hand a parameter's text to SymPy or to pickle.
OLD_LOADER = """
import pickle
from qiskit.qpy.binary_io import value

parse = value.parse_sympy_repr

def as_it_was(text, *more):
    if "\\n" in text:
        pickle.loads(text.encode())
    import sympy

    sympy.parse_expr(text)
    return parse(text, *more)

value.parse_sympy_repr = as_it_was
"""


def old_file(gate, *params):
    """One gate on one qubit, in format 4, which no supported release writes any more."""
    parts = [
        struct.pack("!6sBBBBQ", b"QISKIT", 4, 0, 20, 0, 1),
        struct.pack("!HcHIIQIQ", 1, b"f", 8, 1, 0, 2, 0, 1) + b"c" + bytes(8) + b"{}",
        struct.pack("!Q", 0),  # no custom gates
        struct.pack("!HHHII?Hq", len(gate), 0, len(params), 1, 0, False, 0, 0) + gate.encode(),
        struct.pack("!cI", b"q", 0),
        *(struct.pack("!cQ", kind, len(data)) + data for kind, data in params),
    ]
    return b"".join(parts)


def rotation(expression):
    """By SymPy's text of an expression in the parameter `a`."""
    symbol = struct.pack("!ccQH16s", b"p", b"p", 0, 1, bytes(16)) + b"a"
    text = expression.encode()
    return old_file("RYGate", (b"e", struct.pack("!QQ", 1, len(text)) + text + symbol))


def new_file():
    circuit, angle = QuantumCircuit(1), Parameter("a")
    circuit.append(PauliEvolutionGate(Pauli("Y"), angle.sin() / 2), [0])
    circuit.ry(angle.sin(), 0)
    qpy.dump(circuit, file := io.BytesIO())
    return file.getvalue()


UNSAFE = {
    "python.qpy": rotation(TOUCH),
    "string.qpy": rotation(f'sin("{TOUCH}")'),
    "pickle.qpy": rotation(PICKLE),
    "import_path.qpy": old_file("__setattr__", (b"s", b"__path__"), (b"s", b".")),
    "lost_gate.qpy": old_file("__delattr__", (b"s", b"RYGate")),
}
ORDINARY = {"old.qpy": rotation("Mul(Integer(2), sin(Symbol('a')))"), "new.qpy": new_file()}


def test_a_file_that_would_run_code_is_refused_and_one_with_parameters_opens(qdiff):
    for name, content in (UNSAFE | ORDINARY).items():
        (qdiff.folder / name).write_bytes(content)
    qdiff.write("old/sitecustomize.py", OLD_LOADER)
    start = shlex.join(["env", f"PYTHONPATH={qdiff.folder / 'old'}", sys.executable])
    (qdiff.folder / qdiff.write("python", f'#!/bin/sh\nexec {start} "$@"\n')).chmod(0o755)
    report = qdiff.json(*UNSAFE, *ORDINARY, "-b", "qiskit@./python", "--param", "a=0.5", "-j", 1)
    circuits = {each["name"]: each for each in report["circuits"]}
    assert not (qdiff.folder / "ran").exists()
    for name in UNSAFE:
        assert "it holds code, which Qiskit would run" in circuits[name]["error"]["message"]
    for name in ORDINARY:
        assert circuits[name]["verdict"] == "agree"
        one = circuits[name]["reference"]["probabilities"]["1"]
        assert one == pytest.approx(math.sin(math.sin(0.5)) ** 2)
