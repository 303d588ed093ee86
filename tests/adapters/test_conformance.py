"""One suite that every adapter must pass, on its default route."""

from dataclasses import replace

import pytest

from qdiff.checks import Case
from qdiff.commands.backends.conformance import conformance
from qdiff.workers import parse_route
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import Shots
from tests.asking import counts_of
from tests.circuits import random_circuit

pytestmark = pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pyquil", "pennylane"])


def test_the_whole_suite_passes(asker, sdk):
    checks = list(conformance(*asker, parse_route(sdk)))
    assert [(name, result) for name, result in checks if result.status != "agree"] == []
    assert len(checks) > 2 * len(GATES)


@pytest.mark.parametrize(
    "kind", [{}, {"modifiers": True}, {"dynamic": True}], ids=["static", "modifiers", "dynamic"]
)
def test_random_circuits_agree_exactly_and_in_shots(asker, sdk, kind):
    for seed in range(6):
        case = Case.of(random_circuit(seed, length=8, **kind))
        verdict = asker.using(shots=64).examine(case, parse_route(sdk))
        assert (verdict.status, verdict.message) == ("agree", ""), case.text
        assert verdict.detail.distance < 1e-10
        assert counts_of(verdict)


def test_a_seed_fixes_the_shots_of_a_dynamic_circuit(asker, sdk):
    case = Case.of(random_circuit(3, dynamic=True))

    def counts(seed):
        run = asker.send(case, parse_route(sdk), Shots(64, seed, 2.0))
        return run.distribution.likeliest(8)

    assert counts(1) == counts(1) != counts(2**30)


def test_the_sdks_own_inverse_undoes_a_circuit(asker, sdk):
    backend = parse_route("pyquil:reference" if sdk == "pyquil" else sdk)
    circuit = random_circuit(0)
    circuit = replace(circuit, body=(*circuit.body, Gate("h", (0,)), Gate("t", (1,))))
    assert asker.examine_laws(Case.of(circuit), backend).status == "agree"
