# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.transpiler import CouplingMap, PassManager
from qiskit.transpiler.passes import ALAPScheduleAnalysis, ApplyLayout, ConstrainedReschedule, EnlargeWithAncilla, FullAncillaAllocation, PadDelay, SabreSwap, SolovayKitaev, TrivialLayout

circuit = QuantumCircuit(1, 1)
circuit.measure(0, 0)
target = GenericBackendV2(2, ['rz', 'sx', 'x', 'cx'], coupling_map=CouplingMap.from_line(2), seed=1).target
passes = [
    TrivialLayout(coupling_map=CouplingMap.from_line(2)),
    FullAncillaAllocation(coupling_map=CouplingMap.from_line(2)),
    EnlargeWithAncilla(),
    ApplyLayout(),
    SabreSwap(coupling_map=CouplingMap.from_line(2), seed=1, trials=2),
    ALAPScheduleAnalysis(target=target),
    ConstrainedReschedule(target=target),
    PadDelay(target=target),
]
PassManager([SolovayKitaev(recursion_degree=3)]).run(PassManager(passes).run(circuit))
