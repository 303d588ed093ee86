from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff._files import check_writable, unknown, write_atomically
from qdiff._reads import was_read
from qdiff._text import counted
from qdiff.cli.flags import REPORTS, Flags, sharing

if TYPE_CHECKING:
    from qdiff.config.options import Options
    from qdiff.engine.engine import Tell
    from qdiff.inputs.listing import Listing
    from qdiff.suites.coverage import Coverage
    from qdiff.suites.generation import Aims
    from qdiff.suites.suite import Suite

_CRITERIA = ("input", "output", "input-output", "branch")
_STATES = ("basis", "superposed", "entangled")
_MOST_TESTS = 100_000


@sharing(
    *("backends", "deep", "mode", "shots", "seed", "timeout", "jobs", "param", "max_qubits"),
    *("reference", "known", "known_file", "config", "out", *REPORTS),
)
def test(
    flags: Flags,
    circuit: Annotated[str, Argument(metavar="CIRCUIT", help="An OpenQASM file, or - for stdin.")],
    suite: Annotated[Path, Argument(metavar="SUITE", help="The TOML file of tests.")],
    coverage: Annotated[
        bool, Option("--coverage", help="Also report what the tests exercise.")
    ] = False,
    generate: Annotated[
        bool, Option("--generate", help="Trust CIRCUIT, and write SUITE from it.")
    ] = False,
    until: Annotated[
        list[str] | None,
        Option(metavar="|".join(_CRITERIA), help="The coverage to generate for. Default: all."),
    ] = None,
    states: Annotated[
        str | None,
        Option(metavar="|".join(_STATES), help="The most general inputs. Default: entangled."),
    ] = None,
    inputs: Annotated[
        str | None,
        Option(metavar="QUBITS", help="The qubits to generate for, as in a,b[0]. Default: all."),
    ] = None,
    max_tests: Annotated[
        int | None, Option(metavar="N", help="The most tests to generate. Default: 300.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Let --generate replace SUITE.")] = False,
) -> int:
    """Run a suite of tests on a circuit, or generate one.

    The suite runs on qdiff's own simulator and on the backends. -b reference starts no SDK.

    \b
    Examples:
      qdiff test adder.qasm adder.toml
      qdiff test adder.qasm adder.toml -b reference --coverage
      qdiff test adder.qasm adder.toml --generate --inputs a,b

    Exit status: 0 all tests pass; 1 one fails; 2 trouble, or a test that ran nowhere.
    """
    if not generate and (until or states or inputs or max_tests is not None or force):
        raise UsageError("--until, --states, --inputs, --max-tests and --force need --generate")
    if generate and flags.backends:
        raise UsageError("--generate uses qdiff's own simulator, and takes no -b")
    is_exact_only = generate or flags.backends == ["reference"]
    if is_exact_only and (flags.shots is not None or flags.mode == "sampled" or flags.deep):
        raise UsageError("--shots, --mode sampled and --deep need an SDK, and none would run")
    if flags.reference is False and (generate or "reference" in (flags.backends or ())):
        raise UsageError("--no-reference rules out the simulator that was asked for")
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
        options = for_run(options.using(backends=specs, reference=has_reference), len(tests.tests))
    comparison = Comparison(Engine(options.jobs, output.tell), options.using(backends=specs))
    results, notes, status = list[running.Tested](), list[str](), 0
    if tests:
        with comparison.engine, progress(f"running {counted(len(tests.tests), 'test')}") as update:
            if has_reference:
                results += running.on_reference(subject, tests, options.max_qubits)
            if has_sdks:
                results += running.on_routes(comparison, circuit, subject, tests, results, update)
        status = running.exit_status(tests, results)
    else:
        aims = _aims(until, states, max_tests, options)
        _check_target(suite, force)
        with progress("generating tests"):
            tests, notes = _generate(listing, suite, inputs, aims, options)
    by_test, covered = report.circuit_reports(str(suite), results), None
    wrote = "; ".join([f"Wrote {counted(len(tests.tests), 'test')} to {suite}", *notes])
    lines = [wrote] if generate else list(report.result_lines(results, by_test))
    output.show(*lines)
    if coverage or generate:
        with progress("measuring coverage"):
            covered = _coverage(listing, tests, options, output.tell)
        more = ["", *report.coverage_lines(covered)] if covered else []
        output.show(*more)
        lines, status = lines + more, status if covered else 2
    whole = replace(comparison.report("test", status, len(by_test), by_test), summary=lines)
    own = {**names, **report.document(len(tests.tests), results, covered, notes)}
    output.show(*wording.scope(whole, briefly=True), *[""] * bool(whole.findings))
    output.show_findings(output.deliver(whole, own).findings)
    return status


def _aims(until: list[str] | None, states: str | None, most: int | None, options: Options) -> Aims:
    from qdiff.suites.generation import Aims

    for name in until or ():
        if name not in _CRITERIA:
            raise UsageError(f"--until: {unknown('measure', name, _CRITERIA)}")
    if states not in (None, *_STATES):
        raise UsageError(f"--states: {unknown('kind', str(states), _STATES)}")
    if most is not None and not 1 <= most <= _MOST_TESTS:
        raise UsageError(f"--max-tests runs from 1 to {_MOST_TESTS:,}, not {most}")
    return Aims(until or _CRITERIA, states or Aims.states, most or Aims.max_tests, options.seed)


def _check_target(suite: Path, force: bool) -> None:
    from qdiff.inputs.folders import SUFFIXES

    if str(suite) == "-":
        raise UsageError("SUITE is a file to write, and cannot be standard output")
    if suite.suffix.lower() in SUFFIXES or was_read(suite):
        raise UsageError(
            f"{suite} is a circuit's path or another input's, and SUITE is to be written"
        )
    if suite.is_file() and not force:
        raise UsageError(f"{suite} exists; --force replaces it")
    check_writable(suite)


def _generate(
    listing: Listing, path: Path, names: str | None, aims: Aims, options: Options
) -> tuple[Suite, list[str]]:
    from qdiff import reference
    from qdiff.inputs.circuits import chosen_inputs, measured
    from qdiff.suites.generation import generate_suite
    from qdiff.suites.probe import Probe
    from qdiff.suites.suite import generated_text

    inputs = chosen_inputs(listing.circuit, names) or tuple(range(listing.circuit.num_qubits))
    try:
        generated = generate_suite(Probe(listing, inputs, options.max_qubits), inputs, aims)
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        why = str(error)
        if isinstance(error, reference.EndlessLoop):
            why = error.located
        elif names is None:
            why += ". Even an idle qubit counts if it takes input: see --inputs"
        raise UsageError(f"refused: no suite can be made from {listing.name}: {why}") from None
    write_atomically(path, generated_text(generated.suite, measured(listing.circuit)))
    return generated.suite, generated.notes


def _coverage(listing: Listing, suite: Suite, options: Options, tell: Tell) -> Coverage | None:
    from qdiff import reference
    from qdiff.suites.coverage import measure_coverage
    from qdiff.suites.probe import Probe

    try:
        probe = Probe(listing, suite.inputs, options.max_qubits)
        return measure_coverage(listing, probe, suite, options.seed)
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        tell(f"refused: the coverage of {listing.name} cannot be measured: {error}")
        return None
