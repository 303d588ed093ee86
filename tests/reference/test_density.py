"""The reference runs each channel of noise as it is defined."""

import pytest

from qdiff import qasm, reference
from qdiff.config.noise import parse_noise
from qdiff.ir.compact import prepare
from qdiff.ir.distribution import side_by_side
from qdiff.ir.noise import Noise
from tests.circuits import random_circuit
from tests.running import program


@pytest.mark.parametrize(
    ("noise", "body", "one"),
    [
        ("depolarizing=0.2", "x q;", 0.9),
        ("amplitude_damping=0.3", "x q;", 0.7),
        ("bit_flip=0.1", "x q; id q;", 0.82),
        ("phase_damping=0.36", "h q; h q;", 0.1),
        ("readout=0.1,0.25", "x q;", 0.75),
        ("readout=0.1,0.25", "measure q -> c; if (c == 1) x q;", 0.1 * 0.75 + 0.9 * 0.1),
    ],
)
def test_the_reference_gives_each_channel_its_definition(noise, body, one):
    circuit = qasm.read_text(program(body + "measure q -> c;", 1)).circuit
    found = reference.simulate_noisy(circuit, parse_noise((noise,))).probabilities
    assert dict(found.likeliest(2)) == pytest.approx({1: one, 0: 1 - one})


@pytest.mark.parametrize("seed", range(12))
def test_with_no_channel_the_density_matrix_gives_what_the_state_does(seed):
    circuit = prepare(random_circuit(seed, modifiers=True, dynamic="loops"))
    both = reference.simulate(circuit), reference.simulate_noisy(circuit, Noise())
    pure, mixed = side_by_side(*(each.probabilities for each in both))
    assert mixed == pytest.approx(pure, abs=1e-11)
