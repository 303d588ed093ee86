"""A pass that fails only without qdiff's measurements is found, on a text and on an object."""

import pytest

from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.oracles.as_written import AsWritten
from qdiff.workers import parse_route
from tests.running import BELL, program
from tests.triage.runs import broken_law, passes_without_the_fault

NEEDS_A_MEASUREMENT = """
    from qiskit.transpiler.passes import Decompose
    Decompose.run = lambda _, dag: dag.count_ops()["measure"] and dag
"""


def test_a_pass_that_needs_a_measurement_is_found(asker, python_with, tmp_path):
    spec = f"qiskit@{python_with(NEEDS_A_MEASUREMENT)}+Decompose"
    finding = broken_law(asker, "h q[0]; cx q[0], q[1];", spec)
    assert (finding.part, finding.gates, finding.known) == ("Decompose", 0, None)
    assert finding.confirmed and passes_without_the_fault(finding)
    (tmp_path / "a.py").write_text("import qiskit\nempty = qiskit.QuantumCircuit(2)\n")
    case = read_case(asker.engine, asker.options, Input.named(f"{tmp_path / 'a.py'}:empty"))
    assert asker.examine(case, parse_route(spec)).has_held
    assert asker.examine_laws(case, parse_route(spec)).status == "crash"


@pytest.mark.parametrize(
    "spec", ["qiskit+transpile", "cirq+eject_z", "pyquil+bind", "pennylane+cancel_inverses"]
)
def test_a_sound_pass_takes_an_empty_circuit(asker, spec):
    verdict = asker.examine(Case.of_text(program("")), parse_route(spec), AsWritten())
    assert verdict.has_held and not verdict.answer.given.body


def test_a_measured_circuit_is_not_compiled_again(asker):
    assert not AsWritten().applies(asker.task(Case.of_text(BELL), parse_route("qiskit+transpile")))
