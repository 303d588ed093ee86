"""This module holds the source of passes that spoil a wide circuit."""

PASSES = """
def drops_a_gate(circuit):
    pairs = [i for i, each in enumerate(circuit.data) if len(each.qubits) == 2]
    if circuit.num_qubits > 30 and pairs:
        del circuit.data[pairs[0]]
    return circuit

def pads(circuit):
    import os
    for _ in range(int(os.environ.get("PADS", 0))):
        for each in [circuit.data[1]] * 2:
            circuit.data.insert(0, each)
    return circuit
"""
