"""This module reads the arguments of `qdiff mutate`."""

from __future__ import annotations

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
    from qdiff.commands.mutate import command

    asked = command.Asked(suite, inputs, specs, flags.shots, max_mutants, fail_under, verbose)
    output = flags.output()
    return command.run(circuit, asked, flags.options(), output)
