"""This module reads compiled circuits' layouts, and the partial ones that Qiskit's readers make."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.script import Script


def starts_and_ends(circuit: Any) -> tuple[list[int], list[int]]:
    """Returns where each of the source's qubits starts, and where it ends."""
    starts = circuit.layout.initial_index_layout(filter_ancillas=is_whole(circuit.layout))
    return starts, ends_of(Script(), circuit)


def ends_of(script: Script, circuit: Any) -> Any:
    if is_whole(script.peek(circuit).layout):
        return circuit.layout.final_index_layout()
    return script.helper(_ends_with_ancillas)(circuit)


def is_whole(layout: Any) -> bool:
    """Says whether the layout has its count of input qubits.

    OpenQASM's `$0` and old QPY files leave it out, and without it Qiskit's methods crash.
    """
    return layout._input_qubit_count is not None


def _ends_with_ancillas(circuit: Any) -> list[int]:
    starts, routed = circuit.layout.initial_index_layout(), circuit.layout.final_layout
    return [start if routed is None else routed[circuit.qubits[start]] for start in starts]
