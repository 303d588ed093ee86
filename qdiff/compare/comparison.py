from __future__ import annotations

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from qdiff import qasm, reference
from qdiff.compare import summaries
from qdiff.compare.estimates import estimation_tasks, examine_estimators, with_made_up_observables
from qdiff.compare.quality import over_seeds
from qdiff.compare.tested_stages import Reach, reaches_of, tested_stages
from qdiff.config.options import Options
from qdiff.engine import Engine, Task
from qdiff.engine.engine import Tell
from qdiff.engine.reading import in_earlier_release, in_other_releases, read_case
from qdiff.engine.selection import Selection
from qdiff.engine.sending import is_quick
from qdiff.engine.voting import vote
from qdiff.inputs.files import Input, warn_of_unused_params
from qdiff.oracles import Case, Verdict
from qdiff.oracles.meaning import MEANING
from qdiff.results.finding import Finding
from qdiff.results.ledger import Ledger
from qdiff.results.model import Change, CircuitReport, Report, Result, Stats
from qdiff.results.scope import BaselineUse, Scope
from qdiff.results.status import INTERRUPTED, SUCCESSES
from qdiff.triage.known import KnownIssue, known_issues_of
from qdiff.triage.triage import Triage
from qdiff.workers import Installation, Route

# Which of a circuit's failures are worth explaining, given its name and all its verdicts.
Select = Callable[[str, Sequence[Verdict]], Iterable[Verdict]]

_PATIENCE_UNASKED = 0.15  # with the hundred routes that --deep adds
_GROUPS_AHEAD = 4
_LARGEST_GROUP = 32
_HEAVY_QUBITS = 17  # states this wide are too large to keep many of


class _Ready(NamedTuple):
    name: str
    case: Case
    in_other_releases: Mapping[Installation, Case]
    earlier: Case | None
    only: str | None  # the one SDK that it is for

    def meant_for(self, installation: Installation) -> Case | None:
        """The user's circuit as another release makes it, to hold this one's to."""
        if not self.case.native or self.case.native.installation.sdk != installation.sdk:
            return None
        return self.earlier or (self.case if self.in_other_releases else None)

    def on(self, installation: Installation) -> Case:
        return self.in_other_releases.get(installation, self.case)


class _Group(NamedTuple):
    """Circuits that go to each installation together."""

    members: list[_Ready | CircuitReport]
    examinations: list[Future[list[list[Verdict]]]]


def every_failure(_: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.failed]


def exit_status(circuit: CircuitReport) -> int:
    return 2 if was_interrupted(circuit) else {"agree": 0, "differ": 1}.get(circuit.verdict, 2)


def was_interrupted(circuit: CircuitReport) -> bool:
    return any(INTERRUPTED in r.message and r.status == "inconclusive" for r in circuit.results)


class Comparison:
    """One run of circuits on the selected routes, with the findings that explain its failures."""

    def __init__(
        self, engine: Engine, options: Options, known_issues: Sequence[KnownIssue] | None = None
    ) -> None:
        """`options` have been through `for_run`."""
        self.engine, self.options = engine, options
        self.known_issues = known_issues_of(options) if known_issues is None else known_issues
        self.selection = Selection(engine, options)
        self.ledger = Ledger()
        self.reaches: set[Reach] = set()
        self._triages: dict[Installation, Triage] = {}
        self._began = time.monotonic(), engine.sender.executions
        self._shots_saved = 0

    @classmethod
    @contextlib.contextmanager
    def opened(cls, options: Options, tell: Tell) -> Iterator[Comparison]:
        """With an engine of its own."""
        with Engine(options.jobs, tell) as engine:
            yield cls(engine, options)

    def run(
        self, inputs: Iterable[Input], select: Select = every_failure
    ) -> Iterator[CircuitReport]:
        """In the order given. Later circuits run while earlier ones are reported."""
        ahead: deque[_Group] = deque()
        for members in self._groups(inputs):
            ready = [each for each in members if isinstance(each, _Ready)]
            installations = self.selection.installations if ready else []
            jobs = [self.engine.threads.submit(self._examine, ready, i) for i in installations]
            ahead.append(_Group(members, jobs))
            is_heavy = any(each.case.circuit.num_qubits >= _HEAVY_QUBITS for each in ready)
            while ahead and (is_heavy or len(ahead) > _GROUPS_AHEAD or _is_done(ahead[0])):
                yield from self._finish_all(ahead.popleft(), select)
        while ahead:
            yield from self._finish_all(ahead.popleft(), select)

    def run_whole(self, inputs: Sequence[Input], command: str = "diff") -> Report:
        circuits = list(self.run(inputs))
        return self.report(command, max(map(exit_status, circuits)), len(circuits), circuits)

    def explain(self, name: str, failures: Sequence[Verdict]) -> dict[int, list[Finding]]:
        """By each failure's `id`. Installations share no findings, so they can go side by side."""
        jobs = []
        for installation in dict.fromkeys(each.backend.installation for each in failures):
            own = [each for each in failures if each.backend.installation == installation]
            explain = self._triage(installation).explain
            jobs.append((own, self.engine.threads.submit(explain, own, name)))
        return {
            id(failure): [self.ledger[each] for each in names]
            for own, job in jobs
            for failure, names in zip(own, job.result(), strict=True)
        }

    def report(
        self,
        command: str,
        exit_status: int,
        count: int,
        circuits: Sequence[CircuitReport] = (),
        changes: Sequence[Change] = (),
        baseline: BaselineUse | None = None,
        shard: tuple[int, int] = (1, 1),
    ) -> Report:
        (began, executions), selection, options = self._began, self.selection, self.options
        selection.budget.settle()
        # `test` and `equiv` make their own circuit reports.
        reaches = self.reaches or set[Reach]().union(*map(reaches_of, circuits))
        scope = Scope(
            bool(options.deep),
            options.mode,
            options.reference,
            options.known and command not in ("equiv", "mutate"),  # which make no findings
            tested_stages(self.engine.pool, selection, reaches),
            baseline,
            shard=shard,
            dry_run=options.dry_run,
        )
        stats = Stats(
            count,
            self.engine.sender.executions - executions,
            round(time.monotonic() - began, 3),
            shots_spent=selection.budget.spent,
            shots_saved=self._shots_saved,
        )
        return Report(
            command,
            options.seed,
            exit_status,
            circuits,
            self.ledger.findings,
            stats,
            selection.versions if selection.has_loaded else {},
            {str(each): why for each, why in selection.unavailable.items()},
            changes,
            noise=options.noise,
            scope=scope,
        )

    def _triage(self, installation: Installation) -> Triage:
        contrast = self.selection.contrast_to(installation)
        fresh = Triage(self.engine, self.options, self.known_issues, contrast, ledger=self.ledger)
        return self._triages.setdefault(installation, fresh)

    def _groups(self, inputs: Iterable[Input]) -> Iterator[list[_Ready | CircuitReport]]:
        """They start small, so that the first results come soon."""
        members: list[_Ready | CircuitReport] = []
        unused = set(self.options.params)
        for count, given in enumerate(inputs):
            members.append(last := self._read(given))
            if isinstance(last, _Ready):
                unused.difference_update(last.case.inputs)
            is_slow = self.options.deep or (isinstance(last, _Ready) and not is_quick(last.case))
            if is_slow or len(members) >= min(_LARGEST_GROUP, count // 4):
                yield members
                members = []
        warn_of_unused_params(unused, self.engine.tell)
        yield members

    def _read(self, given: Input) -> _Ready | CircuitReport:
        try:
            installations = self.selection.installations if given.original else []
            case = read_case(self.engine, self.options, given, installations)
            others = in_other_releases(self.engine, self.options, given, case, installations)
        except qasm.QasmError as error:
            if given.is_specimen:  # which another release may lack, or spell otherwise
                return CircuitReport(given.name, "inconclusive", notes=[error.message])
            return summaries.invalid(given.name, error)
        if not case.written.num_qubits:
            return CircuitReport(given.name, "inconclusive", notes=["it declares no qubit"])
        if (noise := self.options.noise_model) and noise.readout:
            case, others = case.with_every_readout(), {}
        self.selection.start()
        try:
            # A loop that never ends would hang every SDK, so that is always looked for.
            for each in (case, *others.values()):
                if each.has_loop:
                    each.simulated()
            case.expected(self.options)
        except reference.EndlessLoop as error:
            return summaries.endless(given.name, case, error)
        earlier = in_earlier_release(self.engine, self.options, given, case)
        return _Ready(given.name, case, others, earlier, given.sdk if given.is_specimen else None)

    def _examine(self, ready: Sequence[_Ready], installation: Installation) -> list[list[Verdict]]:
        meant = [each for each in ready if each.only in (None, installation.sdk)]
        verdicts = iter(self._examine_each(meant, installation))
        return [next(verdicts) if each.only in (None, installation.sdk) else [] for each in ready]

    def _examine_each(
        self, ready: Sequence[_Ready], installation: Installation
    ) -> list[list[Verdict]]:
        cases = [each.on(installation) for each in ready]
        # Shots and the estimates from shots then share a route's risk of a false alarm.
        is_observed = any(case.written.observables for case in cases)
        options = self.options.using(
            comparisons=self.options.comparisons * (1 + is_observed), measures_quality=True
        )
        if self.options.deep:
            by_case = [list(self._examine_deeply(case, installation)) for case in cases]
        else:
            routes = self.selection.named_on(installation)
            tasks = [Task(case, route, options) for case in cases for route in routes]
            verdicts = iter(self.engine.examine_all(tasks))
            by_case = [[next(verdicts) for _ in routes] for _ in cases]
        for case, plain in zip(cases, by_case, strict=True) if self.options.variants else ():
            from qdiff.compare.variants import examine_variants

            peers = [each for each in self.selection.installations if each.sdk != installation.sdk]
            plain += examine_variants(self.engine, self.options, case, plain, peers)
        for each, case, plain in zip(ready, cases, by_case, strict=True):
            if options.max_growth is not None:
                plain[:] = [over_seeds(self.engine, options, verdict) for verdict in plain]
            for verdict in [
                e for e in plain if e.status == "inconclusive" and e.asked and e.asked.is_wide
            ]:
                from qdiff.compare.weaker_checks import weaker_checks

                plain += weaker_checks(self.engine, self.options, verdict)
            plain += self._examine_observables(case, installation, options, plain)
            if meant := each.meant_for(installation):
                verdict = self.engine.examine(meant, Route(*installation), self.options, MEANING)
                plain.append(replace(verdict, variant=MEANING.name))
        return by_case

    def _examine_observables(
        self, case: Case, installation: Installation, options: Options, plain: list[Verdict]
    ) -> list[Verdict]:
        routes = self.selection.named_on(installation)
        if options.deep:
            case = with_made_up_observables(case, options)
            every = self.engine.pool.catalogue(installation).observing_routes
            routes = list(dict.fromkeys([*routes, *every]))
        spoiled = {each.backend for each in plain if each.failed and not each.variant}
        if not case.trainable and not options.observables:  # for which each route owes an answer
            spoiled |= {
                each.backend
                for each in plain
                if each.status in ("unsupported", "limit") and not each.variant
            }
        routes = [route for route in routes if route not in spoiled]
        return examine_estimators(self.engine, estimation_tasks(self.engine, options, case, routes))

    def _examine_deeply(self, case: Case, installation: Installation) -> Iterator[Verdict]:
        named = self.options.using(measures_quality=True)
        brisk = named.using(patience=_PATIENCE_UNASKED)
        brisker = self.options.using(patience=_PATIENCE_UNASKED / 4)  # the laws take four runs
        for route in self.selection.routes_for(case, installation):
            is_named = route in self.selection.routes
            yield (verdict := self.engine.examine(case, route, named if is_named else brisk))
            if (verdict.status in SUCCESSES or verdict.unjudged) and not (
                route.steps or verdict.method
            ):
                options = self.options if is_named else brisker
                yield from filter(None, [self.engine.examine_laws(case, route, options)])

    def _finish_all(self, group: _Group, select: Select) -> Iterator[CircuitReport]:
        by_installation = [iter(examination.result()) for examination in group.examinations]
        for member in group.members:
            if isinstance(member, _Ready):
                verdicts = [verdict for each in by_installation for verdict in next(each)]
                circuit = self._finish(member.name, member.case, verdicts, select)
                self.reaches |= reaches_of(circuit)
                yield circuit
            else:
                yield member

    def _finish(
        self, name: str, case: Case, verdicts: list[Verdict], select: Select
    ) -> CircuitReport:
        engine, options, selection = self.engine, self.options, self.selection
        if any(verdict.unjudged for verdict in verdicts):
            verdicts = vote(engine, verdicts, options)
        findings, results = self.explain(name, list(select(name, verdicts))), []
        for verdict in verdicts:
            own = findings.get(id(verdict), ())
            if verdict.failed and not own:
                verdict = self._triage(verdict.backend.installation).place(verdict)
            results.append(summaries.result_of(engine, options, verdict, own))
        for device in selection.devices:
            from qdiff.compare.devices import on_device

            results += on_device(self._triage(device.installation), device, name, case)
        self._shots_saved += sum(each.device.shots_saved for each in results if each.device)
        results += [
            Result(str(route), route.sdk, None, "unsupported", message=why)
            for route in selection.named
            if (why := selection.unavailable.get(route.installation))
        ]
        return summaries.summarise(name, case, options, results)


def _is_done(group: _Group) -> bool:
    return all(each.done() for each in group.examinations)
