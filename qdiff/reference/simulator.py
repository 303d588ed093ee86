"""This module runs a circuit exactly, following every outcome of every measurement."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from qdiff.ir.compact import read_by, split_final_measurements, written_bits
from qdiff.ir.distribution import Distribution, Keys
from qdiff.ir.matrices import Amplitudes, Block, apply_block, blocks_of, zero_state
from qdiff.reference import fusion
from qdiff.reference.branches import NEGLIGIBLE, Branches
from qdiff_adapters.circuit import (
    Barrier,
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

# Reach is counted in amplitudes, not seconds, so that it is the same on every machine.
MAX_WORK = 2**33
MAX_AMPLITUDES = 2**25
_WORK_A_STEP = 2**10  # what NumPy's overhead costs, in amplitudes

MAX_ROUNDS = 5_000
LEFT_IN_LOOP = 1e-13

# Is shown what reaches each operation, and what reaches each test of a loop's condition.
Watch = Callable[[Operation, Branches], None]


class OutOfReach(Exception):
    """The circuit needs more time or memory than the reference allows itself."""


class EndlessLoop(Exception):
    """A loop in the circuit does not end."""

    def __init__(self, loop: While, probability: float) -> None:
        super().__init__(
            f"this loop does not end: it is still running with probability {probability:.3g} "
            f"after {MAX_ROUNDS:,} rounds, or nothing in it can change that"
        )
        self.loop, self.probability, self.position = loop, probability, loop.position

    @property
    def located(self) -> str:
        return f"line {self.position[0]}: {self}" if self.position else str(self)


@dataclass(frozen=True)
class Expected:
    """This is what a circuit should give: its probabilities, and its state if it has just one."""

    probabilities: Distribution
    # Before the final measurements, if all else is unitary. Qubit 0 is the most significant.
    state: Amplitudes | None
    # The `id` of each operation that ran with some probability.
    reached: frozenset[int] = field(repr=False)
    # 1, and for each round of a loop the amplitude that goes through it.
    rounds: float = 1.0


def simulate(circuit: Circuit) -> Expected:
    """Returns what the circuit should give.

    Idle qubits are simulated like any other: see `qdiff.ir.compact.prepare`.
    """
    check_reach(circuit)
    body, final = split_final_measurements(circuit)
    run = _Run()
    branches = run.all_of(body, Branches.at_start(circuit, zero_state(circuit.num_qubits)))
    return Expected(
        read_out(branches, final, circuit),
        branches.states.reshape(-1) if run.is_unitary else None,
        frozenset(run.reached | set(map(id, final))),
        run.rounds,
    )


def check_reach(circuit: Circuit, states: int = 1) -> None:
    width = circuit.num_qubits
    if states << width > MAX_AMPLITUDES or states * circuit.size << width > MAX_WORK:
        raise OutOfReach(f"{circuit.size:,} operations on {width} qubits are too many")


def check_width(width: int, max_qubits: int) -> None:
    if width > max_qubits:
        raise OutOfReach(f"{width} qubits; --max-qubits is {max_qubits}")


def evolve(body: Iterable[Operation], start: Branches, watch: Watch | None = None) -> Branches:
    """Returns the branches after the body has run on `start`, which is overwritten."""
    return _Run(watch).all_of(body, start)


class _Run:
    def __init__(self, watch: Watch | None = None) -> None:
        self.work = 0
        self.is_unitary = True
        self.rounds = 1.0
        self.reached: set[int] = set()
        self._watch = watch

    def all_of(self, body: Iterable[Operation], branches: Branches) -> Branches:
        if branches.states.ndim > fusion.FROM_QUBITS and not self._watch:
            for are_gates, run in groupby(body, lambda op: isinstance(op, Gate | Barrier | Undo)):
                branches = (self._fused if are_gates else self._one_by_one)(run, branches)
            return branches
        return self._one_by_one(body, branches)

    def _fused(self, gates: Iterable[Operation], branches: Branches) -> Branches:
        def blocks() -> Iterator[Block]:
            for gate in gates:
                self.reached.add(id(gate))
                if isinstance(gate, Gate | Undo):
                    for block in blocks_of(gate):
                        self._spend(branches.states.size)
                        yield block

        if not len(branches):
            return branches
        return Branches(branches.keys, fusion.apply_fused(branches.states, blocks()))

    def _one_by_one(self, body: Iterable[Operation], branches: Branches) -> Branches:
        for operation in body:
            if not len(branches):
                break
            self.reached.add(id(operation))
            if self._watch and not isinstance(operation, While):
                self._watch(operation, branches)
            branches = self._step(operation, branches)
        return branches

    def _step(self, operation: Operation, branches: Branches) -> Branches:
        match operation:
            case Gate() | Undo():
                for block in blocks_of(operation):
                    self._spend(branches.states.size)
                    apply_block(branches.states, block)
                return branches
            case Measure(qubit, bit):
                zero, one = (branches.collapsed(qubit, value, value) for value in (0, 1))
                return self._join(zero.with_bit(bit, False), one.with_bit(bit, True))
            case Reset(qubit):
                return self._join(branches.collapsed(qubit, 0, 0), branches.collapsed(qubit, 1, 0))
            case Store(bit, value):
                self.is_unitary = False
                return branches.with_bit(bit, branches.satisfy(value))
            case If(condition, then, otherwise):
                taken = branches.satisfy(condition)
                first, second = branches.where(taken), branches.where(~taken)
                return self._join(self.all_of(then, first), self.all_of(otherwise, second))
            case While():
                return self._loop(operation, branches)
            case Channel():
                raise TypeError("noise needs `simulate_noisy`")
        return branches

    def _loop(self, loop: While, running: Branches) -> Branches:
        done = running.where(np.zeros(len(running), dtype=np.bool_))
        for _ in range(MAX_ROUNDS):
            if self._watch and len(running):
                self._watch(loop, running)
            again = running.satisfy(loop.condition)
            done = self._join(done, running.where(~again))
            running = running.where(again)
            if (left := float(running.weights().sum())) < LEFT_IN_LOOP:
                return done
            self.rounds += left**0.5
            before = Branches(running.keys, running.states.copy())
            running = self.all_of(loop.body, running)
            if _is_same(before, running) or written_bits(loop.body).isdisjoint(read_by(loop)):
                break
        raise EndlessLoop(loop, float(running.weights().sum()))

    def _join(self, first: Branches, second: Branches) -> Branches:
        self.is_unitary = False
        amplitudes = first.states.size + second.states.size
        if amplitudes > MAX_AMPLITUDES:
            raise OutOfReach("its measurements have too many outcomes to follow")
        self._spend(4 * amplitudes + _WORK_A_STEP * (len(first) + len(second)))
        joined = first.joined(second)
        sharing = len(joined) - len(set(joined.keys.tolist()))
        self._spend(sharing * (amplitudes + sharing**2) // 64)
        return joined.merged() if sharing else joined

    def _spend(self, amplitudes: int) -> None:
        self.work += max(amplitudes, _WORK_A_STEP)
        if self.work > MAX_WORK:
            raise OutOfReach("it takes too many steps")


def _is_same(first: Branches, second: Branches) -> bool:
    return np.array_equal(first.keys, second.keys) and np.array_equal(first.states, second.states)


def read_out(branches: Branches, final: list[Measure], circuit: Circuit) -> Distribution:
    source_of_bit = {measure.bit: measure.qubit for measure in final}
    # With the highest bit's qubit first, the keys mostly come out in order.
    read = list(dict.fromkeys(source_of_bit[bit] for bit in sorted(source_of_bit, reverse=True)))
    unread = [qubit for qubit in range(circuit.num_qubits) if qubit not in read]
    weights = branches.states.real**2 + branches.states.imag**2
    weights = weights.transpose(0, *(qubit + 1 for qubit in read + unread))
    weights = weights.reshape(len(branches), 1 << len(read), -1).sum(axis=2)
    spelled: Keys = np.zeros(1, dtype=branches.keys.dtype)
    for qubit in reversed(read):
        mask = sum(1 << bit for bit, source in source_of_bit.items() if source == qubit)
        spelled = np.concatenate([spelled, spelled | mask])
    rows, columns = np.nonzero(weights > NEGLIGIBLE)
    keys: Keys = (branches.keys & ~sum(1 << bit for bit in source_of_bit))[rows] | spelled[columns]
    everything = Distribution.collect(circuit.num_bits, keys, weights[rows, columns])
    if circuit.output_bits == tuple(range(circuit.num_bits)):
        return everything
    return everything.select(circuit.output_bits)
