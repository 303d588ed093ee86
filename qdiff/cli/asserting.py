"""`qdiff test` without a suite."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff._files import unknown
from qdiff._outputs import EMITTED_CIRCUIT, EMITTED_MARK
from qdiff._text import counted
from qdiff.assertions import checking, instrumenting
from qdiff.assertions.methods import METHODS
from qdiff.assertions.reading import Asserting, read_assertions
from qdiff.assertions.sites import FROM_ZERO, NotCheckable
from qdiff.cli.flags import Flags
from qdiff.cli.listings import listings_of
from qdiff.cli.output import Output
from qdiff.cli.progress import progress
from qdiff.compare.comparison import Comparison
from qdiff.engine.selection import for_run
from qdiff.inputs.circuits import chosen_inputs
from qdiff.oracles import Case
from qdiff.report import assertions as report
from qdiff.report import wording
from qdiff.suites.running import REFERENCE
from qdiff.workers import Route


def check_assertions(
    flags: Flags, path: str, inputs: str | None, method: str | None, emit: Path | None
) -> int:
    if method not in (None, *METHODS):
        raise UsageError(f"--method: {unknown('method', str(method), METHODS)}")
    if emit and method in (None, "exact"):
        raise UsageError("--emit writes a method's checks, so it needs a --method that has some")
    if emit and inputs:
        raise UsageError("--emit writes the circuit as it starts, from 0, and takes no --inputs")
    output, options = Output(flags.outputs, flags.out), flags.options()
    specs = tuple(spec for spec in options.backends if spec != REFERENCE)
    has_sdks = bool(specs) if options.backends or method in (None, "exact") else True
    if not has_sdks and (flags.shots or flags.mode == "sampled" or flags.reference is False):
        raise UsageError("--shots, --mode sampled and --no-reference need -b or a --method")
    is_sampled = flags.shots or options.mode == "sampled" or options.devices.keys() & specs
    method = method or ("statistical" if is_sampled else "exact")
    names = {"circuit": path, "suite": None}
    with output.reading("test", options.seed, {**names, "results": []}):
        (listing,) = listings_of([path], options)
        asserting = read_assertions(listing)
    if not asserting.claims:
        example = "such as `// qdiff: assert zero q`"
        raise UsageError(f"{listing.name} has no assertion, {example}, and no SUITE was given")
    qubits = chosen_inputs(listing.circuit, inputs) or ()
    starts, notes = checking.starts_for(listing.circuit, qubits, options.seed), []
    if not qubits:
        notes.append(checking.FROM_ZERO_ALONE)
    if emit:
        notes += _emit(asserting, method, emit)
    runs = len(asserting.claims) * checking.RUNS_A_CLAIM
    options = options.using(backends=specs)
    options = for_run(options, runs, takes_devices=True) if has_sdks else options
    with Comparison.opened(options, output.tell) as comparison, progress("checking assertions"):
        checker = checking.Checker(asserting, starts, options)
        outcomes = list(checker.on_reference())
        routes: list[Route | None] = [None] * (method != "exact" and not has_sdks)
        if has_sdks:
            selection = comparison.selection
            routes += [*selection.simulating_routes(Case.of(listing.circuit)), *selection.devices]
        outcomes += checker.on_routes(comparison, routes, method) if routes else []
    if routes and any(map(checker.is_sampled, asserting.claims)):
        notes.append(f"Each backend ran {checking.RUNS_A_CLAIM} of a claim's places and inputs.")
    status, jobs = (
        checking.exit_status(outcomes, bool(routes)),
        [j for e in outcomes for j in e.jobs],
    )
    status = 0 if options.dry_run and status == 2 else status
    lines = [*report.lines(asserting, outcomes, method), *notes]
    lines += [wording.shots(jobs, options.dry_run)] if jobs else []
    output.show(*lines)
    circuits = report.circuit_reports(asserting, outcomes)
    whole = replace(comparison.report("test", status, len(circuits), circuits), summary=lines)
    output.show(*wording.scope(whole, briefly=True), *[""] * bool(whole.findings))
    own = {**names, **report.document(asserting, outcomes, method), "notes": notes}
    output.show_findings(output.deliver(whole, own).findings)
    return status


def _emit(asserting: Asserting, method: str, path: Path) -> list[str]:
    circuit, sites = asserting.circuit, asserting.sites
    lines, notes = [asserting.line_of(site.claim).number for site in sites], list[str]()
    if METHODS[method].check:
        whole, left_out = instrumenting.with_every_check(circuit, lines, method)
        if len(left_out) == len(sites):
            raise UsageError(f"--emit: the {method} method can check none of these assertions")
        made = [whole]
        notes += (f"Left out of {path}: the assertion on line {e}." for e in sorted(set(left_out)))
    else:
        try:
            each_site = [instrumenting.instrumented(circuit, e, FROM_ZERO, method) for e in sites]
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
