"""A known issue explains its own bug on the real SDK, and no other fault of the same part."""

import re
from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs

from qdiff import qasm
from qdiff.checks import Case
from qdiff.inputs.corpus import witness_of
from qdiff.inputs.files import Input
from qdiff.ir.library import operation_of
from qdiff.run import Run
from qdiff.triage import evidence, features, probes, triage
from qdiff.triage.causes import built_in_causes
from qdiff.triage.known import UsersIssue
from qdiff.triage.triggers import Trigger
from qdiff.workers import Installation, Part, Route, parse_route
from qdiff_adapters.circuit import CTRL, Circuit, Definition, Gate, If
from qdiff_adapters.protocol import Values
from tests.running import program

# A step that needs further packages has its causes tried among its own tests.
ISSUES = [e for e in built_in_causes() if not parse_route(witness_of(e.witness)[1]).needs]
LIVE = [each for each in ISSUES if not each.versions]
# Reducing these takes minutes.
SLOW = {"qiskit-assign-global-phase-slow", "qiskit-aer-mps-wide-amplitudes"}


@pytest.fixture(autouse=True)
def _no_scripts(monkeypatch):
    monkeypatch.setattr(
        triage, "with_reproduction", lambda finding, *_: replace(finding, confirmed=True)
    )


def findings(asker, given, route, issues=ISSUES):
    options = asker.options.using(backends=(str(route),), shots=64, timeout=20)
    return Run(asker.engine, options, issues).compare_all([given]).findings


@pytest.mark.parametrize("cause", ISSUES, ids=lambda each: each.id)
def test_a_witness_shows_its_own_cause_while_the_bug_is_there(asker, cause):
    installation = Installation(cause.sdk)
    failure = evidence.failure_of(cause, asker.engine, installation)
    assert bool(failure) == cause.holds_for(asker.engine.pool.catalogue(installation).packages)
    if failure and cause.id not in SLOW:
        run = Run(*asker.using(scripts_known=False), ISSUES)  # as in `regress`
        (found,) = run.explain("a", [failure]).values()
        assert (found[0].id, all(each.known for each in found)) == (cause.id, True)


def blunt_faults():
    """For each part, the features that its causes name, but for those that they do break."""
    named, broken = {}, {}
    for issue in LIVE:
        given, spec = witness_of(issue.witness)
        if given.original or "qdiff: observable" in given.read({}).text:
            continue  # tests/oracles/test_estimation.py plants faults in the estimators
        route = parse_route(spec)
        # Estimators, "any simulator" and the methods of +resynthesise have no route of their own.
        parts = [each for each in issue.parts if not re.search(r" |^xx_|^build$", each)]
        for part in parts or [step.name for step in route.steps[-1:]] or [None]:
            key = issue.sdk, part, route.modifiers and "+modifiers"
            named.setdefault(key, set()).update(
                issue.trigger.needed[:1], issue.trigger.features[:2]
            )
            broken.setdefault(key[:2], set()).update(issue.breaks)
    # Without a gate on one qubit, or a barrier, a probe may well come out the same.
    plain = probes.NAMES - {
        "gphase",
        "id",
        "barrier",
        "wide",
        "overwritten bit",
        "mid-circuit measurement",
    }
    for key, own in named.items():
        if key[1] == "plugin":  # it refuses a circuit without a library operation, as probes are
            continue
        for feature in sorted(own & plain - broken[key[:2]]) or ["h"]:
            yield pytest.param(*key, feature, id=f"{key[0]}-{key[1]}-{feature}")


@pytest.mark.parametrize(("sdk", "part", "modifiers", "feature"), list(blunt_faults()))
def test_a_blunt_fault_in_a_part_with_a_known_issue_is_new(
    asker, monkeypatch, sdk, part, modifiers, feature
):
    """The part loses every operation that has the feature."""
    catalogue, send = asker.engine.catalogue(Route(sdk)), asker.engine.sender.send
    is_step = part in catalogue.steps
    route = Route(sdk, modifiers=feature in features.STRUCTURES and part != "import")
    route = (
        route.with_steps([Part(part)]) if is_step else replace(route, simulator=part and Part(part))
    )

    def spoiled(request, options):
        own = [step.name for step in request.route.steps]
        simulator = catalogue.simulator(request.route).name
        is_met = part in own if is_step else simulator == catalogue.simulator(route).name
        left = is_met and features.without(request.case, feature, request.route, catalogue)
        if not left:
            return send(request, options)
        answer = send(request._replace(case=left), options)
        return replace(
            answer,
            request=request._replace(case=request.case.spelled_out())
            if part == "import"
            else request,
        )

    monkeypatch.setattr(asker.engine.sender, "send", spoiled)
    given = Input("probe", text=probes.probes_of(feature)[0].text)
    if asker.examine(Case.of_text(given.text), route).status == "unsupported":
        given, feature = Input("probe", text=program("h q[0]; cx q[0], q[1];", 6)), "h"
    assert [each for each in findings(asker, given, route) if not each.known]


@pytest.mark.parametrize("sdk", sorted({each.sdk for each in ISSUES}))
def test_a_new_version_number_alone_gives_no_new_finding(asker, monkeypatch, sdk):
    packages = asker.engine.catalogue(Route(sdk)).packages
    for name in packages:
        monkeypatch.setitem(packages, name, "99.0")
    own = [each for each in LIVE if each.sdk == sdk]
    assert all(each.holds_for(packages) for each in own)
    assert own[0].id in [each.id for each in findings(asker, *witness_of(own[0].witness))]


def test_a_repeat_is_not_reduced_and_a_second_fault_behind_it_shows(asker, monkeypatch):
    reductions, reduced, send = [], triage.reduced, asker.engine.sender.send
    monkeypatch.setattr(triage, "reduced", lambda *all: reductions.append(1) or reduced(*all))
    options = asker.options.using(backends=("pyquil+modifiers",), mode="exact")
    run = Run(asker.engine, options, ISSUES)

    def found_in(body):
        report = run.compare_all([Input(body, text=program(f"h q[0]; {body} h q[0];"))])
        return report.circuits[0].results[0].findings

    def without_cz(request, options):
        left = features.without(request.case, "cz", request.route, catalogue)
        return replace(send(request._replace(case=left or request.case), options), request=request)

    known, catalogue = "pyquil-dagger-ignored", asker.engine.catalogue(Route("pyquil"))
    assert [*found_in("sdg q[0];"), *found_in("x q[1]; tdg q[0]; cz q[0], q[1];")] == [known] * 2
    assert len(reductions) == 1
    monkeypatch.setattr(asker.engine.sender, "send", without_cz)
    assert set(found_in("x q[2]; tdg q[0]; cz q[0], q[2];")) - {known}


@pytest.mark.parametrize(
    ("cause", "body"),
    [
        ("cirq-export-if-first-line", "if (c[0]) { cy q[1], q[0]; inv @ t q[0]; }"),
        ("pennylane-qasm3-range", "for int i in {1} { cy q[1], q[0]; } for int i in [0:0] { }"),
        ("qiskit-swap-at-end-of-block", "if (c[0]) { cy q[1], q[0]; swap q[1], q[2]; }"),
    ],
)
def test_a_second_fault_inside_a_known_trigger_shows(asker, monkeypatch, cause, body):
    given, spec = witness_of(next(each.witness for each in ISSUES if each.id == cause))
    run, send = Run(*asker.using(backends=(spec,), mode="exact"), ISSUES), asker.engine.sender.send
    catalogue = asker.engine.catalogue(parse_route(spec))

    def without_cy(request, options):
        route = request.route
        left = route.steps and features.without(request.case, "cy", route, catalogue)
        answer = send(request._replace(case=left or request.case), options)
        case = request.case.spelled_out() if catalogue.imports(route) else request.case
        return replace(answer, request=request._replace(case=case))

    start = "qubit[3] q; bit[1] c; x q[1]; x q[2]; c[0] = measure q[2];"
    text = f'OPENQASM 3.0; include "stdgates.inc"; {start} {body} c[0] = measure q[0];'
    known = run.compare_all([given]).findings
    assert cause in [each.id for each in known] and all(each.known for each in known)
    monkeypatch.setattr(asker.engine.sender, "send", without_cy)
    assert not all(each.known for each in run.compare_all([Input("a", text=text)]).findings)


def test_a_known_wrong_gate_may_show_as_a_phase_and_excuses_no_other(asker, monkeypatch):
    def found_in(gate):
        text = f'OPENQASM 3.0; include "stdgates.inc"; qubit q; {gate} rx(-pi/2) q;'
        failure = asker.examine(Case.of_text(text), parse_route("pennylane+modifiers+simplify"))
        (found,) = Run(*asker, ISSUES).explain("a", [failure]).values()
        return [(each.oracle, bool(each.known)) for each in found]

    def with_phase_moved(request, options):
        answer = send(request, options)
        is_met = answer.reply.overlap and any(e.name == "rx" for e in request.case.gates())
        return replace(answer, reply=answer.reply._replace(overlap=(0, 1))) if is_met else answer

    send = asker.engine.sender.send
    assert found_in("pow(0.5) @ inv @ inv @") == [("phase", True)]
    monkeypatch.setattr(asker.engine.sender, "send", with_phase_moved)
    assert ("phase", False) in found_in("pow(0.5) @")


def test_a_trigger_that_a_pipeline_makes_excuses_only_the_pass_that_it_sets_off(asker, monkeypatch):
    def found_in(body):
        given = Input("a", text=qasm.write(Circuit.of(4, 0, body)))
        return findings(asker, given, "pennylane+modifiers+compile")

    def without_cy(request, options):
        left = request.route.steps and features.without(request.case, "cy", route, catalogue)
        return replace(send(request._replace(case=left or request.case), options), request=request)

    product = operation_of("multiplier", {"a": 1, "b": 1, "c": 1, "fresh": True}).on()
    controlled = replace(product, qubits=(2, 3, 0, 1), modifiers=(CTRL,))
    (found,) = found_in([Gate("h", (2,)), controlled])
    assert found.id == "pennylane-commute-controlled-cswap"
    route, send = Route("pennylane"), asker.engine.sender.send
    catalogue = asker.engine.catalogue(route)
    monkeypatch.setattr(asker.engine.sender, "send", without_cy)
    assert [each.known for each in found_in([Gate("h", (2,)), Gate("cy", (2, 0))])] == [None]


def swapped_angles(op):
    return replace(op, params=(op.params[0], *op.params[:0:-1])) if op.name == "cu3" else op


def shortened(op):
    short = op.definition and Definition(op.definition.num_qubits, op.definition.body[:2])
    return replace(op, definition=short)


@pytest.mark.parametrize(
    ("spec", "spoil", "body"),
    [
        ("cirq+import", swapped_angles, "h q; cu3(0.7, 0.3, 1.9) q[0], q[1]; h q[1];"),
        (
            "cirq+modifiers+unroll_circuit_op_greedy_earliest",
            shortened,
            "gate g a, b, d { h a; cx a, b; cx b, d; } g q[0], q[1], q[2];",
        ),
    ],
)
def test_a_new_fault_on_what_a_known_one_spoils_at_times_is_new(
    asker, monkeypatch, spec, spoil, body
):
    def spoiled(request, options):
        if not request.route.steps:
            return send(request, options)
        written = request.case.written
        made = [spoil(op) if isinstance(op, Gate) else op for op in written.body]
        answer = send(request._replace(case=Case.of(replace(written, body=tuple(made)))), options)
        case = request.case.spelled_out() if "import" in spec else request.case
        return replace(answer, request=request._replace(case=case))

    send = asker.engine.sender.send
    monkeypatch.setattr(asker.engine.sender, "send", spoiled)
    assert not all(each.known for each in findings(asker, Input("a", text=program(body)), spec))


def test_reduction_turns_no_new_crash_into_a_users_known_one(asker, monkeypatch):
    def crashing(request, options):
        answer = send(request, options)
        crash = answer.reply._replace(status="crash", message="IndexError", raised_in="f")
        is_met = any(each.name in ("t", "swap") for each in request.case.gates())
        return replace(answer, reply=crash) if is_met else answer

    send = asker.engine.sender.send
    issue = UsersIssue("t", "t crashes", "pyquil", "simulate", "crash", gates=("t",))
    monkeypatch.setattr(asker.engine.sender, "send", crashing)
    monkeypatch.setattr(asker.engine.sender, "send_quick_ones", lambda _: {})
    old, new = (Input(e, text=program(f"h q[0]; {e};")) for e in ("t q[0]", "swap q[0], q[1]"))
    for inputs, known in (([old], [True]), ([new], [False]), ([old, new], [False, True])):
        report = Run(*asker.using(backends=("pyquil",)), [issue]).compare_all(inputs)
        assert sorted(bool(each.known) for each in report.findings) == known


@pytest.mark.parametrize(("modifiers", "is_in"), [(False, True), (True, False)])
def test_a_pattern_is_sought_in_the_gates_that_the_sdk_gets(asker, modifiers, is_in):
    case = Case.of_text('OPENQASM 3.0; include "stdgates.inc"; qubit q; inv @ rx(1) q;')
    route = Route("cirq", modifiers=modifiers)
    assert Trigger(operation=r"rx\(-1").is_in(case, route, asker.engine.catalogue(route)) == is_in


def test_a_mended_bug_excuses_nothing(asker, monkeypatch):
    sound = Input("sound", text=program("h q[0];")), "pyquil"
    monkeypatch.setattr(evidence, "witness_of", lambda _: sound)
    assert [each.known for each in findings(asker, *witness_of("pyquil-dagger-ignored"))] == [None]


def test_an_error_raised_elsewhere_is_not_the_known_one(asker, monkeypatch):
    given, spec = witness_of("pyquil-controlled-crash")
    ask = asker.engine.pool.ask

    def elsewhere(installation, request, timeout):
        reply = ask(installation, request, timeout)
        is_met = reply.raised_in and re.search(rb'"rz"', request.payload)
        return reply._replace(raised_in="ValueError in other.py:f") if is_met else reply

    monkeypatch.setattr(asker.engine.pool, "ask", elsewhere)
    text = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; ctrl @ rz(1) q[0], q[1];'
    assert [each.known for each in findings(asker, Input("a", text=text), spec)] == [None]
    assert all(each.known for each in findings(asker, given, spec))


@pytest.mark.parametrize(
    ("route", "error"),
    [
        ("cirq+insertion_sort_transformer", "cirq-stratify-control-order"),
        ("cirq+defer_measurements", "cirq-defer-repeated-measurement"),
    ],
)
def test_a_known_error_is_new_in_another_part_or_without_its_trigger(
    asker, monkeypatch, route, error
):
    def raising(request, options):
        answer = send(request, options)
        ifs = [op for op in request.case.written.body if isinstance(op, If)]
        is_met = request.route.steps and len(ifs) == 2
        return replace(answer, reply=known.answer.reply) if is_met else answer

    cause = next(each for each in ISSUES if each.id == error)
    known, send = (
        evidence.failure_of(cause, asker.engine, Installation("cirq")),
        asker.engine.sender.send,
    )
    monkeypatch.setattr(asker.engine.sender, "send", raising)
    body = "h q; measure q[0] -> c[0]; if (c == 1) x q[1]; if (c == 0) x q[2];"
    assert not all(each.known for each in findings(asker, Input("a", text=program(body)), route))


def test_a_pass_is_not_blamed_for_a_matrix_that_is_not_unitary(asker):
    given, _ = witness_of("pl-pow-not-normalised")
    found = findings(asker, given, "pennylane+modifiers+unitary_to_rot")
    assert [each.id for each in found] == ["pennylane-pow-not-normalised"]


def test_a_rest_that_is_past_a_limit_shows_no_known_cause(asker, monkeypatch):
    def without_t(request, options):
        left = request.route.steps and features.without(request.case, "t", route, catalogue)
        return replace(send(request._replace(case=left or request.case), options), request=request)

    (cause,) = (each for each in ISSUES if each.id == "pennylane-pattern-wires-twice")
    cause = structs.replace(cause, trigger=Trigger(change=cause.trigger.change))
    (given, spec), send = witness_of(cause.witness), asker.engine.sender.send
    route, run = parse_route(spec), Run(*asker.using(backends=(spec,), mode="exact"), [cause])
    catalogue = asker.engine.catalogue(route)
    assert [each.id for each in run.compare_all([given]).findings] == [cause.id]
    monkeypatch.setattr(asker.engine.sender, "send", without_t)
    body = "h q[0]; t q[0]; h q[0];" + "ry(1) q[1]; rx(1) q[1];" * 18  # the pass takes 40 gates
    assert not all(e.known for e in run.compare_all([Input("a", text=program(body))]).findings)


def test_a_known_error_may_come_from_the_same_method_of_another_gate(asker):
    text = """OPENQASM 3.0; include "stdgates.inc"; qubit q;
        gate turn(phi) a { ry(phi) a; }
        for int i in {3, 0} { pow(2) @ turn(0.3 * i) q; }"""
    (found,) = findings(asker, Input("a", text=text), "qiskit+import")
    assert found.id == "qiskit-import-pow-of-parameter"


@pytest.mark.parametrize(
    ("cause", "spec", "body"),
    [
        (
            "pennylane-commute-controlled-cswap",
            "pennylane+modifiers+commute_controlled",
            "x q[1]; ctrl @ gphase(pi) q[0]; ch q[1], q[0];",
        ),
        (
            "pennylane-commute-controlled-cswap",
            "pennylane+single_qubit_fusion+commute_controlled",
            "x q[0]; h q[1]; ch q[1], q[0];",
        ),
        (
            "pennylane-simplify-u2-sign",
            "pennylane+modifiers+simplify",
            "h q[0]; ctrl @ u2(pi/2, -pi/2) q[0], q[1];",
        ),
        (
            "qiskit-controlled-cu-phase",
            "qiskit+modifiers+repeat",
            "h q[0:1]; ctrl @ cu(0, 0, 0, pi) q[0], q[1], q[2];",
        ),
    ],
)
def test_a_cause_is_known_in_another_form_and_a_lost_gate_there_is_not(
    asker, monkeypatch, cause, spec, body
):
    def found_in(body):
        text = f'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; {body}'
        return findings(asker.using(mode="exact"), Input("a", text=text), spec)

    def without_cy(request, options):
        is_met = request.route.steps[-1:] == route.steps[-1:]
        left = is_met and features.without(request.case, "cy", route, catalogue)
        return replace(send(request._replace(case=left or request.case), options), request=request)

    known = found_in(body)
    assert cause in [each.id for each in known] and all(each.known for each in known)
    route, send = parse_route(spec), asker.engine.sender.send
    catalogue = asker.engine.catalogue(route)
    monkeypatch.setattr(asker.engine.sender, "send", without_cy)
    assert not all(each.known for each in found_in(f"x q[2]; cy q[2], q[1]; x q[2]; {body}"))


@pytest.mark.parametrize(
    ("steps", "body"),
    [("", "h q[2]; cx q[1], q[0]; h q[2]; h q[1];"), ("+transpile", "ccx q[0], q[2], q[1];")],
    ids=["beside an idle qubit", "after routing"],
)
def test_the_order_of_a_given_start_is_known_wherever_it_shows(asker, steps, body):
    given = Input("a", text=program(body, 3 if steps else 4))
    found = findings(asker, given, f"pennylane:default.mixed,start=given{steps}")
    assert [each.id for each in found] == ["pennylane-density-matrix-wire-order"]


def test_a_crash_on_a_spoiled_circuit_is_the_earlier_steps_and_no_other(qdiff, python_with):
    def found_by(backend):
        report = qdiff.json(path, "-b", f"{backend}+RouteCQC+defer_measurements")
        return [(each["part"], bool(each["known"])) for each in report["findings"]]

    broken = python_with("import cirq; cirq.defer_measurements = cirq.measure_each")
    body = "creg d[1]; cx q[0], q[1]; measure q[0] -> d[0]; if (d == 1) h q[2];"
    path = qdiff.write("a.qasm", program(body))
    assert found_by("cirq") == [("RouteCQC", True)]
    assert ("defer_measurements", False) in found_by(f"cirq@{broken}")


def test_a_wide_circuits_failure_gets_the_cause_of_its_narrow_form(asker):
    chain = "".join(f"h q[{i}]; cx q[{i}], q[{i + 1}];" for i in range(3, 29))
    given = Input("a", text=program(f"h q[2]; h q[1]; cswap q[2], q[0], q[1]; {chain}", 30))
    (found,) = findings(asker, given, "pennylane+compile")
    assert (found.part, bool(found.known)) == ("commute_controlled", True)


def is_of_a_wrong_value(cause):
    given, _ = witness_of(cause.witness)
    is_of_a_value = cause.wrong_results or "but it gives 0" in cause.messages
    return is_of_a_value and not given.original and "qdiff: observable" in given.read({}).text


@pytest.mark.parametrize("cause", list(filter(is_of_a_wrong_value, LIVE)), ids=lambda each: each.id)
def test_a_blunt_fault_in_an_estimator_with_a_known_issue_is_new(asker, monkeypatch, cause):
    """The estimator adds a number to each value, on the very circuit that shows the known bug."""
    own = evidence.failure_of(cause, asker.engine, Installation(cause.sdk))
    send, estimator = asker.engine.sender.send, own.answer.request.query.estimator

    def spoiled(request, options):
        answer = send(request, options)
        if getattr(request.query, "estimator", "") != estimator:
            return answer
        if not isinstance(values := answer.reply.result, Values):
            return answer
        moved = values._replace(numbers=(np.frombuffer(values.numbers, complex) + 7).tobytes())
        return replace(answer, reply=answer.reply._replace(result=moved))

    monkeypatch.setattr(asker.engine.sender, "send", spoiled)
    monkeypatch.setattr(asker.engine.sender, "send_quick_ones", lambda _: {})
    failure = asker.examine(own.case, own.route, own.asked)
    (found,) = Run(*asker.using(scripts_known=False), ISSUES).explain("a", [failure]).values()
    assert not all(each.known for each in found)
