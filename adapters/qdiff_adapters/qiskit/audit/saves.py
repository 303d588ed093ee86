"""This module finds what a circuit asks Aer to save, and reads that from the result."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from qiskit.quantum_info import DensityMatrix, Operator, Statevector

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.qiskit.audit.states import highest_first
from qdiff_adapters.qiskit.native import operations_in
from qdiff_adapters.recorded_calls import Result
from qdiff_adapters.recording.observations import final_state, on_a_product_state

BLOCKS = ("if_else", "switch_case", "for_loop", "while_loop", "box")
_JUDGED = ("save_statevector", "save_density_matrix", "save_unitary", "save_state")
_BY_METHOD = "_method_"  # as a label, this stands for the name of the method that has run


def places_of_saves(circuit: Any, names: Iterable[str]) -> list[int]:
    """Returns the places of the instructions that save, or hold one that does, given all names."""
    if not any(each.startswith(("save_", *BLOCKS)) for each in names):
        return []
    return [place for place, each in enumerate(circuit.data) if _saves(each.operation)]


def _saves(operation: Any) -> bool:
    inner = (each for block in getattr(operation, "blocks", ()) for each in operations_in(block))
    return any(each.name.startswith("save_") for each in (operation, *inner))


class Save(NamedTuple):
    """A save is one whole state or matrix that Aer puts into its result."""

    before: Any  # the circuit up to it
    label: str
    is_matrix: bool

    @classmethod
    def at(cls, circuit: Any, place: int, method: str | None) -> Save:
        """Returns the save at a place, or the method's own at the end. Raises Unsupported."""
        if place == len(circuit.data):
            return cls(circuit, str(method), method == "unitary")
        save, qubits = circuit.data[place].operation, circuit.data[place].qubits
        if save.name in BLOCKS:
            raise Unsupported("it saves inside a branch or a loop")
        if save.name not in _JUDGED:
            raise Unsupported(f"qdiff does not read what {save.name} saves")
        # Aer saves a state vector in the circuit's order, whichever the instruction has.
        if save.name != "save_statevector" and qubits != tuple(circuit.qubits):
            raise Unsupported("it saves the state of some qubits, or in another order")
        before = circuit.copy_empty_like()
        for each in circuit.data[:place]:
            before.append(each)
        return cls(before, str(save.label), save.name == "save_unitary" or method == "unitary")

    def reading(self, lifted: Circuit) -> tuple[Circuit, Callable[[Any], Result]]:
        """Returns the circuit to judge it by, and the way to read it from an experiment."""
        order = highest_first(self.before)
        if self.is_matrix:
            turned, image = on_a_product_state(lifted, order)
            return turned, lambda experiment: image(self._data_in(experiment, Operator))
        kinds = Statevector, DensityMatrix
        return lifted, lambda experiment: final_state(self._data_in(experiment, kinds), order)

    def _data_in(self, experiment: Any, kinds: Any) -> Any:
        label = experiment.metadata["method"] if self.label == _BY_METHOD else self.label
        if not isinstance(saved := getattr(experiment.data, label, None), kinds):
            raise Unsupported("what it saves is not one state vector, density matrix or unitary")
        return saved.data
