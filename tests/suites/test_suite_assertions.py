import pytest

from tests.programs import three

# It copies q[0], and leaves a scratch qubit that no outcome shows set if the input is 1.
COPY = "qubit r;\ncx q[0], r;\ncx r, q[1];\n%s\n// qdiff: assert %s\nc[0] = measure q[1];"
CLEAN = "cx q[0], r;"
HEAD = 'format = 2\nqubits = ["q[0]"]\n'
TESTS = {
    "0": '[[test]]\ninput = "0"\nexpect = { "0" = 1 }\n',
    "1": '[[test]]\ninput = "1"\nexpect = { "1" = 1 }\n',
    "+": '[[test]]\ninput = "+"\nexpect = { "0" = 0.5, "1" = 0.5 }\n',
}


def write(shell, cleaning, claim, inputs):
    shell.write(c=three(COPY % (cleaning, claim), 2, 1), s=HEAD + "".join(map(TESTS.get, inputs)))


@pytest.mark.parametrize(
    ("cleaning", "claim", "inputs", "status", "exit_status"),
    [
        (CLEAN, "zero r", "01+", "pass", 0),
        ("", "zero r", "01", "fail", 1),
        ("", "zero r", "+", "fail", 1),
        ("", "zero r", "0", "pass", 0),
        (CLEAN, "q[1] == old(q[0])", "+1", "pass", 0),
        (CLEAN, "q[1] != old(q[0])", "+1", "fail", 1),
        (CLEAN, "q[1] != old(q[0])", "+", "unsupported", 2),
    ],
)
def test_assertions_hold_from_the_tests_inputs(shell, cleaning, claim, inputs, status, exit_status):
    write(shell, cleaning, claim, inputs)
    statuses = [each["status"] for each in shell.json("test c s -b reference")["results"]]
    assert (statuses, shell.status) == (["pass"] * len(inputs) + [status], exit_status)


def test_a_misspelt_assertion_is_refused_beside_a_suite(shell):
    shell.write(c=three("// qdiff: asert zero q\nc[0] = measure q[0];", 2, 1), s=HEAD + TESTS["0"])
    assert shell("test c s -b reference") == 2
    assert "c:4:" in shell.err


def test_an_assertion_is_checked_at_each_tests_params(shell):
    body = "input int n;\nif (n == 1) {\nx q[1];\n// qdiff: assert q[1] == %d\n}\n"
    tests = "".join(f"[[test]]\nparams = {{ n = '{n}' }}\nnever = ['1']\n" for n in (0, 1))
    for value, status in ((1, 0), (0, 1)):
        shell.write(c=three(body % value + "c[0] = measure q[0];", 2, 1), s=HEAD + tests)
        assert shell("test c s -b reference --param n=0") == status
    assert "at n=1" in shell.out and "6: x q[1];" in shell.out


def test_a_named_backend_checks_them_too(shell):
    write(shell, "", "zero r", "1")
    found = [(e["backend"], e["status"]) for e in shell.json("test c s -b pyquil")["results"]]
    assert found[2:] == [("reference", "fail"), ("pyquil", "fail")]


def test_generate_says_that_its_suite_will_fail(shell):
    write(shell, "", "zero r", "0")
    assert shell("test c new --generate --inputs q[0]") == 0
    assert "c:8: assert zero r: it is false" in shell.out
    assert shell("test c new -b reference") == 1


def test_locate_holds_versions_to_both(shell):
    write(shell, "", "zero r", "01")
    shell.write(good=three(COPY % (CLEAN, "zero r"), 2, 1))
    assert shell("locate good c s") == 1
    assert f"-{CLEAN}" in shell.out


def test_a_mutant_that_only_an_assertion_sees_is_killed(shell):
    write(shell, CLEAN, "zero r", "01")
    mutants = shell.json("mutate c s")["mutants"]
    (deleted,) = (e for e in mutants if (e["operator"], e["line"]) == ("delete gate", 7))
    assert (deleted["status"], deleted["killed_by"]) == ("killed", "assert zero r")
