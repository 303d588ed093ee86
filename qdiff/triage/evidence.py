"""This module shows by experiment that a failure has a known cause. A likeness proves little."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from qdiff import qasm
from qdiff._errors import Unavailable
from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.corpus import witness_of
from qdiff.load.cases import read_case
from qdiff.oracles.exact import EXACT
from qdiff.plan.estimates import estimates_on, examine_estimates
from qdiff.plan.route import examine, examine_laws
from qdiff.results.status import Untested
from qdiff.triage import features
from qdiff.triage.causes import Cause
from qdiff.triage.probes import BELL, probes_of
from qdiff.triage.retry import Retry
from qdiff.triage.triggers import in_plain_form
from qdiff.workers import Installation, Route, SpecError, parse_route

# The user's options could hide a witness's fault. One witness hangs, one fails by chance, and one
# has an angle.
_FOR_A_WITNESS = Options(timeout=10.0, deep=True).using(
    second_chance=False, repetitions=20, repeats_elsewhere=True, params={"angle": 0.8}
)


@dataclass
class Evidence:
    """Evidence is gathered on one installation, and each witness and probe runs once."""

    engine: Engine
    causes: Sequence[Cause]
    _witnesses: dict[str, Verdict | None] = field(default_factory=dict)
    _probes: dict[tuple[object, ...], bool] = field(default_factory=dict)

    def suspects(self, failure: Verdict) -> list[Cause]:
        """Returns the causes that lie where the failure does, and show as it does."""
        packages = self.engine.catalogue(failure.route).packages
        return [e for e in self.causes if e.could_explain(failure) and e.holds_for(packages)]

    def is_of_a_witness(self, failure: Verdict) -> bool:
        """Says whether the failure's circuit is a suspect's witness, and so is small already."""
        witnesses = (self._witness(each, failure) for each in self.suspects(failure))
        return any(each and each.case.text == failure.case.text for each in witnesses)

    def is_plain_without_reduction(self, cause: Cause, failure: Verdict) -> bool:
        """Says whether the message tells the cause, or the trigger can go and the meaning stay."""
        if cause.is_told_by(failure):
            return True
        where = failure.ran, failure.route, self.engine.catalogue(failure.route)
        rest = None if cause.trigger.needs else cause.trigger.taken_out(*where)
        return bool(rest and rest.means_the_same)

    def shows(self, cause: Cause, retry: Retry, failure: Verdict, is_reduced: bool) -> bool:
        """Says whether the failure is shown to come of this suspect.

        Its witness must fail here, the failure must go with its trigger, and no probe may fail.
        """
        case, route, trigger = failure.ran, failure.route, cause.trigger
        catalogue, retry = self.engine.catalogue(route), replace(retry, contrast=None)
        if not (trigger.is_in(case, route, catalogue) and self._witness_agrees(cause, failure)):
            return False
        present = features.features_of(case, route, catalogue)
        rest = trigger.taken_out(case, route, catalogue)
        # In a reduced circuit, all that is left is known to matter.
        if trigger.is_given and not (rest or is_reduced or cause.is_told_by(failure)):
            return False
        is_sharp = cause.message_in(failure) or (rest and rest.means_the_same)
        if not (is_sharp or trigger.admits(present)):
            return False
        left = retry.examine(rest.case, rest.route) if rest and is_reduced else None
        # Any circuit can take a change, so that one must be seen to cure it. A question that only
        # the user's own function answers has the message in the place of that.
        is_only_own = left and left.ending is Untested.NOT_APPLICABLE and case.original_for(route)
        needs_cure = trigger.change and not (is_only_own and cause.message_in(failure))
        if left and (left.symptom == retry.symptom or (needs_cure and not left.is_judged)):
            return False
        if rest and rest.means_the_same:  # what it still holds gets its own trial there
            present -= features.features_of(rest.case, rest.route, catalogue)
        elif not is_reduced:
            present &= {*trigger.features, *trigger.needed}
        if not trigger.is_given:  # nothing could be taken out, so the probes are all that there is
            present |= {*trigger.allows}
        if retry.oracle.judges_the_call:  # which it does alike for each gate
            present = frozenset()
        broken = {probe for each in self.suspects(failure) for probe in each.breaks}
        return not any(self._probe_fails(retry, failure, e) for e in {BELL, *present} - broken)

    def _witness(self, cause: Cause, failure: Verdict) -> Verdict | None:
        if cause.id not in self._witnesses:
            self._witnesses[cause.id] = failure_of(cause, self.engine, failure.route.installation)
        return self._witnesses[cause.id]

    def _witness_agrees(self, cause: Cause, failure: Verdict) -> bool:
        """Says whether the witness fails here, and raises a shared error in the same function."""
        own = self._witness(cause, failure)
        if not own or not own.status == failure.status == "crash":
            return bool(own)
        is_alike = own.place.part == failure.place.part
        if not (is_alike and cause.message_in(own) == cause.message_in(failure)):
            return True
        return _function_of(failure) == _function_of(own)

    def _probe_fails(self, retry: Retry, failure: Verdict, feature: str) -> bool:
        """Says whether the feature alone fails in the same way, on the guilty part alone.

        That leaves out the rest of the trigger, so such a failure is of another, blunter fault.
        """
        catalogue, (stage, part, _) = self.engine.catalogue(failure.route), failure.place
        steps = in_plain_form(failure.route).steps
        guilty = [step for step in steps if catalogue.steps[step.name].stage == stage]
        bare = failure.route.with_steps(())
        alone = bare.with_steps(([step for step in guilty if step.name == part] or guilty)[-1:])
        if not (failure.detail.evidence or retry.oracle.is_wide or retry.oracle.judges_the_call):
            retry = replace(retry, oracle=EXACT, options=retry.options.using(reference=True))

        def fails(probe: Case) -> bool:
            return bool(retry.again(probe, alone) and not (guilty and retry.again(probe, bare)))

        key = feature, alone, retry.oracle.name, retry.symptom
        if key not in self._probes:
            self._probes[key] = any(map(fails, probes_of(feature)))
        return self._probes[key]


def _function_of(crash: Verdict) -> str:
    """Returns its name without the file, since each gate's class has its own `__array__`."""
    return (crash.place.raised_in or "").partition(" after ")[0].rpartition(":")[2]


def failure_of(cause: Cause, engine: Engine, installation: Installation) -> Verdict | None:
    """Returns the failure of the cause's witness on an installation, if the bug is there."""
    given, spec = witness_of(cause.witness)
    options = _FOR_A_WITNESS.using(gradient=cause.needs_gradient)
    for route in _routes_on(installation, parse_route(spec)):
        # This release may lack the route or a class, and this environment a converter's SDK.
        missing = (SpecError, Unavailable) if route.within else (SpecError,)
        with contextlib.suppress(qasm.QasmError, *missing):
            case = read_case(engine, options, given, [route.installation])
            failure = engine.run(_first_failure(engine.task(case, route, options), cause))
            if failure and (not route.conversion or cause.lies_on(failure)):
                return failure
    return None


def _routes_on(installation: Installation, stated: Route) -> Iterator[Route]:
    """Yields the ways to run a witness in an installation's environment, the cheapest first.

    A hop is the same from whichever SDK one comes to it, but not each SDK leads a witness there.
    """
    is_its_own = stated.sdk == installation.sdk and stated.needs == installation.needs
    if is_its_own or not stated.conversion:
        yield stated.on(installation)
        return
    for own in installation.own_needs[-1:]:
        form = [each for each in stated.conversion.options if each[0] == "form"]
        yield stated.on(installation).with_steps([replace(own, options=(*own.options, *form))])
    yield replace(stated, within=installation)


def _first_failure(task: Task, cause: Cause) -> Plan[Verdict | None]:
    def is_its_own(verdict: Verdict | None) -> bool:
        return bool(verdict and verdict.has_failed and cause.shows_as(verdict))

    if is_its_own(outcomes := (yield from examine(task))):
        return outcomes
    estimates = yield from examine_estimates(estimates_on(task, [task.route]))
    if wrong := next(filter(is_its_own, estimates), None):
        return wrong
    return laws if is_its_own(laws := (yield from examine_laws(task))) else None
