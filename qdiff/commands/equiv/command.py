"""This module puts the user's question to the reference or to backends, and shows the answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from qdiff.commands.equiv import report
from qdiff.commands.equiv.presentation import presentation
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.equiv.ancillas import dirt_note, dirty_ancillas
from qdiff.equiv.conclusion import DEFAULT_TOLERANCE, Limits
from qdiff.equiv.pair import Layout, Notion
from qdiff.equiv.parameters import Answered, at_each, read_points
from qdiff.equiv.question import Question, layout_hint, on_backends, on_reference, refuted_identity
from qdiff.equiv.returned import with_returned
from qdiff.inputs.circuits import chosen_inputs
from qdiff.inputs.files import Input
from qdiff.inputs.listing import Listing
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.report import wording
from qdiff.run import Run


class Asked(NamedTuple):
    """These are the options that only this command has."""

    kind: str | None  # states, outcomes, identity or unitary; None lets the circuits decide
    layout: str | None
    inputs: str | None
    tolerance: float | None
    trials: int | None  # of a check from shots; None asks the reference


def run(paths: Sequence[str], asked: Asked, options: Options, output: Output) -> int:
    """Answers the question about one circuit or two."""
    invalid = {"circuits": paths, "verdict": "invalid", "results": []}
    with output.reading("equiv", options.seed, invalid), Engine(1, output.tell) as engine:
        points = read_points([*map(Input.named, paths)], options, engine)
    listings = points[0].listings
    qubits = _input_qubits(listings[0], asked.inputs)
    first, tolerance = _question(listings, asked, qubits), asked.tolerance or DEFAULT_TOLERANCE
    limits = Limits(tolerance, options.max_qubits, options.seed, options.timeout)
    if asked.trials:
        options = for_run(options, 2 * asked.trials * (1 + bool(first.measured)) * len(points))

    def ask(run: Run, circuits: Sequence[Listing]) -> Answered:
        question = first if circuits is listings else _question(circuits, asked, qubits)
        if asked.trials:
            question, answers = on_backends(run, question, asked.trials)
            if not options.backends and (exact := refuted_identity(question, limits)):
                answers.append(exact)
        else:
            question, answer = on_reference(question, limits)
            answers = [answer]
        if len(circuits) == 2 and not (asked.layout or circuits[1].layout):
            question = _with_hints(question, circuits, qubits, report.overall(answers).verdict)
        return with_returned(question, answers, circuits, bool(asked.kind), bool(asked.layout))

    with Run.opened(options, output.tell) as run, progress("comparing"):
        run.ledger.expect([report.name_of(paths)])
        question, answers = at_each(points, partial(ask, run))
    lines, pair = (
        list(report.lines(question, answers, limits)),
        report.circuit_report(paths, answers),
    )
    run.ledger.enter(pair)
    shown = presentation(listings, question, answers, limits)
    whole = run.report("equiv", len(paths), circuits=[pair], summary=lines, presentation=shown)
    mode = "sampled" if asked.trials else "exact"
    scope = whole.scope and replace(whole.scope, mode=mode, reference=not asked.trials)
    output.show(*lines, *wording.unjudged(whole) if pair.verdict != "inconclusive" else ())
    output.deliver(replace(whole, scope=scope), report.document(paths, question, answers, limits))
    return whole.exit_status


def _input_qubits(first: Listing, names: str | None) -> tuple[int, ...] | None:
    is_register = any(each.name == names for each in first.circuit.qubit_registers)
    return () if names == "none" and not is_register else chosen_inputs(first.circuit, names)


def _question(listings: Sequence[Listing], asked: Asked, qubits: Sequence[int] | None) -> Question:
    if len(listings) == 1:
        assert asked.kind
        return Question.of_one(listings[0].circuit, asked.kind, qubits)
    first, second = listings
    notions: dict[str | None, Notion] = {"states": "states", "outcomes": "outcomes"}
    if asked.layout is None:
        return Question.of_listings(first, second, notions.get(asked.kind), qubits)
    layout = Layout.parse(asked.layout)
    placed = layout.fitted(second.circuit) if second.program.is_physical else second.circuit
    return Question.of_two(first.circuit, placed, notions.get(asked.kind), layout, qubits)


def _with_hints(
    question: Question, listings: Sequence[Listing], qubits: Sequence[int] | None, verdict: str
) -> Question:
    """Returns the question with notes on a layout that may be missing, and on dirty ancillas."""
    if verdict == "not equivalent" and (hint := layout_hint(*(e.program for e in listings))):
        question = question.noting(hint)
    if question.kind == "outcomes":
        for listing in listings:
            has_inputs = max(qubits or (), default=0) < listing.circuit.num_qubits
            if has_inputs and (dirty := dirty_ancillas(listing.circuit, qubits)):
                question = question.noting(dirt_note(listing.name, dirty))
    return question
