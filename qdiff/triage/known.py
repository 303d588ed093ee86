"""Known issues are SDK bugs as data. docs/known-issues.md gives the format."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, structs
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from qdiff._errors import UsageError
from qdiff._files import read_toml, unknown
from qdiff.config.options import Options, Table
from qdiff.config.validation import checked
from qdiff.results.finding import Finding, KnownAs
from qdiff.triage.features import STRUCTURES
from qdiff.workers.sdks import ADAPTERS
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import Stage

FORMAT = 1
_ID = Meta(
    pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*\Z", description="letters, digits, '.', '_' and '-'"
)


class _File(Table, frozen=True):
    format: int
    issue: Annotated[tuple[Any, ...], Meta(description="an array of tables")] = ()


class KnownIssue(Table, frozen=True):
    """A known issue is matched against a reduced failure, so all that its circuit holds matters."""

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

    def holds_for(self, packages: Mapping[str, str]) -> bool:
        version = packages.get(self.package or next(iter(packages)))
        return bool(version and SpecifierSet(self.versions).contains(version, prereleases=True))

    def is_triggered_by(self, features: Collection[str]) -> bool:
        has_gate = not self.gates or any(each in features for each in self.gates)
        return has_gate and all(each in features for each in self.needs)

    def is_in(self, stage: Stage, part: str) -> bool:
        """Says whether the issue lies in this stage and part."""
        return stage == self.stage and (not self.parts or part in self.parts)

    def matches(self, finding: Finding) -> bool:
        features = set(finding.features)
        # An error's own text is narrow enough. A wrong result has only its circuit to go by.
        strangers = set() if self.message or self.text else features.intersection(STRUCTURES)
        return (
            (self.sdk, self.status) == (finding.sdk, finding.status)
            and self.is_in(finding.stage, finding.part)
            and self.holds_for(finding.versions)
            and self.message in finding.message
            and re.search(self.text, finding.qasm) is not None
            and self.is_triggered_by(features)
            and strangers <= {*self.needs, *self.allows}
        )


class BuiltInIssue(KnownIssue, frozen=True):
    """This is one of qdiff's own issues.

    A finding that matches it needs evidence too: see `evidence.py`.
    """

    example: str = ""  # a circuit of corpus/bugs that names its route
    off: str = ""  # a simulator's option, as name=value, under which the bug does not show
    on: str = ""  # a piece of the route, such as an option, without which it does not
    breaks: tuple[str, ...] = ()  # the probes that it makes fail
    # Neither of these counts as a bug of its own.
    documented: bool = False  # the SDK's docs state the gap
    cause: str = ""  # the issue that has the same one

    def matches(self, finding: Finding) -> bool:
        return self.on in finding.backend and super().matches(finding)


def known_as(finding: Finding, issues: Iterable[KnownIssue]) -> KnownAs | None:
    return next((KnownAs(e.id, e.title, e.link) for e in issues if e.matches(finding)), None)


def known_issues_of(options: Options) -> list[KnownIssue]:
    """Returns the known issues, the user's first. A bad file is refused even if none is wanted."""
    issues = _checked(options.file.known_tables, options.file.config)
    issues += load_known_issues(map(Path, options.known_files))
    return issues if options.known else []


def load_known_issues(paths: Iterable[Path] = ()) -> list[KnownIssue]:
    """Returns the issues in these files, and then the built-in ones."""
    issues = []
    built_in = sorted(ADAPTERS.glob("*/known_issues.toml"))
    for path in [*paths, *built_in]:
        document = read_toml(path)
        if (found := document.get("format", "missing")) != FORMAT:
            raise UsageError(f"{path}: its format is {found}; this qdiff reads format = {FORMAT}")
        kind = BuiltInIssue if path in built_in else KnownIssue
        issues += _checked(checked(document, _File, str(path)).issue, str(path), kind)
    return issues


def _checked(
    tables: Iterable[Any], file: str, kind: type[KnownIssue] = KnownIssue
) -> list[KnownIssue]:
    issues = [
        checked(table, kind, f"{file}: issue {table.get('id', n) if type(table) is dict else n}")
        for n, table in enumerate(tables, 1)
    ]
    return [_migrated(each) for each in issues]


def _migrated(issue: KnownIssue) -> KnownIssue:
    """Updates an old issue, which has a crash in building as the part `build` of `import`."""
    if (issue.stage, issue.parts) == ("import", ("build",)):
        return structs.replace(issue, stage="build")
    return issue
