# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit import transpile
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.transpiler import CouplingMap

circuit = qasm3.loads('''\
OPENQASM 3.0;
qubit q0;
bit c0;
c0 = measure q0;
''')
target = GenericBackendV2(2, ['rz', 'sx', 'x', 'cx'], coupling_map=CouplingMap.from_full(2), seed=1).target
transpile(circuit, optimization_level=2, target=target, scheduling_method='alap', seed_transpiler=1)
