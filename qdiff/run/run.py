"""A run takes circuits through the planner, the engine and triage, and makes the report."""

from __future__ import annotations

import contextlib
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from qdiff.checks import Case, Task, Verdict, together
from qdiff.config.options import Options
from qdiff.engine import Engine, Tell
from qdiff.engine.sender import is_quick
from qdiff.inputs.files import Input, warn_of_unused_params
from qdiff.load.selection import Selection
from qdiff.plan import Choices, plan_case
from qdiff.plan.choices import PickedChoices, Picks
from qdiff.plan.devices import plan_device
from qdiff.plan.route import LAWS, examine_laws
from qdiff.plan.vote import vote
from qdiff.results.finding import Finding
from qdiff.results.finding_index import FindingIndex
from qdiff.results.incidental import with_known_faults_excused
from qdiff.results.ledger import Ledger
from qdiff.results.model import Change, CircuitReport, Report, Result, Stats
from qdiff.results.scope import BaselineUse, Scope, Selected
from qdiff.results.status import Untested
from qdiff.run import summaries
from qdiff.run.cache import Cache, Lookup, restored
from qdiff.run.circuits import ReadCircuit, read_circuit
from qdiff.run.tested_stages import Reach, reaches_of, tested_stages
from qdiff.triage.known import KnownIssue, known_issues_of
from qdiff.triage.triage import Triage
from qdiff.workers import Installation, Route

_GROUPS_AHEAD = 4
_LARGEST_GROUP = 32
_HEAVY_QUBITS = 17  # states this wide are too large to keep many of


class Select:
    """This says which failures are worth explaining. A command may override each method."""

    def __call__(self, name: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Returns those of a circuit's verdicts that are to be explained: here, all failures."""
        return [verdict for verdict in verdicts if verdict.has_failed]

    @property
    def explains_all(self) -> bool:
        """Says whether it is known to select every failure, and to revise none."""
        return False

    def revised(self, run: Run, name: str, case: Case, verdicts: list[Verdict]) -> list[Verdict]:
        """Returns the verdicts that are to be reported, after any further look into them."""
        return verdicts


EVERY_FAILURE = Select()


class _Examined(NamedTuple):
    """This is how one circuit did on one installation."""

    verdicts: list[Verdict]
    lookup: Lookup


class _Group(NamedTuple):
    """These circuits go to each installation together."""

    members: list[ReadCircuit | CircuitReport]
    # For each installation, how each circuit did that is ready.
    examined: list[Future[list[_Examined]]]

    @property
    def is_done(self) -> bool:
        return all(each.done() for each in self.examined)


class Run:
    """A run is one command's work on the selected routes, with its findings and its ledger."""

    def __init__(
        self, engine: Engine, options: Options, known_issues: Sequence[KnownIssue] | None = None
    ) -> None:
        """The options must have been through `for_run`, if any SDK is to run."""
        self.engine, self.options = engine, options
        self.known_issues = known_issues_of(options) if known_issues is None else known_issues
        self.selection = Selection(engine, options)
        self.findings = FindingIndex()
        self.ledger = Ledger(options.on_devices.dry_run)
        self.reaches: set[Reach] = set()
        self.shard = (1, 1)  # which part of the circuits this run has, and of how many
        self.selected: Selected | None = None  # if not every circuit ran on every route
        self.cached = 0  # how many results came from the cache
        self._cache = Cache(engine.pool, options)
        self._triages: dict[Installation, Triage] = {}
        self._began = time.monotonic(), engine.sender.executions
        self._shots_saved = 0
        self._excuses_known_laws = False

    @classmethod
    @contextlib.contextmanager
    def opened(cls, options: Options, tell: Tell) -> Iterator[Run]:
        """Gives a run with an engine of its own, and ends the workers afterwards."""
        with Engine(options.jobs, tell) as engine:
            yield cls(engine, options)

    def task(self, case: Case, route: Route) -> Task:
        """Returns the task of that case on that route, under this run's options."""
        return self.engine.task(case, route, self.options)

    def expect(self, inputs: Sequence[Input]) -> None:
        """Tells the ledger of the inputs that the user named.

        No one backend can run the whole corpus, so its circuits are not among them.
        """
        self.ledger.expect(each.name for each in inputs if each.is_users)

    def expect_routes(self) -> None:
        """Tells the ledger of the routes that the user named."""
        # Until the SDKs have loaded no route has run. And another shard may judge one.
        if self.selection.has_loaded and self.shard[1] == 1:
            self.ledger.expect(routes=self.selection.owed)

    def enter(self, circuit: CircuitReport, changes: Sequence[Change] | None = None) -> None:
        """Enters a circuit's results in the ledger, and notes which stages they have tested."""
        self.ledger.enter(circuit, changes)
        self._note_reach(circuit)

    def record(self, circuit: CircuitReport) -> None:
        """Does what `enter` does, for a command that has set out to find failures."""
        self.ledger.record(circuit)
        self._note_reach(circuit)

    def _note_reach(self, circuit: CircuitReport) -> None:
        self.reaches |= reaches_of(circuit)
        self._shots_saved += sum(each.device.shots_saved for each in circuit.results if each.device)

    def compare(
        self,
        inputs: Iterable[Input],
        select: Select = EVERY_FAILURE,
        picks: Mapping[str, Picks] | None = None,
    ) -> Iterator[CircuitReport]:
        """Yields each input's report, in order. Later ones run while earlier ones are shown.

        An input whose name is in `picks` runs on those routes alone.
        """
        ahead: deque[_Group] = deque()
        for members in self._groups(inputs, picks or {}):
            ready = [each for each in members if isinstance(each, ReadCircuit)]
            installations = self.selection.installations if ready else []
            examine = partial(self._examine, ready, select)
            jobs = [self.engine.threads.submit(examine, each) for each in installations]
            ahead.append(_Group(members, jobs))
            is_heavy = any(each.case.circuit.num_qubits >= _HEAVY_QUBITS for each in ready)
            while ahead and (is_heavy or len(ahead) > _GROUPS_AHEAD or ahead[0].is_done):
                yield from self._reports(ahead.popleft(), select)
        while ahead:
            yield from self._reports(ahead.popleft(), select)

    def diff(self, inputs: Iterable[Input]) -> Iterator[CircuitReport]:
        """Does what `compare` does, and excuses the known faults that leave a circuit right."""
        self._excuses_known_laws = True
        for circuit in self.compare(inputs):
            yield with_known_faults_excused(circuit, self.findings.known)

    def compare_all(self, inputs: Sequence[Input], command: str = "diff") -> Report:
        """Returns the report on these inputs, with every failure explained."""
        self.expect(inputs)
        circuits = list(self.diff(inputs) if command == "diff" else self.compare(inputs))
        for circuit in circuits:
            self.enter(circuit)
        return self.report(command, len(inputs), circuits=circuits)

    def explain(self, name: str, failures: Sequence[Verdict]) -> dict[int, list[Finding]]:
        """Returns the findings behind each failure of one circuit, by the failure's `id`."""
        jobs = []
        # Installations share no findings, so they can go side by side.
        for installation in dict.fromkeys(each.backend.installation for each in failures):
            own = [each for each in failures if each.backend.installation == installation]
            explain = self._triage(installation).explain
            jobs.append((own, self.engine.threads.submit(explain, own, name)))
        return {
            id(failure): [self.findings[each] for each in names]
            for own, job in jobs
            for failure, names in zip(own, job.result(), strict=True)
        }

    def report(
        self,
        command: str,
        count: int,
        baseline: BaselineUse | None = None,
        **fields: Any,
    ) -> Report:
        """Returns the report on `count` circuits, with these further fields of `Report`."""
        (began, executions), selection, options = self._began, self.selection, self.options
        selection.budget.settle()
        self.expect_routes()
        scope = Scope(
            bool(options.deep),
            options.mode,
            options.reference,
            options.known and command not in ("equiv", "mutate"),  # which make no findings
            tested_stages(self.engine.pool, selection, self.reaches),
            baseline,
            shard=self.shard,
            dry_run=options.on_devices.dry_run,
            selected=self.selected,
        )
        stats = Stats(
            count,
            self.engine.sender.executions - executions,
            round(time.monotonic() - began, 3),
            shots_spent=selection.budget.spent,
            shots_saved=self._shots_saved,
            cached=self.cached,
        )
        return self.ledger.report(
            command,
            options.seed,
            stats,
            findings=self.findings.ranked,
            versions=selection.versions if selection.has_loaded else {},
            unavailable={str(each): why for each, why in selection.unavailable.items()},
            noise=options.asked.noise,
            scope=scope,
            **fields,
        )

    def _broken_behind(self, case: Case, verdict: Verdict, own: list[Finding]) -> Verdict | None:
        """Returns the next broken law, if this one is known, and so would let the run pass."""
        is_of_a_law = verdict.is_incidental and verdict.variant == LAWS
        if not (self._excuses_known_laws and is_of_a_law and all(each.known for each in own)):
            return None
        task = self.task(case, verdict.backend)
        later = self.engine.run(examine_laws(task, after=verdict.asked))
        return later if later and later.has_failed else None

    def _triage(self, installation: Installation) -> Triage:
        contrast, known = self.selection.contrast_to(installation), self.known_issues
        fresh = Triage(self.engine, self.options, known, contrast, findings=self.findings)
        return self._triages.setdefault(installation, fresh)

    def _groups(
        self, inputs: Iterable[Input], picks: Mapping[str, Picks]
    ) -> Iterator[list[ReadCircuit | CircuitReport]]:
        """Reads the inputs into groups, which start small so that the first results come soon."""
        members: list[ReadCircuit | CircuitReport] = []
        # Whoever picks has seen all the circuits, and these may be only some.
        unused = set() if picks else set(self.options.asked.params)
        for count, given in enumerate(inputs):
            last = read_circuit(self.engine, self.options, self.selection, given)
            is_slow = self.options.deep
            if isinstance(last, ReadCircuit):
                unused.difference_update(last.case.inputs)
                is_slow = is_slow or not is_quick(last.case)
                last = last._replace(picks=picks.get(given.name))
            members.append(last)
            if is_slow or len(members) >= min(_LARGEST_GROUP, count // 4):
                yield members
                members = []
        warn_of_unused_params(unused, self.engine.tell)
        yield members

    def _examine(
        self, ready: Sequence[ReadCircuit], select: Select, installation: Installation
    ) -> list[_Examined]:
        named, plain = self.selection.named_on(installation), Route(*installation)
        others = (each for each in self.selection.installations if each.sdk != installation.sdk)
        peers = list(map(self.engine.pool.catalogue, others))
        plans, lookups = {}, [Lookup(Choices(named))] * len(ready)
        for number, each in enumerate(ready):
            if each.only in (None, installation.sdk):
                task, meant = self.task(each.on(installation), plain), each.meant_for(installation)
                choices = PickedChoices(named, picks=each.picks) if each.picks else Choices(named)
                lookups[number] = self._cache.look_up(task, choices, select.explains_all)
                plans[number] = plan_case(task, lookups[number].choices, peers, meant=meant)
        verdicts = dict(zip(plans, self.engine.run(together(plans.values())), strict=True))
        return [_Examined(verdicts.get(number, []), each) for number, each in enumerate(lookups)]

    def _reports(self, group: _Group, select: Select) -> Iterator[CircuitReport]:
        by_installation = [iter(each.result()) for each in group.examined]
        for member in group.members:
            if isinstance(member, ReadCircuit):
                yield self._report_on(member, [next(each) for each in by_installation], select)
            else:
                yield member

    def _report_on(
        self, circuit: ReadCircuit, examined: Sequence[_Examined], select: Select
    ) -> CircuitReport:
        verdicts = [verdict for each in examined for verdict in each.verdicts]
        name, case = circuit.name, circuit.case
        verdicts = self.engine.run(vote(verdicts, self.options))
        verdicts = select.revised(self, name, case, verdicts)
        findings, results = self.explain(name, list(select(name, verdicts))), []
        for verdict in verdicts:
            if later := self._broken_behind(case, verdict, findings.get(id(verdict), [])):
                verdicts.append(later)  # which this loop comes to in its turn
                findings |= self.explain(name, [later])
        for verdict in verdicts:
            own = findings.get(id(verdict), ())
            if verdict.has_failed and not own:
                verdict = self._triage(verdict.backend.installation).place(verdict)
            results.append(summaries.result_of(self.task(case, verdict.backend), verdict, own))
        results = self._with_cached(name, results, [each.lookup for each in examined], select)
        if circuit.picks and not circuit.picks.is_main:
            return summaries.summarise(name, case, self.options, verdicts, results, False)
        for device in self.selection.devices:
            task = self.task(case, device)
            results += [self._of_device(name, task, e) for e in self.engine.run(plan_device(task))]
        results += [
            Result.of(str(route), Untested.UNAVAILABLE, why, sdk=route.sdk)
            for route in self.selection.named
            if (why := self.selection.unavailable.get(route.installation))
        ]
        return summaries.summarise(name, case, self.options, verdicts, results)

    def _with_cached(
        self, name: str, fresh: list[Result], lookups: Sequence[Lookup], select: Select
    ) -> list[Result]:
        """Keeps a circuit's fresh results in the cache, and returns them with those from there."""
        if not any(each.routes for each in lookups):
            return fresh
        misses = {route: key for each in lookups for route, key in each.misses.items()}
        self._cache.keep(misses, fresh, self.findings, select.explains_all)
        cells = (cell for each in lookups for cell in each.hits)
        cached = [result for cell in cells for result in restored(cell, name, self.findings)]
        self.cached += len(cached)
        return summaries.in_order([*fresh, *cached], [r for each in lookups for r in each.routes])

    def _of_device(self, name: str, task: Task, verdict: Verdict) -> Result:
        """Returns a device's result, whose shots include those that its script took."""
        result, budget = summaries.result_of(task, verdict), self.selection.budget
        if not verdict.has_failed:
            return result
        origin = f"{name}, variant {verdict.variant}" if verdict.variant else name
        job, before = result.device, budget.spent
        triage = self._triage(task.route.installation)
        finding = triage.explain_on_device(verdict, origin, is_local=bool(job and not job.remote))
        job = job and replace(job, shots_spent=job.shots_spent + budget.spent - before)
        return replace(summaries.result_of(task, verdict, [self.findings[finding]]), device=job)
