"""This module makes up observables for a circuit, and makes some of its angles trainable."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from qdiff.ir.compact import active_qubits, is_static
from qdiff.ir.observables import projector
from qdiff.ir.symbolic import Symbolic, applied
from qdiff_adapters.circuit import Circuit, Gate, Observable, Term

_MOST_TRAINED = 4


def with_observables(circuit: Circuit, rng: Random) -> Circuit:
    """Gives a circuit random observables and, if it is static, trainable angles."""
    active = sorted(active_qubits(circuit)) or [0]
    qubits = list(range(circuit.num_qubits))
    # One on active qubits alone lets a simulator drop the idle ones.
    among = rng.choice([active, active, qubits])
    bits = {qubit: rng.randrange(2) for qubit in rng.sample(among, min(len(among), 2))}
    observables = _sum(rng, among), projector(bits), _sum(rng, among)
    return replace(
        _trained(circuit, rng) if is_static(circuit) else circuit, observables=observables
    )


def _sum(rng: Random, qubits: list[int]) -> Observable:
    def term(width: int) -> Term:
        chosen = sorted(rng.sample(qubits, min(width, len(qubits))))
        weight = rng.choice([-1, 1]) * rng.randint(1, 8) / 4
        return Term(weight, tuple((qubit, rng.choice("XYZ")) for qubit in chosen))

    terms = [term(width) for width in (1, 1, 2, rng.randint(2, 4), 0)]
    alike = rng.choice(terms)._replace(weight=0.5)
    if rng.random() < 0.3:
        terms.append(alike)
    rng.shuffle(terms)
    return tuple(terms)


def _trained(circuit: Circuit, rng: Random) -> Circuit:
    body = list(circuit.body)
    places = [
        (place, index)
        for place, op in enumerate(body)
        if isinstance(op, Gate) and not any(each.kind == "pow" for each in op.modifiers)
        for index in range(len(op.params))
    ]
    a, b = (Symbolic.of_input(name, rng.randint(3, 12) / 10) for name in "ab")
    forms = [a, 2 * a, -b, a * b, a - b / 2, applied("sin", b)]
    for number, (place, index) in enumerate(rng.sample(places, min(len(places), _MOST_TRAINED))):
        gate, form = body[place], forms[number] if number < 2 else rng.choice(forms)
        assert isinstance(gate, Gate)
        angle = form + (gate.params[index] - float(form))
        body[place] = replace(gate, params=(*gate.params[:index], angle, *gate.params[index + 1 :]))
    return replace(circuit, body=tuple(body))
