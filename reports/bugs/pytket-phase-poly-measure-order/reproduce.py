# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.architecture import Architecture
from pytket.passes import AASRouting
from pytket.predicates import CompilationUnit

circuit = Circuit(2)
q = circuit.qubits
c = circuit.add_c_register('c', 1)
circuit.X(q[1])
circuit.Measure(q[1], c[0])
circuit.Measure(q[0], c[0])
the_pass = AASRouting(Architecture([(0, 1)]))
unit = CompilationUnit(circuit)
the_pass.apply(unit)
circuit_2 = unit.circuit
bits = {bit: unit.final_map.get(each, each) for bit, each in {0: c[0]}.items()}
commands = [each for each in circuit_2.to_dict()["commands"] if each["op"]["type"] != "Measure"]
gates = Circuit.from_dict(circuit_2.to_dict() | {"commands": commands, "implicit_permutation": []})
state = gates.get_statevector()
weights = np.abs(np.ravel(state)) ** 2
read = {each.args[1]: each.args[0] for each in circuit_2 if each.op.type.name == 'Measure'}
reads = {at: circuit_2.qubits.index(read[bit]) for at, bit in bits.items() if bit in read}
probability = 0
for index in np.flatnonzero(weights):
    digits = np.binary_repr(index, len(weights).bit_length() - 1)
    outcome = "".join(digits[reads[bit]] if bit in reads else "0" for bit in [0])
    probability += weights[index] * (outcome == "0")
assert abs(probability - 1.0) < 0.5, f"WRONG: 0 has the probability {probability}, not 1.0"
