"""This module checks the assertions in a circuit, which is `qdiff test` without a suite."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff._outputs import EMITTED_CIRCUIT, EMITTED_MARK
from qdiff._text import counted, unknown
from qdiff.assertions import instrumentation
from qdiff.assertions.methods import METHODS
from qdiff.assertions.reader import Asserting, read_assertions
from qdiff.assertions.sites import FROM_ZERO, NotCheckable
from qdiff.checks import Case
from qdiff.commands.test import assertion_report
from qdiff.commands.test.presentation import Presenter
from qdiff.config.options import Options
from qdiff.inputs.circuits import chosen_inputs
from qdiff.inputs.native import refuse_assertions_in
from qdiff.load.listings import listings_of
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.report import wording
from qdiff.run import Run
from qdiff.suites.assertion_checker import FROM_ZERO_ALONE, Checker, starts_for
from qdiff.suites.runner import REFERENCE
from qdiff.workers import Route


class Asked(NamedTuple):
    """These are the options for assertions, and three shared ones as they were typed."""

    inputs: str | None
    method: str | None
    emit: Path | None
    shots: int | None
    mode: str | None
    reference: bool | None


def run(path: str, asked: Asked, options: Options, output: Output) -> int:
    """Checks each assertion on the reference, and then on the backends."""
    specs = tuple(spec for spec in options.backends if spec != REFERENCE)
    has_sdks = bool(specs) if options.backends or asked.method in (None, "exact") else True
    _check_options(asked, has_sdks)
    is_sampled = asked.shots or options.mode == "sampled" or options.file.devices.keys() & specs
    method = asked.method or ("statistical" if is_sampled else "exact")
    names = {"circuit": path, "suite": None}
    with output.reading("test", options.seed, {**names, "results": []}):
        (listing,) = listings_of([path], options, output.tell)
        refuse_assertions_in(path)
        asserting = read_assertions(listing)
    if not asserting.claims:
        example = "such as `// qdiff: assert zero q`"
        raise UsageError(f"{listing.name} has no assertion, {example}, and no SUITE was given")
    qubits = chosen_inputs(listing.circuit, asked.inputs) or ()
    notes = [] if qubits else [FROM_ZERO_ALONE]
    if asked.emit:
        notes += _emit(asserting, method, asked.emit)
    options = options.using(backends=specs)
    with progress("checking assertions"):
        checker = Checker(asserting, starts_for(listing.circuit, qubits, options.seed), options)
    if has_sdks:
        options = for_run(options, max(1, checker.runs), takes_devices=True)
    with Run.opened(options, output.tell) as run, progress("checking assertions"):
        run.ledger.expect(assertion_report.title(asserting, each) for each in asserting.claims)
        outcomes = list(checker.on_reference())
        routes: list[Route | None] = [] if method == "exact" else [None]
        if has_sdks:
            simulators = run.selection.simulating_routes(Case.of(listing.circuit))
            routes = [*simulators, *run.selection.devices]
        outcomes += checker.on_routes(run, routes, method) if routes else []
    remarks = list(notes)
    if jobs := [job for each in outcomes for job in each.jobs]:
        remarks.append(wording.shots(jobs, options.on_devices.dry_run))
    lines = [*assertion_report.lines(asserting, outcomes, method), *remarks]
    output.show(*lines)
    claims = assertion_report.circuit_reports(asserting, outcomes, bool(routes))
    for claim in claims:
        run.enter(claim)
    presenter = Presenter(listing, [*assertion_report.method_notes(outcomes, method), *remarks])
    presenter.add_assertions(asserting, outcomes, claims)
    presented = presenter.presentation()
    report = run.report("test", len(claims), circuits=claims, summary=lines, presentation=presented)
    output.show(*wording.scope(report, briefly=True), *[""] * bool(report.findings))
    own = {**names, **assertion_report.document(asserting, outcomes, method), "notes": notes}
    output.show_findings(output.deliver(report, own).findings)
    return report.exit_status


def _check_options(asked: Asked, has_sdks: bool) -> None:
    if asked.method not in (None, *METHODS):
        raise UsageError(f"--method: {unknown('method', str(asked.method), METHODS)}")
    if asked.emit and asked.method in (None, "exact"):
        raise UsageError("--emit writes a method's checks, so it needs a --method that has some")
    if asked.emit and asked.inputs:
        raise UsageError("--emit writes the circuit as it starts, from 0, and takes no --inputs")
    if not has_sdks and (asked.shots or asked.mode == "sampled" or asked.reference is False):
        raise UsageError("--shots, --mode sampled and --no-reference need -b or a --method")


def _emit(asserting: Asserting, method: str, path: Path) -> list[str]:
    circuit, sites = asserting.circuit, asserting.sites
    lines, notes = [asserting.line_of(site.claim).number for site in sites], list[str]()
    if METHODS[method].check:
        whole, left_out = instrumentation.with_every_check(circuit, lines, method)
        if len(left_out) == len(sites):
            raise UsageError(f"--emit: the {method} method can check none of these assertions")
        made = [whole]
        notes += (f"Left out of {path}: the assertion on line {e}." for e in sorted(set(left_out)))
    else:
        try:
            each_site = [instrumentation.instrumented(circuit, e, FROM_ZERO, method) for e in sites]
        except NotCheckable as error:
            raise UsageError(f"--emit: {error}") from None
        made = [each.circuit for own in each_site for each in own]
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in range(1, len(made) + 1))
    paths = [path] if len(made) == 1 else list(numbered)
    for each in paths:
        EMITTED_CIRCUIT.check(each, "--emit")
    for each, one in zip(paths, made, strict=True):
        EMITTED_CIRCUIT.write(each, "--emit", EMITTED_MARK + qasm.write(one))
    several = f"{counted(len(paths), 'circuit')}, from {paths[0]} on" if paths else "no circuit"
    return [f"Wrote {path if len(paths) == 1 else several}.", *notes]
