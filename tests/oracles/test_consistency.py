"""An operation that disagrees with itself is found."""

from tests.oracles.planting import finding_under
from tests.running import program


def test_a_power_that_disagrees_with_the_matrix_is_named(qdiff):
    plant = (
        "import pennylane as qml",
        "qml.RY.pow = lambda op, z: [qml.RY(op.data[0] * z + 1e-3, op.wires)]",
    )
    finding = finding_under(qdiff, "pennylane", program("ry(1) q[0];", 1), *plant, flags=["--deep"])
    assert (finding["oracle"], finding["stage"]) == ("consistency", "build")
    assert "of RY, its power and its matrix disagree" in finding["message"]
