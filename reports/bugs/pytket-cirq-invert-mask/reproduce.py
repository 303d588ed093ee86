# Fails on cirq-core 1.7.0, pytket 2.18.5, pytket-cirq 0.43.0; passes once mended.
import cirq
import numpy as np
from pytket import Circuit
from pytket.extensions.cirq import cirq_to_tk

circuit = cirq.Circuit(
    cirq.X(cirq.LineQubit(0)),
    cirq.measure(cirq.LineQubit(0), key='c_0', invert_mask=(True,)),
)
converted = cirq_to_tk(circuit)
c = converted.bits
commands = [each for each in converted.to_dict()["commands"] if each["op"]["type"] != "Measure"]
gates = Circuit.from_dict(converted.to_dict() | {"commands": commands, "implicit_permutation": []})
state = gates.get_statevector()
weights = np.abs(np.ravel(state)) ** 2
bits = {0: c[0]}
read = {each.args[1]: each.args[0] for each in converted if each.op.type.name == 'Measure'}
reads = {at: converted.qubits.index(read[bit]) for at, bit in bits.items() if bit in read}
probability = 0
for index in np.flatnonzero(weights):
    digits = np.binary_repr(index, len(weights).bit_length() - 1)
    outcome = "".join(digits[reads[bit]] if bit in reads else "0" for bit in [0])
    probability += weights[index] * (outcome == "0")
assert abs(probability - 1.0) < 0.5, f"WRONG: 0 has the probability {probability}, not 1.0"
