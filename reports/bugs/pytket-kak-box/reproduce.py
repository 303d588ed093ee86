# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import Circuit, Op, OpType, QControlBox
from pytket.passes import KAKDecomposition

circuit = Circuit(3)
q = circuit.qubits
circuit.CX(q[1], q[0])
circuit.add_gate(QControlBox(Op.create(OpType.H), 1, [True]), [q[2], q[1]])
circuit.CX(q[1], q[0])
KAKDecomposition(allow_swaps=True, target_2qb_gate=OpType.CX).apply(circuit)
