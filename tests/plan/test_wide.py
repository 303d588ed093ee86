"""Wide circuits on the real SDKs."""

import os
from dataclasses import replace
from random import Random

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.engine import Engine
from qdiff.generate.wide import fourier, shallow
from qdiff.inputs.files import Input
from qdiff.oracles.wide_shots import WIDE_SHOTS
from qdiff.oracles.wide_values import WideValues
from qdiff.plan import examine
from qdiff.results.status import Untested
from qdiff.run import Run
from qdiff.workers import parse_route
from qdiff_adapters.circuit import Circuit, Gate
from tests.excuses.test_excuses import REAL
from tests.reference.wide import circuits

PASSES = """
def drops_a_gate(circuit):
    pairs = [i for i, each in enumerate(circuit.data) if len(each.qubits) == 2]
    if circuit.num_qubits > 30 and pairs:
        del circuit.data[pairs[0]]
    return circuit

def pads(circuit):
    import os
    for _ in range(int(os.environ.get("PADS", 0))):
        for each in [circuit.data[1]] * 2:
            circuit.data.insert(0, each)
    return circuit
"""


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


def test_a_wide_simulators_wrong_sign_is_found(asker, monkeypatch):
    text = qasm.write(Circuit.of(40, 0, [Gate("h", (q,)) for q in range(40)] + [Gate("y", (7,))]))
    with monkeypatch.context() as patch, Engine(jobs=1) as engine:
        patch.setenv("PYTHONPATH", str(REAL), prepend=os.pathsep)
        patch.setenv("REAL_FAULT", "Aer saves half the value")
        verdict = engine.run(
            examine(engine.task(Case.of_text(text), parse_route("qiskit"), asker.options))
        )
    assert (verdict.status, verdict.place.part) == ("differ", "save_expectation_value")


def _values_of(asker, right, run):
    """Judges what the matrix product state gives for one circuit as if it were another's."""
    oracle, route = WideValues("save_expectation_value", "value"), "qiskit:matrix_product_state"
    task = asker.task(Case.of(Circuit.of(40, 0, right)), parse_route(route))
    (request,) = oracle.requests(task)
    request = request._replace(case=Case.of(Circuit.of(40, 0, run)))
    return oracle.judge(task, [asker.engine.sender.send(request, asker.options)])


LAYER = [Gate("ry", (q,), (0.3 + q / 50,)) for q in range(40)]
CHAIN = [Gate("ry", (0,), (0.7,)), *(Gate("cx", (q, q + 1)) for q in range(39))]


@pytest.mark.parametrize(
    ("gates", "fault"),
    [
        *((LAYER, Gate("rz", (qubit,), (1e-4,))) for qubit in (3, 22)),
        (LAYER, Gate("cp", (5, 31), (0.5,))),
        (CHAIN, Gate("t", (17,))),
    ],
)
def test_a_wide_simulators_values_show_a_fault_on_any_qubit(asker, gates, fault):
    assert _values_of(asker, gates, gates).status == "agree"
    assert _values_of(asker, gates, [*gates, fault]).status == "differ"


def test_values_that_do_not_fix_the_state_are_no_agreement(asker, monkeypatch):
    monkeypatch.setattr("qdiff.oracles.wide_values._MOST_STRINGS", 60)
    assert _values_of(asker, LAYER, LAYER).ending is Untested.PARTLY_CHECKED


@pytest.mark.parametrize(
    "fault", [[Gate("x", (30,))], [Gate("h", (5,))], [Gate("h", (5,)), Gate("cx", (6, 5))]]
)
def test_shots_see_a_broken_equation_a_fixed_bit_and_a_tied_pair(asker, fault):
    gates = [*(Gate("h", (q,)) for q in range(30)), Gate("cx", (0, 30))]
    right, wrong = (Case.of(Circuit.of(31, 0, each)) for each in (gates, gates + fault))
    task = asker.task(wrong, parse_route("qiskit:stabilizer"))
    (request,) = WIDE_SHOTS.requests(task)
    answer = asker.engine.sender.send(request, asker.options)
    assert WIDE_SHOTS.judge(task, [answer]).status == "agree"
    assert WIDE_SHOTS.judge(task.of(right), [answer]).detail.evidence.p_value < 1e-20


def test_a_shallow_circuits_shots_show_an_inverted_bit(asker):
    right, wrong = (Case.of(Circuit.of(40, 0, e)) for e in (LAYER, [*LAYER, Gate("x", (27,))]))
    task = asker.task(wrong, parse_route("qiskit:matrix_product_state"))
    answer = asker.engine.sender.send(WIDE_SHOTS.requests(task)[0], asker.options)
    assert WIDE_SHOTS.judge(task, [answer]).ending is Untested.PARTLY_CHECKED
    assert WIDE_SHOTS.judge(task.of(right), [answer]).detail.mask == 1 << 27


def test_aers_amplitude_past_64_qubits(asker):
    circuit = Circuit.of(66, 0, [*(Gate("z", (q,)) for q in range(66)), Gate("x", (0,))])
    assert status(asker, circuit, "qiskit:matrix_product_state")[0] == "differ"


def test_equiv_gives_a_witness(qdiff):
    whole = circuits.surface_code(3)
    cut = replace(whole, body=whole.body[:1] + whole.body[2:])
    a, b = (qdiff.write(f"{n}.qasm", qasm.write(e)) for n, e in (("a", whole), ("b", cut)))
    assert qdiff.json("equiv", a, a)["verdict"] == "equivalent"
    (result,) = qdiff.json("equiv", a, b)["results"]
    assert (result["verdict"], bool(result["witness"])) == ("not equivalent", True)

    ghz = circuits.ghz(40)
    more = replace(ghz, body=(Gate("cx", (5, 9)), *ghz.body))
    a, b = (qdiff.write(f"{n}.qasm", qasm.write(e)) for n, e in (("a", ghz), ("b", more)))
    assert [qdiff("equiv", a, b, *e).returncode for e in ([], ["--inputs", "none"])] == [1, 0]


def test_growth_fails_a_run_only_past_its_limit(qdiff):
    qdiff.write("mine.py", PASSES)
    path = qdiff.write("a.qasm", qasm.write(circuits.ghz(4)))
    route = "qiskit+pass,name=mine.pads+transpile,level=0,coupling=ring"
    command = "regress", path, "-b", route, "--baseline", "b.toml", "--max-growth"
    assert qdiff(*command, "depth=0%", "--update-baseline").returncode == 0
    assert "seeds 5" in (qdiff.folder / "b.toml").read_text()
    strict, lax = (qdiff(*command, e, env={"PADS": "1"}) for e in ("two-qubit=5%", "depth=90%"))
    assert (strict.returncode, lax.returncode) == (1, 0)
    assert "two-qubit 3 -> 5 (+66.7%, past 5%" in strict.stdout
