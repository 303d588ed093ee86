"""Each SDK's channels of noise mean what the reference's do."""

import math

import pytest

from qdiff import reference
from qdiff.checks import Case
from qdiff.config.noise import parse_noise
from qdiff.oracles.exact import compare
from qdiff.workers import parse_route
from qdiff_adapters.protocol import Probabilities
from tests.asking import counts_of
from tests.circuits import random_circuit
from tests.running import program

SDKS = ["qiskit", "cirq", "pyquil", "pennylane"]
CHANNELS = ["depolarizing=0.1", "amplitude_damping=0.2", "phase_damping=0.3", "bit_flip=0.05"]


@pytest.mark.parametrize("sdk", SDKS)
@pytest.mark.parametrize("noise", [*([each] for each in CHANNELS), CHANNELS, ["readout=0.02,0.1"]])
def test_each_sdk_agrees_on_each_channel_that_it_has(asker, sdk, noise):
    case = Case.of(random_circuit(4, length=6, modifiers=True))
    verdict = asker.using(noise=tuple(noise)).examine(case, parse_route(sdk))
    if sdk == "pyquil" and "readout" in noise[0]:
        assert verdict.status == "unsupported"
    else:
        assert (verdict.status, verdict.message) == ("agree", "")
        assert verdict.detail.distance < 1e-9
        assert counts_of(verdict)


@pytest.mark.parametrize("sdk", ["qiskit", "cirq"])
def test_a_gate_that_is_not_taken_brings_no_noise(asker, sdk):
    text = program("ry(1) q[0]; measure q[0] -> c[0]; if (c == 1) x q[1]; measure q[1] -> c[1];", 2)
    noisy = asker.using(noise=("bit_flip=0.2",))
    assert noisy.examine(Case.of_text(text), parse_route(sdk)).status == "agree"


@pytest.mark.parametrize("sdk", SDKS)
def test_a_mix_up_of_the_depolarising_convention_is_caught(asker, sdk):
    """The SDK gets p where the other convention's 3p/4 belongs, as an unwary user would give it."""
    case = Case.of_text(program("h q[0]; cx q[0], q[1]; measure q -> c;", 2))
    meant = reference.simulate_noisy(case.circuit, parse_noise(("depolarizing=0.03",)))
    planted = asker.using(noise=("depolarizing=0.04",))
    verdict = compare(planted.send(case, parse_route(sdk), Probabilities()), meant)
    assert (verdict.status, verdict.oracle.name) == ("differ", "exact")


def test_the_command_states_its_limit_and_misreads_idle_qubits_too(qdiff):
    qdiff.write("wide.qasm", program("h q;", 11))
    qdiff.write("idle.qasm", program("x q[0]; measure q[0] -> c[0]; measure q[19] -> c[1];", 20))
    options = "-b", "qiskit", "-b", "qiskit:stabilizer", "--noise", "readout=0.5,0"
    wide, idle = qdiff.json("wide.qasm", "idle.qasm", *options)["circuits"]
    assert "with noise the limit is 10" in wide["results"][0]["message"]
    assert [each["status"] for each in idle["results"]] == ["agree", "unsupported"]
    assert all(math.isclose(p, 0.5) for p in idle["reference"]["probabilities"].values())
