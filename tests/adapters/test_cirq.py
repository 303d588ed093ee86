import subprocess

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.workers import parse_route
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Circuit, Gate, If, Measure, While
from qdiff_adapters.circuit.conditions import Equals, Logic, Not, is_set
from tests.asking import counts_of
from tests.circuits import random_circuit

TILTS = [Gate("ry", (qubit,), (0.9 + 0.4 * qubit,)) for qubit in range(3)]
TOSSES = [*TILTS, *(Measure(qubit, qubit) for qubit in range(3))]
A, B, C = map(is_set, range(3))
RETRY = Circuit.of(3, 3, [*TOSSES, While(A, (Gate("ry", (0,), (3.0,)), Measure(0, 0)))])
# These fail on most circuits, through bugs of Cirq's.
BROKEN = ("unroll_circuit_op_greedy_earliest", "qasm3")


def program(body):
    text = f'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; creg c[2]; {body}'
    return Case.of_program(qasm.read_text(text))


def examine(asker, circuit, spec):
    case = circuit if isinstance(circuit, Case) else Case.of(circuit)
    return asker.examine(case, parse_route(spec))


def assert_agrees(asker, circuit, spec):
    verdict = examine(asker, circuit, spec)
    assert (spec, verdict.status, verdict.message) == (spec, "agree", "")
    return verdict


@pytest.fixture
def exact(asker):
    return asker.using(mode="exact")


@pytest.fixture
def entangled():
    pairs = [("cz", (0, 2), ()), ("cp", (3, 0), (0.7,)), ("rzz", (1, 3), (-1.1,))]
    layers = [[*TILTS, Gate("h", (3,)), Gate(*pair), Gate("t", (0,))] for pair in pairs]
    return Circuit.of(5, 0, [*(gate for layer in layers for gate in layer), Gate("cx", (2, 1))])


def test_every_deep_route_keeps_an_entangled_state(exact, entangled):
    routes = exact.engine.catalogue(parse_route("cirq")).routes
    for spec in map(str, routes):
        if not spec.endswith(BROKEN) and not spec.startswith(("cirq:clifford", "cirq:stabilizer")):
            assert_agrees(exact, entangled, spec)


def test_every_value_of_every_option_runs(exact, entangled):
    for step in exact.engine.catalogue(parse_route("cirq")).steps.values():
        for option, values in step.options.items():
            for value in values[1:] if step.name not in (*BROKEN, "pass") else ():
                assert_agrees(exact, entangled, f"cirq+{step.name},{option}={value}")


@pytest.mark.parametrize("simulator", ["state_vector_single", "density_matrix"])
def test_the_other_simulators_sample_a_dynamic_circuit(asker, simulator):
    circuit = random_circuit(1, length=6, dynamic=True)
    assert counts_of(assert_agrees(asker.using(shots=32), circuit, f"cirq:{simulator}"))


def test_the_clifford_simulator_takes_just_clifford_gates(asker):
    assert_agrees(asker, program("h q[1]; s q[1]; cx q[1],q[0]; x q[0];"), "cirq:clifford")
    assert examine(asker, program("t q[0];"), "cirq:clifford").status == "unsupported"


def test_modifiers_reach_cirq_unlowered(exact):
    gate = Gate("rx", (2, 0, 1), (0.3,), (CTRL, INV, CTRL))
    assert not assert_agrees(
        exact, Circuit.of(3, 0, [*TILTS, gate]), "cirq+modifiers"
    ).answer.lowered


@pytest.mark.parametrize(
    "condition",
    [
        Equals((0, 2), 2),
        Not(Equals((0, 1, 2), 5)),
        Logic("or", (Not(A), Logic("and", (B, C)))),
        Logic("xor", (A, B)),
    ],
)
def test_conditions_keep_their_meaning(exact, condition):
    choice = If(condition, (Gate("x", (3,)),), (Gate("ry", (3,), (0.4,)),))
    assert_agrees(exact, Circuit.of(4, 4, [*TOSSES, choice, Measure(3, 3)]), "cirq")


def test_shots_give_the_last_record_of_a_loop(asker):
    assert counts_of(assert_agrees(asker.using(shots=32), RETRY, "cirq"))


def test_a_flip_that_is_folded_into_a_measurement_is_read(exact):
    assert_agrees(exact, program("x q[0]; measure q -> c;"), "cirq+eject_phased_paulis")


def test_a_condition_that_a_pass_wraps_in_a_subcircuit_sees_its_bit(exact):
    circuit = Circuit.of(3, 3, [*TOSSES, If(A, (Gate("id", (1,)),)), TILTS[1], Measure(1, 1)])
    assert_agrees(exact, circuit, "cirq+merge_k_qubit_unitaries_to_circuit_op")


def test_the_importer_is_spared_barriers_and_that_is_said(exact):
    verdict = assert_agrees(exact, program("x q[0]; barrier q; measure q -> c;"), "cirq+import")
    assert "barriers" in " ".join(verdict.notes)


@pytest.mark.parametrize(
    ("step", "body"),
    [
        ("import", "measure q[0] -> c[0]; if(c==1) x q[1]; measure q[1] -> c[1];"),
        ("import", "measure q -> c; if(c==1) reset q[0]; measure q -> c;"),
        ("qasm2", "h q; measure q -> c; if(c==1) x q[0]; measure q -> c;"),
        ("RouteCQC", "qreg r[1]; ccx q[0],q[1],r[0];"),
    ],
)
def test_a_clean_refusal_is_unsupported(exact, step, body):
    assert examine(exact, program(body), f"cirq+{step}").status == "unsupported"


@pytest.mark.parametrize("step", ["expand_composite", "qasm3"])
def test_a_loop_that_cannot_be_unrolled_is_unsupported(exact, step):
    assert examine(exact, RETRY, f"cirq+{step}").status == "unsupported"


@pytest.mark.parametrize(
    "body", ["cu(1,2,3,4) q[0],q[1];", "gate g(t) a { ry(cos(t)) a; } g(1) q[0];"]
)
def test_an_importers_error_on_what_it_offers_is_a_crash(exact, body):
    verdict = examine(exact, program(body), "cirq+import")
    assert (verdict.status, verdict.place.stage) == ("crash", "import")


def test_a_script_routes_with_cirq_alone(asker):
    backend = parse_route("cirq+RouteCQC")
    case = Case.of(Circuit.of(2, 0, [Gate("ry", (0,), (0.5,)), Gate("cx", (0, 1))]))
    script = asker.script(case, backend)
    command = [
        asker.engine.pool.interpreter(backend.installation),
        "-c",
        f"{script}\nprint(state[3].real)",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "qdiff" not in script
    assert float(printed) == pytest.approx(0.2474039593)  # sin(0.25)


@pytest.mark.parametrize(
    "step",
    ["optimize_for_target_gateset,gateset=sqrt_iswap", "bind,after=optimize_for_target_gateset"],
)
def test_rounding_that_adds_up_over_one_gates_many_blocks_is_no_fault(exact, step):
    gates = [Gate("cswap", (3, 1, 2)), Gate("cswap", (0, 4, 3, 1, 2), modifiers=(NEGCTRL,) * 2)]
    assert (
        assert_agrees(exact, Circuit.of(5, 0, gates), f"cirq+modifiers+{step}").detail.tolerance
        < 1e-3
    )
