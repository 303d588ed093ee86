"""This module runs loops on a measurement, which PennyLane has under Catalyst alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from qdiff_adapters.branches import Apply, Assign, Choose, Collapse, Move, Records, Repeat, follow
from qdiff_adapters.circuit import (
    Circuit,
    Condition,
    Equals,
    Gate,
    If,
    Measure,
    Operation,
    Reset,
    Undo,
    While,
    has_channel,
)
from qdiff_adapters.interface import Outcomes, Size, TooLarge, Unsupported
from qdiff_adapters.pennylane import gates
from qdiff_adapters.pennylane.build import inverse, value_of, walk, write_tape
from qdiff_adapters.pennylane.native import Looping, Native, record_of
from qdiff_adapters.pennylane.sdk import pennylane
from qdiff_adapters.script import Script

Evolve = Callable[[list[Any], Any], Any]

_ROUNDS = "rounds"  # a record that counts the rounds of all loops
_UNFINISHED = 1e-9  # the chance that a shot needs more rounds than are unrolled
_MAX_UNROLLED = 1_500
_GUESSED_ROUNDS = 20


def build(script: Script, circuit: Circuit) -> Native:
    if has_channel(each for each in circuit.body if isinstance(each, (If, While))):
        raise Unsupported("default.mixed defers measurements, and cannot control a channel")
    if not any(isinstance(each, While) for each in circuit.body):
        return write_tape(script, circuit)
    looped = [each for loop in circuit.body if isinstance(loop, While) for each in walk([loop])]
    everything = [*walk(circuit.body), *looped * _GUESSED_ROUNDS]
    dynamic = sum(isinstance(each, (Measure, Reset)) for each in everything)
    size = Size(circuit.num_qubits, circuit.num_bits, len(everything), dynamic or 1)
    return Looping(circuit, list(_moves(circuit.body)), size)


def outcomes(native: Looping, evolve: Evolve) -> Outcomes:
    bits = {bit: bit for bit in range(native.size.bits)}
    return follow(native.moves, native.size.qubits, evolve, bits)


def unrolled(native: Looping, evolve: Evolve) -> Circuit:
    """Returns the circuit with its loops unrolled.

    A guarded body does nothing once its condition is false, so it can simply be repeated.
    """
    counted = follow(list(_counting(native.moves)), native.size.qubits, evolve, {0: _ROUNDS})
    rounds, left = 0, sum(counted.probabilities.values())
    while (left := left - counted.probabilities.get(rounds, 0.0)) > _UNFINISHED:
        rounds += 1
    body: list[Operation] = []
    for each in _repeated(native.circuit.body, rounds):
        body.append(each)
        if len(body) > _MAX_UNROLLED:
            raise Unsupported(f"for shots, its loops would have to be unrolled {rounds} times")
    return replace(native.circuit, body=tuple(body))


def _repeated(body: Sequence[Operation], rounds: int) -> Iterator[Operation]:
    for each in body:
        if isinstance(each, While):
            for _ in range(rounds):
                yield from _repeated(each.body, rounds)
        else:
            yield each


def _counting(moves: Sequence[Move]) -> Iterator[Move]:
    count = Assign(_ROUNDS, lambda records: records.get(_ROUNDS, 0) + 1)
    for move in moves:
        yield (
            Repeat(move.test, [count, *_counting(move.body)]) if isinstance(move, Repeat) else move
        )


def _moves(body: Sequence[Operation]) -> Iterator[Move]:
    for each in body:
        if isinstance(each, Gate):
            yield Apply(gates.operator(pennylane, each), each.qubits)
        elif isinstance(each, Undo):
            yield from (Apply(op, op.wires.tolist()) for op in inverse(Script(), each).operations)
        elif isinstance(each, Measure):
            yield Collapse(each.qubit, each.bit)
        elif isinstance(each, Reset):
            yield Collapse(each.qubit, None, reset=True)
        elif isinstance(each, If):
            yield Choose(_test(each.condition), list(_moves(each.then)))
        elif isinstance(each, While):
            yield Repeat(_test(each.condition), list(_moves(each.body)))


def _test(condition: Condition) -> Callable[[Records], Any]:
    """Returns a test in which PennyLane evaluates the condition, on stand-ins for its bits."""
    if isinstance(condition, Equals) and not condition.bits:
        raise TooLarge("a loop never ends")
    bits = {}

    def stand_in(bit: int) -> Any:
        value = pennylane.measure(0)
        bits[record_of(value.measurements[0])] = bit
        return value

    value = value_of(condition, stand_in)
    read = [bits[record_of(measurement)] for measurement in value.measurements]
    return lambda records: value.processing_fn(*(records.get(bit, 0) for bit in read))
