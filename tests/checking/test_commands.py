import pytest

from tests.checking.support import two

SUITE = 'format = 1\n[[test]]\nname = "flips"\nexpect = { "01" = 1 }\n'


@pytest.fixture(autouse=True)
def files(shell):
    shell.write(x=two("x q[0];"), hzh=two("h q[0]; z q[0]; h q[0];"), y=two("y q[0];"), s=SUITE)
    shell.write(bad=two("x q[5];"), dynamic=two("reset q[0];"), z=two("z q[0];"))


def test_equiv_follows_the_exit_status_of_diff(shell):
    assert shell.json("equiv x hzh")["verdict"] == "equivalent"
    assert shell.status == 0
    document = shell.json("equiv x y")
    assert (shell.status, document["format"], document["inputs"]) == (1, 1, ["q[0]", "q[1]"])
    assert document["results"][0]["witness"]["input"] == "0+"


def test_a_suite_runs_on_the_reference_and_on_a_backend(shell):
    results = shell.json("test x s -b pyquil")["results"]
    assert [(r["backend"], r["status"]) for r in results] == [
        ("reference", "pass"),
        ("pyquil", "pass"),
    ]
    assert shell("test z s -b reference") == 1
    assert "s:2: flips (input 00)\n  reference: forbidden outcome: 00 must never" in shell.out


def test_a_test_that_ran_nowhere_is_trouble(shell):
    assert shell("test x s -b reference --max-qubits 1") == 2
    assert "limit" in shell.out


def test_generation_replaces_a_suite_only_by_force(shell):
    assert shell("test x s --generate") == 2
    assert (shell.folder / "s").read_text() == SUITE
    assert shell("test x s --generate --force --inputs q[0]") == 0
    coverage = shell.json("test x s -b reference --coverage")["coverage"]
    assert coverage["measures"]["input"] == {"covered": 2, "total": 2, "is_estimate": False}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("equiv x", "two circuits"),
        ("equiv x bad", "bad:4:5: index 5"),
        ("equiv x missing", "cannot read"),
        ("equiv x y --identity", "one circuit"),
        ("equiv x y --layout 0", "places 1 qubits"),
        ("equiv x y --layout 0,0", "one place"),
        ("equiv x y --layout 0,2", "from 0 to 1"),
        ("equiv x y --layout a", "START:END"),
        ("equiv x y --inputs r", "unknown qubit"),
        ("equiv x y --tolerance nan", "--tolerance"),
        ("equiv x dynamic --compare states", "dynamic"),
        ("test x missing", "No such file"),
        ("test x s --until input", "need --generate"),
        ("test x x --generate --force", "a circuit's path"),
        ("test x new --generate --until inputs", "did you mean 'input'"),
        ("test x s --json s", "the suite's"),
        ("mutate x s --fail-under 101", "percentage"),
        ("mutate x s --shots 10", "add -b"),
    ],
)
def test_wrong_usage_is_trouble(shell, line, words):
    assert shell(line) == 2
    assert words in shell.err
