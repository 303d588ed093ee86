"""This module holds a stored form of a circuit to all that the original says."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qdiff_adapters.misfits import require_fit
from qdiff_adapters.qiskit.bindings import by_name
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.script import Script


def through(store: Callable[[Script, Any], Any], script: Script, program: Program) -> Program:
    """Returns the program after a round trip, which a user's circuit makes with its parameters."""
    given, values = program.circuit, None
    if program.unbound and script.peek(program.unbound[0]) is script.peek(given):
        _, given, values = program.unbound
    loaded = script.let("loaded", store(script, given))
    # It is no `Step.misfit`, since an output with the same gates is taken for its input.
    require_fit(script, lambda s, *both: s.helper(_first_loss)(*both), given, loaded, {})
    if values:
        loaded = by_name(script, loaded, values)
    return program._replace(circuit=loaded)


def _first_loss(given: Any, loaded: Any) -> str | None:
    """Compares what no simulation shows."""

    def places(circuit: Any) -> Any:
        layout = circuit.layout
        if layout is None or given.layout is None or given.layout._input_qubit_count is None:
            return layout and "a layout"  # one from a reader cannot be listed
        return layout.initial_index_layout(), layout.final_index_layout()

    def names(circuit: Any) -> Any:
        return [each.name for each in circuit.parameters]

    def durations(circuit: Any) -> Any:
        found = []
        for each in circuit.data:
            if each.operation.name in ("delay", "box") and hasattr(each.operation, "unit"):
                found.append((each.operation.duration, each.operation.unit))
            for block in getattr(each.operation, "blocks", ()):
                found += durations(block)
        return found

    for name, read in ("layout", places), ("parameters", names), ("durations", durations):
        if read(given) != read(loaded):
            return f"original's {name}: {read(given)} came back as {read(loaded)}"
    return None
