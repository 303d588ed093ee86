from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import REPORTS, Flags, sharing

_MOST_MUTANTS = 1_000_000


@sharing("mode", "shots", "seed", "timeout", "jobs", "param", "max_qubits", "config", *REPORTS)
def mutate(
    flags: Flags,
    circuit: Annotated[str, Argument(metavar="CIRCUIT", help="An OpenQASM file, or - for stdin.")],
    suite: Annotated[
        Path | None,
        Argument(metavar="[SUITE]", help="A TOML file of tests. Default: the assertions."),
    ] = None,
    inputs: Annotated[
        str | None, Option(metavar="QUBITS", help="For assertions: those that take input.")
    ] = None,
    fail_under: Annotated[
        float | None, Option(metavar="PERCENT", help="Exit with 1 if the score is lower.")
    ] = None,
    max_mutants: Annotated[
        int, Option(metavar="N", help="If there are more, score a random sample.")
    ] = 2000,
    backends: Annotated[
        list[str] | None,
        Option("-b", "--backend", metavar="SPEC", help="Default: qdiff's own simulator."),
    ] = None,
    verbose: Annotated[bool, Option("-v", "--verbose", help="Show every survivor.")] = False,
) -> int:
    """Score a suite, or the assertions, by the faults that they would notice.

    The score is killed / (mutants - equivalent mutants).

    \b
    Examples:
      qdiff mutate adder.qasm adder.toml
      qdiff mutate adder.qasm --inputs a,b
      qdiff mutate adder.qasm adder.toml --fail-under 95
      qdiff mutate adder.qasm adder.toml -b qiskit --mode sampled --shots 100

    Exit status: 0 scored; 1 below --fail-under; 2 trouble, or the circuit fails its own suite.
    """
    if fail_under is not None and not 0 <= fail_under <= 100:
        raise UsageError(f"--fail-under is a percentage from 0 to 100, not {fail_under:g}")
    if not 1 <= max_mutants <= _MOST_MUTANTS:
        raise UsageError(f"--max-mutants runs from 1 to {_MOST_MUTANTS:,}, not {max_mutants}")
    specs = tuple(spec for spec in backends or () if spec != "reference")
    if not specs and (flags.shots is not None or flags.mode == "sampled"):
        raise UsageError("shots need a backend to draw them from: add -b")
    if (inputs and suite) or (specs and not suite):
        raise UsageError("--inputs is for assertions, and -b for a suite")
    from qdiff.assertions.reading import has_assertions
    from qdiff.assertions.scoring import as_suite
    from qdiff.cli.listings import listings_of
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.compare.comparison import Comparison
    from qdiff.engine.selection import for_run
    from qdiff.equiv.conclusion import Limits
    from qdiff.inputs.circuits import chosen_inputs, measured
    from qdiff.report import mutation as report
    from qdiff.suites import scoring
    from qdiff.suites.mutants import mutants_of
    from qdiff.suites.suite_file import read_suite

    output, options = Output(flags.outputs), flags.options()
    names, seed = {"circuit": circuit, "suite": suite and str(suite)}, options.seed
    with output.reading("mutate", seed, {**names, "mutants": []}):
        (listing,) = listings_of([circuit], options)
        original = measured(listing.circuit)
        if suite:
            tests = read_suite(suite, original).with_shots(flags.shots)
            run = scoring.reference_run(listing, tests, options.max_qubits)
        elif has_assertions(listing):
            tests, run = as_suite(listing, chosen_inputs(original, inputs) or (), options)
        else:
            raise UsageError(f"{listing.name} has no assertion, and no SUITE was given")
    mutants, possible = mutants_of(listing, max_mutants, seed)
    scoring.check_affordable(original, tests, len(mutants))
    limits, judged = Limits(max_qubits=options.max_qubits, seed=seed), []
    if specs:
        runs = len(tests.tests) * (1 + len(mutants))
        options = for_run(options.using(backends=specs, deep=False), runs)
    with (
        Comparison.opened(options, output.tell) as comparison,
        progress("scoring mutants") as update,
    ):
        if specs:
            run = scoring.backend_run(comparison, listing, tests)
        scoring.check_original(run)
        for done, mutant in enumerate(mutants, 1):
            if verdict := scoring.judge_mutant(listing, mutant, tests, run, limits):
                judged.append(verdict)
            update(done / len(mutants), f"{done:,} of {len(mutants):,} mutants")
    scored = report.Scored(listing, judged, len(mutants), possible, tests.inputs)
    total, lines = scored.tallies["all"], list(report.lines(scored, verbose))
    is_low = 100 * total.killed < (fail_under or 0) * (total.mutants - total.equivalent)
    output.show(*lines)
    if flags.outputs:
        comparison.reaches.update((str(r), None) for r in specs and comparison.selection.routes)
        status = 2 if total.score is None else int(is_low)
        whole = comparison.report("mutate", status, len(judged), [*report.circuit_reports(scored)])
        own = {**names, "circuit": listing.name, **report.document(scored, specs or ["reference"])}
        output.deliver(replace(whole, summary=lines), own)
    if total.score is None:
        which = "of the sample " if len(mutants) < possible else ""
        raise UsageError(f"there is no score, since no mutant {which}differs from the circuit")
    if is_low:
        output.tell(f"the score is below --fail-under {fail_under:g}")
    return int(is_low)
