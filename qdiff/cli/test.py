from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff._text import counted
from qdiff.cli.flags import FOR_DEVICES, REPORTS, Flags, sharing

if TYPE_CHECKING:
    from qdiff.config.options import Options
    from qdiff.engine.engine import Tell
    from qdiff.inputs.listing import Listing
    from qdiff.suites.coverage import Coverage
    from qdiff.suites.suite import Suite


@sharing(
    *("backends", "deep", "mode", "shots", "seed", "timeout", "jobs", "param", "max_qubits"),
    *("reference", "known", "known_file", "config", "out", *REPORTS, *FOR_DEVICES),
)
def test(
    flags: Flags,
    circuit: Annotated[str, Argument(metavar="CIRCUIT", help="An OpenQASM file, or - for stdin.")],
    suite: Annotated[
        Path | None,
        Argument(metavar="[SUITE]", help="A TOML file of tests. Default: the assertions."),
    ] = None,
    method: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="For assertions: exact, statistical, ancilla, projection, swap or concurrent.",
        ),
    ] = None,
    emit: Annotated[
        Path | None, Option(metavar="PATH", help="Write the circuit with the method's checks.")
    ] = None,
    coverage: Annotated[
        bool, Option("--coverage", help="Also report what the tests exercise.")
    ] = False,
    generate: Annotated[
        bool, Option("--generate", help="Trust CIRCUIT, and write SUITE from it.")
    ] = False,
    until: Annotated[
        list[str] | None,
        Option(
            metavar="input|output|input-output|branch",
            help="The coverage to generate for. Default: all.",
        ),
    ] = None,
    states: Annotated[
        str | None,
        Option(
            metavar="basis|superposed|entangled",
            help="The most general inputs. Default: entangled.",
        ),
    ] = None,
    inputs: Annotated[
        str | None,
        Option(
            metavar="QUBITS",
            help="Those that take input, as in a,b[0]. Default: none; generating, all.",
        ),
    ] = None,
    max_tests: Annotated[
        int | None, Option(metavar="N", help="The most tests to generate. Default: 300.")
    ] = None,
    reach: Annotated[
        list[str] | None,
        Option(metavar="CONDITION", help="Generate an input that gives, say, '11>0.9'."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Let --generate replace SUITE.")] = False,
) -> int:
    """Check a circuit's assertions, run a suite of tests on it, or generate one.

    A suite runs on qdiff's own simulator and on the backends. -b reference starts no SDK.

    \b
    Examples:
      qdiff test adder.qasm --inputs a,b
      qdiff test adder.qasm --method ancilla -b cirq
      qdiff test adder.qasm adder.toml
      qdiff test adder.qasm adder.toml -b reference --coverage
      qdiff test adder.qasm adder.toml --generate --inputs a,b

    Exit status: 0 all tests pass; 1 one fails; 2 trouble, or a test that ran nowhere.
    """
    if not generate and (until or states or reach or max_tests is not None or force):
        raise UsageError("--until, --states, --reach, --max-tests and --force need --generate")
    if not suite:
        if generate or coverage:
            raise UsageError("--generate and --coverage need a SUITE")
        from qdiff.cli.asserting import check_assertions

        return check_assertions(flags, circuit, inputs, method, emit)
    if method or emit:
        raise UsageError("--method and --emit are for assertions, and take no SUITE")
    if inputs and not generate:
        raise UsageError("a suite names its own input qubits: --inputs needs --generate")
    if generate and flags.backends:
        raise UsageError("--generate uses qdiff's own simulator, and takes no -b")
    is_exact_only = generate or flags.backends == ["reference"]
    if is_exact_only and (flags.shots is not None or flags.mode == "sampled" or flags.deep):
        raise UsageError("--shots, --mode sampled and --deep need an SDK, and none would run")
    if flags.reference is False and (generate or "reference" in (flags.backends or ())):
        raise UsageError("--no-reference rules out the simulator that was asked for")
    from qdiff.cli import generating
    from qdiff.cli.listings import listings_of
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.compare.comparison import Comparison
    from qdiff.engine import Engine
    from qdiff.engine.selection import for_run
    from qdiff.inputs.circuits import measured
    from qdiff.report import suites as report
    from qdiff.report import wording
    from qdiff.suites import running
    from qdiff.suites.suite_file import read_suite

    output, options = Output(flags.outputs, flags.out), flags.options()
    if suite.resolve() in {Path(path).resolve() for path in flags.outputs.values()}:
        raise UsageError("a report cannot go to the suite's path")
    names = {"circuit": circuit, "suite": str(suite)}
    with output.reading("test", options.seed, {**names, "results": []}):
        (listing,) = listings_of([circuit], options)
        subject = measured(listing.circuit)
        tests = None if generate else read_suite(suite, subject).with_shots(flags.shots)
    specs = tuple(spec for spec in options.backends if spec != running.REFERENCE)
    has_sdks = not generate and bool(specs or not options.backends)
    has_reference = options.reference or specs != options.backends
    if tests and has_sdks:
        options = for_run(
            options.using(backends=specs, reference=has_reference),
            len(tests.tests),
            takes_devices=True,
        )
    comparison = Comparison(Engine(options.jobs, output.tell), options.using(backends=specs))
    results, notes, status = list[running.Tested](), list[str](), 0
    remarks: list[str] = []
    if tests:
        with comparison.engine, progress(f"running {counted(len(tests.tests), 'test')}") as update:
            for version, part in tests.by_params(listing):
                subject = measured(version.circuit)
                exact = list(
                    running.on_reference(subject, part, options.max_qubits) if has_reference else ()
                )
                results += exact
                if has_sdks:
                    results += running.on_routes(comparison, circuit, subject, part, exact, update)
        backends = list(dict.fromkeys(each.result.backend for each in results))
        results.sort(key=lambda each: backends.index(each.result.backend))
        status = running.exit_status(
            tests, results, len(comparison.selection.devices) * (not options.dry_run)
        )
    else:
        aims = generating.aims_of(until, states, max_tests, options.seed)
        generating.check_target(suite, force)
        with progress("generating tests"):
            tests, notes, remarks = generating.write_suite(
                listing, suite, inputs, aims, reach or [], options
            )
    by_test, covered = report.circuit_reports(str(suite), results), None
    wrote = "; ".join([f"Wrote {counted(len(tests.tests), 'test')} to {suite}", *notes])
    lines = [wrote, *remarks] if generate else list(report.result_lines(results, by_test))
    if jobs := [each.result.device for each in results if each.result.device]:
        lines.append(wording.shots(jobs, options.dry_run))
    output.show(*lines)
    if coverage or generate:
        with progress("measuring coverage"):
            covered = _coverage(listing, tests, options, output.tell)
        more = ["", *report.coverage_lines(covered)] if covered else []
        output.show(*more)
        lines, status = lines + more, status if covered else 2
    whole = replace(comparison.report("test", status, len(by_test), by_test), summary=lines)
    own = {**names, **report.document(len(tests.tests), results, covered, notes + remarks)}
    output.show(*wording.scope(whole, briefly=True), *[""] * bool(whole.findings))
    output.show_findings(output.deliver(whole, own).findings)
    return status


def _coverage(listing: Listing, suite: Suite, options: Options, tell: Tell) -> Coverage | None:
    from qdiff import reference
    from qdiff.suites.coverage import combined, measure_coverage
    from qdiff.suites.probe import Probe

    try:
        return combined(
            [
                measure_coverage(
                    own, Probe(own, part.inputs, options.max_qubits), part, options.seed
                )
                for own, part in suite.by_params(listing)
            ]
        )
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        tell(f"refused: the coverage of {listing.name} cannot be measured: {error}")
        return None
