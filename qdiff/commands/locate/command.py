"""This module chooses what the versions are held to, and shows the guilty edits."""

from __future__ import annotations

import time
from pathlib import Path

from qdiff.assertions.reader import has_assertions, read_assertions
from qdiff.commands.locate import guilty_edits, report
from qdiff.commands.locate.guilty_edits import Criterion
from qdiff.commands.locate.presentation import presentation
from qdiff.config.options import Options
from qdiff.inputs.circuits import measured
from qdiff.inputs.listing import Listing
from qdiff.load.listings import listings_of
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.results.ledger import Ledger
from qdiff.results.model import Stats
from qdiff.suites.assertion_checker import FROM_ZERO_ALONE
from qdiff.suites.suite_file import read_suite


def run(
    good: str, bad: str, suite: Path | None, inputs: str | None, options: Options, output: Output
) -> int:
    """Says whether `bad` is worse than `good`, and if so by which edits."""
    began = time.monotonic()
    names, ledger = {"good": good, "bad": bad, "suite": suite and str(suite)}, Ledger()
    with output.reading("locate", options.seed, {**names, "lines": []}):
        old, new = listings_of([good, bad], options, output.tell, with_lines=True)
        held_to, criterion = _criterion(old, new, suite, inputs, options)
    ledger.expect([new.name])
    with progress("trying edits"):
        located = guilty_edits.locate(old, new, criterion)
    notes = [FROM_ZERO_ALONE] if held_to == "assertions" and not (located.failure or inputs) else []
    lines = [*report.lines(old, new, held_to, located), *notes]
    output.show(*lines)
    ledger.enter(circuit := report.circuit_report(new, held_to, located))
    stats = Stats(2, 0, round(time.monotonic() - began, 3))
    shown = presentation(old, new, held_to, located, notes)
    whole = ledger.report(
        "locate", options.seed, stats, circuits=[circuit], summary=lines, presentation=shown
    )
    output.deliver(whole, {**names, **report.document(held_to, located)})
    return whole.exit_status


def _criterion(
    old: Listing, new: Listing, suite: Path | None, inputs: str | None, options: Options
) -> tuple[str, Criterion]:
    for each in (new, old):
        if has_assertions(each):
            read_assertions(each)  # for its mistakes
            break
    if suite:
        circuit = measured(old.circuit)
        tests = read_suite(suite, circuit)
        return "suite", guilty_edits.by_suite(tests, len(circuit.output_bits), options)
    if has_assertions(new) or has_assertions(old):
        return "assertions", guilty_edits.by_assertions(inputs, options)
    return "equivalence", guilty_edits.by_equivalence(old, inputs, options)
