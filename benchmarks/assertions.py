"""False failures of assertions, the cost of exact ones, `locate`, and solved inputs."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest import mock

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from qdiff import reference, stats
from qdiff.assertions import exact
from qdiff.assertions.instrumentation import instrumented
from qdiff.assertions.methods import METHODS
from qdiff.assertions.sites import FROM_ZERO, NotCheckable
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.inputs.circuits import narrowed
from qdiff.ir.distribution import Distribution
from qdiff.oracles.assertion import Asserted, Undecided
from qdiff.suites.generation import _Draft
from tests.assertions.support import CLAIMS, checker_for
from tests.commands.locate.edited import located, versions
from tests.suites.rare import branches_of, rare_program


def false_failures(method, runs=10_000):
    """The shots are drawn from the reference's probabilities, and confirmed as the engine does."""
    rng, options, oracles = np.random.default_rng(0), Options(), []
    for claim, true, _ in CLAIMS:
        asserting = checker_for(f"{true} @{claim}").asserting
        try:
            made = instrumented(asserting.circuit, asserting.sites[0], FROM_ZERO, method)
        except NotCheckable:
            continue
        cases = [Case.of(each.circuit) for each in made]
        oracles.append(Asserted(asserting.sites[0], FROM_ZERO, made, cases, True))

    def fails(oracle):
        def measure(shots, _):
            ideal = (each.expected(options).probabilities for each in oracle.cases)
            drawn = [(e, rng.multinomial(shots, e.weights / e.total).astype(float)) for e in ideal]
            counts = [Distribution(e.width, e.keys[n > 0], n[n > 0]) for e, n in drawn]
            try:
                p_value, _ = replace(oracle, shots=shots).objection(counts, 1e-10, options)
            except Undecided:
                p_value = 1
            return stats.Evidence(p_value, None, None, "", shots)

        return stats.decide(measure, 4096, 1).differs

    return sum(fails(oracles[run % len(oracles)]) for run in range(runs))


def cost():
    rng, body = Random(0), "qubit[18] w;"
    for _ in range(50):
        for _ in range(10):
            a, b = rng.sample(range(18), 2)
            body += f"ry({rng.random():.2f}) w[{a}]; cx w[{a}], w[{b}];"
        body += f"@w[{a}] + w[{b}] < 3\n"
    asserting, checking, watch = checker_for(body).asserting, 0.0, exact._Batch._watch

    def timed(*arguments):
        nonlocal checking
        checking -= time.perf_counter()
        watch(*arguments)
        checking += time.perf_counter()

    began = time.perf_counter()
    reference.simulate(narrowed(asserting.listing.circuit, range(3, 21)))
    middle = time.perf_counter()
    with mock.patch.object(exact._Batch, "_watch", timed):
        assert len(list(exact.check_exactly(asserting.circuit, [FROM_ZERO], 24))) == 50
    return (time.perf_counter() - middle - checking) / (middle - began), checking / (middle - began)


if __name__ == "__main__":
    print("50 exact assertions: {:.2f} simulations, and {:.2f} for their checks".format(*cost()))
    programs = [rare_program(Random(seed)) for seed in range(20)]
    print("arms reached, dead, in all:", np.sum([branches_of(each) for each in programs], axis=0))
    with mock.patch.object(_Draft, "solve_for_goals", lambda *_: []):
        print("by search alone:", np.sum([branches_of(each) for each in programs], axis=0))
    cases = [versions(Random(seed), 1 + seed % 3) for seed in range(100)]
    print("locate is exactly right in", sum(located(*each[:2]) == each[2] for each in cases))
    for name in list(METHODS)[1:]:
        print(f"{name}: {false_failures(name)} false failures in 10,000", flush=True)
