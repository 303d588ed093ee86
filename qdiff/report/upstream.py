"""This module writes a finding as a bug report for its SDK's tracker.

It says nothing that only qdiff's users know.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from qdiff.report import wording
from qdiff.report.markdown_text import code, fenced, table, text
from qdiff.results.finding import Finding
from qdiff.results.sdk_style import IssueTemplate, style_of, template_for

_FOUND_BY = (
    "_An automated differential tester, qdiff, found and reduced this. "
    "The script does not need it._"
)
_VALUE = "The value should be the one that the circuit's state gives."
_REPEATABLE = "The call should leave its input as it is, and give one result for one seed."
_EXPECTED_BY_ORACLE = {
    "syntax": "The output should be valid OpenQASM.",
    "spelling": "The program is valid OpenQASM, so it should be read.",
    "fit": "The output should meet the conditions that the call was given, or documents.",
    "consistency": "An operation should mean the same, in whichever way it is asked.",
    "expectation": _VALUE,
    "entropy": _VALUE,
    "returned": "The QNode should return the value that its circuit's state gives.",
    "meaning": "The same code should build a circuit with the same meaning in both releases.",
    "collapse": "The state should be the one that the recorded outcomes leave.",
    "independence": "Different seeds should give independent shots.",
    "repeatability": _REPEATABLE,
    "repeated estimate": _REPEATABLE,
    "seed zero": "The seed 0 should fix the result, as any other seed does.",
    "other process": "One seed should give one result, in whichever process.",
}
_EXPECTED_BY_STAGE = {
    "import": "The circuit should do what the OpenQASM specification says that the text does.",
    "export": "What is written should mean what the circuit does.",
    "compile": "The circuit that comes out should do what the one that went in does.",
    "convert": "The converted circuit should do what the one that went in does.",
}
_HARMLESS_ESCAPE = re.compile(r"(?<=[^\W_])\\(?=_[^\W_])|^\\(?=\[BUG\\\] )|(?<=^\\\[BUG)\\(?=\] )")


def function_of(finding: Finding) -> str:
    """Returns the guilty function, by the SDK's own name for it."""
    pattern = style_of(finding.owner).functions.get(finding.stage)
    found = pattern and re.search(pattern, finding.script or "")
    if finding.stage == "build":
        return f"building {', '.join(finding.features[:4]) or 'a circuit'}"
    return found[0] if found else finding.part


def title(finding: Finding) -> str:
    """Returns the report's title, as plain text."""
    function = function_of(finding)
    if finding.known:
        words = finding.known.title
    elif finding.status == "crash":
        words = f"{function} fails with {wording.one_line(finding.message, 100)}"
    else:
        has_features = finding.features and finding.stage != "build"
        uses = f" with {', '.join(finding.features[:4])}" if has_features else ""
        words = f"{function}: {wording.fault(finding)}{uses}"
    return _template(finding).prefix + words


def as_markdown(words: str) -> str:
    """Escapes only what Markdown would act on, since a title's field shows each backslash."""
    return _HARMLESS_ESCAPE.sub("", text(words))


def plain_qasm(qasm: str) -> str:
    """Returns the text without its opening comments, and without what only qdiff reads."""
    qasm = re.sub(r"\A(//(?! qdiff: ).*\n)+|^ *@qdiff .*\n", "", qasm, flags=re.M)
    return re.sub(r"^// qdiff: ", "// ", qasm, flags=re.M)


def body(finding: Finding, level: int) -> Iterator[str]:
    """Yields the report's paragraphs, under the headings of the project's own template."""
    parts = _parts(finding)
    for heading, layout in _template(finding).sections:
        paragraphs = [each.format_map(parts) for each in layout.split("\n\n")]
        if any(paragraphs):
            yield f"{'#' * level} {heading}"
            yield from filter(None, paragraphs)
    yield _FOUND_BY


def _template(finding: Finding) -> IssueTemplate:
    return template_for(finding.owner, function_of(finding))


def _parts(finding: Finding) -> dict[str, str]:
    """Returns the Markdown for each name that a template may hold."""
    python, _, system = finding.platform.removeprefix("Python ").partition(" on ")
    facts = [*map(" ".join, finding.versions.items()), finding.platform]
    has_output = finding.confirmed and finding.output
    return {
        "actual": "\n\n".join(_actual(finding)),
        "expected": _expected(finding),
        "circuits": "\n\n".join(_circuits(finding)),
        "script": _script(finding),
        "output": fenced(finding.output, "text") if has_output else "",
        "environment": "\n".join(f"- {as_markdown(fact)}" for fact in facts if fact),
        "version": as_markdown(finding.versions.get(finding.owner, "")),
        "versions": as_markdown(wording.versions(finding.versions)),
        "python": as_markdown(python),
        "system": as_markdown(system),
    }


def _script(finding: Finding) -> str:
    if finding.confirmed:
        return fenced(finding.script, "python") if finding.script else ""
    if finding.known:
        return "This is a known issue, and comes without a script."
    return "**Unconfirmed:** no script that uses the SDK alone showed this fault."


def _expected(finding: Finding) -> str:
    if finding.status == "timeout":
        return "It should end, with a result or a clear error."
    if finding.status != "differ":
        return "It should give a result, or refuse the input with a clear error."
    if finding.oracle in _EXPECTED_BY_ORACLE:
        return _EXPECTED_BY_ORACLE[finding.oracle]
    rule = _EXPECTED_BY_STAGE.get(finding.stage, "The result should be what the circuit defines.")
    # Of a circuit that measures, a promise about the final state says little.
    if finding.promise and not (_has_wrong_outcomes(finding) and "measure" in finding.qasm):
        rule = f"{code(function_of(finding))} should keep {text(finding.promise)}."
    if _has_wrong_outcomes(finding):
        outcome, right = next(iter(finding.expected.items()))
        return f"{rule} In the example, {code(outcome)} should have the probability {right:.6g}."
    return rule


def _has_wrong_outcomes(finding: Finding) -> bool:
    return bool(finding.expected) and not finding.amplitudes and finding.oracle != "state"


def _actual(finding: Finding) -> Iterator[str]:
    if finding.known:
        yield f"{as_markdown(finding.known.title)}."
    subject = "Building the circuit" if finding.stage == "build" else code(function_of(finding))
    if finding.status == "crash":
        yield f"{subject} fails with:"
        yield fenced(finding.message, "text")
    elif finding.status == "timeout":
        yield f"{subject} does not end: {as_markdown(finding.message)}."
    elif not (finding.known and finding.confirmed):  # else the title and the output say it better
        yield f"{subject} goes wrong on the example: {as_markdown(finding.message)}."
    if finding.amplitudes:
        rows = [list(map(code, row)) for row in wording.amplitudes(finding)]
        yield "These amplitudes differ most, once the global phases are aligned:"
        yield table(["Basis state (qubit 0 rightmost)", "Expected", "Observed"], rows)
    elif _has_wrong_outcomes(finding):
        rows = [
            [code(outcome), f"{right:.6g}", f"{finding.observed.get(outcome, 0):.6g}"]
            for outcome, right in finding.expected.items()
        ]
        yield table(["Outcome (bit 0 rightmost)", "Expected probability", "Observed"], rows)


def _circuits(finding: Finding) -> Iterator[str]:
    """Yields the circuit and what became of it, folded away if the script says the same."""
    if finding.confirmed:
        is_whole = not re.search("^ *@qdiff |^// Lifted from ", finding.qasm, re.M)
        caveat = "" if is_whole else ", which lacks the SDK's own classes"
        yield f"<details><summary>The circuit in OpenQASM{caveat}</summary>"
    yield fenced(plain_qasm(finding.qasm), "qasm")
    if finding.after:
        yield "It comes out as:"
        yield fenced(plain_qasm(finding.after), "qasm")
    if finding.confirmed:
        yield "</details>"
