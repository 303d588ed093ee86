"""A wide circuit on a real SDK gets the reference that can judge it, or none."""

from random import Random

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.generate.wide import fourier, shallow
from qdiff.inputs.files import Input
from qdiff.run import Run
from qdiff.workers import parse_route
from qdiff_adapters.circuit import Circuit, Gate
from tests.plan.wide_passes import PASSES
from tests.reference.wide import circuits


def status(asker, circuit, route, **options):
    verdict = asker.using(**options).examine(Case.of(circuit), parse_route(route))
    return verdict.status, verdict.detail.method


@pytest.mark.parametrize(
    ("circuit", "route", "method"),
    [
        (circuits.ghz(70), "qiskit", "stabilizers"),
        (circuits.ghz(70), "pennylane", "stabilizers"),
        (circuits.surface_code(5), "cirq", "stabilizers"),
        (circuits.surface_code(5), "qiskit+qasm3", "stabilizers"),
        (circuits.ghz(30), "cirq+optimize_for_target_gateset", "stabilizers"),
        (circuits.ghz(30), "pennylane+compile", "stabilizers"),
        (circuits.ghz(3), "qiskit+transpile,target=FakeSherbrooke", "stabilizers"),
        (circuits.adder(20), "qiskit:matrix_product_state", "sparse states"),
        (circuits.adder(20), "qiskit+transpile,coupling=heavy_hex", "product states"),
        (circuits.ising(40, 2), "qiskit+transpile,target=FakeSherbrooke", "light cones"),
        (Circuit.of(70, 0, shallow(Random(1), 70)), "qiskit", "light cones"),
        (Circuit.of(36, 0, fourier(None, 36)), "qiskit+qft,method=full", "product states"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_reference_is_chosen(asker, circuit, route, method):
    assert status(asker, circuit, route) == ("agree", method)


def test_past_every_method_there_is_no_guess(asker):
    deep = Circuit.of(30, 0, shallow(Random(1), 30) * 12)
    assert status(asker, deep, "qiskit:matrix_product_state") == ("limit", None)
    assert status(asker, circuits.ghz(30), "qiskit", max_qubits=20) == ("limit", None)
    options = asker.options.using(backends=("qiskit+transpile,level=1,coupling=line",))
    report = Run(asker.engine, options).compare_all([Input("a", text=qasm.write(deep))])
    (circuit,) = report.circuits
    assert [each.status for each in circuit.results] == ["inconclusive", "agree", "agree"]
    assert circuit.verdict == "inconclusive"


def test_a_fault_that_needs_the_width_is_reduced_and_gets_its_script(qdiff):
    qdiff.write("mine.py", PASSES)
    path = qdiff.write("a.qasm", qasm.write(circuits.random_clifford(32, 2)))
    (finding,) = qdiff.json("diff", path, "-b", "qiskit+pass,name=mine.drops_a_gate")["findings"]
    assert (finding["stage"], finding["confirmed"], finding["gates"] <= 33) == (
        "compile",
        True,
        True,
    )


def test_aers_amplitude_past_64_qubits(asker):
    circuit = Circuit.of(66, 0, [*(Gate("z", (q,)) for q in range(66)), Gate("x", (0,))])
    assert status(asker, circuit, "qiskit:matrix_product_state")[0] == "differ"
