"""This module spells a circuit out, so that two can be compared line by line."""

from __future__ import annotations

from typing import Any


def listing(circuit: Any) -> str:
    """Spells a circuit out. Qiskit numbers the names that it makes up, so numbers go from names."""
    import re

    lines = [f"phase {circuit.global_phase}"]
    layout = circuit.layout
    if layout and layout._input_qubit_count is not None:  # one from a reader cannot be listed
        lines += [f"layout {layout.initial_index_layout(True)}", f"{layout.routing_permutation()}"]
    for each in circuit.data:
        operation, blocks = each.operation, getattr(each.operation, "blocks", ())
        wires = [circuit.find_bit(wire).index for wire in each.qubits + each.clbits]
        values = [e for e in getattr(operation, "params", ()) if isinstance(e, float)]
        lines.append(f"{re.sub('[-_][0-9]+', '', operation.name)} {values} {wires}")
        if blocks:
            lines.append(
                re.sub("uid=[0-9]+|UUID[^)]*", "", f"{getattr(operation, 'condition', '')}")
            )
            lines += map(listing, blocks)
    return "\n".join(lines)
