"""This module draws circuits too wide for a state vector, which another reference can judge."""

from __future__ import annotations

import math
from random import Random

from qdiff_adapters.circuit import Circuit, Gate, If, Measure, Operation, Reset
from qdiff_adapters.circuit.conditions import is_set

_SINGLES = ("h", "s", "sdg", "x", "y", "z", "sx")
_MIDWAY_BITS = 4  # that a dynamic circuit measures before its end


def wide_circuit(rng: Random) -> Circuit:
    """Draws a circuit about as wide as a machine word, where an index or a shift overflows."""
    width = rng.choice([32, 32, 64, 64, 128]) + rng.choice([-1, 0, 1, 2, 4])
    make = rng.choice([clifford, clifford, _dynamic, _reversible, _reversible, shallow, fourier])
    body = make(rng, min(width, 36) if make is fourier else width)
    width = 1 + max(max(op.qubits) for op in body if isinstance(op, Gate))
    if make is _dynamic or rng.random() < 0.5:
        final = [Measure(qubit, qubit) for qubit in range(width)]
        num_bits = width + _MIDWAY_BITS if make is _dynamic else width
        return Circuit.of(width, num_bits, [*body, *final])
    return Circuit.of(width, 0, body)


def _neighbours(rng: Random, width: int, count: int) -> tuple[int, ...]:
    first = rng.randrange(width - 3)
    among = range(width) if rng.random() < 0.1 else range(first, first + 4)
    return tuple(rng.sample(among, count))


def clifford(rng: Random, width: int, gates: int | None = None) -> list[Operation]:
    body: list[Operation] = [Gate(rng.choice(_SINGLES), (qubit,)) for qubit in range(width)]
    for _ in range(gates or rng.choice([width // 4, width])):
        body.append(Gate(rng.choice(["cx", "cx", "cz", "cy", "swap"]), _neighbours(rng, width, 2)))
        body.append(Gate(rng.choice(_SINGLES), (rng.randrange(width),)))
    return body


def _dynamic(rng: Random, width: int) -> list[Operation]:
    body = clifford(rng, width)
    for bit in range(width, width + _MIDWAY_BITS):
        read, other = _neighbours(rng, width, 2)
        correction = If(is_set(bit), (Gate(rng.choice("xz"), (other,)),))
        then = Reset(read) if rng.random() < 0.5 else correction
        place = rng.randrange(width, len(body))
        body[place:place] = [Measure(read, bit), then]
    return body


def _reversible(rng: Random, width: int) -> list[Operation]:
    # With ones on the first qubits alone, the basis state's number fits a machine word.
    ones = rng.choice([8, width])
    names = (rng.choice("xz") if qubit < ones else "z" for qubit in range(width))
    body: list[Operation] = [Gate(name, (qubit,)) for qubit, name in enumerate(names)]
    body += [Gate("h", (qubit,)) for qubit in rng.sample(range(ones), rng.randrange(3))]
    for _ in range(rng.choice([2, width // 2])):
        name, count = rng.choice([("cx", 2), ("ccx", 3), ("cswap", 3), ("t", 1)])
        body.append(Gate(name, _neighbours(rng, width, count)))
    return body


def shallow(rng: Random, width: int) -> list[Operation]:
    body: list[Operation] = []
    for first in (0, 1):
        turns = (rng.choice(["rx", "ry"]) for _ in range(width))
        body += [Gate(name, (q,), (rng.uniform(-3, 3),)) for q, name in enumerate(turns)]
        body += [Gate("rzz", (q, q + 1), (rng.uniform(-3, 3),)) for q in range(first, width - 1, 2)]
    return body


def fourier(_: Random, width: int) -> list[Operation]:
    """Returns the textbook's QFT, with qubit 0 as the lowest digit, and without the last swaps."""
    body: list[Operation] = []
    for target in reversed(range(width)):
        body.append(Gate("h", (target,)))
        for control in reversed(range(target)):
            body.append(Gate("cp", (target, control), (math.pi / 2 ** (target - control),)))
    return body
