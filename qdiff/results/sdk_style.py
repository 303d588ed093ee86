"""The reporting.toml beside an adapter says how its SDK's people write scripts and reports."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

import msgspec

from qdiff._files import read_toml
from qdiff.workers.sdks import ADAPTERS


class Idiom(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An idiom is a shorter way to say something.

    It is kept only if the script then prints just the same.
    """

    # Regular expressions with their replacements. The first must match.
    edits: tuple[tuple[str, str], ...]
    imports: str = ""
    stages: tuple[str, ...] = ()  # of the fault; by default, any
    drops_measurements: bool = False
    rewords: bool = False  # it checks the same in other words, so it need only fail as well
    repeats: bool = False  # each edit is made again, until it no longer matches

    def applied(self, script: str) -> str:
        if not re.search(self.edits[0][0], script, re.M):
            return script
        for pattern, replacement in self.edits:
            script, count = re.subn(pattern, replacement, script, flags=re.M)
            while count and self.repeats:
                script, count = re.subn(pattern, replacement, script, flags=re.M)
        return f"{self.imports}\n{script}"


class IssueTemplate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is the layout of a bug report on a project's tracker."""

    # Each heading, and what goes under it. `qdiff/report/upstream.py` fills in the `{parts}`.
    sections: tuple[tuple[str, str], ...]
    package: str = ""  # whose tracker it is, if not the SDK's
    function: str = ""  # a regular expression for the start of the guilty function's name
    prefix: str = ""  # of the title


_PLAIN = IssueTemplate(
    (
        ("What happens", "{actual}\n\n{circuits}"),
        ("What should happen", "{expected}"),
        ("How to reproduce it", "{script}\n\n{output}"),
        ("Environment", "{environment}"),
    )
)


class SdkStyle(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A style is how one SDK's people write scripts and reports."""

    idiom: tuple[Idiom, ...] = ()
    template: tuple[IssueTemplate, ...] = ()
    # By stage, a regular expression that finds the guilty function in a script.
    functions: Mapping[str, str] = {}
    # Helpers that only prepare an input. The adapter's source_of_values.py writes their values out.
    preparing: tuple[str, ...] = ()
    hash_dependent: tuple[str, ...] = ()  # functions whose result follows the order of a set


@cache
def style_of(sdk: str) -> SdkStyle:
    for path in ADAPTERS.glob("*/reporting.toml"):
        if path.parent.name == sdk:
            return msgspec.convert(read_toml(path), SdkStyle)
    return SdkStyle()


@cache
def writer_of(sdk: str) -> str:
    """Returns the text of the SDK's module that writes a value as the calls that make it."""
    return (ADAPTERS / sdk / "source_of_values.py").read_text(encoding="utf-8")


def template_for(owner: str, function: str) -> IssueTemplate:
    """Returns the template of the project that owns this function, or a plain one."""
    for path in sorted(ADAPTERS.glob("*/reporting.toml")):
        for each in style_of(path.parent.name).template:
            if (each.package or path.parent.name) == owner and re.match(each.function, function):
                return each
    return _PLAIN
