"""A compiler's output must fit its target."""

import shutil

import pytest

from qdiff_adapters.misfits import first_misfit
from tests.oracles.planting import finding_under
from tests.running import ROOT, program


def test_a_router_that_does_nothing_does_not_fit(qdiff):
    plant = "from qiskit.transpiler.passes import BasicSwap", "BasicSwap.run = lambda _, dag: dag"
    text = program("h q; cx q[0], q[2];")
    finding = finding_under(qdiff, "qiskit+BasicSwap", text, *plant)
    assert (finding["oracle"], finding["part"]) == ("fit", "BasicSwap")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"gates": {"cx": None}}, "gate set: rx on [0] is not in it"),
        ({"gates": {"cx": None, "rx": [(0, 0.5)]}}, "has the angle 1"),
        ({"edges": [(1, 0)]}, "coupling map: cx on [0, 1]"),
        ({"timing": {"": 16}}, "no multiple of 16"),
        ({"timing": {"": 8}}, "busy until 10"),
    ],
)
def test_each_rule_of_a_target_can_be_broken(rules, words):
    operations = [("rx", (0,), [1.0], 0, 10), ("cx", (0, 1), [], 8, 10)]
    assert first_misfit(operations, {"rx": [(0, 1)], "cx": None}, [(0, 1)]) is None
    assert words in first_misfit(operations, **rules)


@pytest.mark.parametrize(
    ("sdk", "names"),
    [("qiskit", "h"), ("cirq", "HPowGate"), ("pennylane", "Hadamard"), ("pyquil", "H")],
)
def test_a_promised_gate_set_is_held_to(qdiff, sdk, names):
    shutil.copy(ROOT / "tests/planted/planted_passes.py", qdiff.folder)
    files = qdiff.write("a.qasm", program("h q[0];")), qdiff.write("b.qasm", program("h q; t q;"))
    report = qdiff.json(*files, "-b", f"{sdk}+pass,name=planted_passes.nothing,gives={names}")
    assert [each["verdict"] for each in report["circuits"]] == ["agree", "differ"]
    (finding,) = report["findings"]
    assert (finding["oracle"], finding["gates"], finding["confirmed"]) == ("fit", 1, True)
