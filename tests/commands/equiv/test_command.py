"""`qdiff equiv` gives a verdict and an exit status, and refuses wrong usage."""

import pytest

from qdiff.equiv import qcec
from qdiff.equiv.conclusion import Conclusion
from tests.commands.small_files import files_fixture  # noqa: F401
from tests.programs import three, two


@pytest.mark.parametrize(("last", "status"), [("p(0.01)", 1), ("p(0)", 0)])
def test_identity_does_not_rest_on_shots_alone(shell, monkeypatch, last, status):
    unseen = Conclusion("no difference found", "shots", "none", confidence=0.99, backend="qiskit")
    monkeypatch.setattr("qdiff.equiv.question._by_shots", lambda *_: [unseen])
    shell.write(a=three(f"ctrl(3) @ {last} q[0], q[1], q[2], q[3];", 4))
    verdict = shell.json("equiv a --identity")["verdict"]
    assert (shell.status, verdict) == (status, "not identity" if status else "no difference found")


def test_a_witness_with_no_input_qubits_is_named(shell):
    shell.write(a=three("x q;"), b=three(""))
    shell("equiv a b --inputs none")
    assert "  input: all zeros" in shell.out


def test_equiv_follows_the_exit_status_of_diff(shell):
    assert shell.json("equiv x hzh")["verdict"] == "equivalent"
    assert shell.status == 0
    document = shell.json("equiv x y")
    assert (shell.status, document["format"], document["inputs"]) == (1, 1, ["q[0]", "q[1]"])
    assert document["results"][0]["witness"]["input"] == "0+"


@pytest.mark.skipif(not qcec.is_installed(), reason="the extra qcec is not installed")
@pytest.mark.parametrize(
    ("last", "status", "verdict"),
    [("", 0, "equivalent"), ("t q[3];", 2, "no difference found"), ("h q[3];", 2, "inconclusive")],
)
@pytest.mark.usefixtures("past_the_wide_methods")
def test_wide_measured_circuits_go_to_qcec_and_a_last_phase_is_no_difference(
    shell, last, status, verdict
):
    first, second = (f"{body} measure q -> c;" for body in ("h q; z q; h q;", f"x q; {last}"))
    shell.write(a=two(first, 30, 30), b=two(second, 30, 30))
    assert shell.json("equiv a b")["verdict"] == verdict
    assert shell.status == status


@pytest.mark.parametrize(("last", "status"), [("z", 0), ("x", 1)])
def test_measured_circuits_are_judged_by_their_outcomes_from_shots_too(shell, last, status):
    shell.write(a=two("measure q -> c;", 1, 1), b=two(f"{last} q; measure q -> c;", 1, 1))
    assert shell.json("equiv a b -b qiskit")["compared"] == "outcomes"
    assert shell.status == shell("equiv a b -b reference") == status


def test_idle_qubits_cost_a_black_box_check_nothing(shell):
    shell.write(a=two("s q[40];", 50), b=two("z q[40];", 50))
    witness = shell.json("equiv a b -b qiskit")["results"][0]["witness"]["input"]
    assert (len(witness), witness[-41] in "+-rl") == (50, True)


def test_too_few_shots_to_rule_anything_out_are_inconclusive(shell):
    assert shell("equiv dynamic --unitary -b qiskit --shots 4 --trials 2") == 2
    assert "more --shots" in shell.out


def test_a_layout_may_name_a_physical_qubit_that_is_never_used(shell):
    shell.write(routed='OPENQASM 3; include "stdgates.inc"; x $1;')
    assert shell("equiv x routed --layout 1,4") == 0
    assert shell("equiv x routed --layout 4,1") == 1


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
        ("test x missing", "No such file"),
        ("test x s --until input", "need --generate"),
        ("test x x --generate --force", "would overwrite x"),
        ("test x new --generate --until inputs", "did you mean 'input'"),
        ("test x s --json s", "would overwrite s"),
        ("test x new --generate --json new", "the suite's"),
        ("equiv x y --json y", "would overwrite y"),
        ("equiv x y --trials 5", "add -b"),
        ("test x - --generate", "standard output"),
        ("test x s -b reference --mode sampled", "need an SDK"),
        ("test x s -b reference --no-reference", "rules out"),
        ("mutate x s --max-qubits 1", "cannot be given 'flips'"),
        ("mutate x s --fail-under 101", "percentage"),
        ("mutate x s --shots 10", "add -b"),
    ],
)
def test_wrong_usage_is_trouble(shell, line, words):
    assert shell(line) == 2
    assert words in shell.err


def test_the_help_of_equiv_gives_its_own_defaults(shell):
    shell("equiv --help")
    text = " ".join(shell.out.replace("│", " ").split())
    assert "Default: 512." in text and "Default: qdiff's own simulator" in text
    assert "4096" not in text and "Default: all four" not in text


def test_a_difference_on_physical_qubits_comes_with_a_hint_of_the_layout(shell):
    shell.write(routed='OPENQASM 3; include "stdgates.inc"; x $1;', wider=two("x q[2];", 3))
    for line in ("x routed", "routed x", "x wider"):
        assert (shell(f"equiv {line}"), "--layout" in shell.out) == (1, True)
    for line in ("x y", "x routed --layout 4,1", "routed routed"):
        shell(f"equiv {line}")
        assert "--layout" not in shell.out


@pytest.mark.skipif(not qcec.is_installed(), reason="the extra qcec is not installed")
@pytest.mark.parametrize(("width", "end", "status"), [(21, "", 0), (30, "measure q -> c;", 2)])
@pytest.mark.usefixtures("past_the_wide_methods")
def test_equiv_says_that_qcec_ran_out_of_time_whoever_answers(shell, width, end, status):
    shell.write(a=two(f"h q; z q; h q; {end}", width, width), b=two(f"x q; {end}", width, width))
    notes = shell.json("equiv a b --timeout 0.01")["notes"]
    assert shell.status == status
    assert notes[-1].startswith("QCEC ran out of time in its ZX rewriting")
