"""This module runs one circuit on the reference from many inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from qdiff import reference
from qdiff.inputs.circuits import narrowed, touched
from qdiff.inputs.states import State, vectors
from qdiff.ir.distribution import Distribution
from qdiff.ir.matrices import Amplitudes
from qdiff.reference.simulator import Watch
from qdiff_adapters.circuit import Circuit

# States run together, up to this many amplitudes, since a small one costs only NumPy's overhead.
_BATCH_AMPLITUDES = 2**14


class Simulation:
    """A simulation runs a circuit from many inputs. Making one may raise OutOfReach."""

    def __init__(self, circuit: Circuit, inputs: Sequence[int], max_qubits: int) -> None:
        kept = sorted(touched(circuit.body).union(inputs))
        reference.check_width(len(kept), max_qubits)
        self.circuit = narrowed(circuit, kept)
        self.inputs = tuple(map(kept.index, inputs))
        reference.check_reach(self.circuit)

    def batches(self, states: Sequence[State]) -> Iterator[tuple[State, ...]]:
        size = max(1, _BATCH_AMPLITUDES >> self.circuit.num_qubits)
        return (tuple(states[start : start + size]) for start in range(0, len(states), size))

    def run(self, batch: tuple[State, ...], watch: Watch | None = None) -> list[Distribution]:
        """Returns the outcomes from each input, or raises OutOfReach or EndlessLoop."""
        width = self.circuit.num_qubits
        make = _kept_vectors if 1 << width <= _BATCH_AMPLITUDES else vectors
        return reference.simulate_each(self.circuit, make(batch, self.inputs, width), watch)

    def distributions(self, states: Sequence[State]) -> Iterator[Distribution]:
        for batch in self.batches(states):
            yield from self.run(batch)


@lru_cache(maxsize=64)  # every mutant is given the same inputs
def _kept_vectors(states: tuple[State, ...], inputs: tuple[int, ...], width: int) -> Amplitudes:
    return vectors(states, inputs, width)
