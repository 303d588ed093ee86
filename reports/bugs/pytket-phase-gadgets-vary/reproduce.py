# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import CXConfigType, Circuit, OpType
from pytket.passes import OptimisePhaseGadgets

circuit = Circuit(5)
q = circuit.qubits
circuit.add_gate(OpType.CnX, [q[4], q[1], q[3], q[2], q[0]])
circuit.add_gate(OpType.CnX, [q[4], q[1], q[3], q[2]])

def run_once():
    the_pass = OptimisePhaseGadgets(cx_config=CXConfigType.Snake)
    circuit_2 = circuit.copy()
    the_pass.apply(circuit_2)
    return circuit_2

results = [run_once() for _ in range(30)]
assert results.count(results[0]) == len(results), "WRONG: one seed gives two results"
