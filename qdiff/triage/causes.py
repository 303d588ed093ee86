"""A cause is a bug of an SDK that qdiff knows. docs/architecture.md explains its keys."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import Literal

import msgspec
from packaging.specifiers import SpecifierSet

from qdiff._files import read_toml
from qdiff.checks import Verdict
from qdiff.config.options import Table
from qdiff.oracles.phase import Phase
from qdiff.triage.triggers import Trigger
from qdiff.workers.sdks import ADAPTERS
from qdiff_adapters.conversion_messages import CONVERT

ANY_SIMULATOR = "any simulator"  # in `parts`
CONVERTERS = "converters"  # the `sdk` of their causes, which may show from any SDK

Kind = Literal[
    "noticeable",  # a NaN, a warning or a later error gives it away
    "invalid output",
    "wrong type",
    "broken law",
    "not repeatable",
    "global phase",
]


class Cause(Table, frozen=True):
    """A cause says where a bug lies, how it shows, and what sets it off."""

    sdk: str
    id: str
    title: str
    witness: str  # its smallest circuit, in corpus/bugs
    link: str | None = None
    searched: bool = False  # its project's tracker was searched, and held no report to link to
    versions: str = ""  # only of a bug that the pinned release lacks
    package: str | None = None  # whose version counts, if not the SDK's own
    parts: tuple[str, ...] = ()
    on: str = ""  # a pattern in the route, without which it does not show
    messages: tuple[str, ...] = ()  # pieces of its failures' messages
    wrong_results: bool = False  # whether it gives those, with whatever message
    other_than: tuple[str, ...] = ()  # pieces of messages that it never gives
    trigger: Trigger = Trigger()
    breaks: tuple[str, ...] = ()  # the probes that it makes fail
    needs_gradient: bool = False  # its witness is in Python, and is run as under --gradient
    kind: Kind | None = None  # what its wrong result is, if that is no silently wrong answer
    # Neither of these counts as a bug of its own.
    documented: bool = False  # the SDK's docs state the gap
    twin_of: str = ""  # it is another symptom of this cause

    def holds_for(self, packages: Mapping[str, str]) -> bool:
        """Says whether these versions may have it. A bug that comes back is a new one."""
        return is_among(self.versions, self.package, packages)

    def message_in(self, failure: Verdict) -> str | None:
        """Returns the piece of the failure's message that is this cause's, if there is one."""
        return next((each for each in self.messages if each in failure.message), None)

    def is_told_by(self, failure: Verdict) -> bool:
        """Says whether the failure's message points to this cause, whatever the circuit."""
        return failure.message_tells_cause and bool(self.message_in(failure))

    def needs_no_gate(self, failure: Verdict) -> bool:
        """Says whether the failure is this cause's breach of a law, to which no gate is the key.

        Reduction would then show nothing, and no other fault lies behind it.
        """
        is_of_law = bool(failure.oracle and failure.oracle.judges_the_call)
        return is_of_law and self.is_told_by(failure) and not self.trigger.is_given

    def shows_as(self, failure: Verdict) -> bool:
        """Says whether the failure is of a kind that this cause gives."""
        if any(each in failure.message for each in self.other_than):
            return False
        is_wrong = failure.status == "differ" and not failure.message_tells_cause
        # On some inputs, all that a wrong gate does is to move the global phase.
        is_wrong |= isinstance(failure.oracle, Phase) and self.trigger.is_given
        return bool(self.message_in(failure)) or (self.wrong_results and is_wrong)

    def could_explain(self, failure: Verdict) -> bool:
        """Says whether the failure lies where this cause does, and shows as it does."""
        return self.lies_on(failure) and self.shows_as(failure)

    def lies_on(self, failure: Verdict) -> bool:
        """Says whether the failure's route leads through the place of this cause."""
        stage, part, _ = failure.place
        places = {part, (part or "").partition(", ")[0]}  # an estimator's variety follows a comma
        places |= {ANY_SIMULATOR} if stage == "simulate" else set()
        call, simulator = failure.detail.stands_for
        places |= {call} if call else set()
        is_in_part = not self.parts or not places.isdisjoint(self.parts)
        is_on_route = bool(re.search(self.on, f"{failure.route}{simulator}"))
        home = CONVERTERS if stage == CONVERT else failure.route.sdk
        return home == self.sdk and is_in_part and is_on_route


def is_among(versions: str, package: str | None, installed: Mapping[str, str]) -> bool:
    """Says whether the package, or else the SDK's own, is installed in one of these versions."""
    version = installed.get(package or next(iter(installed)))
    return bool(version and SpecifierSet(versions).contains(version, prereleases=True))


@cache
def built_in_causes() -> tuple[Cause, ...]:
    """Returns the causes in the known_issues.toml of each adapter."""
    return tuple(
        msgspec.convert({"sdk": path.parent.name, "witness": table["id"], **table}, Cause)
        for path in sorted(ADAPTERS.glob("*/known_issues.toml"))
        for table in read_toml(path)["cause"]
    )
