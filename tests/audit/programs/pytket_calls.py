"""A program of many calls. A comment says what the audit must make of the calls on its line."""

from pytket import Circuit, OpType, passes
from pytket.architecture import Architecture
from pytket.predicates import CompilationUnit
from pytket.qasm import circuit_from_qasm_str, circuit_to_qasm_str

GATES = Circuit(3).H(0).Rx(0.4, 2).SWAP(0, 1).CX(1, 2).T(2).CX(0, 2).CX(1, 0)
LINE = Architecture([(0, 1), (1, 2), (2, 3)])

circuit = GATES.copy()
passes.FullPeepholeOptimise().apply(circuit)  # right
print(circuit.get_statevector().round(6))  # right
print(circuit.get_unitary().round(6))  # right
unit = CompilationUnit(GATES)
passes.DefaultMappingPass(LINE).apply(unit)  # right
passes.RepeatPass(passes.RemoveRedundancies()).apply(unit)  # right
passes.DefaultMappingPass(LINE).apply(GATES.copy().measure_all())  # right
text = circuit_to_qasm_str(circuit.measure_all())  # right
print(circuit_from_qasm_str(text).n_gates)  # right
circuit_to_qasm_str(circuit, header="hqslib1")  # not to be plain OpenQASM
passes.CustomPass(lambda _: Circuit(3)).apply(GATES.copy())  # not known to keep
passes.KAKDecomposition(OpType.CX, 0.6).apply(GATES.copy())  # told to approximate
passes.CliffordPushThroughMeasures().apply(Circuit(3).H(2).CX(2, 0).measure_all())  # wrong
circuit_from_qasm_str("OPENQASM 2.0; qreg a[2]; qreg b[1]; U(1, 0, 0) a; CX a, b[0];")  # wrong
