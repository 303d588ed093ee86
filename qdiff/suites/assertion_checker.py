"""This module checks a circuit's assertions on the reference and on routes, claim by claim."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from qdiff import reference
from qdiff.assertions.claims import Claim
from qdiff.assertions.exact import Checked, check_exactly
from qdiff.assertions.instrumentation import instrumented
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
RUNS_A_CLAIM = 16  # pairs of a site and an input, on each backend


class Outcome(NamedTuple):
    """An outcome says how one claim did on one backend."""

    claim: Claim
    result: Result
    site: Site | None = None  # where it failed, and from which input
    start: Start | None = None
    extra_qubits: int = 0
    extra_gates: int = 0
    jobs: Sequence[DeviceFigures] = ()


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


def _summed(claim: Claim, backend: str, own: Sequence[Outcome]) -> Outcome:
    reached = [each for each in own if each.result.reason is not Untested.NOT_REACHED]
    if not reached:
        return Outcome(claim, _plain(backend, Untested.NOT_REACHED, NOT_REACHED))
    worst = min(reached, key=lambda each: (not each.result.has_failed, each.result.is_judged))
    qubits, gates = (
        max(each) for each in zip(*((e.extra_qubits, e.extra_gates) for e in reached), strict=True)
    )
    return worst._replace(extra_qubits=qubits, extra_gates=gates)


class Checker:
    """A checker holds the reference's answers, which also choose what the backends are asked."""

    def __init__(self, asserting: Asserting, starts: Sequence[Start], options: Options) -> None:
        self.asserting, self._starts, self._options = asserting, starts, options
        self._checked: dict[Claim, list[Checked]] = {claim: [] for claim in asserting.claims}
        self._trouble: Result | None = None
        try:
            for each in check_exactly(asserting.circuit, starts, options.max_qubits):
                self._checked[each.site.claim].append(each)
        except reference.EndlessLoop as error:
            self._trouble = _plain(REFERENCE, Failed.HUNG, error.located)
        except reference.OutOfReach as error:
            self._trouble = _plain(REFERENCE, Untested.LIMIT, str(error))

    def on_reference(self) -> Iterator[Outcome]:
        count, everything = len(self._starts), 1 << len(self._starts[0].inputs)
        for claim, checked in self._checked.items():
            worst = sorted(
                checked, key=lambda e: (e.ending is not Failed.WRONG, e.ending is Held.AGREED)
            )[:1]
            own = [Outcome(claim, _plain(REFERENCE, *e[2:]), e.site, e.start) for e in worst]
            outcome = _summed(claim, REFERENCE, own)
            if self._trouble and not outcome.result.has_failed:
                outcome = Outcome(claim, self._trouble)
            elif 1 < count < everything and outcome.result.status == "agree":
                why = f"it holds on a sample of {count:,} of the {everything:,} inputs"
                outcome = Outcome(claim, _plain(REFERENCE, Untested.UNDECIDED, why))
            yield outcome

    def _chosen(self, claim: Claim) -> list[tuple[Site, Start, bool | None]]:
        """Returns where to check a claim: where the reference finds it false, and then a sample."""
        rng, sites = Random(self._options.seed), self.asserting.sites
        if self._trouble:
            starts = rng.sample(self._starts, min(RUNS_A_CLAIM, len(self._starts)))
            pairs = [(site, each, None) for site in sites if site.claim is claim for each in starts]
            return list(rng.sample(pairs, min(RUNS_A_CLAIM, len(pairs))))
        checked = self._checked[claim]
        false = [each for each in checked if each.ending is Failed.WRONG][:1]
        chosen = [*false, *rng.sample(checked, min(RUNS_A_CLAIM - len(false), len(checked)))]
        return [(each.site, each.start, each.ending is Held.AGREED) for each in chosen]

    def is_sampled(self, claim: Claim) -> bool:
        return bool(self._trouble) or len(self._checked[claim]) > RUNS_A_CLAIM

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
            for site, start, is_true in self._chosen(claim):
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
            for oracle in oracles:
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
            return _summed(claim, name, own)._replace(
                jobs=[e.result.device for e in own if e.result.device]
            )

        # Devices share one budget, so they take their turns.
        pairs = list(zip(routes, names, strict=True))
        submit = run.engine.threads.submit
        jobs = [
            None if route and route.device else submit(on, route, name) for route, name in pairs
        ]
        for (route, name), job in zip(pairs, jobs, strict=True):
            outcome = job.result() if job else on(route, name)
            failing = (e for e in oracles if (e.site, e.start) == (outcome.site, outcome.start))
            if (
                route
                and not route.device
                and outcome.result.has_failed
                and (found := next(failing)).is_true
            ):
                origin = f"{self.asserting.listing.name}, assert {claim.text}"
                for case in found.cases:
                    result = explained(run, origin, run.task(case, route), outcome.result)
                    if result.findings:
                        break
                outcome = outcome._replace(result=result)
            yield outcome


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
