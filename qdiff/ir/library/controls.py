"""In these library operations, a register of controls chooses which gate acts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from qdiff.ir.library.operation import (
    Angle,
    Bit,
    Call,
    LibraryOperation,
    Simpler,
    Width,
    Work,
    controls_for,
    digits,
    halves,
    require,
    width_of,
    with_a_simpler_angle,
    with_item,
    without,
)
from qdiff.ir.matrices import Amplitudes, unitary
from qdiff.ir.modifiers import controlled
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import GATES

TARGET_GATES = ("x", "y", "z", "h", "s", "t", "sx", "p", "rx", "ry", "rz")


def _block_diagonal(blocks: Sequence[Amplitudes]) -> Amplitudes:
    side = len(blocks[0])
    matrix = np.zeros((side * len(blocks),) * 2, dtype=np.complex128)
    for place, block in enumerate(blocks):
        matrix[place * side : (place + 1) * side, place * side : (place + 1) * side] = block
    return matrix


class MultiControlled(LibraryOperation, frozen=True):
    """One gate acts on each target where the controls, if there are any, hold `values`."""

    KIND = "multi_controlled"

    gate: str
    values: tuple[Bit, ...]
    angles: tuple[Angle, ...] = ()
    targets: Width = 1
    work: Work = 0
    dirty: bool = False  # whether the work qubits may hold anything

    def check(self) -> None:
        require(self.gate in TARGET_GATES, f"the gate must be one of {', '.join(TARGET_GATES)}")
        Call(self.gate, (0,), self.angles)

    @property
    def num_operands(self) -> int:
        return len(self.values) + self.targets

    @property
    def zeroed(self) -> Sequence[int]:
        return () if self.dirty else super().zeroed

    def matrix(self) -> Amplitudes:
        width = len(self.values)
        action = unitary(self._on(range(self.targets)), self.targets)
        idle = unitary((), self.targets)
        chosen = (tuple(digits(value, width)) == self.values for value in range(2**width))
        return _block_diagonal([action if is_chosen else idle for is_chosen in chosen])

    def gates(self) -> Iterator[Gate]:
        for gate in self._on(range(len(self.values), self.num_operands)):
            yield controlled(gate, list(enumerate(self.values)))

    def _on(self, qubits: range) -> list[Gate]:
        return [Gate(self.gate, (qubit,), self.angles) for qubit in qubits]

    def simpler(self) -> Iterator[Simpler]:
        yield from self._with_less_work()
        if self.targets > 1:
            yield self._with(targets=self.targets - 1), [self.num_operands - 1]
        for qubit, value in enumerate(self.values):
            yield self._with(values=without(self.values, qubit)), [qubit]
            if not value:
                yield self._with(values=with_item(self.values, qubit, 1)), ()
        if self.gate != "x":
            yield self._with(gate="x", angles=()), ()
        yield from self._with_simpler_angles("angles")


class Select(LibraryOperation, frozen=True):
    """Case i acts on the targets where the controls spell i. Past the last, nothing does."""

    KIND = "select"

    controls: Width
    targets: Width
    cases: Annotated[tuple[Call, ...], Meta(min_length=1, max_length=64)]
    work: Work = 0

    def check(self) -> None:
        require(len(self.cases) <= 2**self.controls, "there are more cases than the controls spell")
        highest = max(qubit for case in self.cases for qubit in case.qubits)
        require(highest < self.targets, "a case acts on a qubit past the targets")

    @property
    def num_operands(self) -> int:
        return self.controls + self.targets

    def matrix(self) -> Amplitudes:
        blocks = [unitary([case.gate()], self.targets) for case in self.cases]
        idle = [unitary((), self.targets)] * (2**self.controls - len(blocks))
        return _block_diagonal(blocks + idle)

    def gates(self) -> Iterator[Gate]:
        for value, case in enumerate(self.cases):
            yield controlled(case.gate(self.controls), controls_for(value, self.controls))

    def simpler(self) -> Iterator[Simpler]:
        cases = self.cases
        yield from self._with_less_work()
        if self.controls > 1:
            fewer = self._with(controls=self.controls - 1, cases=cases[: 2 ** (self.controls - 1)])
            yield fewer, [0]
            yield from ((less, [0, self.num_qubits - 1]) for less, _ in fewer._with_less_work())
        if all(max(case.qubits) < self.targets - 1 for case in cases):
            yield self._with(targets=self.targets - 1), [self.num_operands - 1]
        for place, case in enumerate(cases):
            if len(cases) > 1:
                yield self._with(cases=without(cases, place)), ()
            others = [Call(case.name, case.qubits, a) for a in with_a_simpler_angle(case.angles)]
            for other in [Call("x", (0,)), *others]:
                if other != case:
                    yield self._with(cases=with_item(cases, place, other)), ()


class MultiplexedRotation(LibraryOperation, frozen=True):
    """The last qubit turns by angle i where the others spell i."""

    KIND = "multiplexed_rotation"

    axis: Literal["x", "y", "z"]
    angles: tuple[Angle, ...]

    @property
    def num_operands(self) -> int:
        return width_of(len(self.angles)) + 1

    def matrix(self) -> Amplitudes:
        rows = GATES[f"r{self.axis}"].matrix
        assert rows
        return _block_diagonal([np.array(rows(angle)) for angle in self.angles])

    def gates(self) -> Iterator[Gate]:
        last = self.num_operands - 1
        for value, angle in enumerate(self.angles):
            if angle:
                yield controlled(
                    Gate(f"r{self.axis}", (last,), (angle,)), controls_for(value, last)
                )

    def simpler(self) -> Iterator[Simpler]:
        yield from ((self._with(angles=half), [qubit]) for half, qubit in halves(self.angles))
        yield from self._with_simpler_angles("angles")
