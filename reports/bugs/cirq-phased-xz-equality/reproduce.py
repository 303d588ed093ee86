# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.PhasedXZGate(x_exponent=0.5, z_exponent=1.0, axis_phase_exponent=0.0).on(q[0]).controlled_by(q[1]),
)
op = next(circuit.all_operations())
orders = {op.qubits[::-1], op.qubits[1:] + op.qubits[:1]} - {op.qubits}
moved = [op.transform_qubits(dict(zip(op.qubits, order))) for order in sorted(orders)]
variants = [*moved, *(cirq.pow(op, exponent, None) for exponent in (-1, 3))]
result = [(op, each) for each in variants if isinstance(each, cirq.Operation)]
sides = []
for pair in result:
    if cirq.equal_up_to_global_phase(*pair):
        qubits = sorted({*pair[0].qubits, *pair[1].qubits})
        one, other = (cirq.Circuit(each).unitary(qubits, qubits) for each in pair)
        sides.append((one * np.exp(1j * np.angle(np.vdot(one, other))), other))
result_2 = list(zip(*sides)) or None
if result_2:
    assert np.allclose(*result_2, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(result_2, 4)}"
