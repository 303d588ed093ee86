"""These are wide circuits of the kinds that people compile for today's devices."""

import itertools
from random import Random

from qdiff_adapters.circuit import Circuit, Gate, Measure, Reset


def ghz(width):
    gates = [Gate("h", (0,)), *(Gate("cx", (q, q + 1)) for q in range(width - 1))]
    return Circuit.of(width, width, [*gates, *(Measure(q, q) for q in range(width))])


def random_clifford(width, layers):
    rng, gates = Random(0), []
    for _ in range(layers):
        order = rng.sample(range(width), width)
        gates += [Gate(rng.choice(["h", "s", "sx", "y"]), (qubit,)) for qubit in order]
        gates += [
            Gate(rng.choice(["cx", "cz"]), tuple(order[i : i + 2])) for i in range(0, width - 1, 2)
        ]
    return Circuit.of(width, 0, gates)


def surface_code(distance, rounds=2):
    """The rotated code. Its checks are measured and reset in each round."""
    data = {at: n for n, at in enumerate(itertools.product(range(distance), repeat=2))}
    checks = []
    for row, column in itertools.product(range(-1, distance), repeat=2):
        corners = [(row + i, column + j) for i in (0, 1) for j in (0, 1)]
        near, is_x = [data[each] for each in corners if each in data], (row + column) % 2
        if len(near) == 4 or (len(near) == 2 and is_x == (row in (-1, distance - 1))):
            checks.append((len(data) + len(checks), is_x, near))
    body, bits = [], itertools.count()
    for own, is_x, near in checks * rounds:
        turn = [Gate("h", (own,))] * is_x
        body += [*turn, *(Gate("cx", (own, q) if is_x else (q, own)) for q in near), *turn]
        body += [Measure(own, next(bits)), Reset(own)]
    body += [Measure(qubit, next(bits)) for qubit in data.values()]
    return Circuit.of(len(data) + len(checks), next(bits), body)


def adder(size, a=0xDEADBEEFCAFEF00D, b=0x0123456789ABCDEF):
    """Cuccaro's: a carry, then b and a by turns, and the carry out."""
    ones = [1 + 2 * i + odd for i in range(size) for odd in (0, 1) if (b, a)[odd] >> i & 1]
    gates, triples = (
        [Gate("x", (q,)) for q in ones],
        [(q, q + 1, q + 2) for q in range(0, 2 * size, 2)],
    )
    for x, y, z in triples:
        gates += [Gate("cx", (z, y)), Gate("cx", (z, x)), Gate("ccx", (x, y, z))]
    gates.append(Gate("cx", (2 * size, 2 * size + 1)))
    for x, y, z in reversed(triples):
        gates += [Gate("ccx", (x, y, z)), Gate("cx", (z, x)), Gate("cx", (x, y))]
    return Circuit.of(2 * size + 2, 0, gates)


def ising(width, steps=3):
    """Kicked, on the first qubits of a heavy-hex lattice."""
    from qiskit_ibm_runtime.fake_provider import FakeSherbrooke

    lattice = FakeSherbrooke().coupling_map
    edges = sorted({tuple(sorted(each)) for each in lattice.get_edges() if max(each) < width})
    step = [Gate("rx", (q,), (0.7,)) for q in range(width)] + [
        Gate("rzz", e, (0.4,)) for e in edges
    ]
    return Circuit.of(width, 0, step * steps)
