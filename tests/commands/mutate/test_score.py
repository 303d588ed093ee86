"""Each mutant is killed, survives or is equivalent."""

from qdiff.commands.mutate.mutants import Mutant
from qdiff.commands.mutate.score import judge_mutant
from qdiff.equiv.conclusion import Limits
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


def test_a_mutant_whose_loop_never_ends_is_killed(shell):
    body = "c[0] = measure q[0];\nwhile (!c[0]) {\n  x q[0];\n  c[0] = measure q[0];\n}"
    shell.write(c=three(body, 1, 1), s=ON_ZERO)
    mutants = shell.json("mutate c s --max-mutants 6 --seed 1")["mutants"]
    assert any(m["status"] == "killed" and "does not end" in m["message"] for m in mutants)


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
