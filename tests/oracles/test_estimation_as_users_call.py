"""Faults are found that show only on some wires, in a dynamic circuit, or with unbound symbols."""

import numpy as np
import pytest

from qdiff.checks import Case
from qdiff.checks.quantities import QUANTITIES
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.plan.estimates import estimates_on, examine_estimates
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from tests.triage.runs import passes_without_the_fault

HEAD = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; bit c;'
STATIC = "ry(1) q[0]; rx(2) q[1]; cx q[0], q[1];\n// qdiff: observable Z0 X1"
DYNAMIC = "ry(1) q[0]; c = measure q[0]; if (c) ry(2) q[1];\n// qdiff: observable X0 + X1"
TRAINED = """input float a; input float b; rx(a) q[0]; rx(b) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=0.4 b=0.9"""

PENNYLANE = """
    import autograd, numpy as np, pennylane as qml
    from pennylane.measurements import DensityMatrixMP, PurityMP, VnEntropyMP

    made = DensityMatrixMP.__init__
    purity, entropy = PurityMP.process_state, VnEntropyMP.process_state
    DensityMatrixMP.__init__ = lambda self, wires: made(self, qml.wires.Wires(sorted(wires)))
    PurityMP.process_state = lambda *given: np.array([purity(*given)])
    VnEntropyMP.process_state = lambda *given: entropy(*given) + 0j

    merge = qml.transforms.merge_rotations
    @qml.transform
    def merge_the_numbers(tape):
        values = [autograd.tracer.getval(each) for each in tape.data]
        return merge(tape.bind_new_parameters(values[:1], [0]) if values else tape)
    qml.transforms.merge_rotations = merge_the_numbers
"""
QISKIT = """
    import qiskit
    from qiskit.primitives import BackendEstimatorV2

    transpile, run = qiskit.transpile, BackendEstimatorV2.run
    def doubling_symbols(circuit, **options):
        doubled = {each: 2 * each for each in circuit.parameters}
        return transpile(circuit.assign_parameters(doubled), **options)
    def without_conditions(self, pubs):
        ((circuit, observables),) = pubs
        plain = circuit.copy()
        plain.data = [each for each in circuit.data if each.operation.name != "if_else"]
        return run(self, [(plain, observables)])
    qiskit.transpile, BackendEstimatorV2.run = doubling_symbols, without_conditions
"""


@pytest.mark.parametrize(
    ("sdk", "faults", "rows"),
    [
        (
            "pennylane",
            PENNYLANE,
            [
                ("", STATIC, "density_matrix of wires", "simulate", "of qubits [1, 0] is"),
                ("", STATIC, "purity of wires", "simulate", "the wrong shape"),
                ("", STATIC, "vn_entropy of wires", "simulate", "as a complex number"),
                ("+merge_rotations", TRAINED, "backprop gradient", "compile", "with symbols"),
            ],
        ),
        (
            "qiskit",
            QISKIT,
            [
                ("", DYNAMIC, "BackendEstimatorV2", "simulate", "but it gives"),
                ("+transpile", TRAINED, "shift rule on EstimatorV2", "compile", "with symbols"),
            ],
        ),
    ],
    ids=["pennylane", "qiskit"],
)
def test_each_fault_is_new_and_its_script_passes_once_it_is_mended(python_with, sdk, faults, rows):
    options, python = Options(deep=True), python_with(faults)
    with Engine(jobs=1) as engine:
        for steps, body, estimator, stage, words in rows:
            route = parse_route(f"{sdk}@{python}{steps}")
            task = engine.task(Case.of_text(f"{HEAD} {body}"), route, options)
            asked = [each for each in estimates_on(task, [route]) if each[1].estimator == estimator]
            failures = engine.run(examine_estimates(asked))
            assert [each.status for each in failures] == ["differ"], estimator
            ((found,),) = Run(engine, options, built_in_causes()).explain("a", failures).values()
            assert (found.stage, found.known, found.confirmed) == (stage, None, True), estimator
            assert words in found.message
            assert passes_without_the_fault(found)


def test_the_users_observable_on_a_dynamic_circuit_is_the_mean_over_its_branches(qdiff):
    path = qdiff.write("a.qasm", f"{HEAD} {DYNAMIC}")
    report = qdiff.json(path, "-b", "pennylane:lightning.qubit")
    assert report["exit_status"] == 0
    (mean,) = report["circuits"][0]["reference"]["expectations"]
    assert mean == pytest.approx(np.sin(0.5) ** 2 * np.sin(2))
    assert qdiff(path, "-b", "pyquil").returncode == 2


@pytest.mark.parametrize(
    ("quantity", "expected"),
    [
        ("hessians", [-np.cos(1.3)] * 4),
        ("variance gradient", [np.sin(2.6)] * 2),
        ("metric tensor", [0.25] * 4),
        ("probabilities", [np.cos(0.65) ** 2, np.sin(0.65) ** 2]),
    ],
)
def test_the_reference_gives_what_the_formulas_do(quantity, expected):
    question = QUANTITIES[quantity](Case.of_text(f"{HEAD} {TRAINED}"))
    assert question.expected == pytest.approx(expected, abs=1e-9)


def test_the_laws_and_the_estimators_run_on_one_case(qdiff):
    path = qdiff.write("a.qasm", f"{HEAD} {STATIC}")
    results = qdiff.json(path, "-b", "cirq", "--deep")["circuits"][0]["results"]
    assert {"laws", "von_neumann_entropy"} <= {
        e["variant"] for e in results if e["status"] == "agree"
    }
