"""A small quantum SDK in which tests plant faults. It shares no code with qdiff.

A program is a list of tuples: (gate, qubits, angles), ("measure", qubit, bit), ("reset", qubit)
and ("if", test, then, otherwise).
"""

from toysdk.compiler import bind, inverse, optimise, trim
from toysdk.qasm import Refusal, from_qasm, to_qasm
from toysdk.simulator import GATES, run, state

__all__ = [
    "GATES",
    "Refusal",
    "bind",
    "from_qasm",
    "inverse",
    "optimise",
    "run",
    "state",
    "to_qasm",
    "trim",
]
