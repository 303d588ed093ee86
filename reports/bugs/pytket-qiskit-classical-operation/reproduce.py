# Fails on pytket 2.18.5, qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket-qiskit 0.79.0; passes once mended.
from pytket.circuit import Bit, Circuit
from pytket.extensions.qiskit import tk_to_qiskit

circuit = Circuit(1)
q = circuit.qubits
circuit.add_c_register('c', 1)
scratch = Bit('tk_SCRATCH_BIT', 0)
circuit.add_bit(scratch)
circuit.add_c_setbits([False], [scratch])
circuit.H(q[0], condition_bits=[scratch], condition_value=1)
tk_to_qiskit(circuit, replace_implicit_swaps=True)
