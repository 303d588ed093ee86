"""A step that loses the global phase is found."""

from tests.oracles.planting import finding_under
from tests.running import program


def test_a_lost_global_phase_is_blamed_on_its_pass(qdiff):
    plant = (
        "from qiskit.transpiler.passes import RemoveBarriers as R",
        "R.run = lambda _, dag: (setattr(dag, 'global_phase', 1e-3), dag)[1]",
    )
    finding = finding_under(qdiff, "qiskit+RemoveBarriers", program("h q[0];", 1), *plant)
    assert (finding["oracle"], finding["part"]) == ("phase", "RemoveBarriers")
