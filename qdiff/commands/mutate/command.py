"""This module gives each mutant to the suite, and shows the score."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from qdiff._errors import UsageError
from qdiff.assertions.reader import has_assertions
from qdiff.commands.mutate import report, score
from qdiff.commands.mutate.assertion_suite import as_suite, with_assertions
from qdiff.commands.mutate.mutants import mutants_of
from qdiff.commands.mutate.presentation import presentation
from qdiff.commands.mutate.state_changes import judge_by_state
from qdiff.config.options import Options
from qdiff.equiv.conclusion import Limits
from qdiff.inputs.circuits import chosen_inputs, measured
from qdiff.inputs.listing import Listing
from qdiff.load.listings import listings_of
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.run import Run
from qdiff.suites.suite import Suite
from qdiff.suites.suite_file import read_suite

_SCORE = "the score"


class Asked(NamedTuple):
    """These are the options that only this command has."""

    suite: Path | None  # None scores the assertions
    inputs: str | None
    backends: tuple[str, ...]  # none: the reference
    shots: int | None
    max_mutants: int
    fail_under: float | None
    is_verbose: bool


def run(path: str, asked: Asked, options: Options, output: Output) -> int:
    """Scores the suite. A mutant that survives is no failure, but a score that is too low is."""
    names = {"circuit": path, "suite": asked.suite and str(asked.suite)}
    with output.reading("mutate", options.seed, {**names, "mutants": []}):
        (listing,) = listings_of([path], options, output.tell, with_lines=True)
        suite, run_suite = _read_tests(listing, asked, options)
    mutants, possible = mutants_of(listing, asked.max_mutants, options.seed)
    dense_up_to = options.max_qubits if asked.backends else None
    score.check_affordable(measured(listing.circuit), suite, len(mutants), dense_up_to)
    limits, judged = Limits(max_qubits=options.max_qubits, seed=options.seed), []
    if asked.backends:
        runs = len(suite.tests) * (1 + len(mutants))
        options = for_run(options.using(backends=asked.backends, deep=False), runs)
    with Run.opened(options, output.tell) as run, progress("scoring mutants") as update:
        run.ledger.expect([_SCORE])
        if asked.backends:
            run_suite = score.backend_run(run, listing, suite)
        if asked.suite and has_assertions(listing):
            run_suite = with_assertions(listing, suite, run_suite, options, output.tell)
        passed_on = score.check_original(run_suite)
        run.ledger.note_judged(routes=passed_on)
        run.reaches.update((route, None) for route in passed_on)
        for done, mutant in enumerate(mutants, 1):
            if verdict := score.judge_mutant(listing, mutant, suite, run_suite, limits):
                if verdict.fate == "equivalent" and not asked.suite:
                    verdict = judge_by_state(listing, mutant, suite, options.max_qubits)
                judged.append(verdict)
            update(done / len(mutants), f"{done:,} of {len(mutants):,} mutants")
    scored = report.Scored(listing, judged, len(mutants), possible, suite.inputs, not asked.suite)
    lines = list(report.lines(scored, asked.is_verbose))
    output.show(*lines)
    if verdict_on_score := _enter_score(run, scored, asked.fail_under or 0):
        output.tell(verdict_on_score)
    if output.has_reports:
        circuits = list(report.circuit_reports(scored))
        for circuit in circuits:  # the user named no mutant, so these are only counted
            run.ledger.totals.count(circuit.results[0])
        shown = presentation(scored, verdict_on_score)
        whole = run.report(
            "mutate", len(judged), circuits=circuits, summary=lines, presentation=shown
        )
        own = report.document(scored, asked.backends or ["reference"])
        output.deliver(whole, {**names, "circuit": listing.name, **own})
    return run.ledger.exit_status


def _read_tests(listing: Listing, asked: Asked, options: Options) -> tuple[Suite, score.RunSuite]:
    original = measured(listing.circuit)
    if asked.suite:
        suite = read_suite(asked.suite, original).with_shots(asked.shots)
        return suite, score.reference_run(listing, suite, options.max_qubits)
    if has_assertions(listing):
        return as_suite(listing, chosen_inputs(original, asked.inputs) or (), options)
    raise UsageError(f"{listing.name} has no assertion, and no SUITE was given")


def _enter_score(run: Run, scored: report.Scored, fail_under: float) -> str | None:
    """Enters the score in the ledger, and returns why it does not pass, if it does not."""
    total = scored.tallies["all"]
    run.expect_routes()
    if total.score is None:
        which = "of the sample " if scored.tried < scored.possible else ""
        return f"there is no score, since no mutant {which}differs from the circuit"
    is_too_low = 100 * total.killed < fail_under * (total.mutants - total.equivalent)
    is_sample = scored.tried < scored.possible
    if is_too_low:
        run.ledger.fail()
    elif is_sample and not score.is_surely_above(total, fail_under / 100):
        return (
            f"this sample does not show that the score reaches --fail-under {fail_under:g}: "
            f"--max-mutants {scored.possible} scores them all"
        )
    run.ledger.note_judged([_SCORE])
    return f"the score is below --fail-under {fail_under:g}" if is_too_low else None
