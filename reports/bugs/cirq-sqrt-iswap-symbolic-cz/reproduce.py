# Fails on cirq-core 1.8.0; passes once mended.
import cirq
from math import pi

def symbolize(circuit, values):
    """Gives each rotation a symbol, whose value goes into `values`."""
    import cirq
    import numpy as np
    import sympy

    def symbol_for(value):
        name = f't{len(values)}'
        values[name] = value
        return sympy.Symbol(name)

    def replace(op, _):
        kind = type(op.gate)
        if kind in (cirq.Rx, cirq.Ry, cirq.Rz):
            return kind(rads=symbol_for(op.gate.exponent * np.pi)).on(*op.qubits)
        powers = (cirq.XPowGate, cirq.ZPowGate, cirq.CZPowGate, cirq.XXPowGate, cirq.ZZPowGate)
        if kind in powers and op.gate.exponent != 1:
            exponent = symbol_for(op.gate.exponent)
            return kind(exponent=exponent, global_shift=op.gate.global_shift).on(*op.qubits)
        return op
    return cirq.map_operations(circuit, replace)

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(cirq.cphase(-pi).on(q[0], q[1]))
values = {}
symbolic = symbolize(circuit, values)
circuit_2 = cirq.optimize_for_target_gateset(symbolic, gateset=cirq.SqrtIswapTargetGateset())
cirq.resolve_parameters(circuit_2, values)
