# Fails on pytket 2.18.5; passes once mended.
import subprocess
import sys
from pytket.circuit import Circuit
from pytket.passes import DelayMeasures

if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    status = subprocess.call([sys.executable, __file__, "child"])
    sys.exit(f"WRONG: the process ended with status {status}" if status else 0)
circuit = Circuit(1)
q = circuit.qubits
c = circuit.add_c_register('c', 1)
circuit.H(q[0])
circuit.Measure(q[0], c[0])
circuit.S(q[0], condition_bits=[c[0]], condition_value=0)
DelayMeasures(allow_partial=True).apply(circuit)
circuit.get_commands()
