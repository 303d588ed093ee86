from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import REPORTS, Flags, sharing


@sharing("seed", "param", "max_qubits", "config", *REPORTS)
def locate(
    flags: Flags,
    good: Annotated[str, Argument(metavar="GOOD", help="The version that works.")],
    bad: Annotated[str, Argument(metavar="BAD", help="The version that may not.")],
    suite: Annotated[Path | None, Argument(metavar="[SUITE]", help="A TOML file of tests.")] = None,
    inputs: Annotated[
        str | None, Option(metavar="QUBITS", help="Without a suite: those that take input.")
    ] = None,
) -> int:
    """Name the edits that broke a circuit.

    A version must pass the suite; with none, its assertions; with none, be equivalent to GOOD.

    \b
    Examples:
      qdiff locate old.qasm new.qasm
      qdiff locate old.qasm new.qasm adder.toml
      git show HEAD:adder.qasm | qdiff locate - adder.qasm --inputs a,b

    Exit status: 0 BAD is no worse; 1 it is worse; 2 trouble, or GOOD fails too.
    """
    from qdiff._errors import UsageError
    from qdiff.assertions.checking import FROM_ZERO_ALONE
    from qdiff.assertions.reading import has_assertions, read_assertions
    from qdiff.cli.listings import listings_of
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.inputs.circuits import measured
    from qdiff.locate import locating
    from qdiff.report import located as report
    from qdiff.results.model import Report, Stats
    from qdiff.suites.suite_file import read_suite

    if suite and inputs:
        raise UsageError("a suite names its own input qubits, so it takes no --inputs")
    output, options = Output(flags.outputs), flags.options()
    names = {"good": good, "bad": bad, "suite": suite and str(suite)}
    with output.reading("locate", options.seed, {**names, "lines": []}):
        old, new = listings_of([good, bad], options)
        if suite:
            circuit = measured(old.circuit)
            tests = read_suite(suite, circuit)
            held_to, criterion = (
                "suite",
                locating.by_suite(tests, len(circuit.output_bits), options),
            )
        elif has_assertions(new) or has_assertions(old):
            read_assertions(new if has_assertions(new) else old)  # for its mistakes
            held_to, criterion = "assertions", locating.by_assertions(inputs, options)
        else:
            held_to, criterion = "equivalence", locating.by_equivalence(old, inputs, options)
    with progress("trying edits"):
        located = locating.locate(old, new, criterion)
    lines, status = list(report.lines(old, new, held_to, located)), int(bool(located.failure))
    if held_to == "assertions" and not (status or inputs):
        lines.append(FROM_ZERO_ALONE)
    output.show(*lines)
    circuits = [report.circuit_report(new, held_to, located)]
    whole = Report("locate", options.seed, status, circuits, [], Stats(2, 0, 0.0))
    output.deliver(replace(whole, summary=lines), {**names, **report.document(held_to, located)})
    return status
