"""The oracles of consistency, fit and phase, against faults that are planted in the real SDKs."""

import os

import pytest

from qdiff import qasm
from qdiff.ir.library import operation_of
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.misfits import first_misfit
from tests.running import program

PLANT = """
import sys
if any("qdiff_adapters.{sdk}" in each or "reproduce.py" in each for each in sys.orig_argv):
{lines}
"""
MATRIX = operation_of("matrix", {"rows": [[[0, 0], [1, 0]], [[1, 0], [0, 0]]]})


def finding_under(qdiff, spec, text, *lines, flags=()):
    sdk = spec.partition("+")[0]
    qdiff.write(
        "site/sitecustomize.py", PLANT.format(sdk=sdk, lines="\n".join(f"    {e}" for e in lines))
    )
    path = os.pathsep.join([str(qdiff.folder / "site"), os.environ["PYTHONPATH"]])
    arguments = qdiff.write("a.qasm", text), "-b", spec, "--mode", "exact", *flags
    findings = qdiff.json(*arguments, env={"PYTHONPATH": path})["findings"]
    (finding,) = (each for each in findings if not each["known"])
    assert finding["confirmed"]
    assert qdiff.script_status(finding) == 0
    return finding


def test_a_power_that_disagrees_with_the_matrix_is_named(qdiff):
    plant = (
        "import pennylane as qml",
        "qml.RY.pow = lambda op, z: [qml.RY(op.data[0] * z + 1e-3, op.wires)]",
    )
    finding = finding_under(qdiff, "pennylane", program("ry(1) q[0];", 1), *plant, flags=["--deep"])
    assert (finding["oracle"], finding["stage"]) == ("consistency", "build")
    assert "of RY, its power and its matrix disagree" in finding["message"]


def test_a_lost_global_phase_is_blamed_on_its_pass(qdiff):
    plant = (
        "from qiskit.transpiler.passes import RemoveBarriers as R",
        "R.run = lambda _, dag: (setattr(dag, 'global_phase', 1e-3), dag)[1]",
    )
    finding = finding_under(qdiff, "qiskit+RemoveBarriers", program("h q[0];", 1), *plant)
    assert (finding["oracle"], finding["part"]) == ("phase", "RemoveBarriers")


def test_a_router_that_does_nothing_does_not_fit(qdiff):
    plant = "from qiskit.transpiler.passes import BasicSwap", "BasicSwap.run = lambda _, dag: dag"
    text = program("h q; cx q[0], q[2];")
    finding = finding_under(qdiff, "qiskit+BasicSwap", text, *plant)
    assert (finding["oracle"], finding["part"]) == ("fit", "BasicSwap")


def test_the_allowance_of_a_library_operation_excuses_no_larger_error(qdiff):
    plant = (
        "import cirq; made = cirq.MatrixGate",
        "cirq.MatrixGate = lambda rows: made(rows @ cirq.unitary(cirq.ry(1e-5)))",
    )
    text = qasm.write(Circuit.of(1, 0, [Gate("h", (0,)), MATRIX.on(0)]))
    assert finding_under(qdiff, "cirq", text, *plant)["features"][-1] == "matrix"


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
