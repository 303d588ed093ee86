"""This module says what PennyLane's arithmetic templates mean, by their documented formulas.

The qubits of these gates are wire labels, and a register's first wire is its most significant.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from math import pi
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.circuit import INV, Gate
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.lift_gates import fourier, placed
from qdiff_adapters.lift_labelled import controlled, grouped, raised
from qdiff_adapters.lift_permutations import addends, addition, of_permutation, require_listable
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.pennylane.sdk import settings_of

Wires = Sequence[Any]
Addend = tuple[int, Wires]  # a number, and the wires that must all be 1 for it to count


class Bound(NamedTuple):
    """A bound says that the register must spell less than `limit`. A limit of 1 asks for zeros."""

    register: Wires
    limit: int


class Formula(NamedTuple):
    """A formula's gates do what a template does, on the inputs that keep within the bounds."""

    gates: Sequence[Gate]
    bounds: Sequence[Bound] = ()
    # A register that it takes in the Fourier basis, and what it does before the transform. The
    # bounds are of that basis too.
    fourier_register: Wires = ()
    before_fourier: Sequence[Gate] = ()


def formula_of(op: Any) -> Formula | None:
    """Returns None unless the operator is such a template, in a form that has a formula."""
    return _FORMULAS[type(op)](op) if type(op) in _FORMULAS else None


def _registers(op: Any, *names: str) -> list[list[Any]]:
    settings = {"work_wires": None, "work_wire": None, **settings_of(op)}  # no other may be absent
    given = (settings[name] for name in names)
    return [[] if each is None else list(qml.wires.Wires(each)) for each in given]


def _weights(register: Wires) -> list[Addend]:
    return [(1 << power, [wire]) for power, wire in enumerate(reversed(register))]


def _modular(
    name: str, register: Wires, mod: int, image: Callable[[Any], Any], ones: Wires = ()
) -> Gate:
    """Returns a gate that maps the residues, and leaves the values past them alone."""
    require_listable(name, len(register))
    values = np.arange(1 << len(register))
    whole = of_permutation(name, np.where(values < mod, image(values) % mod, values))
    return controlled(placed(whole, register), ones, [1] * len(ones))


def _sum_into(op: Any, register: Wires, work: Wires, terms: Iterable[Addend]) -> Formula:
    mod = int(settings_of(op).get("mod", 1 << len(register)))
    if mod == 1 << len(register):
        return Formula([each for term, ones in terms for each in addition(term, register, ones)])

    def adding(term: int, ones: Wires) -> Gate:
        return _modular(op.name, register, mod, lambda value: value + term % mod, ones)

    gates = [adding(term, ones) for term, ones in terms if term % mod]
    return Formula(gates, [Bound(register, mod), Bound(work, 1)])


def _product_into(op: Any, register: Wires, factors: Iterable[Addend]) -> Formula | None:
    mod, (work,) = int(settings_of(op)["mod"]), _registers(op, "work_wires")
    if len(work) != len(register) + (0 if mod == 1 << len(register) else 2):
        return None

    def multiplying(factor: int, ones: Wires) -> Gate:
        return _modular(op.name, register, mod, lambda value: value * (factor % mod), ones)

    gates = [multiplying(factor, ones) for factor, ones in factors]
    return Formula(gates, [Bound(register, mod), Bound(work, 1)])


def _adder(op: Any) -> Formula:
    x, work = _registers(op, "x_wires", "work_wires")
    return _sum_into(op, x, work, [(int(settings_of(op)["k"]), [])])


def _phase_adder(op: Any) -> Formula | None:
    x, work = _registers(op, "x_wires", "work_wire")
    k, mod = int(settings_of(op)["k"]), settings_of(op)["mod"]
    if 1 << len(x) > mod > 1 << len(x) - 1:  # the sum needs a wire to spare
        return None
    plain = _sum_into(op, x, work, [(k, [])])
    if mod == 1 << len(x):
        gates = [turn("p", 2 * pi * (k * weight % mod) / mod, *on) for weight, on in _weights(x)]
    else:
        transform = grouped("QFT", x, fourier(x))
        gates = [raised(transform, INV), *plain.gates, transform]
    return Formula(gates, plain.bounds, x, plain.gates)


def _semi_adder(op: Any) -> Formula:
    x, y, work = _registers(op, "x_wires", "y_wires", "work_wires")
    return _sum_into(op, y, work, _weights(x))._replace(bounds=[Bound(work, 1)])


def _out_adder(op: Any) -> Formula:
    x, y, output, work = _registers(op, "x_wires", "y_wires", "output_wires", "work_wires")
    return _sum_into(op, output, work, _weights(x) + _weights(y))


def _out_multiplier(op: Any) -> Formula:
    x, y, output, work = _registers(op, "x_wires", "y_wires", "output_wires", "work_wires")
    pairs = itertools.product(_weights(x), _weights(y))
    return _sum_into(op, output, work, [(m * n, [*ps, *qs]) for (m, ps), (n, qs) in pairs])


def _out_poly(op: Any) -> Formula:
    inputs, function, mod = map(
        settings_of(op).__getitem__, ("input_registers", "polynomial_function", "mod")
    )
    output, work = _registers(op, "output_wires", "work_wires")
    wires = [wire for register in inputs for wire in register]
    require_listable(op.name, len(wires))
    points = itertools.product(*(range(1 << len(register)) for register in inputs))
    values = [round(function(*point)) % mod for point in points]
    return _sum_into(op, output, work, addends(values, wires, mod))


def _multiplier(op: Any) -> Formula | None:
    (x,) = _registers(op, "x_wires")
    return _product_into(op, x, [(int(settings_of(op)["k"]), [])])


def _mod_exp(op: Any) -> Formula | None:
    x, output = _registers(op, "x_wires", "output_wires")
    base, mod = int(settings_of(op)["base"]), int(settings_of(op)["mod"])
    return _product_into(op, output, [(pow(base, power, mod), on) for power, on in _weights(x)])


def _digits(value: int, width: int) -> list[int]:
    return [value >> place & 1 for place in reversed(range(width))]


def _qrom(op: Any) -> Formula | None:
    address, target, work = _registers(op, "control_wires", "target_wires", "work_wires")
    if work and not settings_of(op)["clean"]:  # what stays on the work wires is not stated
        return None
    entries = op.data[0] if op.data else settings_of(op)["bitstrings"]
    gates = [
        controlled(gate("x", wire), address, _digits(index, len(address)))
        for index, entry in enumerate(entries)
        for wire, digit in zip(target, entry)
        if int(digit)
    ]
    return Formula(gates, [Bound([*target, *work], 1)] if work else ())


def _temporary_and(op: Any) -> Formula:
    *inputs, target = op.wires
    flip = controlled(gate("x", target), inputs, settings_of(op)["control_values"])
    return Formula([flip], [Bound([target], 1)])


def _comparator(op: Any) -> Formula:
    """Returns the formula of a comparator.

    A number is less if it has a 0 for a 1 of the value, and the same digits above that.
    """
    *register, target = op.wires
    value, flip = int(settings_of(op)["value"]), gate("x", target)
    is_past_all = value >= 1 << len(register)
    digits = _digits(value, len(register)) if value > 0 and not is_past_all else []
    gates = [flip] if settings_of(op)["geq"] != is_past_all else []
    for place, digit in enumerate(digits):
        if digit:
            gates.append(controlled(flip, register[: place + 1], [*digits[:place], 0]))
    return Formula(gates)


TEMPLATES: dict[str, Callable[[Any], Formula | None]] = {
    "Adder": _adder,
    "PhaseAdder": _phase_adder,
    "SemiAdder": _semi_adder,
    "OutAdder": _out_adder,
    "OutMultiplier": _out_multiplier,
    "OutPoly": _out_poly,
    "Multiplier": _multiplier,
    "ModExp": _mod_exp,
    "QROM": _qrom,
    "TemporaryAND": _temporary_and,
    "IntegerComparator": _comparator,
}
_FORMULAS = {getattr(qml, name): each for name, each in TEMPLATES.items() if hasattr(qml, name)}
