# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import dill
from qiskit import QuantumCircuit
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.transpiler import CouplingMap
from qiskit.transpiler.preset_passmanagers import generate_preset_pass_manager

circuit = QuantumCircuit(1)
target = GenericBackendV2(2, ['rz', 'sx', 'x', 'cx'], coupling_map=CouplingMap.from_full(2), seed=1).target
manager = generate_preset_pass_manager(optimization_level=2, target=target, scheduling_method='asap', seed_transpiler=1)
manager.run(circuit)
dill.dumps(manager)
