"""A compiler's output must fit its target."""

import shutil

import pytest
from qiskit import QuantumCircuit
from qiskit.circuit.classical import types

from qdiff.inputs.corpus import witness_of
from qdiff.load.cases import read_case
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from qdiff_adapters.misfits import first_misfit
from qdiff_adapters.qiskit.declarations import lost_declaration
from tests.oracles.planting import finding_under
from tests.running import ROOT, program


def test_a_router_that_does_nothing_does_not_fit(qdiff):
    plant = "from qiskit.transpiler.passes import BasicSwap", "BasicSwap.run = lambda _, dag: dag"
    text = program("h q; cx q[0], q[2];")
    finding = finding_under(qdiff, "qiskit+BasicSwap", text, *plant)
    assert (finding["oracle"], finding["part"]) == ("fit", "BasicSwap")


def test_a_layout_that_leaves_out_a_part_of_the_coupling_map_is_found(qdiff):
    plant = (
        "from qiskit.transpiler import TranspileLayout",
        "moves = TranspileLayout.routing_permutation",
        "TranspileLayout.routing_permutation = lambda e: [[0, 1, 2][at] for at in moves(e)]",
    )
    text = program("h q; cx q[0], q[2];")
    finding = finding_under(qdiff, "qiskit+transpile,level=1,coupling=disjoint", text, *plant)
    assert "IndexError" in finding["message"]


def test_a_pass_that_drops_a_stretch_in_use_does_not_fit(asker, python_with):
    fault = """
        from qiskit.converters import dag_to_dagdependency, dagdependency_to_dag
        from qiskit.transpiler.passes import Decompose
        Decompose.run = lambda _, dag: dagdependency_to_dag(dag_to_dagdependency(dag))
    """
    given, _ = witness_of("qiskit-dependency-drops-stretch")
    case = read_case(asker.engine, asker.options, given)
    assert asker.examine(case, parse_route("qiskit+Decompose")).has_held
    failure = asker.examine(case, parse_route(f"qiskit@{python_with(fault)}+Decompose"))
    ((finding,),) = Run(*asker, built_in_causes()).explain("a", [failure]).values()
    assert "delay uses wait, which is not declared" in finding.message
    assert finding.confirmed and not finding.known


def test_an_input_must_stay_declared_and_an_unused_variable_need_not():
    with_input, with_local = QuantumCircuit(1), QuantumCircuit(1)
    with_local.add_uninitialized_var(with_input.add_input("flag", types.Bool()))
    assert "the input flag" in lost_declaration(with_input, QuantumCircuit(1))
    assert lost_declaration(with_input, with_input) is None
    assert lost_declaration(with_local, QuantumCircuit(1)) is None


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
