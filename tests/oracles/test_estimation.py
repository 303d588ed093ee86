"""Every estimator agrees on the real SDKs, and faults planted in them are found."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from qdiff.checks import Case
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.oracles.estimation import Estimation
from qdiff.plan.estimates import estimates_on, examine_estimates, is_rare, takes_only_cliffords
from qdiff.run import Run
from qdiff.workers import Route, parse_route
from tests.faults import FAULTS, REAL
from tests.running import program

TRAINED = """OPENQASM 3.0; include "stdgates.inc";
input float a; input float b;
gate both(t) x, y { rx(t) x; crz(t / 2) x, y; }
qubit[3] q;
h q; ry(2 * a) q[1]; both(sin(a) * b) q[0], q[1]; cx q[1], q[2]; s q[1]; cp(b) q[2], q[0]; rx(b) q;
// qdiff: observable 2 + Z0 - 0.5 X0 Y1 + Y2
// qdiff: observable 0.5 - 0.5 Z1
// qdiff: observable X2 Z1 + 0.25 Y0
// qdiff: gradient at a=0.3 b=0.7
"""


DYNAMIC = """OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; bit c; bit[2] last;
ry(1) q[0]; rx(2) q[1]; c = measure q[0]; if (c) ry(0.5) q[1]; last = measure q;
// qdiff: observable X0 + 0.5 Z0 X1
"""
CLIFFORD = program("h q[0]; cx q[0], q[1]; sdg q[1]; h q[2]; cy q[2], q[0];") + (
    "// qdiff: observable Z2 X0 + 0.5 Y1\n// qdiff: observable 0.5 - 0.5 Z1"
)
# Each of these has a known cause, whose witness shows it.
WRONG = {
    TRAINED: {
        "parameter-shift gradient, of var",
        "parameter-shift gradient, twice",
        "metric_tensor",
    },
    DYNAMIC: {"var"},
    CLIFFORD: {"probs of wires", "density_matrix of wires", "expval of Projector"},
}


@pytest.mark.parametrize(
    ("sdk", "text", "least"),
    [
        *(("qiskit", TRAINED, 35), ("cirq", TRAINED, 16), ("pyquil", TRAINED, 6)),
        *(("pennylane", TRAINED, 70), ("qiskit", DYNAMIC, 2), ("cirq", DYNAMIC, 1)),
        *(("pennylane", DYNAMIC, 35), ("qiskit", CLIFFORD, 3), ("pennylane", CLIFFORD, 12)),
    ],
    ids={TRAINED: "trained", DYNAMIC: "dynamic", CLIFFORD: "clifford"}.get,
)
def test_every_estimator_agrees(asker, sdk, text, least):
    engine, options = asker.engine, asker.options.using(deep=True, shots=128)
    task = engine.task(Case.of_text(text), Route(sdk), options)
    routes = [
        e for e in task.catalogue.observing_routes if text != DYNAMIC or "basic" not in str(e)
    ]
    routes = [e for e in routes if takes_only_cliffords(task.on(e)) == (text == CLIFFORD)]
    estimates = [each for each in estimates_on(task, routes) if not is_rare(each)]
    verdicts = engine.run(examine_estimates(estimates))
    wrong = {each.variant: each.message for each in verdicts if each.status != "agree"}
    assert wrong.keys() == (WRONG[text] if sdk == "pennylane" else set()), wrong
    assert len(verdicts) >= least
    # A fault in any of them could be shown by a script.
    for task, oracle in {
        each[1].estimator: each for each in estimates if text != CLIFFORD
    }.values():
        request = oracle.requests(task)[0]._replace(record="script")
        reply = engine.sender.send(request, options).reply
        assert reply.status == "ok", (oracle, reply.message)
        ran = engine.pool.run_script(task.route.installation, f"{reply.script}\nvalues", False)
        assert ran.status == 0, (oracle, ran.output)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("Paulis in reverse", "expectation_value"),
        ("Y has the wrong sign", "expectation"),
        ("the identity term is lost", "simulate_expectation_values"),
        ("sampling loses the identity term", "sample_expectation_values"),
        ("the layout is not applied", "apply_layout"),
        ("RY has RX's generator", "adjoint gradient"),
        ("a shared parameter counts once", "adjoint gradient"),
        ("Aer saves half the value", "save_expectation_value"),
    ],
)
def test_a_planted_fault_is_blamed_reduced_and_new(asker, monkeypatch, name, part):
    fault = FAULTS[name]
    with monkeypatch.context() as patch, Engine(jobs=1) as engine:
        patch.setenv("PYTHONPATH", str(REAL), prepend=os.pathsep)
        patch.setenv("REAL_FAULT", name)
        options = asker.options.using(backends=(fault.route,), shots=4096)
        found = Run(engine, options).compare_all([Input("a", text=fault.text)]).findings
    finding = next(each for each in found if each.part == part)
    assert (finding.stage, finding.known, finding.confirmed) == (fault.stage, None, True)
    (observable,) = Case.of_text(finding.qasm).written.observables
    assert len(observable) <= 2
    assert finding.gates <= 3
    mended = subprocess.run([sys.executable, "-c", finding.script], capture_output=True, text=True)
    assert mended.returncode == 0
    assert finding.script.splitlines()[-1].startswith("assert abs(observed - expected) < ")


def test_estimates_from_shots_see_a_bias_and_not_the_worst_sound_spread(asker):
    """One term of mean 0 has the largest variance that the bound allows for."""
    case = Case.of_text('OPENQASM 2.0; include "qelib1.inc"; qreg q[1];\n// qdiff: observable X0')
    oracle, options = (
        Estimation("sample_expectation_values", "sampled value"),
        asker.options.using(shots=4096),
    )
    task = asker.engine.task(case, Route("cirq"), options)
    sent, state = (asker.engine.sender.send(each, options) for each in oracle.requests(task))

    def chance(value):
        result = sent.reply.result._replace(numbers=np.complex128(value).tobytes())
        answer = replace(sent, reply=sent.reply._replace(result=result))
        evidence = oracle.judge(task, [answer, state]).detail.evidence
        return evidence.p_value if evidence else 1.0

    shots = sent.request.query.shots
    drawn = 2 * np.random.default_rng(0).binomial(shots, 0.5, 2000) / shots - 1
    assert np.mean([chance(each) < 0.05 for each in drawn]) < 0.05
    assert chance(0.12) < 1e-9


def test_an_input_that_only_a_global_phase_takes_is_not_broadcast(asker):
    case = Case.of_text(
        "OPENQASM 3.0; input float a; qubit q; gphase(a);\n"
        "// qdiff: observable Z0\n// qdiff: gradient at a=1.1"
    )
    estimates = estimates_on(asker.task(case, Route("pennylane")), [Route("pennylane")])
    statuses = {
        each.variant: each.status for each in asker.engine.run(examine_estimates(estimates))
    }
    assert (statuses["broadcasting"], statuses["expval"]) == ("unsupported", "agree")


NEGATING_ESTIMATOR = """
    from qiskit_aer.primitives import EstimatorV2
    real = EstimatorV2._run_pub
    def negated(self, pub):
        result = real(self, pub)
        result.data.evs[...] *= -1
        return result
    EstimatorV2._run_pub = negated
"""
INITIAL_LAYOUT = """
    from qiskit.quantum_info import SparsePauliOp
    real = SparsePauliOp.apply_layout
    def initial(self, layout, num_qubits=None):
        places = layout.initial_index_layout(filter_ancillas=True)
        return real(self, places, len(layout.initial_index_layout()))
    SparsePauliOp.apply_layout = initial
"""
TURNS = "ry(0.4) q[0]; ry(1.1) q[1]; ry(1.9) q[2]; ry(2.3) q[3];"
TRIANGLES = "cx q[0],q[1]; cx q[1],q[2]; cx q[2],q[0]; cx q[3],q[0]; cx q[1],q[3]; cx q[2],q[3];"


@pytest.mark.parametrize(
    ("width", "steps", "fault", "part"),
    [
        (30, "", NEGATING_ESTIMATOR, "EstimatorV2"),
        (4, "+transpile,coupling=line", INITIAL_LAYOUT, "apply_layout"),
    ],
    ids=["past a state vector", "at the default level"],
)
def test_the_users_observable_is_judged(qdiff, python_with, width, steps, fault, part):
    path = qdiff.write("a.qasm", program(f"ry(0.2) q; {TURNS} {TRIANGLES} rz(1) q[0];", width))
    command = path, "--observable", "Z0 + 2 Z1 + 3 Z2 + 5 Z3 + X0", "-b"
    sound = qdiff.json(*command, f"qiskit{steps}")
    assert (sound["exit_status"], len(sound["circuits"][0]["reference"]["expectations"])) == (0, 1)
    findings = qdiff.json(*command, f"qiskit@{python_with(fault)}{steps}")["findings"]
    assert {(each["part"], each["confirmed"]) for each in findings} == {(part, True)}


@pytest.mark.parametrize(
    "spoiled", ['{**counts, "2": 40}', "{k: n + 1 for k, n in counts.items()}"]
)
def test_counts_hold_the_shots_and_nothing_else(asker, python_with, spoiled):
    fault = f"""
        from pennylane.measurements import CountsMP
        real = CountsMP.process_samples
        def process(*given, **named):
            counts = real(*given, **named)
            return {spoiled}
        CountsMP.process_samples = process
    """
    case = Case.of_text(program("h q[0]; ry(1) q[1];") + "// qdiff: observable Z0")
    oracle = Estimation("counts of wires", "sampled probabilities")
    assert asker.examine(case, Route("pennylane"), oracle).status == "agree"
    verdict = asker.examine(case, parse_route(f"pennylane@{python_with(fault)}"), oracle)
    assert verdict.message == "the result has the wrong shape"


SLIGHT_ERROR = """
    import numpy as np
    from pennylane.devices import DefaultClifford, ReferenceQubit
    def spoil(device, error):
        real = device.execute
        def execute(*given, **named):
            return tuple(np.add(each, error)[()] for each in real(*given, **named))
        device.execute = execute
    spoil(ReferenceQubit, 1e-5), spoil(DefaultClifford, 1e-4)
"""


def test_a_coarse_devices_precision_excuses_no_small_fault(asker, python_with):
    case = Case.of_text(program("h q[0]; cx q[0], q[1];", 2) + "// qdiff: observable Z0 Z1")
    oracle, faulty = Estimation("expval", "value"), f"@{python_with(SLIGHT_ERROR)}"
    for device in ("reference.qubit", "default.clifford"):
        for python, status in (("", "agree"), (faulty, "differ")):
            route = parse_route(f"pennylane{python}:{device}")
            verdict = asker.examine(case, route, oracle)
            assert verdict.status == status, verdict.message


def test_a_dynamic_circuit_is_not_estimated_after_a_compiler(asker):
    task = asker.task(Case.of_text(DYNAMIC), Route("cirq"))
    assert estimates_on(task, [Route("cirq")])
    assert not estimates_on(task, [parse_route("cirq+lightcone_filter")])
