# Fails on pytket 2.18.5; passes once mended.
import re
from pytket.circuit import Circuit
from pytket.qasm import circuit_to_qasm_str

circuit = Circuit(1)
q = circuit.qubits
c = circuit.add_c_register('c', 3)
circuit.Measure(q[0], c[0])
circuit.Measure(q[0], c[1])
circuit.add_clexpr_from_logicexp(c[0] ^ c[1], [c[2]])
exported = circuit_to_qasm_str(circuit)
print(exported)
wrong = 'OPENQASM2.0;include"qelib1.inc";qregq[1];cregc[3];measureq[0]->c[0];measureq[0]->c[1];c[2]=(c[0]^c[1]);'
assert not wrong == re.sub('//.*|\\s', '', exported), "WRONG: by the specification, this text is wrong"
