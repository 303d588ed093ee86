# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import sympy

values = {'t0': -1.0}
circuit = cirq.Circuit((cirq.CZ ** sympy.Symbol('t0')).on(cirq.LineQubit(0), cirq.LineQubit(1)))
circuit_2 = cirq.optimize_for_target_gateset(circuit, gateset=cirq.SqrtIswapTargetGateset())
cirq.resolve_parameters(circuit_2, values)
