"""What `--deep` asks of its own accord shows these faults, and known bugs hide none of them."""

import pytest

from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.oracles.estimation import Estimation
from qdiff.oracles.returned import RETURNED
from qdiff.plan import Choices
from qdiff.plan.estimates import examine_estimates
from qdiff.results.status import Untested
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from tests.asking import Asker
from tests.running import program

FAULTS = """
    import functools, sys, pennylane as qml
    from pennylane.devices.default_clifford import DefaultClifford
    from pennylane.measurements import ProbabilityMP, SampleMP

    def plant(owner, name):
        real = getattr(owner, name)
        return lambda fault: setattr(
            owner, name, functools.wraps(real)(lambda *given, **more: fault(real, *given, **more)))

    @plant(qml.transforms.merge_rotations, "_tape_transform")
    def detaches_the_angles(real, tape, *given, **more):
        (merged,), finish = real(tape, *given, **more)
        return qml.transforms.convert_to_numpy_parameters(merged)[0], finish

    @plant(sys.modules["pennylane.transforms.dynamic_one_shot"], "gather_non_mcm")
    def drops_the_sign(real, *given, **more):
        return abs(real(*given, **more))

    @plant(ProbabilityMP, "process_state")
    def sorts_the_wires_of_a_batch(real, self, state, order):
        return real(qml.probs(sorted(self.wires)) if state.ndim == 2 else self, state, order)

    @plant(SampleMP, "process_samples")
    def gives_booleans(real, self, *given, **more):
        rows = real(self, *given, **more)
        return rows.astype(bool) if self.obs is None and len(self.wires) == 2 else rows

    density_matrix = DefaultClifford._measure_density_matrix
    DefaultClifford._measure_density_matrix = staticmethod(
        lambda asked, *given, **more: density_matrix(
            qml.density_matrix(sorted(asked.wires)), *given, **more))

    qml.SWAP.__reduce_ex__ = lambda self, _: (
        (int, ("no operator",)) if sys._getframe(1).f_code.co_name == "_pickled"
        else object.__reduce_ex__(self, 2))
    qml.CY.has_sparse_matrix = "no truth value"
"""
OWN = """
import pennylane as qml

@qml.qnode(qml.device("default.qubit"))
def unobserved():
    qml.RY(0.4, 0), qml.RY(0.5, 0), qml.RX(2, 1), qml.CNOT([0, 1]), qml.RX(1, 2)
    return qml.probs([0, 1, 2])

@qml.qnode(qml.device("default.clifford", tableau=False))
def projector():
    qml.Hadamard(0)
    return qml.expval(qml.Projector([1], wires=[0]))

@qml.qnode(qml.device("default.clifford"))
def density_matrix():
    qml.Hadamard(0), qml.S(0)
    return qml.density_matrix([0])

@qml.qnode(qml.device("default.qubit"), diff_method="parameter-shift", max_diff=2)
def several(angle):
    qml.RY(angle, 0), qml.RX(angle, 0)
    return qml.expval(qml.Z(0)), qml.expval(qml.X(0))
"""


def own_case(asker, folder, name):
    (folder / "own.py").write_text(OWN)
    return read_case(*asker, Input.named(f"{folder}/own.py:{name}"))


def failing(asker, case, route, names):
    """Returns the routes and the names of those of these estimators that are chosen, and fail."""
    chosen = Choices([route]).estimates(asker.task(case, route), [])
    few = [e for e in chosen if e[1].estimator in names and "default.m" not in str(e[0].route)]
    verdicts = asker.engine.run(examine_estimates(few))
    return {(str(e.backend).removeprefix(str(route)), e.variant) for e in verdicts if e.has_failed}


def findings(asker, failure):
    (found,) = Run(*asker, built_in_causes()).explain("a", [failure]).values()
    return found


def test_faults_in_calls_that_nobody_asked_for(python_with, tmp_path):
    route = parse_route(f"pennylane@{python_with(FAULTS)}")
    with Engine(jobs=1) as engine:
        asker = Asker(engine, Options(deep=True))
        (tmp_path / "own.py").write_text(OWN)
        given = Input.named(f"{tmp_path}/own.py:unobserved")
        own = read_case(*asker, given, [route.installation])
        names = "backprop gradient", "broadcasting, probs of wires", "sample of wires"
        assert failing(asker, own, route, names) >= {
            ("+merge_rotations", "backprop gradient"),
            ("", "broadcasting, probs of wires"),
            ("", "sample of wires"),
        }

        body = "ry(2.4) q[0]; measure q[0] -> c[0]; cx q[0], q[1];\n// qdiff: observable Z1"
        assert failing(asker, Case.of_text(program(body)), route, ["expval from shots"]) == {
            (":default.qubit,mcm=one-shot", "expval from shots")
        }

        unpickled = asker.examine_laws(Case.of_text(program("swap q[0], q[1];")), route)
        assert (unpickled.status, "no operator" in unpickled.message) == ("crash", True)
        lost = asker.examine_laws(Case.of_text(program("cy q[0], q[1];")), route)
        assert lost.ending is Untested.ADAPTER_FAULT

        body = "h q[0]; s q[0]; cz q[0], q[1]; x q[1];\n// qdiff: observable Z0 Z1"
        oracle = Estimation("density_matrix of wires", "density matrix")
        clifford = parse_route(f"{route}:default.clifford")
        both = findings(asker, asker.examine(Case.of_text(program(body)), clifford, oracle))
        assert not all(each.known for each in both)


@pytest.mark.parametrize(
    ("name", "oracle", "cause"),
    [
        ("projector", RETURNED, "clifford-projector-shape"),
        ("density_matrix", RETURNED, "clifford-density-matrix"),
        ("several", Estimation(*["second derivatives"] * 2), "shift-hessian-of-several"),
        ("several", Estimation("finite-diff gradient", "gradient"), "boxed-gradient-of-several"),
    ],
)
def test_a_known_bug_is_known_in_a_users_own_call(asker, tmp_path, name, oracle, cause):
    asker = asker.using(gradient=name == "several", params={"angle": 0.8})
    failure = asker.examine(own_case(asker, tmp_path, name), parse_route("pennylane"), oracle)
    assert [(e.id, e.confirmed) for e in findings(asker, failure)] == [(f"pennylane-{cause}", True)]
