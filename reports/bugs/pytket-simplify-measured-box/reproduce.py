# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import Circuit, Op, OpType, QControlBox
from pytket.passes import SimplifyMeasured

circuit = Circuit(2)
q = circuit.qubits
circuit.add_gate(QControlBox(Op.create(OpType.H), 1, [True]), [q[0], q[1]])
circuit.measure_all()
the_pass = SimplifyMeasured()
circuit.qubit_discard_all()
the_pass.apply(circuit)
