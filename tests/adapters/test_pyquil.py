import subprocess

import pytest

from qdiff.checks import Case
from qdiff.workers import parse_route
from qdiff_adapters.circuit import CTRL, INV, Circuit, Gate, If, Measure, Store, While
from qdiff_adapters.circuit.conditions import Equals, Logic, Not, is_set
from tests.asking import counts_of
from tests.circuits import random_circuit

TILTS = [Gate("ry", (qubit,), (0.9 + 0.4 * qubit,)) for qubit in range(3)]
TOSSES = [*TILTS, *(Measure(qubit, qubit) for qubit in range(3))]
A, B, C = map(is_set, range(3))


def assert_agrees(asker, circuit, spec):
    verdict = asker.examine(Case.of(circuit), parse_route(spec))
    assert (verdict.status, verdict.message) == ("agree", "")
    assert verdict.detail.distance < 1e-10
    return verdict


@pytest.mark.parametrize("route", [":reference", ":density", "+bind", "+quil", "+quil+bind"])
@pytest.mark.parametrize("dynamic", [False, "loops"])
def test_every_route_agrees(asker, route, dynamic):
    for seed in range(3):
        circuit = random_circuit(seed, length=6, dynamic=dynamic)
        assert counts_of(assert_agrees(asker.using(shots=16), circuit, f"pyquil{route}"))


@pytest.mark.parametrize("route", [":reference", ":density", ":reference+bind", ":reference+quil"])
def test_the_reference_simulators_apply_modifiers(asker, route):
    gate = Gate("u", (2, 0, 1), (0.3, -1.1, 2.0), (CTRL, INV, CTRL))
    simulator, plus, step = route.partition("+")
    spec = f"pyquil{simulator}+modifiers{plus}{step}"
    assert not assert_agrees(asker, Circuit.of(3, 0, [*TILTS, gate]), spec).answer.lowered


@pytest.mark.parametrize(
    ("gate", "status"),
    [(Gate("sdg", (0,)), "differ"), (Gate("cry", (0, 1), (0.5,)), "crash")],
    ids=["dagger", "controlled"],
)
def test_the_numpy_simulators_bugs_show_only_under_modifiers(asker, gate, status):
    circuit = Circuit.of(3, 0, [*TILTS, gate])
    assert_agrees(asker, circuit, "pyquil")
    assert asker.examine(Case.of(circuit), parse_route("pyquil+modifiers")).status == status


@pytest.mark.parametrize(
    "condition",
    [
        Equals((0, 2), 2),
        Not(Equals((0, 1, 2), 5)),
        Logic("or", (Not(A), Logic("and", (B, C)))),
        Not(Logic("or", (A, B))),
        Logic("xor", (A, Logic("xor", (B, C)), Equals((0, 1), 3))),
        Equals((), 0),
        Equals((), 1),
    ],
)
def test_conditions_become_the_right_jumps(asker, condition):
    choice = If(condition, (Gate("x", (3,)),), (Gate("ry", (3,), (0.4,)),))
    circuit = Circuit.of(4, 5, [*TOSSES, choice, Measure(3, 3), Store(4, condition)])
    assert counts_of(assert_agrees(asker.using(shots=32), circuit, "pyquil"))


@pytest.mark.parametrize("spec", ["pyquil", "pyquil+quil"])
def test_nested_loops_in_a_branch_are_followed(asker, spec):
    def retry(qubit):
        return Gate("ry", (qubit,), (3.0,)), Measure(qubit, qubit), Gate("ry", (3,), (0.3,))

    loops = While(A, (While(B, retry(1)), *retry(0), *retry(1)))
    body = [*TOSSES, If(C, (loops,), retry(2)), Measure(3, 3)]
    assert_agrees(asker.using(mode="exact"), Circuit.of(4, 4, body), spec)


@pytest.mark.parametrize("simulator", ["numpy", "reference", "density"])
def test_static_shots_keep_repeated_and_overwritten_measurements(asker, simulator):
    body = [Gate("x", (0,)), Measure(0, 0), Measure(0, 1), Measure(0, 3), Measure(1, 0)]
    verdict = assert_agrees(asker, Circuit.of(2, 4, body), f"pyquil:{simulator}")
    assert counts_of(verdict).keys.tolist() == [0b1010]


def test_a_reference_simulator_refuses_what_it_cannot_hold(asker):
    wide = Case.of(Circuit.of(12, 0, [Gate("h", (qubit,)) for qubit in range(12)]))
    assert asker.examine(wide, parse_route("pyquil:reference")).status == "limit"


def test_a_script_binds_and_parses_with_pyquil_alone(asker):
    backend = parse_route("pyquil+bind+quil")
    case = Case.of(Circuit.of(1, 0, [Gate("rx", (0,), (-0.5,))]))
    script = asker.script(case, backend)
    command = [
        asker.engine.pool.interpreter(backend.installation),
        "-c",
        f"{script}\nprint(text, state[1].imag)",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "qdiff" not in script
    assert "RX(-0.5) 0" in printed
    assert float(printed.split()[-1]) == pytest.approx(0.2474039593)  # sin(0.25)
