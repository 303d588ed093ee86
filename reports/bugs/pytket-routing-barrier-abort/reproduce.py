# Fails on pytket 2.18.5; passes once mended.
import subprocess
import sys
from pytket.architecture import Architecture
from pytket.circuit import Circuit
from pytket.passes import DefaultMappingPass, RebaseTket
from pytket.predicates import CompilationUnit

if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    status = subprocess.call([sys.executable, __file__, "child"])
    sys.exit(f"WRONG: the process ended with status {status}" if status else 0)
circuit = Circuit(10)
q = circuit.qubits
circuit.add_barrier([q[4], q[8]])
circuit.CCX(q[5], q[6], q[8])
circuit.CCX(q[7], q[8], q[9])
circuit.CX(q[5], q[0])
circuit.CX(q[5], q[1])
circuit.CX(q[5], q[2])
circuit.CX(q[5], q[3])
circuit.CX(q[5], q[4])
RebaseTket().apply(circuit)
device = Architecture([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7), (7, 8), (8, 9)])
DefaultMappingPass(device, delay_measures=True).apply(CompilationUnit(circuit))
