"""A route's spec is `sdk[@release][:simulator][+step]...`, with options as `,name=value`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from qdiff._text import unknown
from qdiff.workers.device import Device
from qdiff.workers.needs import built_in_converters, with_needs
from qdiff.workers.sdks import Manifest, all_sdks, find_sdk
from qdiff_adapters.conversion_messages import CONVERT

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
    onward: tuple[Part, ...] = ()  # of a converter: the steps that follow it, in the other SDK

    def __str__(self) -> str:
        options = "".join(f",{name}={value}" for name, value in self.options)
        return self.name + options + "".join(f"+{step}" for step in self.onward)


class Installation(NamedTuple):
    """An installation is one release of one SDK. All its routes share workers."""

    sdk: str
    release: str | None = None  # None is the one beside qdiff
    needs: tuple[Part, ...] = ()  # the steps for which it has further packages
    within: Installation | None = None  # whose environment it shares, as a converter's other SDK

    @property
    def manifest(self) -> Manifest:
        """This is the SDK's manifest, with what its steps need."""
        return self.with_needs(_manifest(self.sdk))

    def with_needs(self, manifest: Manifest) -> Manifest:
        """Returns a manifest of its SDK, with what its steps need added."""
        return with_needs(manifest, [(each.name, dict(each.options)) for each in self.needs])

    @property
    def own_needs(self) -> list[Part]:
        """These are the needs up to its first converter. The rest are another SDK's."""
        ends = (place + 1 for place, each in enumerate(self.needs) if each.name == CONVERT)
        return list(self.needs[: next(ends, None)])

    def __str__(self) -> str:
        release = f"@{self.release}" if self.release else ""
        return self.sdk + release + "".join(f"+{step}" for step in self.needs)


@dataclass(frozen=True)
class Route:
    """A route is an installation, a circuit's steps there, and a simulator or a device.

    Users call it a backend.
    """

    sdk: str
    release: str | None = None
    # These two stay when a step is taken away, so that a shorter route runs the same packages.
    needs: tuple[Part, ...] = ()
    within: Installation | None = None
    simulator: Part | None = None  # None is the SDK's default, as it comes
    modifiers: bool = False  # whether the SDK gets modifiers and users' gates unlowered
    steps: tuple[Part, ...] = ()
    device: Device | None = None

    @property
    def installation(self) -> Installation:
        return Installation(self.sdk, self.release, self.needs, self.within)

    @property
    def conversion(self) -> Part | None:
        """This is the converter that ends the route's steps in its own SDK, if one does."""
        return self.steps[-1] if self.steps and self.steps[-1].name == CONVERT else None

    @property
    def onward(self) -> Route | None:
        """This is the route that the converted circuit goes on by, if any step follows."""
        if not (self.conversion and self.conversion.onward):
            return None
        target, steps = dict(self.conversion.options)["to"], self.conversion.onward
        return Route(target, None, _needs_of(target, steps), self.installation, steps=steps)

    def on(self, installation: Installation) -> Route:
        """Returns the same steps and simulator on another installation of the SDK."""
        return replace(self, **installation._asdict())

    def at(self, release: str | None) -> Route:
        """Returns the route in another release of the SDK that it was first built in."""
        if self.within:
            return replace(self, within=Route(*self.within).at(release).installation)
        return replace(self, release=release)

    def with_steps(self, steps: Iterable[Part]) -> Route:
        return replace(self, steps=tuple(steps))

    def __str__(self) -> str:
        if self.device:
            return self.device.name
        return (
            str(Installation(self.sdk, self.release))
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
    try:
        own = _grouped(match["sdk"], parts[modifiers:])
    except SpecError as error:
        raise SpecError(f"{spec}: {error}") from None
    needs = _needs_of(match["sdk"], own)
    return Route(match["sdk"], match["release"], needs, None, simulator or None, modifiers, own)


def _manifest(sdk: str) -> Manifest:
    manifest = find_sdk(sdk)
    assert manifest, "the name was checked when the spec was read"
    return manifest


def _grouped(sdk: str, steps: Sequence[Part]) -> tuple[Part, ...]:
    """Returns the steps in this SDK, with those after a converter as its own."""
    for place, step in enumerate(steps):
        if step.name == CONVERT:
            onward = _grouped(_target_of(sdk, step), steps[place + 1 :])
            return (*steps[:place], replace(step, onward=onward))
    return tuple(steps)


def _target_of(sdk: str, step: Part) -> str:
    """Returns the SDK that a converter leads to, or raises SpecError."""
    options, converters = dict(step.options), built_in_converters()
    if not options.keys() >= {"to", "by"}:
        raise SpecError(f"say where to and by what, as in +{CONVERT},to=cirq,by=qbraid")
    target, name = options["to"], options["by"]
    if not find_sdk(target):
        raise SpecError(unknown("SDK", target, all_sdks()))
    if "." in name:
        return target
    if name not in converters:
        raise SpecError(f"{unknown('converter', name, converters)}; name yours as MODULE.NAME")
    converter = converters[name]
    if sdk not in converter.reads:
        raise SpecError(f"{name} converts from {', '.join(converter.reads)}, not from {sdk}")
    if target == sdk or target not in converter.writes:
        others = ", ".join(each for each in converter.writes if each != sdk)
        raise SpecError(f"{name} converts from {sdk} to {others}, not to {target}")
    return target


def _needs_of(sdk: str, steps: Sequence[Part]) -> tuple[Part, ...]:
    """Returns the steps that need further packages, with only the options that say which."""
    needs = [
        Part(name) for name in _manifest(sdk).optional_steps if name in (e.name for e in steps)
    ]
    for step in (each for each in steps if each.name == CONVERT):
        options = dict(step.options)
        needs.append(Part(CONVERT, (("to", options["to"]), ("by", options["by"]))))
        needs += _needs_of(options["to"], step.onward)
    return tuple(needs)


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
