# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import copy
from qiskit import QuantumCircuit
from qiskit.circuit import CircuitInstruction
from qiskit.circuit.library import RYGate
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(1, 2)
circuit.h(0)
circuit.measure(0, 0)
with circuit.if_test((circuit.clbits[0], 1)):
    with circuit.if_test((circuit.clbits[0], 1)):
        circuit.h(0)
circuit.measure(0, 1)

def rebuilt(body):
    made = body.copy_empty_like()
    for each in body.data:
        if (blocks := [*map(rebuilt, getattr(each.operation, 'blocks', ()))]):
            each = each.replace(operation=each.operation.replace_blocks(blocks))
        made.append(each)
    return made

def change(body):
    for qubit in body.qubits:
        body.data.insert(0, CircuitInstruction(RYGate(1), [qubit]))

original = rebuilt(circuit)
change(original.copy())
bodies = [copy.deepcopy(original)]
for body in bodies:
    bodies += [block for each in body.data for block in getattr(each.operation, 'blocks', ())]
    change(body)
counts = AerSimulator().run(original, shots=1000, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "01") / 1000
assert abs(share - 0.25) < 0.1, f"WRONG: 01 has {share} of the shots, not 0.25"
