"""One suite that every adapter must pass, on its default route."""

from dataclasses import replace

import pytest

from qdiff.compare.conformance import conformance
from qdiff.ir.circuit import Gate
from qdiff.ir.gates import GATES
from qdiff.oracles import Case
from qdiff.workers import parse_route
from tests.circuits import random_circuit

pytestmark = pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pyquil", "pennylane"])


def test_the_whole_suite_passes(examiner, sdk):
    checks = list(conformance(examiner, parse_route(sdk)))
    assert [check for check in checks if check.outcome != "pass"] == []
    assert len(checks) > 2 * len(GATES)


@pytest.mark.parametrize(
    "kind", [{}, {"modifiers": True}, {"dynamic": True}], ids=["static", "modifiers", "dynamic"]
)
def test_random_circuits_agree_exactly_and_in_shots(examiner, sdk, kind):
    for seed in range(6):
        case = Case.of(random_circuit(seed, length=8, **kind))
        verdict = examiner.using(shots=64).examine(case, parse_route(sdk))
        assert (verdict.status, verdict.message) == ("agree", ""), case.text
        assert verdict.distance < 1e-10
        assert verdict.sampled is not None


def test_a_seed_fixes_the_shots_of_a_dynamic_circuit(examiner, sdk):
    case = Case.of(random_circuit(3, dynamic=True))

    def counts(seed):
        run = examiner.runner.run(case, parse_route(sdk), "sampled", shots=64, seed=seed)
        return run.distribution().likeliest(8)

    assert counts(1) == counts(1) != counts(2**30)


def test_the_sdks_own_inverse_undoes_a_circuit(examiner, sdk):
    backend = parse_route("pyquil:reference" if sdk == "pyquil" else sdk)
    circuit = random_circuit(0)
    circuit = replace(circuit, body=(*circuit.body, Gate("h", (0,)), Gate("t", (1,))))
    assert examiner.judge_laws(Case.of(circuit), backend).status == "agree"
