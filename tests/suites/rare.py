"""Programs whose innermost branch few inputs reach, beside one that none does."""

from qdiff.inputs.listing import Listing
from qdiff.suites.coverage import measure_coverage
from qdiff.suites.generation import Aims, generate_suite
from qdiff.suites.probe import Probe


def rare_program(rng, width=6):
    lines = ["OPENQASM 3.0;", 'include "stdgates.inc";', f"qubit[{width}] q;", "qubit f;"]
    lines += [f"bit[{width}] c;", "bit d;", "bit e;"]
    for _ in range(3):
        lines += [f"ry({rng.uniform(0.3, 2.8):.2f}) q[{i}];" for i in range(width)]
        lines += [f"cx q[{i}], q[{(i + 1) % width}];" for i in range(width)]
    # Only one entangled input gets far enough for the last coin to be seen.
    lines += ["c = measure q;", *(f"if (c[{i}] == {rng.randrange(2)}) {{" for i in range(width))]
    lines += ["ry(0.007) f;", "d = measure f;", "if (d) {", "e = measure f;", "if (!e) {", "x f;"]
    return "\n".join([*lines, *"}" * (width + 2), ""])


def branches_of(text, width=6):
    """How many arms the suite reaches, how many are named dead, and how many there are."""
    listing, inputs = Listing.of_text(text), tuple(range(width))
    probe = Probe(listing, inputs, 24)
    made = generate_suite(probe, inputs, Aims(["branch"]))
    measure = measure_coverage(listing, probe, made.suite, 0).measures["classical branch"]
    return measure.covered, sum(goal.kind == "classical" for goal in made.dead), measure.total
