"""Known issues: SDK bugs as data. docs/known-issues.md gives the format."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from qdiff._errors import UsageError
from qdiff._files import read_toml, unknown
from qdiff.config.checking import checked
from qdiff.config.options import Options, Table
from qdiff.ir.gates import GATES
from qdiff.results.finding import Finding, KnownAs
from qdiff.triage.features import STRUCTURES
from qdiff.workers.sdks import ADAPTERS
from qdiff_adapters.protocol import Stage

FORMAT = 1
_ID = Meta(
    pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*\Z", description="letters, digits, '.', '_' and '-'"
)


class _File(Table, frozen=True):
    format: int
    issue: Annotated[tuple[Any, ...], Meta(description="an array of tables")] = ()


class KnownIssue(Table, frozen=True):
    """It is matched against a reduced failure, so all that the circuit holds matters to it."""

    id: Annotated[str, _ID]
    title: str
    sdk: str
    stage: Stage
    status: Literal["differ", "crash", "timeout"]
    versions: str = ""
    package: str | None = None  # whose version counts, if not the SDK's own
    link: str | None = None
    parts: tuple[str, ...] = ()  # any of these passes, simulators or steps
    message: str = ""  # a piece of the failure's message
    text: str = ""  # a regular expression to be found in the reduced program
    needs: tuple[str, ...] = ()  # features that must all be there
    allows: tuple[str, ...] = ()  # other structures that may be there
    gates: tuple[str, ...] = ()  # at least one of these must be there

    def __post_init__(self) -> None:
        for each in (*self.needs, *self.allows, *self.gates):
            if each not in GATES and each not in STRUCTURES:
                raise ValueError(unknown("feature", each, [*STRUCTURES, *GATES]))
        if not (self.parts or self.message or self.text or self.needs or self.gates):
            raise ValueError("it would match too much: give parts, message, text, needs or gates")
        try:
            re.compile(self.text)
            SpecifierSet(self.versions)
        except re.error as error:
            raise ValueError(f"text is no regular expression: {error}") from None
        except InvalidSpecifier:
            wanted = "a range such as '>=1.2,<1.4'"
            raise ValueError(f"versions must be {wanted}, not {self.versions!r}") from None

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
    """The user's come first. A bad file is refused even if none is wanted."""
    issues = _checked(options.known_tables, options.config)
    issues += load_known_issues(map(Path, options.known_files))
    return issues if options.known else []


def load_known_issues(paths: Iterable[Path] = ()) -> list[KnownIssue]:
    """Those of these files, and then the built-in ones."""
    issues = []
    for path in [*paths, *sorted(ADAPTERS.glob("*/known_issues.toml"))]:
        document = read_toml(path)
        if (found := document.get("format", "missing")) != FORMAT:
            raise UsageError(f"{path}: its format is {found}; this qdiff reads format = {FORMAT}")
        issues += _checked(checked(document, _File, str(path)).issue, str(path))
    return issues


def _checked(tables: Iterable[Any], file: str) -> list[KnownIssue]:
    return [
        checked(
            table, KnownIssue, f"{file}: issue {table.get('id', n) if type(table) is dict else n}"
        )
        for n, table in enumerate(tables, 1)
    ]
