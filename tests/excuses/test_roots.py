"""Another branch of a fractional power is excused, and what is no root is not."""

from qdiff.checks import Case
from qdiff.engine import Engine
from qdiff.results.status import Untested
from qdiff.workers import parse_route
from tests.asking import Asker

POWERS = """
    from qiskit.circuit import Gate
    real = Gate.power
    def power(self, exponent, annotated=False):
        if self.name == "x":  # the identity
            return real(self, 0, annotated)
        return real(self, -exponent, annotated)  # a root of y, and none of u3(4, 0, 0)
    Gate.power = power
"""
STATUSES = {
    "pow(0.5) @ x q[0];": "differ",
    "pow(0.37) @ x q[0];": "differ",
    "pow(0.5) @ x q[0]; t q[0]; pow(0.5) @ x q[0];": "differ",
    "pow(0.5) @ u3(4, 0, 0) q[0];": "differ",
    "pow(0.5) @ y q[0];": "convention",
    "pow(0.37) @ y q[0];": "convention",
    "h q[0]; ctrl @ pow(1.0 / 3) @ y q[0], q[1];": "convention",
    "pow(0.5) @ y q[0]; pow(0.5) @ x q[1];": "differ",
}


def test_only_a_root_is_another_branch(asker, python_with):
    route = parse_route(f"qiskit@{python_with(POWERS)}+modifiers")
    header = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q;'
    with Engine(jobs=1) as engine:
        examine = Asker(engine, asker.options).using(mode="exact").examine
        seen = {body: examine(Case.of_text(header + body), route).status for body in STATUSES}
    assert seen == STATUSES


def test_a_root_that_cannot_be_probed_is_neither_excused_nor_blamed(asker):
    case = Case.of_text('OPENQASM 3.0; include "stdgates.inc"; qubit q; pow(0.5) @ rx(2*pi) q;')
    route = parse_route("qiskit+modifiers+SolovayKitaev,rotations=3")  # the probe has more
    assert asker.examine(case, route).ending is Untested.UNDECIDED
