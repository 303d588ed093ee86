import pytest

from qdiff.inputs.corpus import corpus_inputs
from tests.programs import two

FLIP = two("x q[0];\nmeasure q -> c;", 1, 1)
ON_ZERO = 'format = 1\n[[test]]\ninput = "0"\nexpect = { "1" = 1 }\n'


def test_a_circuit_that_fails_its_own_suite_is_not_scored(shell):
    shell.write(c=FLIP.replace("x q", "z q"), s=ON_ZERO)
    assert shell("mutate c s") == 2
    assert "does not pass 'test 1' (line 2)" in shell.err


def test_too_many_mutants_are_sampled_and_too_much_work_is_refused(shell):
    shell.write(c=FLIP, s=ON_ZERO)
    assert shell("mutate c s --max-mutants 5") == 0
    assert "a random sample of 5 of the 24 mutants" in shell.out
    shell.write(c=two("h q;" * 10 + "measure q[0] -> c[0];", 24, 1))
    shell.write(s='format = 1\n[[test]]\nnever = ["1"]')
    assert shell("mutate c s") == 2
    assert "refused" in shell.err
    assert "--max-mutants 33 would fit" in shell.err


@pytest.mark.parametrize("name", ["grover-2", "teleportation", "qft-3"])
def test_a_generated_suite_kills_the_mutants_of_an_algorithm(shell, name):
    (given,) = (each for each in corpus_inputs(["algorithm"]) if each.path.stem == name)
    shell.write(c=given.path.read_text())
    assert shell("test c s --generate") == 0
    assert shell("mutate c s --fail-under 95") == 0


def test_a_sample_passes_fail_under_only_if_it_shows_the_score(shell):
    shell.write(c=FLIP, s=ON_ZERO)
    assert shell("mutate c s --max-mutants 20 --fail-under 50") == 0
    assert shell("mutate c s --max-mutants 20 --fail-under 100") == 2
    assert "--max-mutants 24 scores them all" in shell.err
    assert shell("mutate c s --fail-under 100") == 0
