"""Plain programs on Qiskit."""

from contextlib import nullcontext

from circuits import QUBITS, keys_of, text_of, width_of
from programs import OBSERVABLE, Program, density, result_in_qiskit, result_of_export
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister, qasm2, qasm3, transpile
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.quantum_info import Operator, SparsePauliOp, Statevector
from qiskit.transpiler import CouplingMap, PassManager, passes
from qiskit_aer import AerSimulator

MODIFIERS = {
    "": lambda gate: gate,
    "inv": lambda gate: gate.inverse(),
    "pow(3)": lambda gate: gate.power(3),
    "ctrl": lambda gate: gate.control(1, annotated=False),
    "negctrl": lambda gate: gate.control(1, ctrl_state=0, annotated=False),
}


def build(ops):
    registers = {key: ClassicalRegister(1, key) for key in keys_of(ops)}
    circuit = QuantumCircuit(QuantumRegister(width_of(ops), "q"), *registers.values())
    for name, qubits, angles, modifier, key in ops:
        made = MODIFIERS[modifier](get_standard_gate_name_mapping()[name].base_class(*angles))
        if name == "measure":
            circuit.append(made, qubits, registers[key])
        else:
            with circuit.if_test((registers[key], 1)) if key else nullcontext():
                circuit.append(made, qubits)
    return circuit


def _result(ops):
    return result_in_qiskit(build(ops))


def _on_aer(ops):
    circuit = build(ops)
    circuit.save_statevector()
    return density(AerSimulator().run(circuit).result().get_statevector().data)


def _value(ops):
    terms = [("ZX", [0, 1], 1), ("Y", [2], -0.5), ("Z", [3], 2)]
    return Statevector(build(ops)).expectation_value(SparsePauliOp.from_sparse_list(terms, QUBITS))


def _routed(ops):
    options = {"optimization_level": 1, "routing_method": "basic", "layout_method": "trivial"}
    line = CouplingMap.from_line(QUBITS)
    routed = transpile(
        build(ops), basis_gates=["rz", "sx", "x", "cx"], coupling_map=line, **options
    )
    return density(Operator.from_circuit(routed).data[:, 0])


def _pass(name, kind="static"):
    def run(ops):
        return result_in_qiskit(PassManager([getattr(passes, name)()]).run(build(ops)))

    return Program("pass", f"qiskit+{name}", ("qiskit/transpiler/passes/",), run, kind)


def _imported(ops):
    return result_in_qiskit(qasm3.loads(text_of(ops)))


def _qasm2(ops):
    return result_of_export(qasm2.dumps(build(ops)))


def _qasm3(ops):
    return result_in_qiskit(qasm3.loads(qasm3.dumps(build(ops))))


_GATES = ("qiskit/circuit/library/", "qiskit/circuit/controlledgate", "qiskit/circuit/_")
_INFO, _ON_INFO = ("qiskit/quantum_info/",), "qiskit:quantum_info"
PROGRAMS = [
    Program("gate", _ON_INFO, _GATES, _result),
    Program("gate", _ON_INFO, _GATES, _result, "modified"),
    Program("simulator", _ON_INFO, _INFO, _result),
    Program("simulator", _ON_INFO, _INFO, _value, flags=("--observable", OBSERVABLE)),
    Program("simulator", "qiskit", ("qiskit_aer/",), _on_aer),
    Program("simulator", "qiskit", ("qiskit_aer/",), _result, "dynamic"),
    *(
        Program("importer", "qiskit+import", ("qiskit_qasm3_import/",), _imported, kind)
        for kind in ("modified", "dynamic", "wide")
    ),
    *(
        Program("exporter", "qiskit+qasm2", ("qiskit/qasm2/export",), _qasm2, kind)
        for kind in ("modified", "measured", "wide")
    ),
    *(
        Program("exporter", "qiskit+qasm3", ("qiskit/qasm3/",), _qasm3, kind)
        for kind in ("modified", "dynamic", "wide")
    ),
    *map(_pass, ["Optimize1qGates", "HoareOptimizer", "CollectCliffords", "Decompose"]),
    _pass("CollectLinearFunctions", "wide"),
    _pass("ResetAfterMeasureSimplification", "dynamic"),
    Program(
        "pass",
        "qiskit+transpile,level=1,coupling=line,routing=basic,layout=trivial",
        ("qiskit/transpiler/passes/",),
        _routed,
    ),
]
