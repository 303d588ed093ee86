"""This module draws circuits around library operations, in any qubit order, often degenerate."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from math import pi
from random import Random

import numpy as np

from qdiff.generate.palette import Palette, neighbours
from qdiff.ir.library import LibraryOperation, controls, dense, paulis, reversible
from qdiff.ir.library.named import NAMED_GATES, NamedGate
from qdiff.ir.library.operation import Call
from qdiff.ir.matrices import Amplitudes, unitary
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Circuit, Gate, Modifier
from qdiff_adapters.circuit.gates import GATES

_WIDEST = 9
_SPECIAL = (0.0, pi, -pi, pi / 2, -pi / 2, pi / 4, 2 * pi, 1e-3)
_BETWEEN = Palette.of(("h", "x", "s", "t", "rz", "ry", "cx", "cz", "swap"))
_MODIFIERS = [(INV,), (INV,), (CTRL,), (CTRL,), (NEGCTRL,), (CTRL, INV), (CTRL, CTRL)]
_MODIFIERS += [(Modifier("pow", exponent),) for exponent in (2.0, 3.0, -2.0, 0.0)]


def library_circuit(rng: Random, kinds: Collection[str]) -> Circuit:
    """Draws one or two operations of these kinds, between layers that make every phase show."""
    kind = rng.choices(sorted(kinds), [1 if e in NAMED_GATES else 3 for e in sorted(kinds)])[0]
    first = operation(rng, kind)
    room = _WIDEST - first.num_qubits
    modifiers = rng.choice(_MODIFIERS) if rng.random() < 0.35 and room > 1 else ()
    count = sum(each in (CTRL, NEGCTRL) for each in modifiers)
    width = min(_WIDEST, first.num_qubits + count + rng.choice((0, 0, 1)))
    qubits = rng.sample(range(width), first.num_qubits + count)
    gate = replace(first.on(), qubits=tuple(qubits), modifiers=modifiers)
    zeroed = {qubits[count + place] for place in first.zeroed}
    body = [*_turns(rng, set(range(width)) - zeroed), gate]
    follows = rng.random()
    if follows < 0.15 and not modifiers:
        body.append(replace(gate, modifiers=(INV,)))
    elif follows < 0.45:
        body += neighbours(_BETWEEN, rng, range(width)) if rng.random() < 0.5 else []
        second = rng.choice(
            [first, operation(rng, kind), operation(rng, rng.choice(sorted(kinds)))]
        )
        if second.num_qubits <= width:
            body.append(second.on(*rng.sample(range(width), second.num_qubits)))
    return Circuit.of(width, 0, [*body, *_turns(rng, range(width))])


def operation(rng: Random, kind: str) -> LibraryOperation:
    if kind in NAMED_GATES:
        return NamedGate(kind, _angles(rng, NAMED_GATES[kind].num_angles))
    return _MAKERS[kind](rng)


def _turns(rng: Random, qubits: Collection[int]) -> Iterator[Gate]:
    for qubit in sorted(qubits):
        yield Gate(rng.choice(("rx", "ry")), (qubit,), (round(rng.uniform(0.3, 2.8), 2),))


def _angles(rng: Random, count: int) -> tuple[float, ...]:
    share = rng.choice((0, 0.5, 1))
    values = [rng.choice(_SPECIAL), round(rng.uniform(-pi, pi), 2)]
    if count > 2 and rng.random() < 0.3:  # many alike
        return tuple(rng.choice(values) for _ in range(count))
    return tuple(
        rng.choice(_SPECIAL) if rng.random() < share else round(rng.uniform(-pi, pi), 2)
        for _ in range(count)
    )


def _bits(rng: Random, count: int) -> tuple[int, ...]:
    return tuple(rng.getrandbits(1) for _ in range(count))


def _call(rng: Random, names: Collection[str], width: int) -> Call:
    name = rng.choice([each for each in names if GATES[each].num_qubits <= width])
    qubits = tuple(rng.sample(range(width), GATES[name].num_qubits))
    return Call(name, qubits, _angles(rng, GATES[name].num_params))


def _unitary(rng: Random, width: int) -> Amplitudes:
    """Draws a generic unitary, or that of a few gates, where synthesis has its special cases."""
    if rng.random() < 0.3:
        parts = np.random.default_rng(rng.getrandbits(32)).normal(size=(2, 2**width, 2**width))
        return np.asarray(np.linalg.qr(parts[0] + 1j * parts[1])[0], dtype=np.complex128)
    names = ("h", "x", "s", "t", "ry", "rz", "cx", "cx", "cz", "swap", "rxx", "rzz", "cp", "ccx")
    word = [_call(rng, names, width).gate() for _ in range(rng.randint(0, 4 * width))]
    return unitary(word, width) * complex(rng.choice((1, 1, -1, 1j)))


def _terms(rng: Random) -> tuple[paulis.Term, ...]:
    width, letters = rng.randint(1, 3), rng.choice(("IZ", "IX", "IY", "IXYZ", "IXYZ"))
    strings = ("".join(rng.choices(letters, k=width)) for _ in range(rng.randint(1, 4)))
    return tuple((each, rng.choice((1.0, -1.0, 0.5, 0.3, 2.0))) for each in strings)


def _multi_controlled(rng: Random) -> LibraryOperation:
    gate = rng.choice(("x",) * 8 + controls.TARGET_GATES)
    count = rng.choice((0, 1, 2, 3, 3, 4, 4, 5))
    values = (1,) * count if rng.random() < 0.5 else _bits(rng, count)
    angles, targets = _angles(rng, GATES[gate].num_params), rng.choice((1, 1, 1, 2))
    work = min(rng.choice((0, 1, 2, 3)), max(0, count - 1), _WIDEST - count - targets)
    return controls.MultiControlled(gate, values, angles, targets, work, rng.random() < 0.5)


def _select(rng: Random) -> LibraryOperation:
    count, targets = rng.randint(1, 4), rng.choice((1, 1, 2))
    length = min(rng.choice((1, 2, 3, 5, 8, 2**count)), 2**count, 8)
    cases = tuple(_call(rng, ("x", "z", "h", "ry", "rz", "cx"), targets) for _ in range(length))
    return controls.Select(count, targets, cases, rng.choice((0, count - 1)))


def _clifford(rng: Random) -> LibraryOperation:
    width = rng.randint(1, 4)
    word = (_call(rng, paulis.CLIFFORD_GATES, width) for _ in range(rng.randint(0, 8 * width)))
    return paulis.Clifford(width, tuple(word))


def _linear_function(rng: Random) -> LibraryOperation:
    width = rng.randint(2, 5)
    while True:
        rows = tuple(_bits(rng, width) for _ in range(width))
        if reversible.is_invertible(rows):
            return reversible.LinearFunction(rows)


def _adder(rng: Random) -> LibraryOperation:
    b = rng.randint(1, 3)
    a = rng.choice((b, b, rng.randint(1, 3)))
    return reversible.Adder(a, b, rng.choice((b - 1, b - 1, b)))


def _multiplier(rng: Random) -> LibraryOperation:
    a = rng.randint(1, 2)
    b = rng.choice((a, a, 3 - a))
    return reversible.Multiplier(a, b, rng.randint(1, a + b), fresh=rng.random() < 0.7)


def _weighted_sum(rng: Random) -> LibraryOperation:
    weights = tuple(rng.randint(0, 3) for _ in range(rng.randint(1, 3)))
    return reversible.WeightedSum(weights, max(1, sum(weights).bit_length()), fresh=True)


def _comparator(rng: Random) -> LibraryOperation:
    width, geq, fresh = rng.randint(1, 4), rng.random() < 0.5, rng.random() < 0.7
    return reversible.Comparator(width, rng.randint(0, 2**width), geq, fresh=fresh)


def _uniform_state(rng: Random) -> LibraryOperation:
    width = rng.randint(1, 4)
    return dense.UniformState(width, rng.randint(1, 2**width))


def _permutation(rng: Random) -> LibraryOperation:
    width = rng.randint(2, 5)
    return reversible.Permutation(tuple(rng.sample(range(width), width)))


_MAKERS: dict[str, Callable[[Random], LibraryOperation]] = {
    "matrix": lambda rng: dense.Matrix.of(_unitary(rng, rng.choice((1, 2, 2, 2, 3)))),
    "diagonal": lambda rng: dense.Diagonal(_angles(rng, 2 ** rng.randint(1, 4))),
    "state": lambda rng: dense.State.of(_unitary(rng, rng.randint(1, 3))[:, 0]),
    "basis_state": lambda rng: dense.BasisState(_bits(rng, rng.randint(1, 4))),
    "uniform_state": _uniform_state,
    "qft": lambda rng: dense.Fourier(rng.randint(1, 5)),
    "pauli_rotation": lambda rng: paulis.PauliRotation(_terms(rng)[0][0], *_angles(rng, 1)),
    "evolution": lambda rng: paulis.Evolution(_terms(rng), *_angles(rng, 1)),
    "product_formula": lambda rng: paulis.ProductFormula(
        _terms(rng), _angles(rng, 1)[0], rng.choice((1, 1, 2, 2, 4)), rng.randint(1, 2)
    ),
    "multi_controlled": _multi_controlled,
    "select": _select,
    "multiplexed_rotation": lambda rng: controls.MultiplexedRotation(
        rng.choice(("x", "y", "z")), _angles(rng, 2 ** rng.randint(1, 3))
    ),
    "clifford": _clifford,
    "permutation": _permutation,
    "linear_function": _linear_function,
    "adder": _adder,
    "carry_adder": lambda rng: reversible.CarryAdder(rng.randint(1, 3), rng.random() < 0.5),
    "constant_adder": lambda rng: reversible.ConstantAdder(rng.randint(1, 4), rng.randint(-4, 9)),
    "multiplier": _multiplier,
    "weighted_sum": _weighted_sum,
    "comparator": _comparator,
}
