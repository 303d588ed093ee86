"""These make small programs, and ask whether two are equivalent."""

from qdiff import qasm
from qdiff.equiv.conclusion import Limits
from qdiff.equiv.question import Question, on_reference


def two(body, qubits=2, bits=None):
    declared = f"creg c[{bits}];" if bits else ""
    return f'OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[{qubits}];{declared}\n{body}\n'


def three(body, qubits=2, bits=None):
    declared = f"bit[{bits}] c;" if bits else ""
    return f'OPENQASM 3.0;\ninclude "stdgates.inc";\nqubit[{qubits}] q;{declared}\n{body}\n'


def answer_for(first, second, limits=None, **asked):
    first, second = (
        qasm.read_text(c).circuit if isinstance(c, str) else c for c in (first, second)
    )
    return on_reference(Question.of_two(first, second, **asked), limits or Limits())[1]
