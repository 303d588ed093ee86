"""Known issues: SDK bugs as data. docs/known-issues.md gives the format."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from qdiff._errors import UsageError
from qdiff._files import read_toml, unknown
from qdiff.config.options import Options
from qdiff.ir.gates import GATES
from qdiff.results.finding import Finding, KnownAs
from qdiff.triage.features import STRUCTURES

FORMAT = 1
_BUILT_IN = Path(__file__).with_name("known_issues")
_CHOICES = {
    "stage": ("import", "compile", "simulate", "export"),
    "status": ("differ", "crash", "timeout"),
}
_LISTS = ("parts", "needs", "allows", "gates")


class KnownIssuesError(ValueError):
    """A file or table of known issues that cannot be used."""


@dataclass(frozen=True)
class KnownIssue:
    """It is matched against a reduced failure, so all that the circuit holds matters to it."""

    id: str
    title: str
    sdk: str
    stage: str
    status: str
    versions: str = ""
    package: str | None = None  # whose version counts, if not the SDK's own
    link: str | None = None
    parts: tuple[str, ...] = ()  # any of these passes, simulators or steps
    message: str = ""  # a piece of the failure's message
    text: str = ""  # a regular expression to be found in the reduced program
    needs: tuple[str, ...] = ()  # features that must all be there
    allows: tuple[str, ...] = ()  # other structures that may be there
    gates: tuple[str, ...] = ()  # at least one of these must be there

    def matches(self, finding: Finding) -> bool:
        packages, features = finding.versions, set(finding.features)
        version = packages.get(self.package or next(iter(packages)))
        # An error's own text is narrow enough. A wrong result has only its circuit to go by.
        strangers = set() if self.message or self.text else features.intersection(STRUCTURES)
        return (
            (self.sdk, self.stage, self.status) == (finding.sdk, finding.stage, finding.status)
            and version is not None
            and SpecifierSet(self.versions).contains(version, prereleases=True)
            and (not self.parts or finding.part in self.parts)
            and self.message in finding.message
            and re.search(self.text, finding.qasm) is not None
            and features.issuperset(self.needs)
            and strangers <= {*self.needs, *self.allows}
            and (not self.gates or not features.isdisjoint(self.gates))
        )


def known_as(finding: Finding, issues: Iterable[KnownIssue]) -> KnownAs | None:
    return next((KnownAs(e.id, e.title, e.link) for e in issues if e.matches(finding)), None)


def known_issues_of(options: Options) -> list[KnownIssue]:
    try:
        own = parse_issues(*options.known_tables) if options.known_tables else []
        issues = own + load_known_issues(options.known_files)
    except KnownIssuesError as error:
        raise UsageError(str(error)) from None
    return issues if options.known else []


def load_known_issues(paths: Iterable[Path] = (), built_in: bool = True) -> list[KnownIssue]:
    """The user's come first."""
    issues = []
    for path in [*paths, *(sorted(_BUILT_IN.glob("*.toml")) if built_in else ())]:
        document = read_toml(path, KnownIssuesError)
        if document.get("format") != FORMAT:
            found = document.get("format", "missing")
            raise KnownIssuesError(
                f"{path}: its format is {found}; this qdiff reads format = {FORMAT}"
            )
        for key in document.keys() - {"format", "issue"}:
            raise KnownIssuesError(f"{path}: {unknown('key', key, ['format', 'issue'])}")
        issues += parse_issues(document.get("issue", []), str(path))
    return issues


def parse_issues(tables: object, source: str) -> list[KnownIssue]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise KnownIssuesError(f"{source}: known issues must be an array of tables")
    issues = []
    for number, table in enumerate(tables, 1):
        if problem := next(_problems(table), None):
            raise KnownIssuesError(f"{source}: issue {table.get('id', number)}: {problem}")
        issues.append(KnownIssue(**{**table, **{k: tuple(table.get(k, ())) for k in _LISTS}}))
    return issues


def _problems(table: dict[str, Any]) -> Iterator[str]:
    names = [field.name for field in fields(KnownIssue)]
    for key, value in table.items():
        if key not in names:
            yield unknown("key", key, names)
        elif key in _LISTS:
            if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
                yield f"{key} must be a list of strings"
            for each in value if key != "parts" else ():
                if each not in GATES and each not in STRUCTURES:
                    yield unknown("feature", each, [*STRUCTURES, *GATES])
        elif not isinstance(value, str):
            yield f"{key} must be a string"
        elif value not in _CHOICES.get(key, [value]):
            yield unknown(key, value, _CHOICES[key])
    for field in fields(KnownIssue):
        if field.default is MISSING and field.name not in table:
            yield f"{field.name} is missing"
    if not re.fullmatch(r"\w[\w.-]*", table["id"], re.ASCII):
        yield "an id has only letters, digits, '.', '_' and '-'"
    if not any(table.get(key) for key in ("parts", "message", "text", "needs", "gates")):
        yield "it would match too much: give parts, message, text, needs or gates"
    try:
        re.compile(table.get("text", ""))
    except re.error as error:
        yield f"text is no regular expression: {error}"
    try:
        SpecifierSet(table.get("versions", ""))
    except InvalidSpecifier:
        yield f"versions must be a range such as '>=1.2,<1.4', not {table['versions']!r}"
