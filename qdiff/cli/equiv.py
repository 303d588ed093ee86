from __future__ import annotations

from dataclasses import replace
from itertools import compress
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

    Exit status: 0 equivalent, or no difference found; 1 a difference; 2 trouble, or undecided.
    """
    flags = replace(flags, backends=backends, shots=shots, timeout=timeout)
    alone = "identity" if identity else "unitary" if unitary else None
    if identity and unitary:
        raise UsageError("--identity and --unitary are two checks: give one")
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
    from qdiff.cli.listings import listings_of
    from qdiff.cli.output import Output
    from qdiff.cli.progress import progress
    from qdiff.compare.comparison import Comparison
    from qdiff.engine.selection import for_run
    from qdiff.equiv.ancillas import dirt_note, dirty_ancillas
    from qdiff.equiv.conclusion import DEFAULT_TOLERANCE, Limits
    from qdiff.equiv.pair import Layout, Notion
    from qdiff.equiv.question import Question, layout_hint, on_backends, on_reference
    from qdiff.inputs.circuits import chosen_inputs
    from qdiff.report import equivalence as report

    output, options = Output(flags.outputs), flags.options(defaults={"shots": _SHOTS})
    with output.reading(
        "equiv", options.seed, {"circuits": paths, "verdict": "invalid", "results": []}
    ):
        listings = listings_of(paths, options)
    programs = [each.program for each in listings]
    circuits = [each.circuit for each in programs]
    is_register = any(each.name == inputs for each in circuits[0].qubit_registers)
    qubits = () if inputs == "none" and not is_register else chosen_inputs(circuits[0], inputs)
    if alone:
        question = Question.of_one(circuits[0], alone, qubits)
    else:
        notion: Notion | None = "states" if compare == "states" else "outcomes" if compare else None
        placed = None if layout is None else Layout.parse(layout)
        if placed and programs[1].is_physical:
            circuits[1] = placed.fitted(circuits[1])
        if placed:
            question = Question.of_two(circuits[0], circuits[1], notion, placed, qubits)
        else:
            question = Question.of_listings(listings[0], listings[1], notion, qubits)
    limits = Limits(
        tolerance or DEFAULT_TOLERANCE, options.max_qubits, options.seed, options.timeout
    )
    trials = trials or _TRIALS
    if by_shots:
        options = for_run(options, 2 * trials * (1 + bool(question.measured)))
    with Comparison.opened(options, output.tell) as comparison, progress("comparing"):
        if by_shots:
            question, answers = on_backends(comparison, question, trials)
        else:
            question, answer = on_reference(question, limits)
            answers = [answer]
    overall = report.overall(answers)
    if (
        overall.verdict == "not equivalent"
        and not (layout or listings[-1].layout)
        and (hint := layout_hint(*programs))
    ):
        question = question.noting(hint)
    if not alone and question.kind == "outcomes" and not (layout or listings[-1].layout):
        fits = (qubits is None or max(qubits, default=0) < e.num_qubits for e in circuits)
        for listing in compress(listings, fits):
            if dirty := dirty_ancillas(listing.circuit, qubits):
                question = question.noting(dirt_note(listing.name, dirty))
    status, lines = overall.exit_status, list(report.lines(question, answers, limits))
    output.show(*lines)
    whole = comparison.report("equiv", status, len(paths), [report.circuit_report(paths, answers)])
    mode = "sampled" if by_shots else "exact"
    scope = whole.scope and replace(whole.scope, mode=mode, reference=not by_shots)
    whole = replace(whole, summary=lines, scope=scope)
    output.deliver(whole, report.document(paths, question, answers, limits))
    return status
