"""Applies every oracle to one circuit on one backend."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from qdiff import qasm, reference
from qdiff.ir.lowering import TooManyGates
from qdiff.ir.matrices import has_disputed_root
from qdiff.oracles import conventions, laws
from qdiff.oracles.case import Case
from qdiff.oracles.exact import judge_exact
from qdiff.oracles.exports import judge_export
from qdiff.oracles.implicit import check_conservation, check_probabilities
from qdiff.oracles.runner import Run, Runner, View
from qdiff.oracles.sampled import draw, judge_sampled, planned_shots, without_counts
from qdiff.oracles.settings import Settings
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.workers import Pool, Route

LAWS = "laws"  # as a variant
NO_REFERENCE = "there was no reference, and nothing else to compare it with"


class Examiner:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self.settings = settings
        self.runner = Runner(pool, settings)

    def using(self, **changes: Any) -> Examiner:
        return Examiner(self.pool, replace(self.settings, **changes))

    def expected(self, case: Case) -> Expected | None:
        if case.known:
            return case.known
        if not self.settings.reference or case.circuit.num_qubits > self.settings.max_qubits:
            return None
        simulated = case.simulated(self.settings.noise)
        return simulated if isinstance(simulated, Expected) else None

    def deep(self, case: Case, backend: Route) -> list[Route]:
        """Every route of the backend's SDK, with `+modifiers` too where that changes its input."""
        catalogue = self.pool.catalogue(backend)
        routes = catalogue.routes
        if not self._has_modifiers(case, backend):
            return routes
        twins = [replace(each, modifiers=True) for each in routes if not catalogue.imports(each)]
        return list(dict.fromkeys(routes + twins))

    def _has_modifiers(self, case: Case, backend: Route) -> bool:
        if case.circuit.num_qubits > self.settings.max_qubits:
            return False
        accepts = self.pool.catalogue(backend).accepts
        both = (replace(backend, modifiers=choice) for choice in (False, True))
        try:
            return len({case.lowered(accepts(each))[1].key for each in both}) > 1
        except TooManyGates:
            return True

    def record(self, case: Case, backend: Route, view: View, **request: Any) -> Run:
        """Run again, and write down the SDK's calls as a script."""
        shots, seed = self.settings.shots, self.settings.seed_for("script") % 1000
        request = {"record": "script", "shots": shots, "seed": seed, **request}
        backend = self.pool.catalogue(backend).resolve(backend)
        return self.runner.run(case, backend, view, **request)

    def examine(self, case: Case, backend: Route, passes: int | None = None) -> Verdict:
        """`passes` stops the backend's last step early, if it is a pipeline."""
        catalogue = self.pool.catalogue(backend)
        backend = catalogue.resolve(backend)
        stages = catalogue.stages(backend)
        if "import" in stages[1:]:
            return self._examine_chain(case, backend, stages.index("import", 1))
        verdict = self._examine_route(case, backend, passes)
        if verdict.status == "differ" and verdict.oracle in ("exact", "state", "sampled"):
            return self._as_convention(verdict, passes) or verdict
        return verdict

    def _examine_chain(self, case: Case, backend: Route, cut: int) -> Verdict:
        """If an export is right, the rest is a test of the importer on that text."""
        head = replace(backend, simulator=None, steps=backend.steps[:cut])
        verdict = self.examine(case, head)
        if verdict.status == "agree" and verdict.exported:
            tail = replace(backend, modifiers=False, steps=backend.steps[cut:])
            verdict = self.examine(Case.of_program(verdict.exported), tail)
        return replace(verdict, backend=backend)

    def _examine_route(self, case: Case, backend: Route, passes: int | None) -> Verdict:
        mode = self.settings.mode
        if mode == "sampled" and not backend.exports:
            return self._sampled(case, backend)
        exact = self._exact(case, backend, passes)
        if mode == "exact" or backend.exports or passes is not None:
            return exact
        if exact.stage and (exact.stage != "simulate" or exact.failed):
            return exact
        # A simulator's own routes test its sampler. After a step, shots would add nothing.
        if self.settings.deep and backend.steps and exact.probabilities is not None:
            return exact
        return _combined(exact, self._sampled(case, backend))

    def _exact(self, case: Case, backend: Route, passes: int | None) -> Verdict:
        expected = self.expected(case)
        with_state = expected is None or expected.state is not None
        run = self.runner.run(case, backend, "exact", with_state=with_state, passes=passes)
        return self.judge(run, expected)

    def judge(self, run: Run, expected: Expected | None) -> Verdict:
        """The verdict on an exact run, or on an export."""
        problem = run.unfinished()
        if not (problem and problem.status == "inconclusive"):
            problem = check_conservation(run, self.pool.catalogue(run.backend)) or problem
        if problem:
            return problem
        if run.reply.text is not None:
            return judge_export(run, expected)
        if problem := check_probabilities(run):
            return problem
        if expected:
            return judge_exact(run, expected, run.distribution(), run.reply.state)
        return run.verdict(
            "inconclusive",
            message=NO_REFERENCE,
            probabilities=run.distribution(),
            tolerance=run.tolerance,
            unjudged=run.reply,
        )

    def _sampled(self, case: Case, backend: Route) -> Verdict:
        if expected := self.expected(case):
            return judge_sampled(self.runner, case, backend, expected.probabilities)
        run = draw(self.runner, case, backend, planned_shots(self.runner, None), 0)
        return without_counts(self.runner, run) or run.verdict(
            "inconclusive", message=NO_REFERENCE, unjudged=run.reply
        )

    def _as_convention(self, verdict: Verdict, passes: int | None) -> Verdict | None:
        case, backend = verdict.case, verdict.backend
        imports = self.pool.catalogue(backend).imports(backend)
        reading = None
        if verdict.exported:
            reading = self._dialect_of_export(verdict)
        if imports and not reading:
            reading = self._dialect_of_import(case, backend)
        sees_roots = imports or backend.modifiers
        if not reading and sees_roots and any(map(has_disputed_root, case.gates())):
            settled = Case.of(conventions.without_disputed_roots(case.written), case.known)
            without_roots = self.examine(settled, backend, passes)
            # Whatever is still wrong is beyond dispute, so that is what must be reported.
            if without_roots.failed:
                return without_roots
            reading = conventions.ROOT_READING
        if not reading:
            return None
        return replace(verdict, status="convention", oracle=None, message=reading)

    def _dialect_of_export(self, verdict: Verdict) -> str | None:
        assert verdict.exported
        for dialect, reading in conventions.other_dialects(verdict.exported):
            run = self.runner.run(verdict.case, verdict.backend, "exact")
            expected = self.expected(verdict.case)
            if run.reply.text and judge_export(run, expected, dialect).status == "agree":
                return reading
        return None

    def _dialect_of_import(self, case: Case, backend: Route) -> str | None:
        assert case.program
        for dialect, reading in conventions.other_dialects(case.program):
            try:
                other = Case.of_program(qasm.read_text(case.text, dialect=dialect))
                verdict = self._examine_route(other, backend, None)
                # An SDK that reads in a dialect may write in it too.
                writes_it = verdict.failed and verdict.exported and self._dialect_of_export(verdict)
                if verdict.status == "agree" or writes_it:
                    return reading
            except (qasm.QasmError, reference.EndlessLoop):
                continue
        return None

    def judge_laws(self, case: Case, backend: Route) -> Verdict | None:
        """On reversibility and the conservation of entropy. None if they cannot be tried."""
        if self.settings.noise:  # which breaks both
            return None
        verdict = self._judge_reversibility(case, backend)
        if not (verdict and verdict.failed):
            verdict = self._check_entropy(case, backend) or verdict
        return verdict and replace(verdict, variant=LAWS)

    def _judge_reversibility(self, case: Case, backend: Route) -> Verdict | None:
        round_trip = case.once("there and back", lambda: laws.there_and_back(case))
        if round_trip is None:
            return None
        verdict = self.using(mode="exact").examine(round_trip, backend)
        if verdict.oracle != "exact":
            return verdict if verdict.failed or verdict.status == "agree" else None
        message = (
            f"followed by the SDK's own inverse, it leaves the input by {verdict.distance:.3g}"
        )
        return replace(verdict, oracle="reversibility", message=message)

    def _check_entropy(self, case: Case, backend: Route) -> Verdict | None:
        inputs = case.once("mixture", lambda: laws.mixture(case))
        runs = [self.runner.run(each, backend, "exact", with_state=True) for each in inputs]
        states = [run.reply.state for run in runs if run.reply.state is not None]
        if not runs or len(states) < len(runs):
            return None
        for run in runs:
            if problem := check_probabilities(run):
                return problem
        before = laws.entropy(laws.input_overlaps(len(states)))
        after = laws.entropy(laws.overlaps_of(states))
        if abs(after - before) <= laws.ENTROPY_SENSITIVITY * runs[-1].tolerance:
            return None
        # One of the inputs must come out wrong, and the reference can say which.
        judged = (self.judge(run, self.expected(run.case)) for run in runs)
        witness = next((each for each in judged if each.failed), runs[0].verdict("differ"))
        message = f"a mixture's entropy goes from {before:.6f} to {after:.6f} bits"
        return replace(witness, oracle="entropy", message=message)


def _combined(exact: Verdict, sampled: Verdict) -> Verdict:
    if exact.probabilities is None and not exact.failed:  # only shots were to be had
        if sampled.status in ("unsupported", "limit"):
            return exact if exact.status == "limit" else sampled
        return replace(sampled, notes=(*sampled.notes, f"no exact result: {exact.message}"))
    if sampled.failed and not exact.failed:
        return replace(sampled, distance=exact.distance, state_distance=exact.state_distance)
    if sampled.sampled or sampled.unjudged or sampled.failed:
        return replace(exact, sampled=sampled.sampled, notes=sampled.notes)
    return replace(exact, notes=(*exact.notes, f"no shots: {sampled.message}"))
