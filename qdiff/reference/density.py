"""This module runs a noisy circuit exactly, on density matrices."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np

from qdiff.ir import noise as model
from qdiff.ir.compact import split_final_measurements
from qdiff.ir.distribution import Distribution, Keys, key_type
from qdiff.ir.matrices import Amplitudes, Block, apply_block, blocks_of, zero_state
from qdiff.ir.noise import Noise
from qdiff.reference.branches import NEGLIGIBLE, Branches
from qdiff.reference.simulator import (
    LEFT_IN_LOOP,
    MAX_AMPLITUDES,
    MAX_ROUNDS,
    MAX_WORK,
    Expected,
    OutOfReach,
)
from qdiff_adapters.circuit import (
    Channel,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Reset,
    Store,
    Undo,
    While,
)
from qdiff_adapters.circuit.channels import of_superoperator, reset_errors, superoperator
from qdiff_adapters.circuit.conditions import Condition

# For each value of the bits, a matrix whose trace is its probability. After one leading axis of
# length 1, it has an axis for each qubit's row, and then one for each qubit's column.
Mixture = dict[int, Amplitudes]

_RESET = reset_errors(1, 0)
_NO_NOISE = Noise()


def simulate_noisy(circuit: Circuit, noise: Noise = _NO_NOISE) -> Expected:
    """Returns what the circuit should give, with its own channels and those of the model."""
    run = _Run(circuit, noise)
    whole = np.eye(4)
    for name, probability in noise.channels:  # as one, they take one pass over the matrix
        whole = superoperator(model.CHANNELS[name](probability)) @ whole
    noisy = model.with_noise(circuit, [of_superoperator(whole)] if noise.channels else [])
    body, final = split_final_measurements(noisy)
    return Expected(run.read_out(run.from_zeros(body), final), None, frozenset())


def unravelled(body: Iterable[Operation], circuit: Circuit) -> Branches:
    """Returns pure states whose mixture the operations make of zeros. Raises OutOfReach."""
    keys, states, width = [], [], circuit.num_qubits
    for key, matrix in _Run(circuit, _NO_NOISE).from_zeros(body).items():
        weights, vectors = np.linalg.eigh(matrix.reshape(1 << width, -1))
        kept = weights > 0
        keys += [key] * int(kept.sum())
        states.append((vectors[:, kept] * np.sqrt(weights[kept])).T)
    shaped = np.concatenate(states).reshape((-1,) + (2,) * width)
    return Branches(np.array(keys, dtype=key_type(circuit.num_bits)), shaped)


def _joined(parts: Iterable[tuple[int, Amplitudes]]) -> Mixture:
    mixture: Mixture = {}
    for key, matrix in parts:
        mixture[key] = mixture[key] + matrix if key in mixture else matrix
        if len(mixture) * matrix.size > MAX_AMPLITUDES:
            raise OutOfReach("its measurements have too many outcomes to follow")
    return mixture


def _with_bit(key: int, bit: int, value: int) -> int:
    return key & ~(1 << bit) | value << bit


class _Run:
    def __init__(self, circuit: Circuit, noise: Noise) -> None:
        self._circuit, self._width, self._work = circuit, circuit.num_qubits, 0
        if self._width > model.MAX_QUBITS:
            raise OutOfReach(f"with noise it takes {model.MAX_QUBITS} qubits, not {self._width}")
        self._superoperator = cache(superoperator)
        up, down = noise.readout or (0.0, 0.0)
        self._recorded = np.array([[1 - up, up], [down, 1 - down]])  # by what was found

    def from_zeros(self, body: Iterable[Operation]) -> Mixture:
        return self.all_of(body, {0: zero_state(2 * self._width)})

    def all_of(self, body: Iterable[Operation], mixture: Mixture) -> Mixture:
        for operation in body:
            self._work += len(mixture) * max(2**12, 4 << 2 * self._width)
            if self._work > MAX_WORK:
                raise OutOfReach("it takes too many steps")
            mixture = self._step(operation, mixture) if mixture else mixture
        return mixture

    def _step(self, operation: Operation, mixture: Mixture) -> Mixture:
        match operation:
            case Channel(qubits, kraus):
                columns = tuple(qubit + self._width for qubit in qubits)
                self._apply(mixture, Block(self._superoperator(kraus), qubits + columns, ()))
            case Gate() | Undo():
                for block in blocks_of(operation):
                    self._apply(mixture, block, self._on_columns(block))
            case Reset(qubit):
                return self._step(Channel((qubit,), _RESET), mixture)
            case Measure(qubit, bit):
                return _joined(
                    (_with_bit(key, bit, value), part)
                    for key, matrix in mixture.items()
                    for value in (0, 1)
                    if self._trace(part := self._collapsed(matrix, qubit, value)) > NEGLIGIBLE
                )
            case Store(bit, value):
                true, _ = self._split(mixture, value)
                return _joined((_with_bit(k, bit, k in true), part) for k, part in mixture.items())
            case If(condition, then, otherwise):
                true, false = self._split(mixture, condition)
                arms = self.all_of(then, true), self.all_of(otherwise, false)
                return _joined(item for arm in arms for item in arm.items())
            case While():
                return self._loop(operation, mixture)
        return mixture

    def _loop(self, loop: While, running: Mixture) -> Mixture:
        done: Mixture = {}
        for _ in range(MAX_ROUNDS):
            running, finished = self._split(running, loop.condition)
            done = _joined([*done.items(), *finished.items()])
            if sum(map(self._trace, running.values())) < LEFT_IN_LOOP:
                return done
            running = self.all_of(loop.body, running)
        raise OutOfReach("with this noise, a loop does not end")

    def _split(self, mixture: Mixture, condition: Condition) -> tuple[Mixture, Mixture]:
        keys: Keys = np.array(list(mixture), dtype=key_type(self._circuit.num_bits))
        holds = Branches(keys, np.empty(0, dtype=np.complex128)).satisfy(condition)
        true = {key: mixture[key] for key in keys[holds].tolist()}
        return true, {key: matrix for key, matrix in mixture.items() if key not in true}

    def _apply(self, mixture: Mixture, *blocks: Block) -> None:
        for matrix in mixture.values():
            for block in blocks:
                apply_block(matrix, block)

    def _on_columns(self, block: Block) -> Block:
        controls = tuple((qubit + self._width, value) for qubit, value in block.controls)
        return Block(block.matrix.conj(), tuple(q + self._width for q in block.targets), controls)

    def _collapsed(self, matrix: Amplitudes, qubit: int, recorded: int) -> Amplitudes:
        part = matrix.copy()
        zero, one = self._recorded[:, recorded]
        weights = np.diag([zero, 0, 0, one]).astype(np.complex128)
        apply_block(part, Block(weights, (qubit, qubit + self._width), ()))
        return part

    def _diagonal(self, matrix: Amplitudes) -> np.ndarray:
        return matrix.reshape(1 << self._width, -1).diagonal().real

    def _trace(self, matrix: Amplitudes) -> float:
        return float(self._diagonal(matrix).sum())

    def read_out(self, mixture: Mixture, final: list[Measure]) -> Distribution:
        circuit, side = self._circuit, 1 << self._width
        kind = key_type(circuit.num_bits)
        keys: Keys = np.repeat(np.array(list(mixture), dtype=kind), side)
        found = np.tile(np.arange(side), len(mixture))
        weights = np.concatenate([self._diagonal(matrix) for matrix in mixture.values()])
        sources = {measure.bit: measure.qubit for measure in final}
        for bit, qubit in sources.items():
            keys = keys & ~(1 << bit) | (found >> self._width - 1 - qubit & 1).astype(kind) << bit
        result = Distribution.collect(circuit.num_bits, keys, weights)
        for bit in sources:
            value = (result.keys >> bit & 1).astype(int)
            keys = np.concatenate([result.keys, result.keys ^ 1 << bit])
            chances = np.concatenate(
                [self._recorded[value, value], self._recorded[value, 1 - value]]
            )
            weights = np.tile(result.weights, 2) * chances
            if len(keys) > MAX_AMPLITUDES:
                raise OutOfReach("it has too many outcomes")
            kept = weights > NEGLIGIBLE
            result = Distribution.collect(circuit.num_bits, keys[kept], weights[kept])
        return result.select(circuit.output_bits)
