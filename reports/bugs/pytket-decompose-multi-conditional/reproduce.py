# Fails on pytket 2.18.5; passes once mended.
from pytket import Circuit
from pytket.passes import DecomposeMultiQubitsCX

circuit = Circuit(2)
q = circuit.qubits
c = circuit.add_c_register('c0', 1)
c_2 = circuit.add_c_register('c1', 2)
circuit.CZ(q[0], q[1], condition_bits=[c[0]], condition_value=1)
circuit.Measure(q[0], c_2[0])
circuit.Measure(q[1], c_2[1])
DecomposeMultiQubitsCX().apply(circuit)
broken = [each for each in DecomposeMultiQubitsCX().get_postconditions() if not each.verify(circuit)]
assert not broken, f"WRONG: these postconditions do not hold: {broken}"
