import pytest

from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.results.status import Untested
from qdiff.run import Run
from qdiff.workers import SpecError, parse_route
from tests.running import program

SPEC = "qiskit+convert,to=cirq,by=planted_converters.to_cirq"
MEASURED = "ry(0.7) q[0]; h q[1]; cx q[0], q[2]; measure q -> c;"
CONDITION = "creg f[1]; h q[0]; measure q[0] -> f[0]; if (f == 1) x q[1]; measure q[1] -> c[1];"


def verdict_on(asker, body, options=""):
    return asker.examine(Case.of_text(program(body)), parse_route(SPEC + options))


@pytest.mark.parametrize(
    "body", [MEASURED, CONDITION, "ry(0.7) q[2];", "h q[0]; reset q[0]; measure q[0] -> c[2];"]
)
def test_a_sound_conversion_agrees(asker, body):
    assert verdict_on(asker, body).status == "agree"


@pytest.mark.parametrize(
    ("body", "options", "words"),
    [
        ("s q[0]; sdg q[0]; x q[0]; h q[1]; h q[2];", "", "the state is off"),
        (f"t q[0]; tdg q[0]; {MEASURED}", "", "into other bits"),
        (f"sx q[0]; sxdg q[0]; {MEASURED}", "", "loses the measurement into c[0]"),
        (f"id q[0]; {CONDITION}", "", "the probabilities are off"),
        ("h q[0]; sdg q[1];", "", "with ry and rz on each qubit in front"),
        ("swap q[0], q[1]; swap q[0], q[1]; ry(0.7) q[0];", ",form=symbols", "the state is off"),
        ("swap q[0], q[1]; swap q[0], q[1]; ry(0.7) q[0];", "", "the state is off by 5e-05"),
        ("h q[0]; tdg q[0]; reset q[1];", "", "the probabilities are off"),
        ("h q[0]; barrier q; measure q[0] -> c[0];", "", "a measurement where none is due"),
    ],
    ids=[
        "order",
        "keys",
        "measurement",
        "condition",
        "operator",
        "parameter",
        "small angle",
        "phase beside a reset",
        "new measurement",
    ],
)
def test_each_kind_of_fault_is_seen(asker, body, options, words):
    verdict = verdict_on(asker, body, options)
    assert (verdict.status, verdict.place.stage) == ("differ", "convert")
    assert words in verdict.message


def test_an_allowed_error_excuses_no_larger_one(asker):
    body = "swap q[0], q[1]; swap q[0], q[1]; ry(0.7) q[0];"
    assert verdict_on(asker, body, ",error=1e-4").has_held
    assert verdict_on(asker, "h q[0]; sdg q[0];", ",error=1e-4").has_failed


def test_a_refusal_is_counted_and_any_other_error_is_a_crash(asker):
    assert verdict_on(asker, "y q[0];").ending is Untested.REFUSED
    crash = verdict_on(asker, "z q[0];")
    assert (crash.status, crash.place.stage) == ("crash", "convert")


@pytest.mark.parametrize(
    ("fault", "status"), [("", "agree"), ("swap q[0], q[1]; swap q[0], q[1];", "differ")]
)
def test_a_preparation_excuses_other_inputs_and_not_the_zeros(asker, fault, status):
    text = f"""OPENQASM 3.0; include "stdgates.inc";
        @qdiff state {{"amplitudes": [[0.6, 0], [0.8, 0]]}}
        gate state a {{ ry(1.8545904360032246) a; }}
        qubit[2] q; state q[0]; {fault}"""
    assert asker.examine(Case.of_text(text), parse_route(SPEC)).status == status


@pytest.mark.parametrize("body", ["h q[0]; sdg q[0];", f"id q[0]; {CONDITION}"])
def test_a_finding_is_at_convert_with_a_script_that_shows_it(asker, body):
    run = Run(*asker.using(backends=(SPEC,)))
    (finding,) = run.compare_all([Input("a", text=program(body))]).findings
    assert (finding.stage, finding.part) == ("convert", "planted_converters.to_cirq")
    assert finding.confirmed
    assert {"qiskit", "cirq-core"} <= finding.versions.keys()


def test_the_steps_before_and_after_are_judged_in_their_own_sdks(asker):
    spec = "qiskit+RemoveBarriers" + SPEC.removeprefix("qiskit") + "+eject_z"
    verdict = asker.examine(Case.of_text(program(MEASURED)), parse_route(spec))
    assert (verdict.status, str(verdict.backend)) == ("agree", spec)
    assert str(verdict.route) == "cirq+eject_z"
    with pytest.raises(SpecError, match="transpile"):
        asker.task(Case.of_text(program("")), parse_route(f"{SPEC}+transpile"))


def test_parameters_go_unbound_and_at_other_values_whichever_were_given(qdiff):
    source = """if True:
        from qiskit.circuit import Parameter, QuantumCircuit
        def circuit():
            made = QuantumCircuit(2)
            made.swap(0, 1), made.swap(0, 1), made.ry(Parameter("a"), 0)
            return made"""
    path = f"{qdiff.write('own.py', source)}:circuit"
    options = "--param", "random", "--variants", "3", "-b", f"{SPEC},error=1e-4"
    result = qdiff.json(path, *options)["circuits"][0]["results"][0]
    assert (result["status"], result["notes"]) == ("differ", ["with its parameters unbound"])


@pytest.mark.parametrize(
    ("name", "words"),
    [("to_nothing", "a circuit of pyquil, not NoneType"), ("of_two", "a function of one circuit")],
)
def test_a_function_that_is_no_converter_ends_the_run(qdiff, name, words):
    path = qdiff.write("a.qasm", program(MEASURED))
    ran = qdiff(path, "-b", f"pyquil+convert,to=pyquil,by=planted_converters.{name}")
    assert ran.returncode == 2
    assert words in ran.stderr
