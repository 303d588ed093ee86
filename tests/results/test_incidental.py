"""`diff` excuses a known fault that leaves the user's circuit right, and no other."""

import pytest

from qdiff import qasm
from qdiff.checks import failed
from qdiff.config.options import Options
from qdiff.inputs.files import Input
from qdiff.oracles.entropy import Entropy
from qdiff.report.terminal import as_text
from qdiff.results.incidental import with_known_faults_excused
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Failed, Held
from qdiff.run import Run
from tests.report.forms import Forms
from tests.running import ROOT, program

ISSUES = """format = 1
    [[issue]]
    id = "toy-inverse"
    title = "The inverse keeps the order"
    sdk = "toy"
    stage = "simulate"
    status = "differ"
    needs = ["inv"]
    [[issue]]
    id = "toy-t"
    title = "t is conjugated"
    sdk = "toy"
    stage = "simulate"
    status = "differ"
    gates = ["t"]"""
PHASE = (ROOT / "corpus/bugs/qiskit-optimize-1q-phase.qasm").read_text()
PHASE_ROUTE = PHASE.partition("// route: ")[2].split()[0]


@pytest.mark.parametrize(
    ("incidental", "findings", "verdict"),
    [
        (True, ["old"], "agree"),
        (False, ["old"], "differ"),
        (True, ["new"], "differ"),
        (True, ["old", "new"], "differ"),
        (True, [], "differ"),
    ],
)
def test_a_failure_must_be_both_incidental_and_wholly_known(incidental, findings, verdict):
    law = Result.of("x", Failed.WRONG, variant="laws", incidental=incidental, findings=findings)
    circuit = CircuitReport.of("a", [Result.of("x", Held.AGREED), law])
    assert with_known_faults_excused(circuit, {"old"}).verdict == verdict


def test_an_excused_law_is_no_word_on_the_circuit():
    law = Result.of("x", Failed.WRONG, variant="laws", incidental=True, findings=["old"])
    circuit = with_known_faults_excused(CircuitReport.of("a", [law]), {"old"})
    assert circuit.verdict == "inconclusive"


def test_every_form_tells_what_the_exit_status_does(qdiff):
    command = qdiff.write("a.qasm", program("h q[0]; ry(0.7) q[0]; t q[0];")), "-b", "toy", "--deep"
    known = "--known-file", qdiff.write("known.toml", ISSUES)
    green = Forms(qdiff, *command, *known, faults="inverse_keeps_order")
    assert (green.status, green.title) == (0, "No difference found")
    assert green.all_say("1 known issue fails nothing: toy-inverse (The inverse keeps the order).")
    assert green.terminal.startswith("a.qasm: agree") and "differ" not in green.terminal
    assert len(green.terminal.splitlines()) == 5
    assert green.json["circuits"][0]["verdict"] == "agree"
    assert green.json["totals"]["excused"] == {"known issue": 1}
    assert green.junit.get("failures") == "0" and green.markdown.startswith("# qdiff diff passed")
    for flags, faults in [((), "inverse_keeps_order"), (known, "t_conjugated")]:
        red = Forms(qdiff, *command, *flags, faults=faults)
        assert (red.status, red.junit.get("failures")) == (1, "1")
        assert red.none_says("nothing:") and not red.json["totals"]["excused"]


def diff(engine, text, route, **options):
    options = Options((route,)).using(**options)
    return Run(engine, options).compare_all([Input("a", text=text)])


def test_a_new_broken_law_behind_a_known_one_still_fails(toy, tmp_path, monkeypatch):
    monkeypatch.setattr(Entropy, "judge", lambda law, _, answers: failed(answers[0], law, "lost"))
    (known := tmp_path / "known.toml").write_text(ISSUES)
    engine, text = toy("inverse_keeps_order").engine, program("h q[0]; ry(0.7) q[0];", 1)
    report = diff(engine, text, "toy", deep=True, known_files=(str(known),))
    laws = [(each.oracle, each.excuse) for each in report.circuits[0].results if each.variant]
    assert laws == [("reversibility", "known issue"), ("entropy", None)]
    assert report.exit_status == 1


def test_a_known_wrong_value_fails_only_if_the_user_asked_for_it(asker, monkeypatch):
    plain = program("h q[0];", 1)
    asked = plain + "// qdiff: observable 0.25\n// qdiff: observable 0.25 + Z0\n"
    failing = diff(asker.engine, asked, "cirq")
    assert (failing.exit_status, bool(failing.findings[0].known)) == (1, True)
    theirs = qasm.read_text(asked).circuit
    monkeypatch.setattr("qdiff.plan.estimates.with_observables", lambda *_: theirs)
    monkeypatch.setattr("qdiff.plan.choices.deep_routes", lambda *_: [])
    report = diff(asker.engine, plain, "cirq", deep=True)
    assert (report.exit_status, report.totals.excused["known issue"]) == (0, 1)
    assert "fails nothing: cirq-sampled-shared-term" in as_text(report)


def test_a_known_global_phase_is_excused_and_the_users_values_are_still_judged(asker):
    report = diff(asker.engine, PHASE + "// qdiff: observable Z0\n", PHASE_ROUTE, mode="exact")
    assert (report.exit_status, [each.oracle for each in report.findings]) == (0, ["phase"])
    assert any(each.variant for each in report.circuits[0].results)


def test_a_wrong_state_behind_a_known_global_phase_still_fails(asker, python_with):
    python = python_with("from qiskit import QuantumCircuit as C; C.t = C.x")
    route = PHASE_ROUTE.replace("qiskit", f"qiskit@{python}", 1)
    text = PHASE + "h q[0]; t q[0];\n"
    assert diff(asker.engine, text, PHASE_ROUTE, mode="exact").totals.excused == {"known issue": 1}
    report = diff(asker.engine, text, route, mode="exact")
    (result,) = report.circuits[0].results
    assert (report.exit_status, result.oracle, result.incidental) == (1, "exact", False)
