from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff._files import check_writable, unknown, write_atomically
from qdiff._text import counted
from qdiff.cli.flags import Flags, sharing
from qdiff.config.options import Options

if TYPE_CHECKING:
    from qdiff.compare.harness import Tell
    from qdiff.inputs.listing import Listing
    from qdiff.suites.coverage import Coverage
    from qdiff.suites.generation import Plan
    from qdiff.suites.suite import Suite

_CRITERIA = ("input", "output", "input-output", "branch")
_STATES = ("basis", "superposed", "entangled")
_MOST_TESTS = 100_000


@sharing(
    *("backends", "deep", "mode", "shots", "seed", "timeout", "jobs", "param", "max_qubits"),
    *("reference", "config", "json"),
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
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.inputs.circuits import measured
    from qdiff.inputs.listing import read_listings
    from qdiff.report import suites as report
    from qdiff.suites import testing
    from qdiff.suites.suite_file import read_suite

    output, options = Output(flags.outputs), flags.options()
    if flags.json and Path(flags.json).resolve() == suite.resolve():
        raise UsageError("--json takes the report's path, and that is the suite's")
    (listing,) = read_listings([circuit], options, output.tell)
    notes: list[str] = []
    results, status = [], 0
    if generate:
        plan = _plan(until, states, max_tests, options)
        _check_target(suite, circuit, force)
        with progress("generating tests"):
            tests, notes = _generate(listing, suite, inputs, plan, options)
        output.show("; ".join([f"Wrote {counted(len(tests.cases), 'test')} to {suite}", *notes]))
    else:
        subject = measured(listing.circuit)
        tests = testing.with_shots(read_suite(suite, subject), flags.shots)
        with progress(f"running {counted(len(tests.cases), 'test')}") as update:
            results = list(testing.run_suite(subject, tests, options, output.tell, update))
        output.show(*report.result_lines(str(suite), results))
        status = testing.exit_status(tests, results)
    covered = None
    if coverage or generate:
        with progress("measuring coverage"):
            covered = _coverage(listing, tests, options, output.tell)
        if covered:
            output.show("", *report.coverage_lines(covered))
        else:
            status = 2
    if flags.json:
        names, seed = (circuit, str(suite)), options.seed or 0
        document = report.document(names, seed, len(tests.cases), results, covered, notes)
        output.write("json", [json.dumps(document, indent=1), "\n"])
    return status


def _plan(until: list[str] | None, states: str | None, most: int | None, options: Options) -> Plan:
    from qdiff.suites.generation import Plan

    for name in until or ():
        if name not in _CRITERIA:
            raise UsageError(f"--until: {unknown('measure', name, _CRITERIA)}")
    if states not in (None, *_STATES):
        raise UsageError(f"--states: {unknown('kind', str(states), _STATES)}")
    if most is not None and not 1 <= most <= _MOST_TESTS:
        raise UsageError(f"--max-tests runs from 1 to {_MOST_TESTS:,}, not {most}")
    return Plan(
        until or _CRITERIA, states or Plan.states, most or Plan.max_tests, options.seed or 0
    )


def _check_target(suite: Path, circuit: str, force: bool) -> None:
    from qdiff.inputs.files import SUFFIXES

    if str(suite) == "-":
        raise UsageError("SUITE is a file to write, and cannot be standard output")
    if suite.suffix.lower() in SUFFIXES or suite.resolve() == Path(circuit).resolve():
        raise UsageError(f"{suite} is a circuit's path, and SUITE is the file to write")
    if suite.is_file() and not force:
        raise UsageError(f"{suite} exists; --force replaces it")
    check_writable(suite)


def _generate(
    listing: Listing, path: Path, names: str | None, plan: Plan, options: Options
) -> tuple[Suite, list[str]]:
    from qdiff import reference
    from qdiff.inputs.circuits import chosen_inputs, measured
    from qdiff.suites.generation import generate_suite
    from qdiff.suites.probe import Probe
    from qdiff.suites.suite import generated_text

    inputs = chosen_inputs(listing.circuit, names) or tuple(range(listing.circuit.num_qubits))
    try:
        generated = generate_suite(Probe(listing, inputs, options.max_qubits), inputs, plan)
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
        return measure_coverage(listing, probe, suite, options.seed or 0)
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        tell(f"refused: the coverage of {listing.name} cannot be measured: {error}")
        return None
