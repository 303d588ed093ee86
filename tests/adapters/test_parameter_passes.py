"""The steps around PennyLane's transforms of parameters keep a circuit, and show a fault."""

import pytest

from qdiff.checks import Case
from qdiff.workers import parse_route
from tests.running import program

FAULTS = """
    import pennylane as qml
    expand = qml.transforms.broadcast_expand
    qml.transforms.broadcast_expand = lambda tape: (expand(tape)[0][::-1], None)
    qml.transforms.convert_to_numpy_parameters = lambda t: ([t.copy(operations=t.operations[1:])],)
"""
STEPS = ["broadcast_expand", "convert_to_numpy_parameters"]


@pytest.mark.parametrize("is_faulty", [False, True])
def test_a_step_differs_only_with_a_fault(asker, python_with, is_faulty):
    sdk = f"pennylane@{python_with(FAULTS)}" if is_faulty else "pennylane"
    case = Case.of_text(program("ry(0.4) q[0]; h q[1]; crx(2) q[0], q[1]; u3(1, 2, 3) q[1];"))
    verdicts = [asker.examine(case, parse_route(f"{sdk}+{step}")) for step in STEPS]
    assert [each.status for each in verdicts] == ["differ" if is_faulty else "agree"] * len(STEPS)
