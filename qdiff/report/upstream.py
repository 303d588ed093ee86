"""This module writes a finding as a bug report for its SDK's tracker.

It says nothing that only qdiff's users know.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from qdiff.report import wording
from qdiff.report.markdown_text import code, fenced, table, text
from qdiff.results.finding import Finding
from qdiff.results.sdk_style import IssueTemplate, Section, style_of

_FOUND_BY = (
    "_An automated differential tester, qdiff, found and reduced this. "
    "The script does not need it._"
)
_EXPECTED_BY_ORACLE = {
    "syntax": "The output should be valid OpenQASM.",
    "fit": "The output should fit the gate set, coupling map and timing that were asked for.",
    "consistency": "An operation should mean the same, in whichever way it is asked.",
    "expectation": "The value should be the one that the circuit's state gives the observable.",
    "returned": "The QNode should return the value that its circuit's state gives.",
    "meaning": "The same code should build a circuit with the same meaning in both releases.",
}
_EXPECTED_BY_STAGE = {
    "import": "The circuit should do what the OpenQASM specification says that the text does.",
    "export": "By the OpenQASM specification, the text should do what the circuit does.",
    "compile": "The circuit that comes out should do what the one that went in does.",
    "convert": "The converted circuit should do what the one that went in does.",
}


def function_of(finding: Finding) -> str:
    """Returns the guilty function, by the SDK's own name for it."""
    pattern = style_of(finding.owner).functions.get(finding.stage)
    found = pattern and re.search(pattern, finding.script or "")
    if finding.stage == "build":
        return f"building {', '.join(finding.features[:4]) or 'a circuit'}"
    return found[0] if found else finding.part


def title(finding: Finding) -> str:
    function = function_of(finding)
    if finding.known:
        words = finding.known.title
        words = words if function.rpartition(".")[2] in words else f"{function}: {words}"
    elif finding.status == "crash":
        words = f"{function} fails with {wording.one_line(finding.message, 100)}"
    else:
        uses = f" with {', '.join(finding.features[:4])}" if finding.features else ""
        words = f"{function}: {wording.fault(finding)}{uses}"
    return _template(finding).prefix + words


def body(finding: Finding, level: int) -> Iterator[str]:
    """Yields the report's paragraphs, under the headings of the project's own template."""
    for heading, sections in _template(finding).sections:
        if paragraphs := [each for section in sections for each in _section(finding, section)]:
            yield f"{'#' * level} {heading}"
            yield from paragraphs
    yield _FOUND_BY


def _template(finding: Finding) -> IssueTemplate:
    function = function_of(finding)
    return next(e for e in style_of(finding.owner).template if function.startswith(e.function))


def _section(finding: Finding, section: Section) -> Iterator[str]:
    if section == "environment":
        facts = [*map(" ".join, finding.versions.items()), finding.platform]
        yield "\n".join(f"- {text(fact)}" for fact in facts if fact)
    elif section == "expected":
        yield _expected(finding)
    elif section == "actual":
        yield from _actual(finding)
    elif not finding.confirmed:
        if section == "script" and finding.known:
            yield "This is a known issue, and comes without a script."
        elif section == "script":
            yield "**Unconfirmed:** no script that uses the SDK alone showed this fault."
    elif section == "script" and finding.script:
        yield fenced(finding.script, "python")
    elif section == "output" and finding.output:
        yield fenced(finding.output, "text")


def _expected(finding: Finding) -> str:
    if finding.status != "differ":
        return "It should give a result, or refuse the feature with a clear error."
    if finding.promise and finding.oracle != "fit":
        return f"{code(function_of(finding))} should keep {text(finding.promise)}."
    return _EXPECTED_BY_ORACLE.get(finding.oracle) or _EXPECTED_BY_STAGE.get(
        finding.stage, "The result should be the one that the gates' matrices give."
    )


def _actual(finding: Finding) -> Iterator[str]:
    yield f"For this circuit, {code(function_of(finding))} gives: {wording.fault(finding)}."
    yield from (fenced(finding.qasm, "qasm"), fenced(finding.message, "text"))
    if finding.after:
        yield from ("The circuit comes out as:", fenced(finding.after, "qasm"))
    if finding.amplitudes:
        rows = [list(map(code, row)) for row in wording.amplitudes(finding)]
        yield "The amplitudes that differ most, once the global phases are aligned:"
        yield table(["Basis state (qubit 0 rightmost)", "Expected", "Observed"], rows)
    elif finding.expected and finding.oracle != "state":
        rows = [
            [code(outcome), f"{right:.6g}", f"{finding.observed.get(outcome, 0):.6g}"]
            for outcome, right in finding.expected.items()
        ]
        yield table(["Outcome (bit 0 rightmost)", "Expected", "Observed"], rows)
