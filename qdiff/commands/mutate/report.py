"""This module puts the result of `qdiff mutate` in words, and in the JSON keys that only it has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass
from typing import Any

from qdiff._text import counted
from qdiff.commands.mutate.mutants import OPERATORS
from qdiff.commands.mutate.score import Fate, Judged, Tally
from qdiff.inputs.circuits import measured
from qdiff.inputs.listing import Listing
from qdiff.report.wording import one_line, percent
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Ending, Failed, Held, Untested

_MOST_SHOWN = 10
_ENDINGS: dict[Fate, Ending] = {
    "killed": Held.AGREED,
    "equivalent": Held.AGREED,
    "survived": Failed.WRONG,
    "undecided": Untested.UNDECIDED,
}
ALIVE = "survived", "undecided"


@dataclass(frozen=True)
class Scored:
    """These are the mutants of one circuit, each judged by a suite."""

    listing: Listing
    judged: Sequence[Judged]
    tried: int  # those that are not among `judged` were no valid programs
    possible: int
    inputs: Sequence[int]
    by_assertions: bool

    @property
    def compared_on(self) -> str:
        circuit = measured(self.listing.circuit)
        outputs = ", ".join(each.name for each in circuit.bit_registers)
        taking = f"any state of the {counted(len(self.inputs), 'input qubit')}"
        outputs = outputs if circuit is self.listing.circuit else "measuring all qubits"
        outcomes = f"the outcomes of {outputs}, from {taking if self.inputs else 'all 0'}"
        starts = ", from each basis input" * bool(self.inputs)
        return outcomes + f", and the state between statements{starts}" * self.by_assertions

    @property
    def tallies(self) -> dict[str, Tally]:
        by_operator = {
            operator: Tally.of([each for each in self.judged if each.mutant.operator == operator])
            for operator in OPERATORS
        }
        return {**by_operator, "all": Tally.of(self.judged)}


def lines(scored: Scored, everything: bool) -> Iterator[str]:
    alive = [each for each in scored.judged if each.fate in ALIVE]
    for each in alive if everything else alive[:_MOST_SHOWN]:
        line = scored.listing.line_at(each.mutant.start).shown
        yield f"{line.file}:{line.number}: {each.mutant.operator}: {each.fate}; {advice(each)}"
        yield each.mutant.diff(scored.listing)
        yield ""
    if len(alive) > _MOST_SHOWN and not everything:
        yield f"... and {len(alive) - _MOST_SHOWN:,} more; -v shows all\n"
    titles = ("mutants", "killed", "survived", "equivalent", "undecided", "score")
    yield f"{'':<18}" + "".join(f"  {title:>7}" for title in titles)
    for name, tally in scored.tallies.items():
        cells = [*(f"{count:,}" for count in astuple(tally)), percent(tally.score)]
        row = (cell.rjust(max(7, len(title))) for cell, title in zip(cells, titles, strict=True))
        yield f"{name:<18}  {'  '.join(row)}"
    yield from caveats(scored)


def caveats(scored: Scored) -> Iterator[str]:
    """Yields what the score leaves out."""
    if scored.tallies["all"].equivalent:
        yield f"Equivalent mutants were compared on {scored.compared_on}, and on nothing else."
    if scored.tried < scored.possible:
        yield f"These are a random sample of {scored.tried:,} of the {scored.possible:,} mutants."
    if invalid := scored.tried - len(scored.judged):
        yield f"Left out: {counted(invalid, 'edit')} that gave no valid program."


def advice(judged: Judged) -> str:
    if not judged.witness:
        return one_line(judged.why)
    state = judged.witness.state
    then = f", then {one_line(state.gate_text)}" if state.gates else ""
    given = f"on the input {state.label}{then}" if state.label else "from all 0"
    return f"it differs {given}" + f", {judged.why}" * bool(judged.why)


def circuit_reports(scored: Scored) -> Iterator[CircuitReport]:
    """Yields a report for each mutant, which agrees unless the suite lets the mutant through."""
    for number, each in enumerate(scored.judged, 1):
        line, backend = scored.listing.line_at(each.mutant.start).shown, "suite"
        message = f"killed by {each.killer.test.name}" if each.killer else each.fate
        message += f"; {advice(each)}" if each.fate in ALIVE else ""
        result = Result.of(backend, _ENDINGS[each.fate], message)
        name = f"{line.file}:{line.number}: {each.mutant.operator} (mutant {number})"
        diff = each.mutant.diff(scored.listing)
        yield CircuitReport.of(name, [result], notes=[diff])


def document(scored: Scored, backends: Sequence[str]) -> dict[str, Any]:
    tallies = {
        name: {**asdict(tally), "score": tally.score} for name, tally in scored.tallies.items()
    }
    return {
        "backends": list(backends),
        "compared_on": scored.compared_on,
        "possible": scored.possible,
        "sampled": scored.tried < scored.possible,
        "invalid": scored.tried - len(scored.judged),
        "total": tallies.pop("all"),
        "operators": tallies,
        "mutants": [_mutant(scored.listing, each) for each in scored.judged],
    }


def _mutant(listing: Listing, judged: Judged) -> dict[str, Any]:
    line = listing.line_at(judged.mutant.start).shown
    state = judged.witness and judged.witness.state
    return {
        "operator": judged.mutant.operator,
        "file": line.file,
        "line": line.number,
        "diff": judged.mutant.diff(listing),
        "status": judged.fate,
        "killed_by": judged.killer and judged.killer.test.name,
        "differs_on": state and {"input": state.label, "prepare": state.gate_text or None},
        "message": judged.killer.result.message if judged.killer else judged.why,
    }
