from collections import Counter

import pytest

from qdiff.commands.mutate.mutants import Mutant, mutants_of
from qdiff.commands.mutate.score import judge_mutant
from qdiff.equiv.conclusion import Limits
from qdiff.inputs.corpus import corpus_inputs
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State
from qdiff.suites.suite import Suite, SuiteTest
from tests.programs import three, two

FLIP = two("x q[0];\nmeasure q -> c;", 1, 1)
ON_ZERO = 'format = 1\n[[test]]\ninput = "0"\nexpect = { "1" = 1 }\n'


def counts(document):
    fates = ("mutants", "killed", "survived", "equivalent")
    return {name: tuple(row[f] for f in fates) for name, row in document["operators"].items()}


def test_the_score_of_a_flip_is_as_worked_out(shell):
    """Of the 11 one-qubit gates, x and y flip, z s t rz p are phases, and h sx rx ry do neither.

    In x's place y is equivalent, and the others leave a 0. After x the five phases are
    equivalent, and so is a measurement.
    """
    shell.write(c=FLIP, s=ON_ZERO)
    document = shell.json("mutate c s")
    assert counts(document) == {
        "replace gate": (10, 9, 0, 1),
        "delete gate": (1, 1, 0, 0),
        "insert gate": (11, 6, 0, 5),
        "insert measurement": (1, 0, 0, 1),
        "delete measurement": (1, 1, 0, 0),
    }
    assert document["total"]["score"] == 1


def test_the_score_of_a_weak_suite_is_as_worked_out(shell):
    """On 0, h gives an even split. So does sx in its place, but not on other inputs.

    After h, the state + keeps its even split under x, y, sx and rx, and under the five phases,
    which alone are equivalent. h and ry break it.
    """
    shell.write(c=FLIP.replace("x q", "h q"), s=ON_ZERO.replace('"1" = 1', '"0" = 0.5, "1" = 0.5'))
    document = shell.json("mutate c s")
    assert counts(document)["replace gate"] == (10, 9, 1, 0)
    assert counts(document)["insert gate"] == (11, 2, 4, 5)
    assert document["total"]["score"] == 13 / 18
    assert shell("mutate c s --fail-under 72") == 0
    assert shell("mutate c s --fail-under 73") == 1
    assert "@@ -4,1 +4,1 @@\n-h q[0];\n+sx q[0];\n" in shell.out
    assert "@@ -4,1 +4,2 @@\n h q[0];\n+x q[0];\n" in shell.out
    assert "72.2%" in shell.out


def test_a_backend_kills_the_same_mutants(shell):
    shell.write(c=FLIP, s=ON_ZERO)
    by_shots = shell.json("mutate c s -b pyquil --mode sampled --shots 200")
    assert counts(by_shots) == counts(shell.json("mutate c s"))


def test_a_circuit_that_fails_its_own_suite_is_not_scored(shell):
    shell.write(c=FLIP.replace("x q", "z q"), s=ON_ZERO)
    assert shell("mutate c s") == 2
    assert "does not pass 'test 1' (line 2)" in shell.err


def test_a_mutant_whose_loop_never_ends_is_killed(shell):
    body = "c[0] = measure q[0];\nwhile (!c[0]) {\n  x q[0];\n  c[0] = measure q[0];\n}"
    shell.write(c=three(body, 1, 1), s=ON_ZERO)
    mutants = shell.json("mutate c s --max-mutants 6 --seed 1")["mutants"]
    assert any(m["status"] == "killed" and "does not end" in m["message"] for m in mutants)


def test_too_many_mutants_are_sampled_and_too_much_work_is_refused(shell):
    shell.write(c=FLIP, s=ON_ZERO)
    assert shell("mutate c s --max-mutants 5") == 0
    assert "a random sample of 5 of the 24 mutants" in shell.out
    shell.write(c=two("h q;" * 10 + "measure q[0] -> c[0];", 24, 1))
    shell.write(s='format = 1\n[[test]]\nnever = ["1"]')
    assert shell("mutate c s") == 2
    assert "refused" in shell.err
    assert "--max-mutants 33 would fit" in shell.err


@pytest.mark.parametrize(
    ("text", "measurements"),
    [
        (two("gate g(a) b { rz(a) b; }\ng(1) q;\nif (c==0) U(1,2,3)q[0]; // why", 2, 1), 0),
        (three("c = measure q;\nif (c[0]) x q[0]; else for int i in {0, 1} h q[i];", 2, 2), 1),
        (three("def f(qubit a) { bit b = measure a; inv @ s a; }\nf(q[0]);\nint n = 1;"), 1),
        (three("@note x q;\nctrl @ pow(2) @ t q[0], q[1];\nlet r = q[0:1];\nh r;"), 0),
        ("qubit q;\nh q;\nmeasure q;", 1),
    ],
)
def test_every_edit_is_a_valid_program_that_keeps_the_outcomes_width(text, measurements):
    listing = Listing.of_text(text)
    mutants, possible = mutants_of(listing, 1000, 0)
    operators = Counter(mutant.operator for mutant in mutants)
    assert len(mutants) == possible
    assert operators["delete measurement"] == measurements
    assert operators["replace gate"] and operators["insert measurement"]
    assert len({len(mutant.circuit(listing).output_bits) for mutant in mutants}) == 1
    assert all(mutant.text(listing) != listing.text for mutant in mutants)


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


def test_wide_mutants_are_judged_by_the_wide_references():
    """A z keeps the outcomes of a GHZ state of 40 qubits, and an x does not."""
    chain = "".join(f"cx q[{n}], q[{n + 1}];\n" for n in range(39))
    listing = Listing.of_text(two(f"h q[0];\n{chain}measure q -> c;", 40, 40))
    at = listing.text.index("cx q[20]")
    suite = Suite((), [SuiteTest("", State(""), None)])
    fates = [
        judge_mutant(
            listing, Mutant("insert gate", at, at, new), suite, lambda _: (), Limits()
        ).fate
        for new in ("z q[20];", "x q[20];")
    ]
    assert fates == ["equivalent", "survived"]
