"""This module prepares a finding as the page shows it."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

from qdiff import qasm
from qdiff._text import counted
from qdiff.qasm.source import Source
from qdiff.report import wording
from qdiff.report.html.diagram import Diagram, TooLargeError, diagrams
from qdiff.results.finding import Finding, rank
from qdiff.results.status import FAILURES

_QASM_CHARACTERS = 20_000
_SCRIPT_CHARACTERS = 200_000
_PLOTTED_OUTCOMES = 16
# A few lines can expand to millions of operations, and only reading them tells.
_SECONDS_OF_DRAWING = 10
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


@dataclass(frozen=True)
class Bar:
    """A bar shows one outcome's probability in a plot."""

    probability: float
    percent: float  # of the plot's width


@dataclass(frozen=True)
class Card:
    """A card is a finding, with all that the page shows of it."""

    finding: Finding
    anchor: str
    headline: str
    link: str | None
    qasm: str
    script: str | None  # None too if it is too long: part of a script is of no use
    diagrams: list[Diagram]
    why_undrawn: str
    diagrams_after: list[Diagram]  # of what the guilty step made
    bars: dict[str, tuple[Bar, Bar]]


def cards(findings: Sequence[Finding]) -> list[Card]:
    ordered = sorted(findings, key=lambda each: (each.owner, rank(each)))
    deadline = time.process_time() + _SECONDS_OF_DRAWING
    return [_card(each, number, deadline) for number, each in enumerate(ordered, 1)]


def _card(finding: Finding, number: int, deadline: float) -> Card:
    link = finding.known and finding.known.link
    drawn, why_undrawn = _draw(finding.qasm, deadline)
    left_out = len(finding.qasm) - _QASM_CHARACTERS
    rest = f"\n... and {counted(left_out, 'more character')}" if left_out > 0 else ""
    return Card(
        finding,
        anchor=f"finding-{number}",
        headline=wording.headline(finding) if finding.status in FAILURES else finding.id,
        link=link if link and _WEB_ADDRESS.fullmatch(link) else None,
        qasm=finding.qasm[:_QASM_CHARACTERS].rstrip() + rest,
        script=finding.script if len(finding.script or "") <= _SCRIPT_CHARACTERS else None,
        diagrams=drawn,
        why_undrawn=why_undrawn,
        diagrams_after=_draw(finding.after, deadline)[0] if finding.after else [],
        # Where the states differ in phase alone, equal bars would mislead.
        bars={} if finding.oracle == "state" or finding.amplitudes else _bars(finding),
    )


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
