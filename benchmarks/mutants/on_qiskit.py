"""Plain programs on Qiskit."""

from programs import QUBITS, Program, state_of_export, text_of
from qiskit import QuantumCircuit, qasm2, qasm3
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager, passes


def build(gates):
    circuit = QuantumCircuit(QUBITS)
    for name, angles, qubits in gates:
        getattr(circuit, name)(*angles, *qubits)
    return circuit


def _state(gates):
    return Statevector(build(gates)).data


def _pass(name):
    def run(gates):
        return Statevector(PassManager([getattr(passes, name)()]).run(build(gates))).data

    return Program("pass", f"qiskit+{name}", ("qiskit/transpiler/passes/",), run)


PROGRAMS = [
    Program("gate", "qiskit:quantum_info", ("qiskit/circuit/library/",), _state),
    Program("simulator", "qiskit:quantum_info", ("qiskit/quantum_info/",), _state),
    Program(
        "importer",
        "qiskit+import",
        ("qiskit_qasm3_import/",),
        lambda gates: Statevector(qasm3.loads(text_of(gates))).data,
    ),
    Program(
        "exporter",
        "qiskit+qasm2",
        ("qiskit/qasm2/export",),
        lambda gates: state_of_export(qasm2.dumps(build(gates))),
    ),
    Program(
        "exporter",
        "qiskit+qasm3",
        ("qiskit/qasm3/",),
        lambda gates: Statevector(qasm3.loads(qasm3.dumps(build(gates)))).data,
    ),
    *map(_pass, ["Optimize1qGates", "HoareOptimizer", "CollectCliffords", "Decompose"]),
]
