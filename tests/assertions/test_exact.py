import pytest

from tests.assertions.support import BELL, CLAIMS, checker_for, statuses


@pytest.mark.parametrize(("claim", "true", "false"), CLAIMS)
def test_each_form(claim, true, false):
    assert statuses(f"{true} @{claim}") + statuses(f"{false} @{claim}") == ["agree", "differ"]


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("for int i in [0:1] { x q[i]; @q[i] == 1 && q == 2**(i + 1) - 1\n}", "agree"),
        ("for int i in {0, 1} { x q[i]; @q == i + 1\n}", "differ"),
        ("def f(qubit a, int[8] n) { x a; @a == n\n}\nf(r, 1); f(r, 0); f(q[1], 1);", "agree"),
        ("def f(qubit[2] r2) { @zero r2\n x r2; }\nf(q); f(q);", "differ"),
        ("let pair = q[1:1] ++ q[0:0]; x q[1]; @pair == 1", "agree"),
        (BELL + "c[0] = measure q[0]; if (c[0]) { @q == 3\n} else { @zero q\n}", "agree agree"),
        ("x r; while (c != 3) { @r == 1\n reset q; h q; c = measure q; }", "agree"),
        ("while (c != 3) { @zero r\n x r; reset q; h q; c = measure q; }", "differ"),
        ("c = measure q; if (c == 1) { @zero r\n}", "inconclusive"),
        ("h q; c = measure q; @classical q", "agree"),
        ("ry(0.0002) r; @zero r", "differ"),
        ("rzz(0) q[0], q[1];".replace("rzz(0)", "h q; cp(0.0001)") + " @separable q", "differ"),
        ("x r; @4 / q[0] == 4", "differ"),
        ("@2**(10**6 + r) > 0", "unsupported"),
        ("qubit zero; x zero; @zero == 1", "agree"),
    ],
)
def test_where_and_how(body, wanted):
    assert statuses(body) == wanted.split()


def test_a_failure_names_an_input_and_only_the_lines_that_can_matter():
    checker = checker_for("cx q[0], r;\nh q[1];\nx r;\n@r == old(q[0])\nx r;", "q")
    (outcome,) = checker.on_reference()
    assert outcome.start.words(checker.asserting.circuit) == "q=0"
    assert [line.number for line in checker.asserting.causes(outcome.site)] == [8, 6]
