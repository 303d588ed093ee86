"""This module holds input states, as a user can write them and as any backend can prepare them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from qdiff.ir.lowering import lower
from qdiff.ir.matrices import Amplitudes, apply_block, blocks_of
from qdiff.qasm.spelling import spell_angle
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import Accepts

# The eigenstates of Z, X and Y, under the letters that Qiskit gives them.
_PREPARATIONS = {"0": "", "1": "x", "+": "h", "-": "x h", "r": "h s", "l": "h sdg"}
LETTERS = "".join(_PREPARATIONS)
OPPOSITES = dict(zip(LETTERS, "10-+lr", strict=True))
# What the input qubits are called in a state's gates.
REGISTER = "input"

_PLAIN_GATES = Accepts(frozenset(GATES) - {"gphase"})


@dataclass(frozen=True)
class State:
    """A state is a letter for each input qubit, the first rightmost, and then gates on them."""

    label: str
    gates: tuple[Gate, ...] = ()

    @classmethod
    def basis(cls, value: int, width: int) -> State:
        return cls(format(value, f"0{width}b") if width else "")

    @classmethod
    def random(cls, rng: Random, width: int, letters: str = LETTERS) -> State:
        return cls("".join(rng.choices(letters, k=width)))

    @classmethod
    def generic(cls, rng: Random, width: int) -> State:
        """Draws a product state at arbitrary angles, where no symmetry can hide a difference."""
        angles = ((rng.uniform(0.6, 2.5), rng.uniform(-3, 3), 0.0) for _ in range(width))
        turns = (Gate("u3", (q,), tuple(round(a, 2) for a in own)) for q, own in enumerate(angles))
        return cls("0" * width, tuple(turns))

    @property
    def is_basis(self) -> bool:
        return not self.gates and not self.label.strip("01")

    def with_letter(self, place: int, letter: str) -> State:
        index = len(self.label) - 1 - place
        return replace(self, label=self.label[:index] + letter + self.label[index + 1 :])

    def letter(self, place: int) -> str:
        return self.label[-1 - place]

    def preparation(self, qubits: Sequence[int]) -> list[Gate]:
        """Returns the gates that make this state on these qubits."""
        gates = [
            Gate(name, (qubit,))
            for qubit, letter in zip(qubits, reversed(self.label), strict=True)
            for name in _PREPARATIONS[letter].split()
        ]
        return gates + [
            replace(gate, qubits=tuple(qubits[place] for place in gate.qubits))
            for gate in self.gates
        ]

    @property
    def gate_text(self) -> str:
        calls = []
        for gate in lower(Circuit.of(len(self.label), 0, self.gates), _PLAIN_GATES).circuit.body:
            assert isinstance(gate, Gate)
            angles = f"({', '.join(map(spell_angle, gate.params))})" if gate.params else ""
            operands = ", ".join(f"{REGISTER}[{place}]" for place in gate.qubits)
            calls.append(f"{gate.name}{angles} {operands};")
        return " ".join(calls)


def apply_gates(states: Amplitudes, gates: Sequence[Gate]) -> Amplitudes:
    """Applies the gates in place. Axis 0 numbers the states, and axis q + 1 is qubit q."""
    for gate in gates:
        for block in blocks_of(gate):
            apply_block(states, block)
    return states


def vectors(states: Sequence[State], inputs: Sequence[int], width: int) -> Amplitudes:
    """Returns the states on the qubits `inputs`, with the others at |0>."""
    rows = np.zeros((len(states),) + (2,) * width, dtype=np.complex128)
    for number, state in enumerate(states):
        row = rows[number : number + 1]
        if state.is_basis:
            ones = (qubit for place, qubit in enumerate(inputs) if state.letter(place) == "1")
            row.flat[sum(1 << width - 1 - qubit for qubit in ones)] = 1
        else:
            row.flat[0] = 1
            apply_gates(row, state.preparation(inputs))
    return rows


def input_places(inputs: Sequence[int], width: int) -> np.typing.NDArray[np.int64]:
    """Returns where each basis state of the inputs lies among the amplitudes of `width` qubits."""
    places = np.zeros(1, dtype=np.int64)
    for qubit in inputs:
        places = np.concatenate([places, places | 1 << width - 1 - qubit])
    return places


def embedded(rows: Amplitudes, inputs: Sequence[int], width: int) -> Amplitudes:
    """Returns rows of amplitudes over the inputs' basis states, as states of all the qubits."""
    states = np.zeros((len(rows), 1 << width), dtype=np.complex128)
    states[:, input_places(inputs, width)] = rows
    return states.reshape((len(rows),) + (2,) * width)
