"""A wide circuit agrees only if all that it does from |0...0> was compared."""

from dataclasses import replace

import pytest

from qdiff import qasm
from qdiff.checks import Case, Request
from qdiff.oracles.compiled import COMPILED
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.comparison import compare
from qdiff.reference.wide.sides import Judgement, Side
from qdiff.results.status import Held, Untested
from qdiff.workers import parse_route
from tests.running import program

WIDTH = 30
RING = "".join(f"rzz(0.8) q[{i}], q[{(i + 1) % WIDTH}];" for i in range(WIDTH))


def qaoa(middle=RING, start=""):
    return program(f"{start} h q; {middle} rx(0.7) q; measure q -> c;", WIDTH)


def judged(asker, route, source, output):
    """Returns the verdict on a route that is given the source, and gives the other circuit."""
    task = asker.task(Case.of(qasm.read_text(source).circuit), parse_route(route))
    other = task.of(Case.of(qasm.read_text(output).circuit))
    answer = asker.engine.sender.send(COMPILED.requests(other)[0], task.options)
    request = Request(task.case, task.route, answer.request.query)
    return COMPILED.judge(task, [replace(answer, request=request, given=task.case.circuit)])


@pytest.mark.parametrize("route", ["qiskit+qasm2", "qiskit+InverseCancellation"])
def test_the_loss_of_every_entangling_gate_shows_from_the_zeros(asker, route):
    assert judged(asker, route, qaoa(), qaoa()).ending is Held.AGREED
    broken = judged(asker, route, qaoa(), qaoa(middle=""))
    assert broken.has_failed
    assert broken.detail.witness


def test_an_exporter_is_held_to_every_input_and_a_pass_is_not_shown_right_by_a_part(asker):
    source, output = qaoa(start="cx q[0], q[1];"), qaoa()
    assert judged(asker, "qiskit+qasm2", source, output).has_failed
    partial = judged(asker, "qiskit+InverseCancellation", source, output)
    assert (partial.ending, partial.status) == (Untested.PARTLY_CHECKED, "inconclusive")
    assert "do not see all the correlations" in partial.message


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("qiskit+InverseCancellation", "differ"),
        ("qiskit+RemoveDiagonalGatesBeforeMeasure", "agree"),
    ],
)
def test_a_step_that_keeps_the_state_is_held_to_it_before_measurements(asker, route, status):
    graph = "".join(f"cz q[{i}], q[{i + 1}];" for i in range(WIDTH - 1))
    source, output = (program(f"h q; {each} measure q -> c;", WIDTH) for each in (graph, ""))
    assert judged(asker, route, source, output).status == status


TILTS = """
def tilts(circuit):
    tilted = circuit.copy_empty_like()
    tilted.ry(0.04, circuit.num_qubits - 1)
    return tilted.compose(circuit)
"""


def test_an_error_inside_a_large_allowance_is_looked_into(qdiff):
    qdiff.write("mine.py", TILTS)
    path = qdiff.write("a.qasm", program("h q;" + "s q; sdg q;" * 6, WIDTH))
    report = qdiff.json(path, "-b", "qiskit+pass,name=mine.tilts,error=1e-4,inputs=zeros")
    assert "which is too much" in report["circuits"][0]["results"][0]["message"]


def test_a_sparse_state_is_compared_with_its_phases():
    chain = "".join(f"ccx q[{i}], q[{i + 1}], q[{i + 2}];" for i in range(WIDTH - 2))
    right, wrong = (program(f"ry(0.7) q[0]; x q[1]; {chain} {e}", WIDTH) for e in ("", "t q[20];"))
    ours, theirs = (WideCircuit(qasm.read_text(each).circuit) for each in (right, wrong))
    same, other = (
        compare(Side(ours, (), range(WIDTH)), Side(each, (), range(WIDTH)), 1e-6)
        for each in (ours, theirs)
    )
    assert same == Judgement("sparse states")
    assert other.difference.gap == pytest.approx(0.2485, abs=1e-4)


DROPS_RZZ = """
    import qiskit.qasm2
    real = qiskit.qasm2.dumps
    qiskit.qasm2.dumps = lambda circuit: "\\n".join(
        line for line in real(circuit).splitlines() if not line.startswith("rzz")
    )
"""


def test_a_wide_exports_fault_is_reduced_and_gets_its_script(qdiff, python_with):
    route = f"qiskit@{python_with(DROPS_RZZ)}+qasm2"
    (finding,) = qdiff.json(qdiff.write("a.qasm", qaoa()), "-b", route)["findings"]
    assert (finding["stage"], finding["confirmed"], finding["gates"] <= 4) == ("export", True, True)
