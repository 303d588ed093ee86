"""A user's known issue is a pattern for findings. docs/findings.md gives the format."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, structs
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from qdiff._errors import UsageError
from qdiff._files import read_toml
from qdiff._text import unknown
from qdiff.checks import Verdict
from qdiff.config.options import Options, Table
from qdiff.config.validation import checked
from qdiff.results.finding import Finding
from qdiff.triage.causes import Cause, built_in_causes, is_among
from qdiff.triage.features import STRUCTURES
from qdiff.triage.triggers import Trigger
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import Stage

FORMAT = 1
_ID = Meta(
    pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*\Z", description="letters, digits, '.', '_' and '-'"
)


class _File(Table, frozen=True):
    format: int
    issue: Annotated[tuple[Any, ...], Meta(description="an array of tables")] = ()


class UsersIssue(Table, frozen=True):
    """A user's issue is matched against a reduced failure, in whose circuit all matters."""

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

    @property
    def trigger(self) -> Trigger:
        """These are the features that a reduction must not bring into another fault's circuit."""
        return Trigger(features=(*self.gates, *self.needs))

    def could_explain(self, failure: Verdict) -> bool:
        """Says whether the failure, once it is reduced, could match."""
        return (self.sdk, self.status) == (failure.route.sdk, failure.status)

    def matches(self, finding: Finding) -> bool:
        features = set(finding.features)
        # An error's own text is narrow enough. A wrong result has only its circuit to go by.
        strangers = set() if self.message or self.text else features.intersection(STRUCTURES)
        return (
            (self.sdk, self.stage, self.status) == (finding.sdk, finding.stage, finding.status)
            and (not self.parts or finding.part in self.parts)
            and is_among(self.versions, self.package, finding.versions)
            and self.message in finding.message
            and re.search(self.text, finding.qasm) is not None
            and (not self.gates or not features.isdisjoint(self.gates))
            and features.issuperset(self.needs)
            and strangers <= {*self.needs, *self.allows}
        )


KnownIssue = UsersIssue | Cause


def known_issues_of(options: Options) -> list[KnownIssue]:
    """Returns the known issues, the user's first. A bad file is refused even if none is wanted."""
    issues = _checked(options.file.known_tables, options.file.config)
    for path in options.known_files:
        issues += read_known_issues(Path(path))
    return [*issues, *built_in_causes()] if options.known else []


def read_known_issues(path: Path) -> list[UsersIssue]:
    """Returns the issues in a user's file."""
    document = read_toml(path)
    if (found := document.get("format", "missing")) != FORMAT:
        raise UsageError(f"{path}: its format is {found}; this qdiff reads format = {FORMAT}")
    return _checked(checked(document, _File, str(path)).issue, str(path))


def _checked(tables: Sequence[Any], file: str) -> list[UsersIssue]:
    names = (table.get("id", n) if type(table) is dict else n for n, table in enumerate(tables, 1))
    return [
        _migrated(checked(table, UsersIssue, f"{file}: issue {name}"))
        for name, table in zip(names, tables, strict=True)
    ]


def _migrated(issue: UsersIssue) -> UsersIssue:
    """Updates an old issue, which has a crash in building as the part `build` of `import`."""
    if (issue.stage, issue.parts) == ("import", ("build",)):
        return structs.replace(issue, stage="build")
    return issue
