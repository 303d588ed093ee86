"""Circuits that hold noise are judged on the real SDKs, with and without planted faults."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.campaign.setup import read_seeds
from qdiff.commands.convert import converted
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.load.listings import read_listings
from qdiff.oracles.returned import RETURNED
from qdiff.run.run import Run
from qdiff.workers import parse_route
from tests.asking import Asker
from tests.faults import FAULTS, REAL

SOUND = {
    "cirq": ["named", "matrices"],
    "qiskit": ["errors", "kraus"],
    "pennylane": ["named", "prepared", "replaced", "inserted", "modelled", "tape"],
}


def given(sdk, name):
    return Input.named(f"{Path(__file__).with_name(f'on_{sdk}.py')}:{name}")


def case_of(asker, sdk, name):
    return read_case(asker.engine, asker.options, given(sdk, name))


def verdict_on(asker, case, route, mode="exact"):
    route = parse_route(route)
    return asker.using(mode=mode).examine(case, asker.engine.catalogue(route).resolve(route))


@pytest.fixture
def planted(asker, monkeypatch):
    with Engine(jobs=1) as engine:

        def under(fault):
            monkeypatch.setenv("PYTHONPATH", str(REAL), prepend=os.pathsep)
            monkeypatch.setenv("REAL_FAULT", fault)
            return Asker(engine, asker.options)

        yield under


@pytest.mark.parametrize(("sdk", "name"), [(s, n) for s, names in SOUND.items() for n in names])
def test_each_sdk_runs_the_channels_of_each(asker, sdk, name):
    case = case_of(asker, sdk, name)
    assert [verdict_on(asker, case, each).status for each in SOUND] == ["agree"] * 3


@pytest.mark.parametrize("name", [*SOUND["pennylane"], "sampled", "measured", "damped"])
def test_all_that_a_qnode_returns_is_judged(asker, name):
    case, route = case_of(asker, "pennylane", name), parse_route("pennylane")
    assert len(RETURNED.judges(asker.task(case, route))) == len(case.returned)
    assert asker.examine(case, route, RETURNED).status == "agree"


@pytest.mark.parametrize(
    ("sdk", "name", "route", "mode"),
    [
        ("cirq", "with_noise", "cirq", "exact"),
        ("cirq", "flipped", "cirq", "sampled"),
        ("cirq", "conditional", "qiskit", "sampled"),
        ("qiskit", "conditional", "qiskit:matrix_product_state", "sampled"),
        ("qiskit", "clifford", "qiskit:stabilizer", "sampled"),
        ("qiskit", "between_inverses", "qiskit+RemoveBarriers", "exact"),
        ("qiskit", "between_inverses", "qiskit+transpile,target=aer", "exact"),
    ],
)
def test_other_simulators_and_passes_agree(asker, sdk, name, route, mode):
    assert verdict_on(asker, case_of(asker, sdk, name), route, mode).status == "agree"


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        ("pyquil", "takes no channel"),
        ("qiskit:quantum_info", "takes no noise channel"),
        ("qiskit:matrix_product_state", "only samples"),
        ("qiskit+import", "OpenQASM cannot"),
        ("qiskit+qasm3", "OpenQASM cannot"),
        ("qiskit+transpile", "it takes no noise channel"),
        ("cirq+stratified_circuit", "it takes no noise channel"),
    ],
)
def test_a_route_that_cannot_take_a_channel_says_so(asker, route, reason):
    verdict = verdict_on(asker, case_of(asker, "qiskit", "kraus"), route)
    assert (verdict.status, reason in verdict.message) == ("unsupported", True)


def test_past_the_width_of_a_density_matrix_is_a_limit(asker):
    assert verdict_on(asker, case_of(asker, "cirq", "wide"), "cirq").status == "limit"


def test_the_noise_model_adds_to_a_circuits_own_channels(asker):
    noisy, case = asker.using(noise=("bit_flip=0.1",)), case_of(asker, "qiskit", "kraus")
    assert [verdict_on(noisy, case, each).status for each in SOUND] == ["agree"] * 3


@pytest.mark.parametrize(("name", "why"), [("keyed", "records"), ("leaky", "total probability")])
def test_what_is_no_plain_channel_is_refused(asker, name, why):
    with pytest.raises(qasm.QasmError, match=why):
        case_of(asker, "cirq", name)


def test_no_command_drops_a_channel(asker):
    engine, options, inputs = *asker, [given("cirq", "damped")]
    case = case_of(asker, "cirq", "damped")
    for refused in (
        lambda: read_listings(inputs, options, engine),
        lambda: read_seeds(engine, inputs, options),
        lambda: converted(engine, options, case.written, "qasm3"),
        lambda: converted(engine, options, case.written, "pyquil"),
    ):
        with pytest.raises(UsageError, match="channel"):
            refused()
    with pytest.raises(qasm.QasmError, match="noise"):
        qasm.read_text(case.text)
    script = converted(engine, options, case.written, "qiskit")
    exec(script, names := {})
    assert names["circuit"].count_ops()["kraus"] == 2


def test_a_pass_that_drops_a_channel_gives_a_small_finding(planted, monkeypatch):
    engine, options = planted(name := "RemoveBarriers drops channels")
    options = options.using(backends=(FAULTS[name].route,), mode="exact")
    (finding,) = Run(engine, options).compare_all([given("qiskit", "between_inverses")]).findings
    assert (finding.part, finding.known, finding.confirmed) == ("RemoveBarriers", None, True)
    assert finding.gates <= 1
    assert finding.qasm.count("noise kraus") == 1
    monkeypatch.undo()
    assert subprocess.run([sys.executable, "-c", finding.script]).returncode == 0


def test_a_named_channel_is_held_to_its_formula(planted):
    faulty = planted("Cirq's damping is squared")
    verdict = verdict_on(faulty, case_of(faulty, "cirq", "damped"), "cirq")
    assert (verdict.status, verdict.place.part) == ("differ", "density_matrix")


def test_shots_come_from_the_state_vector_simulator(planted):
    faulty = planted("Cirq's trajectories skip mixtures")
    case = case_of(faulty, "cirq", "flipped")
    statuses = [verdict_on(faulty, case, "cirq", mode).status for mode in ("exact", "sampled")]
    assert statuses == ["agree", "differ"]


def test_a_fault_that_only_a_returned_value_shows_is_found(planted):
    faulty = planted("PhaseDamping is squared")
    case = case_of(faulty, "pennylane", "damped")
    assert verdict_on(faulty, case, "pennylane").status == "agree"
    assert faulty.examine(case, parse_route("pennylane"), RETURNED).status == "differ"


def test_a_crash_that_needs_no_channel_is_not_excused(planted):
    faulty = planted(name := "transpile never returns")
    case = case_of(faulty, "qiskit", "between_inverses")
    assert verdict_on(faulty, case, FAULTS[name].route).status == "crash"
