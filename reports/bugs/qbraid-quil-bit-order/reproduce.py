# Fails on pyquil 4.22.0, quil 0.18.0, pytket 2.18.5, qbraid 0.13.1, pyqasm 1.4.0; passes once mended.
import numpy as np
from pyquil import Program
from pyquil.gates import H, MEASURE
from pytket import Circuit
from qbraid import transpile

program = Program()
ro = program.declare('ro', 'BIT', 2)
program.inst(H(0), MEASURE(0, ro[0]), MEASURE(1, ro[1]))
converted = transpile(program, 'pytket')
c = converted.bits
commands = [each for each in converted.to_dict()["commands"] if each["op"]["type"] != "Measure"]
gates = Circuit.from_dict(converted.to_dict() | {"commands": commands, "implicit_permutation": []})
state = gates.get_statevector()
weights = np.abs(np.ravel(state)) ** 2
bits = {0: c[0], 1: c[1]}
read = {each.args[1]: each.args[0] for each in converted if each.op.type.name == 'Measure'}
reads = {at: converted.qubits.index(read[bit]) for at, bit in bits.items() if bit in read}
probability = 0
for index in np.flatnonzero(weights):
    digits = np.binary_repr(index, len(weights).bit_length() - 1)
    outcome = "".join(digits[reads[bit]] if bit in reads else "0" for bit in [1, 0])
    probability += weights[index] * (outcome == "01")
assert abs(probability - 0.5) < 0.25, f"WRONG: 01 has the probability {probability}, not 0.5"
