"""A known issue explains its own bug on the real SDK, and no other fault of the same part."""

import re
from dataclasses import replace

import pytest

from qdiff.checks import Case
from qdiff.inputs.corpus import bug_example
from qdiff.inputs.files import Input
from qdiff.run import Run
from qdiff.triage import features, probes, triage
from qdiff.triage.known import known_as, load_known_issues
from qdiff.workers import Part, Route, parse_route
from tests.running import program

ISSUES = load_known_issues()
LIVE = [
    each
    for each in ISSUES
    if each.example and "<" not in each.versions and "==" not in each.versions
]
EXAMPLES = {each.example: each.id for each in LIVE}


@pytest.fixture(autouse=True)
def _no_scripts(monkeypatch):
    monkeypatch.setattr(
        triage, "with_reproduction", lambda finding, *_: replace(finding, confirmed=True)
    )


def findings(asker, given, route, issues=ISSUES):
    options = asker.options.using(backends=(str(route),), shots=64, timeout=20)
    return Run(asker.engine, options, issues).compare_all([given]).findings


@pytest.mark.parametrize("example", sorted(EXAMPLES))
def test_a_bug_circuit_matches_its_own_issue_alone(asker, example):
    given, route = bug_example(example)
    found = findings(asker, given, route)
    (own,) = (each for each in found if each.id == EXAMPLES[example])
    assert known_as(own, [each for each in ISSUES if each.id != own.id]) is None
    # Looking behind an importer's fault respells the text, and that may meet another known bug.
    assert found == [own] or (route.endswith("+import") and all(each.known for each in found))


def blunt_faults():
    """For each part, the features that its issues name, but for those that its bugs do break."""
    named, broken = {}, {}
    for issue in LIVE:
        if "qdiff: observable" in bug_example(issue.example)[0].read({}).text:
            continue  # tests/oracles/test_estimation.py plants faults in those parts
        route = parse_route(bug_example(issue.example)[1])
        steps = [step.name for step in route.steps]
        for part in issue.parts or steps[-1:] or [None]:
            key = issue.sdk, part, route.modifiers and "+modifiers"
            named.setdefault(key, set()).update(issue.needs, issue.gates[:1])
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


def test_a_bug_stays_known_in_a_newer_release_while_its_circuit_fails(asker, monkeypatch):
    given, spec = bug_example("pyquil-dagger-ignored")
    monkeypatch.setitem(asker.engine.catalogue(Route("pyquil")).packages, "pyquil", "99.0")
    assert [each.id for each in findings(asker, given, spec)] == ["pyquil-dagger-ignored"]
    sound = Case.of_text(program("h q[0];")), Route("pyquil")
    monkeypatch.setattr("qdiff.triage.evidence._example", lambda _: sound)
    assert [each.known for each in findings(asker, given, spec)] == [None]


def test_an_error_raised_elsewhere_is_not_the_known_one(asker, monkeypatch):
    given, spec = bug_example("pyquil-controlled-crash")
    ask = asker.engine.pool.ask

    def elsewhere(installation, request, timeout):
        reply = ask(installation, request, timeout)
        is_met = reply.raised_in and re.search(rb'"rz"', request.payload)
        return reply._replace(raised_in="ValueError in other.py:f") if is_met else reply

    monkeypatch.setattr(asker.engine.pool, "ask", elsewhere)
    text = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; ctrl @ rz(1) q[0], q[1];'
    assert [each.known for each in findings(asker, Input("a", text=text), spec)] == [None]
    assert all(each.known for each in findings(asker, given, spec))


@pytest.mark.parametrize(("stage", "is_known"), [("build", True), ("simulate", False)])
def test_an_issue_matches_a_fault_of_its_own_stage_alone(asker, tmp_path, stage, is_known):
    (tmp_path / "known.toml").write_text(
        f'format = 1\n[[issue]]\nid = "mine"\ntitle = "t"\nsdk = "qiskit"\nstage = "{stage}"\n'
        'status = "differ"\nmessage = "off"\n'
    )
    mine = load_known_issues([tmp_path / "known.toml"])[:1]
    (finding,) = findings(asker, *bug_example("qiskit-controlled-cu-phase"), [])
    assert finding.stage == "build"
    assert bool(known_as(finding, mine)) == is_known
