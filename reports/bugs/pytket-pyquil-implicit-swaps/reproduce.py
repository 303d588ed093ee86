# Fails on pytket 2.18.5, pyquil 4.22.0, quil 0.18.0, pytket-pyquil 0.40.0; passes once mended.
from pytket.circuit import Circuit, OpType
from pytket.extensions.pyquil import tk_to_pyquil
from pytket.passes import FullPeepholeOptimise

circuit = Circuit(2)
q = circuit.qubits
circuit.SWAP(q[0], q[1])
FullPeepholeOptimise(allow_swaps=True, target_2qb_gate=OpType.CX).apply(circuit)
program = tk_to_pyquil(circuit)
lines = str(program).splitlines()
declared = sorted((each for each in lines if each.startswith('DECLARE ')))
listed = '\n'.join([*declared, *(each for each in lines if not each.startswith('DECLARE '))])
wrong = ''
assert listed != wrong, f"WRONG: this is not the circuit that went in:\n{listed}"
