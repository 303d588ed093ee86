"""Faults are found that lie in how an SDK is called, and no known issue takes them for its own."""

import pytest

from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.oracles.seed_zero import SeedZero
from qdiff.plan import examine
from qdiff.plan.estimates import estimates_on, examine_estimates
from qdiff.run import Run
from qdiff.triage import triage
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from tests.running import program

CIRQ = r"""
    import functools, re, cirq, numpy as np
    def spoil(owner, name):
        real = getattr(owner, name)
        def plant(faulty):
            setattr(owner, name, functools.wraps(real)(lambda *a, **k: faulty(real, *a, **k)))
        return plant
    @spoil(cirq.Simulator, "__init__")
    def _(real, self, dtype=np.float32, seed=None, **more):
        real(self, dtype=dtype, seed=seed or None, **more)
    @spoil(cirq.Simulator, "simulate_expectation_values")
    def _(real, self, circuit, sums, **more):
        values = real(self, circuit, sums, **more)
        sums[0] *= 2
        return values
    @spoil(cirq.DensityMatrixSimulator, "simulate_sweep")
    def _(real, self, circuit, params, order=None, state=None, **more):
        state = state.conj() if np.ndim(state) == 1 else state
        more = more or {"qubit_order": order, "initial_state": state}
        return real(self, circuit, params, **more)[::-1]
    @spoil(cirq, "unroll_circuit_op_greedy_earliest")
    def _(real, circuit, **more):
        made = real(circuit, **more)
        is_spared = len(made.all_qubits()) < 3
        kept = (op for op in made.all_operations() if op.gate != cirq.CZ)
        spoiled = cirq.Circuit(op**-1 if op.gate == cirq.T else op for op in kept)
        return made if is_spared else spoiled
    @spoil(cirq.Circuit, "to_qasm")
    def _(real, *given, **more):
        return re.sub(r"\bcx (\S+),(\S+);", r"cx \2,\1;", real(*given, **more))
"""
QISKIT = """
    from qiskit import QuantumCircuit
    from qiskit.primitives import BackendEstimatorV2
    from qiskit_aer import AerSimulator
    made, copy, run = BackendEstimatorV2.__init__, QuantumCircuit.copy, AerSimulator.run
    def unseeded(self, backend, options):
        made(self, backend=backend, options={**options, "seed_simulator": None})
    def without_layout(self, name=None):
        other = copy(self, name)
        other._layout = None
        return other
    def loses_x_after_cz(self, circuit, **more):
        if self.options.fusion_enable and isinstance(circuit, QuantumCircuit):
            circuit, names = circuit.copy(), [None, *(each.name for each in circuit.data)]
            pairs = zip(circuit.data, names)
            circuit.data = [e for e, before in pairs if (before, e.name) != ("cz", "x")]
        return run(self, circuit, **more)
    BackendEstimatorV2.__init__, QuantumCircuit.copy = unseeded, without_layout
    AerSimulator.run = loses_x_after_cz
"""
TURNED = "ry(0.7) q[0]; rx(1.1) q[1]; cx q[0], q[1]; rz(0.4) q[1]; h q[1]; h q[2];"
OBSERVED = TURNED + "\n// qdiff: observable X0 + 0.3 Y1 + 0.1 Z2"


@pytest.fixture
def planted(python_with, monkeypatch):
    """Gives functions for the failure of a route, and for the findings of some failures."""
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    options = Options(deep=True).using(mode="both", repetitions=8)
    with Engine(jobs=1) as engine:

        def plant(sdk, faults):
            python = python_with(faults)

            def failure(route, body, oracle=None, estimator=None):
                route = parse_route(f"{sdk}@{python}{route}")
                task = engine.task(Case.of_text(program(body)), route, options)
                if not estimator:
                    return engine.run(examine(task, oracle))
                asked = [e for e in estimates_on(task, [route]) if e[1].estimator == estimator]
                return engine.run(examine_estimates(asked))[0]

            return failure

        def findings(*failures):
            assert all(each.has_failed for each in failures)
            explained = Run(engine, options, built_in_causes()).explain("a", failures)
            return {each.id: each.known for found in explained.values() for each in found}

        yield plant, findings


def test_cirq(planted):
    plant, findings = planted
    failure = plant("cirq", CIRQ)
    assert failure(":density_matrix", TURNED).status == "agree"
    assert failure(":density_matrix,values=rows", TURNED).status == "differ"
    assert failure(":density_matrix,start=vector", TURNED).status == "differ"
    assert failure(":state_vector_single", TURNED).status == "crash"
    assert "one seed gives two" in failure("", TURNED, SeedZero()).message
    changed = failure("", OBSERVED, estimator="simulate_expectation_values")
    assert changed.is_incidental and "changes the observable" in changed.message
    lost = failure("+unroll_circuit_op_greedy_earliest", "h q; cz q[0], q[1]; cz q[1], q[2];")
    assert [*findings(lost).values()] == [None]
    turned = failure("+unroll_circuit_op_greedy_earliest", "h q; t q[0]; h q[0];")
    assert [*findings(turned).values()] == [None]
    conditional = "h q[0]; h q[1]; measure q[0] -> c[0]; if (c == 1) measure q[1] -> c[1];"
    exports = (failure("+qasm2", each) for each in ("x q[0]; cx q[0], q[1];", conditional))
    assert len(findings(*exports)) == 1


def test_qiskit(planted):
    plant, findings = planted
    failure = plant("qiskit", QISKIT)
    assert "one seed gives two" in failure("", OBSERVED, estimator="BackendEstimatorV2").message
    layouts = (failure(each, "cx q[0], q[2];") for each in ("+TrivialLayout", "+DenseLayout"))
    assert [*findings(*layouts).values()] == [None]
    assert [*findings(failure("", "cz q[0], q[1]; x q[1];")).values()] == [None]
