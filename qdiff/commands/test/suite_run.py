"""This module runs a suite on the reference and the backends, or generates one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from qdiff import reference
from qdiff._text import counted
from qdiff.assertions.reader import has_assertions, read_assertions
from qdiff.checks import Case
from qdiff.commands.test import assertion_report, generation, suite_report
from qdiff.commands.test.presentation import Presenter
from qdiff.config.options import Options
from qdiff.inputs.circuits import measured
from qdiff.inputs.listing import Listing
from qdiff.inputs.native import refuse_assertions_in
from qdiff.load.listings import listings_of
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.report import wording
from qdiff.results.model import CircuitReport
from qdiff.run import Run
from qdiff.suites import runner
from qdiff.suites.assertion_checker import Outcome
from qdiff.suites.coverage import Coverage, combined, measure_coverage
from qdiff.suites.probe import Probe
from qdiff.suites.runner import Tested
from qdiff.suites.suite import Suite
from qdiff.suites.suite_assertions import SuiteAssertions
from qdiff.suites.suite_file import read_suite

_COVERAGE = "the coverage"


def run(
    path: str, suite_path: Path, shots: int | None, covers: bool, options: Options, output: Output
) -> int:
    """Runs the suite and the assertions. With `covers`, it measures what the tests exercise."""
    names = {"circuit": path, "suite": str(suite_path)}
    with output.reading("test", options.seed, {**names, "results": []}):
        (listing,) = listings_of([path], options, output.tell, with_lines=covers)
        refuse_assertions_in(path)
        suite = read_suite(suite_path, measured(listing.circuit)).with_shots(shots)
        asserted = SuiteAssertions.of(listing, suite, options)
    specs = tuple(spec for spec in options.backends if spec != runner.REFERENCE)
    has_sdks = bool(specs or not options.backends)
    has_reference = options.reference or specs != options.backends
    options = options.using(backends=specs, reference=has_reference)
    if has_sdks:
        runs = len(suite.tests) + (asserted.runs if asserted else 0)
        options = for_run(options, runs, takes_devices=True)
    method = "statistical" if shots or options.mode == "sampled" else "exact"
    with Run.opened(options, output.tell) as run:
        run.ledger.expect(suite_report.name_of(str(suite_path), test) for test in suite.tests)
        results = _results(run, path, listing, suite, has_sdks)
        outcomes = _assertions(run, asserted, method, has_sdks) if asserted else []
    # A device is named in order to be tested, so another backend cannot stand in for it.
    devices = [str(each) for each in run.selection.devices]
    tests = suite_report.circuit_reports(str(suite_path), results, devices)
    lines, claim_results = list(suite_report.result_lines(results, tests)), []
    presenter = Presenter(listing)
    presenter.add_tests(suite_path, results, tests)
    if asserted:
        asserting = asserted.asserting
        lines += ["", "Assertions, from the tests' inputs"]
        lines += assertion_report.lines(asserting, outcomes, method)
        claims = assertion_report.circuit_reports(asserting, outcomes, has_backends=False)
        tests += claims
        presenter.add_assertions(asserting, outcomes, claims)
        presenter.sentences += assertion_report.method_notes(outcomes, method)
        claim_results = assertion_report.document(asserting, outcomes, method)["results"]
    for test in tests:
        run.enter(test)
    if jobs := [each.result.device for each in results if each.result.device]:
        lines.append(spent := wording.shots(jobs, options.on_devices.dry_run))
        presenter.sentences.append(spent)
    output.show(*lines)
    coverage = _coverage(run, presenter, suite, lines, output) if covers else None
    own = suite_report.document(len(suite.tests), results, coverage, [])
    own["results"] += claim_results
    return _conclude(run, tests, lines, presenter, {**names, **own}, output)


def generate(
    path: str, suite_path: Path, wanted: generation.Wanted, options: Options, output: Output
) -> int:
    """Trusts the circuit, writes a suite from it, and measures the suite's coverage."""
    names = {"circuit": path, "suite": str(suite_path)}
    with output.reading("test", options.seed, {**names, "results": []}):
        (listing,) = listings_of([path], options, output.tell, with_lines=True)
        if has_assertions(listing):
            read_assertions(listing)  # for their mistakes, before anything is written
    generation.check_target(suite_path, wanted.force)
    with progress("generating tests"):
        suite, notes, remarks = generation.write_suite(listing, suite_path, wanted, options)
    remarks += _false_assertions(listing, suite, options)
    wrote = f"Wrote {counted(len(suite.tests), 'test')} to {suite_path}"
    lines = ["; ".join([wrote, *notes]), *remarks]
    presenter = Presenter(listing, list(lines))
    output.show(*lines)
    with Run.opened(options.using(backends=()), output.tell) as run:
        coverage = _coverage(run, presenter, suite, lines, output)
    own = suite_report.document(len(suite.tests), [], coverage, notes + remarks)
    return _conclude(run, [], lines, presenter, {**names, **own}, output)


def _results(run: Run, name: str, listing: Listing, suite: Suite, has_sdks: bool) -> list[Tested]:
    """Returns every test's result on every backend, backend by backend."""
    results: list[Tested] = []
    with progress(f"running {counted(len(suite.tests), 'test')}") as update:
        for version, part in suite.by_params(listing):
            circuit, exact = measured(version.circuit), list[Tested]()
            if run.options.reference:
                exact += runner.on_reference(circuit, part, run.options.max_qubits)
            results += exact
            if has_sdks:
                results += runner.on_routes(run, name, circuit, part, exact, update)
    backends = list(dict.fromkeys(each.result.backend for each in results))
    return sorted(results, key=lambda each: backends.index(each.result.backend))


def _assertions(run: Run, asserted: SuiteAssertions, method: str, has_sdks: bool) -> list[Outcome]:
    """Checks them on the reference, and on SDKs if the user named any or the reference cannot."""
    asserting, options = asserted.asserting, run.options
    run.ledger.expect(assertion_report.title(asserting, each) for each in asserting.claims)
    outcomes = asserted.on_reference()
    if has_sdks and (options.backends or not (options.reference and asserted.are_within_reach)):
        routes = run.selection.simulating_routes(Case.of(asserting.listing.circuit))
        with progress("checking assertions"):
            outcomes += asserted.on_routes(run, routes, method) if routes else []
    return outcomes


def _false_assertions(listing: Listing, suite: Suite, options: Options) -> Iterator[str]:
    if not (asserted := SuiteAssertions.of(listing, suite, options)):
        return
    for each in asserted.on_reference():
        if each.result.has_failed:
            claim = assertion_report.title(asserted.asserting, each.claim)
            yield f"{claim}: it is false from some of these inputs, so the suite will fail."


def _coverage(
    run: Run, presenter: Presenter, suite: Suite, lines: list[str], output: Output
) -> Coverage | None:
    """Measures and shows the coverage, and adds it to `lines` and to the presenter."""
    listing, options, parts = presenter.listing, run.options, []
    run.ledger.expect([_COVERAGE])
    try:
        with progress("measuring coverage"):
            for own, part in suite.by_params(listing):
                probe = Probe(own, part.inputs, options.max_qubits)
                parts.append(measure_coverage(own, probe, part, options.seed))
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        output.tell(f"refused: the coverage of {listing.name} cannot be measured: {error}")
        presenter.sentences.append(f"The coverage cannot be measured: {error}.")
        return None
    run.ledger.note_judged([_COVERAGE])
    coverage = combined(parts)
    more = ["", *suite_report.coverage_lines(coverage)]
    output.show(*more)
    lines += more
    presenter.add_coverage(coverage)
    return coverage


def _conclude(
    run: Run,
    tests: Sequence[CircuitReport],
    lines: Sequence[str],
    presenter: Presenter,
    own: dict[str, object],
    output: Output,
) -> int:
    presented = presenter.presentation()
    report = run.report("test", len(tests), circuits=tests, summary=lines, presentation=presented)
    output.show(*wording.scope(report, briefly=True), *[""] * bool(report.findings))
    output.show_findings(output.deliver(report, own).findings)
    return report.exit_status
