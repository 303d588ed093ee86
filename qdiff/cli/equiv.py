"""This module reads the arguments of `qdiff equiv`."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff.cli.flags import REPORTS, Flags, sharing

_SHOTS = 512
_TRIALS = 32
_MOST_TRIALS = 100_000


@sharing("deep", "seed", "jobs", "param", "max_qubits", "config", *REPORTS)
def equiv(
    flags: Flags,
    paths: Annotated[
        list[str], Argument(metavar="A [B]", help="Files, FILE.py:NAME, or - for stdin.")
    ],
    compare: Annotated[
        str | None,
        Option(
            metavar="states|outcomes",
            help="Default: outcomes if both circuits measure or one is dynamic, else states.",
        ),
    ] = None,
    layout: Annotated[
        str | None,
        Option(metavar="START[:END]", help="The qubits of B that A's start and end on: 2,0,1."),
    ] = None,
    inputs: Annotated[
        str | None,
        Option(
            metavar="QUBITS",
            help="A's qubits that take input, as in a,b[0], or none. Default: all.",
        ),
    ] = None,
    tolerance: Annotated[
        float | None, Option(metavar="D", help="The distance that counts as none. Default: 1e-5.")
    ] = None,
    identity: Annotated[
        bool, Option("--identity", help="From shots: does A leave every input as it was?")
    ] = False,
    unitary: Annotated[bool, Option("--unitary", help="From shots: is A unitary?")] = False,
    trials: Annotated[
        int | None, Option(metavar="N", help="Random inputs in a check from shots. Default: 32.")
    ] = None,
    shots: Annotated[
        int | None, Option(metavar="N", help=f"For each of those inputs. Default: {_SHOTS}.")
    ] = None,
    backends: Annotated[
        list[str] | None,
        Option(
            "-b",
            "--backend",
            metavar="SPEC",
            help="Judge from this backend's shots; repeat it for more. Default: qdiff's own "
            "simulator, but all four SDKs with --identity, --unitary or --deep.",
        ),
    ] = None,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="For QCEC, or one execution. Default: 60.")
    ] = None,
) -> int:
    """Say whether two circuits are equivalent.

    With -b, the circuits are black boxes on that backend, and are judged from shots alone.

    \b
    Examples:
      qdiff equiv before.qasm after.qasm
      qdiff equiv logical.qasm routed.qasm --layout 2,0,1:0,2,1
      qdiff equiv before.qasm after.qasm -b cirq
      qdiff equiv circuit.qasm --unitary -b qiskit

    Exit status: 0 it was shown; 1 a difference; 2 trouble, or undecided.
    """
    flags = replace(flags, backends=backends, shots=shots, timeout=timeout)
    if identity and unitary:
        raise UsageError("--identity and --unitary are two checks: give one")
    alone = None
    if identity or unitary:
        alone = "identity" if identity else "unitary"
    if alone and (len(paths) != 1 or compare or layout):
        raise UsageError(f"--{alone} takes one circuit, and neither --compare nor --layout")
    if not alone and len(paths) != 2:
        raise UsageError("give two circuits, or one with --identity or --unitary")
    if compare not in (None, "states", "outcomes"):
        raise UsageError(f"--compare takes states or outcomes, not {compare!r}")
    if flags.backends == ["reference"] and not alone:
        flags = replace(flags, backends=None)
    by_shots = bool(alone or flags.backends or flags.deep)
    if tolerance is not None and (by_shots or not 1e-10 <= tolerance <= 0.1):
        raise UsageError("--tolerance runs from 1e-10 to 0.1, and is not for checks from shots")
    if not by_shots and (flags.shots is not None or trials is not None):
        raise UsageError("--shots and --trials need a backend to draw shots from: add -b")
    if trials is not None and not 1 <= trials <= _MOST_TRIALS:
        raise UsageError(f"--trials runs from 1 to {_MOST_TRIALS:,}, not {trials}")
    from qdiff.commands.equiv import command

    kind = alone or compare
    asked = command.Asked(
        kind, layout, inputs, tolerance, (trials or _TRIALS) if by_shots else None
    )
    output = flags.output()
    return command.run(paths, asked, flags.options(defaults={"shots": _SHOTS}), output)
