"""The baselines of speed.py: the SDKs' own work and nothing else. `python bare.py JOB FILE`

The file holds circuits as JSON, so that no time goes to reading OpenQASM.
"""

import json
import sys
import warnings
from pathlib import Path


def qiskit_circuit(width, gates):
    from qiskit import QuantumCircuit

    circuit = QuantumCircuit(width)
    for name, qubits, angles in gates:
        getattr(circuit, name)(*angles, *qubits)
    return circuit


def four_sdks(circuits):
    import cirq
    import numpy as np
    import pennylane as qml
    import pyquil
    from pyquil import gates as quil
    from pyquil.simulation import NumpyWavefunctionSimulator
    from qiskit_aer import AerSimulator

    warnings.simplefilter("ignore")  # or pyQuil prints two for each circuit
    aer, simulator = AerSimulator(method="statevector"), cirq.Simulator(dtype=np.complex128)
    names = {"h": "H", "x": "X", "s": "S", "t": "T", "cx": "CNOT", "cz": "CZ", "swap": "SWAP"}
    for width, gates in circuits:
        circuit = qiskit_circuit(width, gates)
        circuit.save_statevector()
        aer.run(circuit).result().get_statevector()

        line = cirq.LineQubit.range(width)
        operations = [
            (getattr(cirq, name)(*angles) if angles else getattr(cirq, names[name])).on(
                *(line[qubit] for qubit in qubits)
            )
            for name, qubits, angles in gates
        ]
        simulator.simulate(cirq.Circuit(operations), qubit_order=line).final_state_vector  # noqa: B018

        upper = [(names.get(name, name.upper()), *rest) for name, *rest in gates]
        program = pyquil.Program(
            [getattr(quil, n)(*angles, *qubits) for n, qubits, angles in upper]
        )
        NumpyWavefunctionSimulator(width).do_program(program)

        operations = [getattr(qml, n)(*angles, wires=qubits) for n, qubits, angles in upper]
        tape = qml.tape.QuantumScript(operations, [qml.state()])
        qml.execute([tape], qml.device("default.qubit", wires=width))


def transpile_and_run(circuits):
    from qiskit import transpile
    from qiskit_aer import AerSimulator

    aer = AerSimulator(method="statevector")
    for width, gates in circuits:
        circuit = qiskit_circuit(width, gates)
        circuit.measure_all()
        compiled = transpile(circuit, basis_gates=["rz", "sx", "x", "cx"], optimization_level=2)
        aer.run(compiled, shots=1024).result().get_counts()


if __name__ == "__main__":
    job = {"four_sdks": four_sdks, "transpile_and_run": transpile_and_run}[sys.argv[1]]
    job(json.loads(Path(sys.argv[2]).read_text()))
