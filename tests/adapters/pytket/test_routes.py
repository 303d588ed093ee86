"""pytket's routes agree, and a fault that is planted in one is found."""

import pytest

from qdiff.checks import Case
from qdiff.commands.backends.conformance import conformance
from qdiff.inputs.files import Input
from qdiff.run import Run
from qdiff.workers import parse_route
from qdiff_adapters.pytket.routes import ROUTES
from tests.circuits import random_circuit
from tests.running import program

FAULTS = """
    import pytket.passes as passes
    from pytket import Circuit, OpType

    def plant(name, change):
        postconditions = getattr(passes, name)().get_postconditions()

        class Planted:
            get_preconditions = list
            get_postconditions = lambda _: postconditions
            apply = lambda _, circuit: change(circuit)

        setattr(passes, name, lambda **_: Planted())

    def refuse(circuit):
        raise RuntimeError("Bad operation type: H")

    plant("RemoveRedundancies", lambda circuit: circuit.S(0))
    plant("RemoveBarriers", lambda circuit: None)
    plant("RebaseTket", lambda circuit: None)
    plant("RxFromSX", lambda circuit: circuit.add_phase(0.5))
    plant("SquashTK1", refuse)

    def put_z_in_front(circuit):
        body = circuit.copy()
        circuit.append(body.dagger())
        circuit.Z(0).append(body)

    plant("DecomposeBoxes", put_z_in_front)
    plant("CommuteThroughMultis", lambda circuit: circuit.add_gate(OpType.CX, [0]))
"""
OWN_PASSES = """
from pytket import passes
from pytket.architecture import Architecture

mapping = passes.DefaultMappingPass(Architecture([(0, 2), (2, 1), (1, 3)]))
spoiling = passes.CustomPass(lambda circuit: circuit.copy().T(0))


def function(circuit):
    passes.CliffordSimp().apply(circuit)
    return circuit
"""
STATIC = "h q[0]; swap q[0], q[2]; rx(0.3) q[1]; cx q[2], q[1]; t q[1]; cx q[1], q[0]; ry(1) q[2];"
STATIC += "cx q[0], q[2]; rz(0.7) q[0]; h q[0]; measure q -> c;"


def verdict_on(asker, text, spec):
    return asker.using(mode="exact").examine(Case.of_text(text), parse_route(spec))


def test_the_conformance_suite_passes(asker):
    checks = conformance(*asker, parse_route("pytket"))
    others = {name: result.status for name, result in checks if result.status != "agree"}
    assert others == {"loops": "unsupported", "a seed fixes the shots": "unsupported"}


def test_every_route_of_deep_agrees_or_meets_a_known_bug(asker):
    verdicts = {route: verdict_on(asker, program(STATIC), f"pytket{route}") for route in ROUTES}
    others = {route.rpartition("+")[2] for route, e in verdicts.items() if e.status != "agree"}
    assert others <= {"CliffordPushThroughMeasures", "RoutingPass"}


@pytest.mark.parametrize("route", [":unitary", "+modifiers+json", "+SynthesiseTket"])
def test_dynamic_circuits_agree(asker, route):
    for seed in range(4):
        case = Case.of(random_circuit(seed, length=6, modifiers=True, dynamic=True))
        verdict = asker.examine(case, parse_route(f"pytket{route}"))
        assert (verdict.status, verdict.message) == ("agree", "")


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("+PauliSimp", "measure q[0] -> c[0]; h q[0]; measure q -> c;", "NoMidMeasurePredicate"),
        ("+RoutingPass", "ccx q[0], q[1], q[2];", "MaxTwoQubitGatesPredicate"),
        ("+modifiers+RoutingPass", "gate g a { x a; } g q[0]; cx q[0], q[1];", "DecomposeBoxes"),
        (
            "+modifiers+DecomposeArbitrarilyControlledGates",
            "gate g a, b { cx a, b; } g q[0], q[1];",
            "basic gates",
        ),
        ("+qasm2", "measure q -> c; if (c == 9) x q[0];", "QASMUnsupportedError"),
    ],
)
def test_an_unmet_precondition_is_unsupported(asker, route, body, words):
    verdict = verdict_on(asker, program(body), f"pytket{route}")
    assert verdict.status == "unsupported"
    assert words in verdict.message


def test_planted_faults_are_not_excused(asker, python_with):
    planted = f"pytket@{python_with(FAULTS)}"
    text = program("h q[0]; barrier q; cx q[0], q[1];")
    for route, status, words in [
        ("+RemoveRedundancies,measured=no", "differ", "the state is off"),
        ("+RemoveBarriers", "differ", "NoBarriersPredicate"),
        ("+RebaseTket", "differ", "GateSetPredicate"),  # for the H, and not for the barrier
        ("+SquashTK1", "crash", "Bad operation type"),  # there is no box
        ("+CommuteThroughMultis", "crash", "args provided"),  # in compiled code
    ]:
        verdict = verdict_on(asker, text, planted + route)
        assert (verdict.status, words in verdict.message) == (status, True), verdict.message
    assert verdict_on(asker, text, "pytket+RebaseTket").status == "agree"
    moved = asker.examine(Case.of_text(text), parse_route(f"{planted}+RxFromSX"))
    assert "the global phase has moved" in moved.message
    run = Run(*asker.using(backends=(f"{planted}+DecomposeBoxes,measured=no",), mode="exact"))
    (finding,) = run.compare_all([Input("a", text=program("h q[0]; cx q[0], q[1];"))]).findings
    assert (finding.oracle, finding.part, finding.confirmed) == ("input", "DecomposeBoxes", True)


def test_a_users_own_circuit_and_passes_are_judged(qdiff):
    qdiff.write("mine.py", OWN_PASSES)
    built = "from pytket import Circuit\nc = Circuit(3).H(0).CX(0, 1).CX(1, 0).Ry(0.3, 1).CX(1, 2)"
    qdiff.write("app.py", built)
    names = {"mapping": "agree", "function": "agree", "spoiling": "differ"}
    routes = [word for name in names for word in ("-b", f"pytket+pass,name=mine.{name}")]
    report = qdiff.json("diff", "app.py:c", *routes, "-j", "1")
    assert [each["status"] for each in report["circuits"][0]["results"]] == [*names.values()]
    (finding,) = report["findings"]
    assert finding["confirmed"]
