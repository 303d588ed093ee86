"""This module puts the result of `qdiff locate` in words, and in the JSON keys that only it has."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from qdiff._text import counted
from qdiff.commands.locate.guilty_edits import Located
from qdiff.inputs.listing import Listing
from qdiff.report.wording import one_line
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Ending, Failed, Held

STANDARDS = {"suite": "the suite", "assertions": "the assertions", "equivalence": "equivalence"}
TAKE_BACK = "Taking these back mends it."


def lines(good: Listing, bad: Listing, held_to: str, located: Located) -> Iterator[str]:
    if not located.failure:
        yield no_worse(good, bad, held_to)
        return
    yield f"{bad.name}: {one_line(located.failure, 400)}"
    yield from ("", f"--- {good.name}", f"+++ {bad.name}", *_diff(located), "", remedy(located))


def no_worse(good: Listing, bad: Listing, held_to: str) -> str:
    return f"{bad.name} is no worse than {good.name}, judged by {STANDARDS[held_to]}."


def remedy(located: Located) -> str:
    harmless = counted(located.edits - len(located.changes), "other changed line")
    return f"{TAKE_BACK} {harmless} can stay."


def _diff(located: Located) -> Iterator[str]:
    for place, group in groupby(located.changes, lambda each: each.place):
        yield f"@@ line {place.number}{' of its OpenQASM' * located.is_python} @@"
        for each in group:
            line = each.removed or place
            yield f"{'-' if each.removed else '+'}{line.text}"
            yield from (f"    from {e.file}:{e.number}: {one_line(e.text)}" for e in line.python)


def circuit_report(bad: Listing, held_to: str, located: Located) -> CircuitReport:
    ending: Ending = Failed.WRONG if located.failure else Held.AGREED
    result = Result.of(held_to, ending, located.failure or "", sdk="reference")
    notes = ["\n".join(_diff(located))] if located.changes else []
    return CircuitReport.of(bad.name, [result], notes=notes)


def document(held_to: str, located: Located) -> dict[str, Any]:
    return {
        "held_to": held_to,
        "failure": located.failure,
        "changed_lines": located.edits,
        "lines": located.lines,
        "diff": "\n".join(_diff(located)),
    }
