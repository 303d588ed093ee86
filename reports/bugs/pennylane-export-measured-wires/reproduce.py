# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
import qiskit.qasm2 as qasm2
from qiskit_aer import AerSimulator

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=1)
    qml.sample(wires=range(2))
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=[0, 1])])
exported = qml.to_openqasm(measured, wires=qml.wires.Wires([0, 1]), measure_all=False)
read_back = qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
result = AerSimulator(method='statevector').run(read_back, shots=2000, seed_simulator=177).result()
counts = result.get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "01") / 2000
assert abs(share - 0) < 0.25, f"WRONG: 01 has {share} of the shots, not 0"
