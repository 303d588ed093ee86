"""A route's spec is `sdk[@release][:simulator][+step]...`, with options as `,name=value`."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from qdiff._files import unknown
from qdiff.workers.sdks import Manifest, all_sdks, find_sdk
from qdiff_adapters.protocol import Factory

MODIFIERS = "modifiers"

_SPEC = re.compile(r"(?P<sdk>[^@:+,]*)(@(?P<release>[^:+]*))?(?P<simulator>[:,][^+]*)?")
_WORD = re.compile(r"[\w.-]+", re.ASCII)


class SpecError(ValueError):
    """A backend spec names nothing that exists."""


@dataclass(frozen=True, order=True)
class Part:
    """A part is a simulator or a step, with the options that were set."""

    name: str
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.name + "".join(f",{name}={value}" for name, value in self.options)


class Installation(NamedTuple):
    """An installation is one release of one SDK. All its routes share workers."""

    sdk: str
    release: str | None = None  # None is the one beside qdiff

    @property
    def manifest(self) -> Manifest:
        manifest = find_sdk(self.sdk)
        assert manifest, "the name was checked when the spec was read"
        return manifest

    def __str__(self) -> str:
        return self.sdk + (f"@{self.release}" if self.release else "")


class ShotBudget:
    """A budget holds the shots that a run's devices may spend between them."""

    def __init__(self, limit: int | None) -> None:
        self.limit, self.spent = limit, 0
        self.local: set[str] = set()  # the devices that are known to cost nothing
        self.halted: dict[str, str] = {}  # those that get no further job, and why
        self.records: set[Path] = set()  # of the remote jobs whose results have come
        self._lock = threading.Lock()

    def spend(self, shots: int) -> bool:
        """Spends all these shots, or none if too few are left, and says whether it did."""
        with self._lock:
            fits = self.limit is None or self.spent + shots <= self.limit
            self.spent += shots * fits
            return fits

    def refund(self, shots: int) -> None:
        with self._lock:
            self.spent -= shots

    def settle(self) -> None:
        """Deletes the jobs' records at a run's end, unless the next run has this one to finish.

        The next run then draws fresh shots.
        """
        while self.records and not self.halted:
            self.records.pop().unlink(missing_ok=True)


@dataclass(frozen=True)
class Device:
    """A device is what a user's factory makes, in place of a simulator."""

    name: str
    factory: Factory
    budget: ShotBudget = field(compare=False)


@dataclass(frozen=True)
class Route:
    """A route is an installation, a circuit's steps there, and a simulator or a device.

    Users call it a backend.
    """

    sdk: str
    release: str | None = None
    simulator: Part | None = None  # None is the SDK's default, as it comes
    modifiers: bool = False  # whether the SDK gets modifiers and users' gates unlowered
    steps: tuple[Part, ...] = ()
    device: Device | None = None

    @property
    def installation(self) -> Installation:
        return Installation(self.sdk, self.release)

    def with_steps(self, steps: Iterable[Part]) -> Route:
        return replace(self, steps=tuple(steps))

    def __str__(self) -> str:
        if self.device:
            return self.device.name
        return (
            str(self.installation)
            + (f":{self.simulator}" if self.simulator else "")
            + (f"+{MODIFIERS}" if self.modifiers else "")
            + "".join(f"+{step}" for step in self.steps)
        )


def sdk_names() -> list[str]:
    return list(all_sdks())


def parse_route(spec: str) -> Route:
    """Checks the form and the SDK's name. `Catalogue.resolve` checks the rest."""
    head, *steps = spec.split("+")
    match = _SPEC.fullmatch(head)
    assert match, "the pattern takes any text without a plus"
    if not find_sdk(match["sdk"]):
        raise SpecError(f"{spec}: {unknown('SDK', match['sdk'], all_sdks())}")
    if match["release"] == "":
        raise SpecError(f"{spec}: a version must follow '@'")
    simulator = match["simulator"] and _parse_part(spec, match["simulator"].removeprefix(":"), True)
    parts = [_parse_part(spec, step, False) for step in steps]
    modifiers = parts[:1] == [Part(MODIFIERS)]
    if any(part.name == MODIFIERS for part in parts[modifiers:]):
        raise SpecError(f"{spec}: +{MODIFIERS} takes no options, and must be the first step")
    return Route(
        match["sdk"], match["release"], simulator or None, modifiers, tuple(parts[modifiers:])
    )


def _parse_part(spec: str, text: str, may_be_nameless: bool) -> Part:
    name, *settings = text.split(",")
    if not _WORD.fullmatch(name) and not (may_be_nameless and settings and not name):
        raise SpecError(f"{spec}: expected a name, not {name!r}")
    options = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        if not (_WORD.fullmatch(key) and _WORD.fullmatch(value)):
            raise SpecError(f"{spec}: expected an option as name=value, not {setting!r}")
        options[key] = value
    return Part(name, tuple(options.items()))
