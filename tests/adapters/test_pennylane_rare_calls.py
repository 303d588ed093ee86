"""The rare estimators and the qutrit devices agree with the reference, unless they are faulty."""

import pytest

from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.plan import Choices, examine
from qdiff.plan.estimates import estimates_on, examine_estimates, is_rare
from qdiff.workers import parse_route

HEAD = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q;'
PLAIN = f"{HEAD} h q[0]; ry(0.4) q[1]; cx q[1], q[0]; rx(1) q[1]; swap q[0], q[1];"
TRAINED = f"""{HEAD} input float a; input float b; ry(a) q[0]; crx(2 * b) q[0], q[1]; rx(1) q[0];
// qdiff: observable 0.5 Z0 Y1 - X0 + 2 Z1
// qdiff: observable 0.5 + 0.5 Z0
// qdiff: gradient at a=0.9 b=0.6"""
QUTRITS = [":default.qutrit,levels=12", ":default.qutrit.mixed,levels=02"]

# Each fault lies in a function that the usual estimators and devices never call.
FAULTS = """
    import sys, numpy as np, pennylane as qml

    def spoil(owner, name, change):
        owner = sys.modules[f"pennylane.{owner}"] if isinstance(owner, str) else owner
        real = getattr(owner, name)
        setattr(owner, name, lambda *given, **more: change(real(*given, **more)))

    def doubled(value):
        return type(value)(map(doubled, value)) if isinstance(value, (list, tuple)) else 2 * value

    def with_results_doubled(made):
        return made[0], lambda results: doubled(made[1](results))

    for mode in ("_reversed_hadamard_test", "_reversed_direct_hadamard_test",
                 "_quantum_automatic_differentiation"):
        spoil("gradients.hadamard_gradient", mode, lambda made: (made[0], doubled(made[1])))
    spoil("gradients.jvp", "compute_jvp_single", doubled)
    spoil("devices.default_qubit", "adjoint_jvp", doubled)
    spoil("gradients.spsa_gradient", "generate_multishifted_tapes", lambda tapes: tapes[::-1])
    spoil("gradients.parameter_shift_hessian", "expval_hessian_param_shift", with_results_doubled)
    spoil("transforms.batch_params", "_nested_stack", doubled)
    for way in ("_split_using_wires_grouping", "_split_ham_with_grouping"):
        spoil("transforms.split_non_commuting", way, with_results_doubled)
    spoil("transforms.diagonalize_measurements", "_diagonalize_subset_of_pauli_obs",
          lambda made: ([], made[1]))
    snapshot = qml.Snapshot.__init__
    qml.Snapshot.__init__ = lambda self, tag, wanted, **more: snapshot(
        self, tag, qml.var(wanted.obs), **more)
    spoil(qml.Hamiltonian, "__matmul__", doubled)
    spoil(qml.SparseHamiltonian, "sparse_matrix", doubled)
    spoil(qml.Hermitian, "decomposition", doubled)
    spoil(qml.ops.qubit.observables.StateVectorProjector, "eigvals", lambda values: values[::-1])
    spoil(qml.TRX, "matrix", np.conj)
"""


def statuses(engine, sdk):
    options, route = Options(deep=True, mode="exact"), parse_route(sdk)
    task = engine.task(Case.of_text(TRAINED), route, options)
    verdicts = engine.run(examine_estimates([*filter(is_rare, estimates_on(task, [route]))]))
    found = {each.variant: each.status for each in verdicts}
    for device in QUTRITS:
        task = engine.task(Case.of_text(PLAIN), parse_route(sdk + device), options)
        found[device] = engine.run(examine(task)).status
    return found


def test_each_agrees_and_shows_a_fault_in_its_own_code(asker, python_with):
    sound = statuses(asker.engine, "pennylane")
    assert len(sound) >= 18
    assert sound == dict.fromkeys(sound, "agree")
    with Engine(jobs=1) as engine:
        faulty = statuses(engine, f"pennylane@{python_with(FAULTS)}")
    assert faulty == dict.fromkeys(sound, "differ")


@pytest.mark.parametrize(
    ("text", "deep", "is_asked"),
    [(TRAINED, True, True), (TRAINED, False, False), (PLAIN, True, False)],
    ids=["own observables", "not deep", "made-up observables"],
)
def test_outside_a_campaign_they_are_asked_under_deep_of_own_observables(
    asker, text, deep, is_asked
):
    route = parse_route("pennylane")
    estimates = Choices([route]).estimates(
        asker.using(deep=deep).task(Case.of_text(text), route), []
    )
    assert estimates
    assert any(map(is_rare, estimates)) == is_asked
