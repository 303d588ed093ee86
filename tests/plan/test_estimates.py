"""An observable that no estimator judged is still owed."""

from tests.running import program

OBSERVED = program("h q[0]; t q[0]; h q[0];\n// qdiff: observable Z0", 1)


def test_an_observable_that_nothing_judged_is_named_with_the_reason(qdiff):
    path = qdiff.write("a.qasm", OBSERVED)
    ran = qdiff(path, "-b", "toy")
    assert ran.returncode == 2
    assert "nothing judged <Z0>: these backends have no estimator" in ran.stdout
    assert "Judged nowhere: a.qasm (<Z0>)." in ran.stdout
    assert qdiff.json("fuzz", path, "-b", "toy", "--no-deep", "--count", 1)["unjudged"] == [path]
    assert qdiff("fuzz", path, "-b", "pyquil", "--no-deep", "--count", 1).returncode == 0
