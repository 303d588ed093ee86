"""This module checks a circuit's assertions on the reference and on routes, claim by claim."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from qdiff import reference
from qdiff.assertions.claims import Claim
from qdiff.assertions.exact import Checked, check_exactly
from qdiff.assertions.instrumentation import instrumented, unseen_by
from qdiff.assertions.reader import Asserting
from qdiff.assertions.sites import NotCheckable, Site, Start
from qdiff.checks import Case, Plan, Task
from qdiff.config.options import Options
from qdiff.inputs.states import State
from qdiff.oracles.assertion import NOT_REACHED, Asserted, Undecided
from qdiff.plan import examine
from qdiff.plan.devices import examine_on_device
from qdiff.results.model import DeviceFigures, Result
from qdiff.results.status import Ending, Failed, Held, Untested
from qdiff.run import Run
from qdiff.run.summaries import result_of
from qdiff.suites.runner import REFERENCE, explained
from qdiff.workers import Route
from qdiff_adapters.circuit import Circuit

MOST_INPUTS = 2**16
_MOST_WORK = 2**33  # amplitudes times operations, over all the inputs
FROM_ZERO_ALONE = "The circuit started from all 0; --inputs tries other values."
# These count the pairs of a site and an input that a backend runs for one claim.
_MOST_RUNS = 1024
_MOST_DEVICE_RUNS = 16


class Outcome(NamedTuple):
    """An outcome says how one claim did on one backend."""

    claim: Claim
    result: Result
    site: Site | None = None  # where it failed, and from which input
    start: Start | None = None
    extra_qubits: int = 0
    extra_gates: int = 0
    jobs: Sequence[DeviceFigures] = ()
    version: Asserting | None = None  # that holds the site, where a suite has several


class _Pair(NamedTuple):
    site: Site
    start: Start
    checked: Checked | None = None  # by the reference


def starts_for(circuit: Circuit, inputs: tuple[int, ...], seed: int) -> list[Start]:
    """Returns every basis state of the inputs, or as many as can be afforded."""
    count = 1 << len(inputs)
    most = max(4, min(MOST_INPUTS, _MOST_WORK // max(1, circuit.size) >> circuit.num_qubits))
    rng = Random(seed)
    values = range(count) if count <= most else sorted({rng.randrange(count) for _ in range(most)})
    return [Start(State.basis(value, len(inputs)), inputs) for value in values]


def _plain(backend: str, ending: Ending, message: str = "") -> Result:
    oracle = Asserted.name if ending is Failed.WRONG else None
    return Result.of(backend, ending, message, oracle=oracle)


def summed(claim: Claim, backend: str, own: Sequence[Outcome]) -> Outcome:
    """Returns the worst of the outcomes in which the claim was reached."""
    reached = [each for each in own if each.result.reason is not Untested.NOT_REACHED]
    if not reached:
        return Outcome(claim, _plain(backend, Untested.NOT_REACHED, NOT_REACHED))
    worst = min(reached, key=lambda each: (not each.result.has_failed, each.result.is_judged))
    qubits, gates = max(e.extra_qubits for e in reached), max(e.extra_gates for e in reached)
    return worst._replace(extra_qubits=qubits, extra_gates=gates)


def _applicable(pairs: Sequence[_Pair]) -> Sequence[_Pair]:
    """Leaves out the inputs that give `old(...)` no value, unless no other input is left."""
    return [each for each in pairs if each.site.has_old_values(each.start)] or pairs


class Checker:
    """A checker holds the reference's answers, which also choose what the backends are asked.

    Fewer starts than there are basis inputs are a sample, unless they `are_all_asked`.
    """

    def __init__(
        self,
        asserting: Asserting,
        starts: Sequence[Start],
        options: Options,
        are_all_asked: bool = False,
    ) -> None:
        self.asserting, self._starts, self._options = asserting, starts, options
        self._checked: dict[Claim, list[_Pair]] = {claim: [] for claim in asserting.claims}
        self._trouble: Result | None = None
        count, everything = len(starts), 1 << len(starts[0].inputs)
        self._sample = f"it holds on a sample of {count:,} of the {everything:,} inputs"
        if are_all_asked or count == everything:
            self._sample = ""
        try:
            for each in check_exactly(asserting.circuit, starts, options.max_qubits):
                self._checked[each.site.claim].append(_Pair(each.site, each.start, each))
        except reference.EndlessLoop as error:
            self._trouble = _plain(REFERENCE, Failed.HUNG, error.located)
        except reference.OutOfReach as error:
            self._trouble = _plain(REFERENCE, Untested.LIMIT, str(error))

    @property
    def is_within_reach(self) -> bool:
        """This says whether the reference could simulate the circuit."""
        return not self._trouble or self._trouble.has_failed

    @property
    def runs(self) -> int:
        """This bounds how many pairs of a site and an input a backend is given."""
        return sum(min(_MOST_RUNS, len(self._pairs(each))) for each in self.asserting.claims)

    def on_reference(self) -> Iterator[Outcome]:
        for claim, pairs in self._checked.items():
            worst = sorted(
                (each.checked for each in _applicable(pairs) if each.checked),
                key=lambda e: (e.ending is not Failed.WRONG, e.ending is Held.AGREED),
            )[:1]
            own = [
                Outcome(claim, _plain(REFERENCE, e.ending, e.message), e.site, e.start)
                for e in worst
            ]
            outcome = summed(claim, REFERENCE, own)
            if self._trouble and not outcome.result.has_failed:
                outcome = Outcome(claim, self._trouble)
            elif self._sample and outcome.result.status == "agree":
                outcome = Outcome(claim, _plain(REFERENCE, Untested.UNDECIDED, self._sample))
            yield outcome

    def _pairs(self, claim: Claim) -> Sequence[_Pair]:
        if not self._trouble:
            return _applicable(self._checked[claim])
        pairs = []
        for site in (each for each in self.asserting.sites if each.claim is claim):
            # One more than the most shows that they cannot all be run.
            starts = list(islice(filter(site.has_old_values, self._starts), _MOST_RUNS + 1))
            pairs += [_Pair(site, start) for start in starts or self._starts[:1]]
        return pairs

    def _chosen(self, claim: Claim) -> list[_Pair]:
        """Returns where to check a claim, first where the reference finds it false."""
        pairs = list(self._pairs(claim))
        Random(self._options.seed).shuffle(pairs)
        false = [e for e in self._checked[claim] if e.checked and e.checked.ending is Failed.WRONG]
        return [*false[:1], *pairs][:_MOST_RUNS]

    def _gap(self, claim: Claim, method: str, runs: int) -> str:
        """Says what a backend's passes leave unchecked, or returns an empty string."""
        pairs = self._pairs(claim)
        if runs < len(pairs):
            return f"it holds on a sample of {runs:,} of its places and inputs"
        if self._sample or not self._trouble:  # the reference has seen what a method cannot
            return self._sample
        sites = dict.fromkeys(each.site for each in pairs)
        unseen = (unseen_by(method, self.asserting.circuit, site) for site in sites)
        return next((f"the {method} method does not see {each}" for each in unseen if each), "")

    def on_routes(self, run: Run, routes: Sequence[Route | None], method: str) -> list[Outcome]:
        """Returns the outcomes by route and claim.

        A route of None is the reference, running the method's circuit.
        """
        if self._trouble and self._trouble.status == "timeout":
            return []
        by_claim = [
            list(self._on_routes(run, routes, method, each)) for each in self.asserting.claims
        ]
        return [outcome for row in zip(*by_claim, strict=True) for outcome in row]

    def _on_routes(
        self, run: Run, routes: Sequence[Route | None], method: str, claim: Claim
    ) -> Iterator[Outcome]:
        circuit, oracles = self.asserting.circuit, []
        names = [str(route) if route else f"{REFERENCE} ({method})" for route in routes]
        try:
            for site, start, checked in self._chosen(claim):
                is_true = checked.ending is Held.AGREED if checked else None
                made = instrumented(circuit, site, start, method)
                cases = [Case.of(each.circuit) for each in made]
                oracles.append(Asserted(site, start, made, cases, is_true))
        except NotCheckable as error:
            yield from (
                Outcome(claim, _plain(name, Untested.NOT_APPLICABLE, str(error))) for name in names
            )
            return

        def on(route: Route | None, name: str) -> Outcome:
            own = []
            asked = oracles[:_MOST_DEVICE_RUNS] if route and route.device else oracles
            for oracle in asked:
                if route:
                    task = run.task(oracle.cases[-1], route)
                    result = run.engine.run(_examine_claim(task, oracle, method))
                else:
                    result = _by_reference(name, oracle, run.options)
                made = oracle.circuits[-1]
                extra = made.circuit.num_qubits - circuit.num_qubits, made.extra_gates
                own.append(Outcome(claim, result, oracle.site, oracle.start, *extra))
                if result.has_failed:
                    break
            outcome = summed(claim, name, own)
            if outcome.result.status == "agree" and (why := self._gap(claim, method, len(asked))):
                outcome = outcome._replace(result=_plain(name, Untested.UNDECIDED, why))
            return outcome._replace(jobs=[e.result.device for e in own if e.result.device])

        # Devices share one budget, so they take their turns.
        pairs = list(zip(routes, names, strict=True))
        submit = run.engine.threads.submit
        jobs = [
            None if route and route.device else submit(on, route, name) for route, name in pairs
        ]
        for (route, name), job in zip(pairs, jobs, strict=True):
            outcome = job.result() if job else on(route, name)
            if route and not route.device and outcome.result.has_failed:
                outcome = self._with_findings(run, route, outcome, oracles)
            yield outcome

    def _with_findings(
        self, run: Run, route: Route, outcome: Outcome, oracles: Sequence[Asserted]
    ) -> Outcome:
        """Returns a failure with the findings behind it, if the claim is true on the reference."""
        failing = next(e for e in oracles if (e.site, e.start) == (outcome.site, outcome.start))
        if not failing.is_true:
            return outcome
        origin = f"{self.asserting.listing.name}, assert {outcome.claim.text}"
        for case in failing.cases:
            result = explained(run, origin, run.task(case, route), outcome.result)
            if result.findings:
                break
        return outcome._replace(result=result)


def _examine_claim(task: Task, oracle: Asserted, method: str) -> Plan[Result]:
    options = task.options
    if task.route.device:
        verdict = yield from examine_on_device(
            task,
            lambda job: oracle.for_device(job, options.on_devices.tolerance),
            len(oracle.cases),
        )
    else:
        is_exact = options.mode == "exact" or (method == "exact" and options.mode != "sampled")
        asked = oracle if is_exact else replace(oracle, shots=options.planned_shots)
        verdict = yield from examine(task, asked)
    return result_of(task.using(reference=False), verdict)


def _by_reference(name: str, oracle: Asserted, options: Options) -> Result:
    expected = [each.expected(options) for each in oracle.cases]
    if not all(expected):
        return _plain(
            name, Untested.LIMIT, "with its checks, the circuit is past the reference's reach"
        )
    try:
        p_value, why = oracle.objection([e.probabilities for e in expected if e], 0, options)
    except Undecided as error:
        return _plain(name, error.reason, str(error))
    except NotCheckable as error:
        return _plain(name, Untested.NOT_APPLICABLE, str(error))
    return _plain(name, Held.AGREED) if p_value else _plain(name, Failed.WRONG, why)
