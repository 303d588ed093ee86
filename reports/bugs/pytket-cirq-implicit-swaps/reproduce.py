# Fails on pytket 2.18.5, cirq-core 1.7.0, pytket-cirq 0.43.0; passes once mended.
import re
from pytket.circuit import Circuit, OpType
from pytket.extensions.cirq import tk_to_cirq
from pytket.passes import FullPeepholeOptimise

circuit = Circuit(2)
q = circuit.qubits
circuit.SWAP(q[0], q[1])
FullPeepholeOptimise(allow_swaps=True, target_2qb_gate=OpType.CX).apply(circuit)
circuit_2 = tk_to_cirq(circuit)
moments = (sorted(moment, key=lambda op: repr(op.qubits)) for moment in circuit_2)
operations = (f'{number}: {op!r}' for number, moment in enumerate(moments) for op in moment)
listed = re.sub('0x[0-9a-f]+', '', '\n'.join(operations))
wrong = ''
assert listed != wrong, f"WRONG: this is not the circuit that went in:\n{listed}"
