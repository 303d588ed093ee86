"""This module prepares a finding as the page shows it."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from qdiff import qasm
from qdiff._text import counted
from qdiff.qasm.source import Source
from qdiff.report import wording
from qdiff.report.fault_history import History
from qdiff.report.html.diagram import Diagram, TooLargeError, diagrams
from qdiff.report.markdown import finding_report
from qdiff.results.finding import Finding, rank
from qdiff.results.presentation import Tone
from qdiff.results.status import FAILURES

_QASM_CHARACTERS = 20_000
_COPIED_CHARACTERS = 200_000  # part of a script or a report is of no use
_PLOTTED_OUTCOMES = 16
# A few lines can expand to millions of operations, and only reading them tells.
_SECONDS_OF_DRAWING = 10
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)
_TONES: dict[History, Tone] = {
    "regression": "bad",
    "fixed": "good",
    "old release": "plain",
    "as before": "plain",
}


@dataclass(frozen=True)
class Bar:
    """A bar shows one outcome's probability in a plot."""

    probability: float
    percent: float  # of the plot's width


@dataclass(frozen=True)
class Drawing:
    """A drawing is a circuit's text, with its diagrams or the reason why it has none."""

    qasm: str
    diagrams: list[Diagram]
    why_undrawn: str = ""


@dataclass(frozen=True)
class Card:
    """A card is a finding, with all that the page shows of it."""

    finding: Finding
    history: History | None
    anchor: str
    headline: str
    link: str | None
    script: str | None  # None too if it is too long
    report: str | None  # for the tracker; None if it is too long
    drawings: list[Drawing]  # of the reduced circuit, and then of what the guilty step made
    bars: dict[str, tuple[Bar, Bar]]

    @property
    def tone(self) -> Tone:
        """This is "bad" if the finding is news that calls for action."""
        if self.history:
            return _TONES[self.history]
        return "bad" if self.finding.confirmed and not self.finding.known else "plain"

    @property
    def is_past(self) -> bool:
        """This says whether the fault was seen on the older release alone."""
        return self.history in ("fixed", "old release")


def cards(findings: Sequence[Finding], histories: Mapping[str, History]) -> list[Card]:
    ordered = sorted(findings, key=lambda each: (each.owner, rank(each)))
    deadline = time.process_time() + _SECONDS_OF_DRAWING
    return [
        _card(each, histories.get(each.id), number, deadline)
        for number, each in enumerate(ordered, 1)
    ]


def _card(finding: Finding, history: History | None, number: int, deadline: float) -> Card:
    link = finding.known and finding.known.link
    circuits = [finding.qasm, finding.after] if finding.after else [finding.qasm]
    return Card(
        finding,
        history,
        anchor=f"finding-{number}",
        headline=wording.headline(finding) if finding.status in FAILURES else finding.id,
        link=link if link and _WEB_ADDRESS.fullmatch(link) else None,
        script=_if_short(finding.script),
        report=_if_short(finding_report(finding)),
        drawings=[Drawing(_shortened(each), *_draw(each, deadline)) for each in circuits],
        # Where the states differ in phase alone, equal bars would mislead.
        bars={} if finding.oracle == "state" or finding.amplitudes else _bars(finding),
    )


def _if_short(text: str | None) -> str | None:
    return text if len(text or "") <= _COPIED_CHARACTERS else None


def _shortened(text: str) -> str:
    left_out = len(text) - _QASM_CHARACTERS
    rest = f"\n... and {counted(left_out, 'more character')}" if left_out > 0 else ""
    return text[:_QASM_CHARACTERS].rstrip() + rest


def _draw(text: str, deadline: float) -> tuple[list[Diagram], str]:
    if len(text) > _QASM_CHARACTERS:
        return [], "its text is too long"
    if time.process_time() > deadline:
        return [], "the circuits above took too long to read"
    try:
        # A report from elsewhere must not make us open the files that it includes.
        Source(text, "<text>", local_includes=False)
        return diagrams(qasm.read_text(text).circuit), ""
    except qasm.QasmError as error:
        return [], f"it cannot be read ({error.message})"
    except TooLargeError as error:
        return [], str(error)


def _bars(finding: Finding) -> dict[str, tuple[Bar, Bar]]:
    outcomes = sorted(list({**finding.expected, **finding.observed})[:_PLOTTED_OUTCOMES])
    pairs = {key: (finding.expected.get(key, 0), finding.observed.get(key, 0)) for key in outcomes}
    longest = max((p for pair in pairs.values() for p in pair if 0 < p < math.inf), default=1)

    def bar(probability: float) -> Bar:
        return Bar(probability, round(100 * min(1, max(0, probability / longest)), 2))

    return {key: (bar(expected), bar(observed)) for key, (expected, observed) in pairs.items()}
