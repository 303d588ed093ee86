"""A pass or a gate class that a change adds is tried, and one that it only moves is not new."""

from qdiff.commands.changes.difference import difference_of
from qdiff.commands.changes.novelties import leads_to_novelties
from qdiff.workers import Route
from tests.commands.changes.support import sides_of

MOVED = "class OldGate(Gate):\n    def __init__(self):\n        pass\n"
GATE = (
    "class NewGate(Gate):\n    def __init__(self, theta, width: int, label=None):\n        pass\n"
)
PASS = "class Tidy(TransformationPass):\n    def run(self, dag):\n        return dag\n"


def test_new_classes_become_routes_and_specimens(tmp_path, asker):
    base = {"qiskit/__init__.py": "", "qiskit/old.py": MOVED}
    edits = {
        "qiskit/old.py": "",
        "qiskit/new.py": MOVED + GATE,
        "qiskit/transpiler/passes/a.py": PASS,
    }
    sides, catalogue = sides_of(tmp_path, base, edits), asker.engine.catalogue(Route("qiskit"))
    gate, *others = leads_to_novelties(sides, difference_of(sides), catalogue)
    assert "lib.NewGate(theta=a, width=2, )" in gate.given.original.text
    routes = {str(route) for each in others for route in each.focus.routes}
    assert routes == {"qiskit+pass,name=qiskit.transpiler.passes.a.Tidy"}
