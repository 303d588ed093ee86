"""The main job: each circuit on each backend, judged, with every failure explained."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from qdiff import qasm, reference
from qdiff.compare import summaries
from qdiff.compare.harness import Harness
from qdiff.inputs.files import Input, warn_of_unused_params
from qdiff.oracles import Case, Verdict
from qdiff.oracles.ahead import ask_ahead, is_quick
from qdiff.oracles.peers import compare_with_each_other
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Report
from qdiff.results.status import SUCCESSES
from qdiff.triage.blame import blame
from qdiff.triage.failure import Retry
from qdiff.workers import Route

# Which of a circuit's failures are worth explaining, given its name and all its verdicts.
Select = Callable[[str, Sequence[Verdict]], Iterable[Verdict]]

_PATIENCE_UNASKED = 0.15  # with the hundred routes that --deep adds
_GROUPS_AHEAD = 4
_LARGEST_GROUP = 32
_HEAVY_QUBITS = 17  # states this wide are too large to keep many of


class _Ready(NamedTuple):
    name: str
    case: Case


class _Group(NamedTuple):
    """Circuits that go to each installation together."""

    members: list[_Ready | CircuitReport]
    examinations: list[Future[list[list[Verdict]]]]


def every_failure(_: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.failed]


def compare(
    harness: Harness, inputs: Iterable[Input], select: Select = every_failure
) -> Iterator[CircuitReport]:
    """In the order given. Later circuits run while earlier ones are reported."""
    ahead: deque[_Group] = deque()
    for members in _groups(harness, inputs):
        cases = [each.case for each in members if isinstance(each, _Ready)]
        installations = harness.installations if cases else []
        jobs = [harness.threads.submit(_examine_all, harness, cases, i) for i in installations]
        ahead.append(_Group(members, jobs))
        is_heavy = any(each.circuit.num_qubits >= _HEAVY_QUBITS for each in cases)
        while ahead and (is_heavy or len(ahead) > _GROUPS_AHEAD or _is_done(ahead[0])):
            yield from _finish_all(harness, ahead.popleft(), select)
    while ahead:
        yield from _finish_all(harness, ahead.popleft(), select)


def exit_status(circuit: CircuitReport) -> int:
    return {"agree": 0, "differ": 1}.get(circuit.verdict, 2)


def diff(harness: Harness, inputs: Sequence[Input], command: str = "diff") -> Report:
    circuits = list(compare(harness, inputs))
    return harness.report(command, max(map(exit_status, circuits)), len(circuits), circuits)


def _groups(harness: Harness, inputs: Iterable[Input]) -> Iterator[list[_Ready | CircuitReport]]:
    """They start small, so that the first results come soon."""
    members: list[_Ready | CircuitReport] = []
    unused = set(harness.options.params)
    for count, given in enumerate(inputs):
        members.append(last := _read(harness, given))
        if isinstance(last, _Ready) and last.case.program:
            unused.difference_update(last.case.program.inputs)
        is_slow = harness.settings.deep or (isinstance(last, _Ready) and not is_quick(last.case))
        if is_slow or len(members) >= min(_LARGEST_GROUP, count // 4):
            yield members
            members = []
    warn_of_unused_params(unused, harness.tell)
    yield members


def _is_done(group: _Group) -> bool:
    return all(each.done() for each in group.examinations)


def _read(harness: Harness, given: Input) -> _Ready | CircuitReport:
    try:
        case = Case.of_program(given.read(harness.options.params))
    except qasm.QasmError as error:
        return summaries.invalid(given.name, error)
    if not case.written.num_qubits:
        return CircuitReport(given.name, "inconclusive", notes=["it declares no qubit"])
    if harness.settings.noise and harness.settings.noise.readout:
        case = case.with_every_readout()
    harness.start()
    try:
        # A loop that never ends would hang every SDK, so that is looked for whatever the settings.
        if case.rounds > 1:
            case.simulated()
        harness.examiner.expected(case)
    except reference.EndlessLoop as error:
        return summaries.endless(given.name, case, error)
    return _Ready(given.name, case)


def _examine_all(
    harness: Harness, cases: Sequence[Case], installation: Route
) -> list[list[Verdict]]:
    if len(cases) > 1:
        routes = harness.routes(cases[0], installation)
        ask_ahead(harness.examiner, itertools.product(cases, routes))
    return [_examine(harness, case, installation) for case in cases]


def _examine(harness: Harness, case: Case, installation: Route) -> list[Verdict]:
    brisk = harness.examiner.using(patience=_PATIENCE_UNASKED)
    verdicts = []
    for route in harness.routes(case, installation):
        is_named = route in harness.backends
        verdict = (harness.examiner if is_named else brisk).examine(case, route)
        verdicts.append(verdict)
        ran = verdict.status in SUCCESSES or verdict.unjudged
        if harness.settings.deep and ran and not route.steps:
            judge = harness.examiner if is_named else brisk.using(patience=_PATIENCE_UNASKED / 4)
            verdicts += filter(None, [judge.judge_laws(case, route)])  # which takes four runs
    if harness.options.variants:
        from qdiff.compare.variants import examine_variants

        verdicts += examine_variants(harness, case, verdicts)
    return verdicts


def _finish_all(harness: Harness, group: _Group, select: Select) -> Iterator[CircuitReport]:
    by_installation = [iter(examination.result()) for examination in group.examinations]
    for member in group.members:
        if isinstance(member, _Ready):
            verdicts = [verdict for each in by_installation for verdict in next(each)]
            yield _finish(harness, *member, verdicts, select)
        else:
            yield member


def _finish(
    harness: Harness, name: str, case: Case, verdicts: list[Verdict], select: Select
) -> CircuitReport:
    if any(verdict.unjudged for verdict in verdicts):
        verdicts = compare_with_each_other(harness.examiner.runner, verdicts)
    explanations = _explain(harness, name, list(select(name, verdicts)))
    verdicts = [
        _placed(harness, each) if each.failed and id(each) not in explanations else each
        for each in verdicts
    ]
    from_devices = []
    for device in harness.devices:
        from qdiff.compare.devices import on_device

        from_devices += on_device(harness, device, name, case)
    return summaries.summarise(harness, name, case, verdicts, explanations, from_devices)


def _placed(harness: Harness, failure: Verdict) -> Verdict:
    """A failure that is not reduced still names its stage."""
    blamed = blame(Retry.of(harness.examiner, failure), failure)
    return replace(failure, stage=blamed.stage, part=blamed.part)


def _explain(harness: Harness, name: str, failures: list[Verdict]) -> dict[int, list[Finding]]:
    """By each failure's `id`. Installations share no findings, so they can go side by side."""
    jobs = []
    for installation, investigator in harness.investigators.items():
        if own := [each for each in failures if each.backend.installation == installation]:
            job = harness.threads.submit(investigator.explain, own, name)
            jobs.append((investigator.ledger, own, job))
    return {
        id(failure): [ledger[each] for each in names]
        for ledger, own, job in jobs
        for failure, names in zip(own, job.result(), strict=True)
    }
