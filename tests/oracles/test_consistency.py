"""An operation that disagrees with itself is found."""

from tests.triage.runs import broken_law, passes_without_the_fault

TILTED_POWER = """
    import pennylane as qml
    qml.RY.pow = lambda op, z: [qml.RY(op.data[0] * z + 1e-3, op.wires)]
"""


def test_a_power_that_disagrees_with_the_matrix_is_named(asker, python_with):
    finding = broken_law(asker, "ry(1) q[0];", f"pennylane@{python_with(TILTED_POWER)}")
    assert (finding.oracle, finding.stage, finding.known) == ("consistency", "build", None)
    assert "of RY, its power and its matrix disagree" in finding.message
    assert finding.confirmed and passes_without_the_fault(finding)
