import pytest

from qdiff.commands.mutate.assertion_suite import as_suite
from qdiff.commands.mutate.mutants import mutants_of
from qdiff.commands.mutate.state_changes import judge_by_state
from qdiff.config.options import Options
from qdiff.inputs.listing import Listing
from tests.assertions.support import BELL, text_of

TWO = 'OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[1];\ncreg c[1];\n'


def fates(text, inputs=(), max_qubits=20):
    listing = Listing.of_text(text)
    suite, _ = as_suite(listing, inputs, Options())
    return {
        " ".join(each.new.split()): judge_by_state(listing, each, suite, max_qubits).fate
        for each in mutants_of(listing, 2000, 0)[0]
    }


@pytest.mark.parametrize(
    ("body", "changes", "keeps"),
    [
        ("h r; // a note", "h r; // a note z r;", "h r; // a note x r;"),
        ("x r;", "x r; h r;", "x r; z r;"),
        ("h r;", "h r; measure r;", "h r; sx r;"),
        ("gate g a { h a; }\ng r; g r;", "h a; z a;", None),
        ("gate g a { x a; }\ng r;", "x a; h a;", "x a; t a;"),
        ("def f(qubit a) { h a; }\nf(r);", "h a; s a;", "h a; x a;"),
        ("c[0] = measure q[0]; if (c[0]) y r; else h r;", "{ h r; z r; }", "{ y r; h r; }"),
        ("while (!c[0]) { reset r; h r; c[0] = measure r; }", "h r; z r;", "h r; x r;"),
    ],
)
def test_a_mutant_survives_if_it_changes_the_state(body, changes, keeps):
    found = fates(text_of(body))
    assert found[changes] == "survived"
    assert not keeps or found[keeps] == "equivalent"


def test_every_input_is_tried():
    text = TWO + "if (c==0) h q[0];\n"
    assert fates(text)[""] == "survived"
    text = text_of("ch q[0], r;")
    assert fates(text)["ch q[0], r; z r;"] == "equivalent"
    assert fates(text, (0,))["ch q[0], r; z r;"] == "survived"


def test_one_too_wide_to_compare_is_not_called_equivalent():
    assert set(fates(text_of("h q;"), max_qubits=1).values()) == {"undecided"}


def test_a_phase_survives_a_weak_assertion_and_not_a_strong_one(qdiff, tmp_path):
    def status(claim):
        (tmp_path / "a.qasm").write_text(text_of(f"{BELL}@{claim}\nc = measure q;"))
        mutants = qdiff.json("mutate", tmp_path / "a.qasm")["mutants"]
        return next(e["status"] for e in mutants if e["diff"].endswith("+z q[1];"))

    assert (status("q in {0, 3}"), status("state q = |00> + |11>")) == ("survived", "killed")
