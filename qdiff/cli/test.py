"""This module reads the arguments of `qdiff test`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import FOR_DEVICES, REPORTS, Flags, sharing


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
    With a suite, the assertions are checked from its tests' inputs.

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
        from qdiff.commands.test import assertions

        asked = assertions.Asked(inputs, method, emit, flags.shots, flags.mode, flags.reference)
        output = flags.output()
        return assertions.run(circuit, asked, flags.options(), output)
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
    from qdiff.commands.test import generation, suite_run

    output, options = flags.output(), flags.options()
    if suite.resolve() in {Path(path).resolve() for path in flags.outputs.values()}:
        raise UsageError("a report cannot go to the suite's path")
    if not generate:
        return suite_run.run(circuit, suite, flags.shots, coverage, options, output)
    aims = generation.aims_of(until, states, max_tests, options.seed)
    wanted = generation.Wanted(aims, inputs, reach or [], force)
    return suite_run.generate(circuit, suite, wanted, options, output)
