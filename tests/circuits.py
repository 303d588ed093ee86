"""Seeded random circuits for tests. They share no code with the fuzzer's generator."""

import random

from qdiff_adapters.circuit import (
    CTRL,
    INV,
    NEGCTRL,
    Circuit,
    Definition,
    Gate,
    If,
    Measure,
    Modifier,
    Reset,
    Store,
    While,
)
from qdiff_adapters.circuit.conditions import Equals, Logic, Not, is_set
from qdiff_adapters.circuit.gates import GATES

MODIFIERS = [CTRL, CTRL, NEGCTRL, INV, *(Modifier("pow", k) for k in (2, -3, 0, 11, 0.5, -0.3))]


def random_gate(rng, width, modifiers=False, depth=0):
    while True:
        chosen = tuple(rng.choices(MODIFIERS, k=rng.choice([0, 1, 1, 2, 3]) if modifiers else 0))
        name = rng.choice(sorted(GATES))
        needs, definition = GATES[name].num_qubits, None
        params = tuple(rng.uniform(-7, 7) for _ in range(GATES[name].num_params))
        if modifiers and depth < 2 and rng.random() < 0.15:
            name, params, needs = "user", (), rng.randint(1, min(2, width))
            body = tuple(random_gate(rng, needs, True, depth + 1) for _ in range(2))
            definition = Definition(needs, body)
        controls = sum(modifier.is_control for modifier in chosen)
        is_costly = needs > 2 and any(modifier.kind == "pow" for modifier in chosen)
        if needs + controls <= width and not is_costly and (needs or modifiers):
            qubits = tuple(rng.sample(range(width), needs + controls))
            return Gate(name, qubits, params, chosen, definition)


def random_condition(rng, bits):
    chosen = tuple(sorted(rng.sample(range(bits), rng.randint(1, min(2, bits)))))
    plain = Equals(chosen, rng.randrange(1 << len(chosen)))
    joined = Logic(rng.choice(["and", "or", "xor"]), (plain, is_set(rng.randrange(bits))))
    return rng.choice([plain, plain, plain, Not(plain), joined])


def random_body(rng, width, length, modifiers, dynamic, depth=0):
    body = []
    for _ in range(length):
        draw = rng.random() if dynamic else 1
        qubit, bit = rng.randrange(width), rng.randrange(width)
        if draw < 0.15:
            body.append(Measure(qubit, bit))
        elif draw < 0.2:
            body.append(Reset(qubit))
        elif draw < 0.23:
            body.append(Store(bit, random_condition(rng, width)))
        elif draw < 0.38 and depth < 2:
            lengths = rng.randint(1, 2), rng.choice([0, 0, 1])
            arms = (random_body(rng, width, n, modifiers, True, depth + 1) for n in lengths)
            body.append(If(random_condition(rng, width), *arms))
        elif draw < 0.4 and depth < 2 and dynamic == "loops":
            retry = Reset(qubit), Gate("ry", (qubit,), (0.9,)), Measure(qubit, bit)
            body.append(While(is_set(bit), (random_gate(rng, width), *retry)))
        else:
            body.append(random_gate(rng, width, modifiers))
    return tuple(body)


def random_circuit(seed, width=3, length=10, modifiers=False, dynamic=False):
    """`dynamic` is False, True, or "loops" for `while` too."""
    rng = random.Random(seed)
    start = [Gate("u", (q,), tuple(rng.uniform(0, 3) for _ in range(3))) for q in range(width)]
    body = random_body(rng, width, length, modifiers, dynamic)
    measured = rng.sample(range(width), width - 1 if dynamic else width)
    return Circuit.of(width, width, [*start, *body, *map(Measure, measured, range(width))])
