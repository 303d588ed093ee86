import pytest

from qdiff._errors import InvalidFile
from tests.assertions.support import BELL, CLAIMS, checker_for, statuses
from tests.running import ROOT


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


@pytest.mark.parametrize(
    ("claim", "column", "words"),
    [
        ("zero p", 23, "'p' is not declared"),
        ("zeros q", 18, "no kind of claim"),
        ("q = 1", 20, "written =="),
        ("q == (1", 23, "goes wrong"),
        ("zero q[5]", 18, "out of range"),
        ("zero q, q[0]", 26, "twice"),
        ("entangled r", 28, "two qubits"),
        ("state q = |0>", 24, "a letter for each"),
        ("state r = |0> - |0>", 24, "no state"),
        ("probability r between 0.9 and 0.1", 40, "lower first"),
        ("__import__('os').getpid()", 18, ""),
        ("q.real == 0", 18, ""),
        ("zero c", 23, "must be qubits"),
    ],
)
def test_a_mistake_is_located(claim, column, words):
    with pytest.raises(InvalidFile) as caught:
        checker_for(f"@{claim}")
    assert caught.value.details[2] == 7 and words in str(caught.value)
    assert not words or caught.value.details[3] == column


@pytest.mark.parametrize(
    "body", ["gate g a { @zero a\n}", "if (c[0]) @zero r\n x r;", "// qdiff: asert zero r"]
)
def test_one_that_would_be_lost_is_refused(body):
    with pytest.raises(InvalidFile):
        checker_for(body)


def test_the_corpus_and_the_dirty_ancilla(qdiff):
    for name in ("teleportation", "grover-3", "phase-estimation-3", "adder-ripple-2"):
        assert qdiff("test", ROOT / f"corpus/algorithms/{name}.qasm").returncode == 0
    clean, dirty = (ROOT / f"docs/examples/adder{each}.qasm" for each in ("", "-dirty"))
    report = qdiff.json("test", dirty, "--inputs", "a,b")
    assert [(e["status"], e["input"]) for e in report["results"]] == [
        ("fail", "a=1, b=1"),
        ("pass", None),
    ]
    for arguments in ([], ["--inputs", "a,b"]):
        for command in (["equiv", clean], ["test", "--generate", "--force"]):
            more = ["s.toml"] * (command[0] == "test")
            assert "carry[0] dirty" in qdiff(*command, dirty, *more, *arguments).stdout
    assert "dirty" not in qdiff("test", clean, "s.toml", "--generate", "--force").stdout
    scored = qdiff.json("mutate", clean, "--inputs", "a,b", "--max-mutants", "60")
    assert scored["total"]["killed"] > 20 and "sum" in scored["compared_on"]
