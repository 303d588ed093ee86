"""This module parses what follows `@` in a spec: a version, `latest` or a path, then any pins."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from packaging.utils import InvalidName, canonicalize_name
from packaging.version import InvalidVersion, Version

from qdiff._errors import Unavailable
from qdiff.workers.sdks import Manifest

Pins = tuple[tuple[str, Version], ...]


@dataclass(frozen=True)
class Request:
    """A request names a release of an SDK, and the companion packages that are pinned with it."""

    source: Version | Path | Literal["latest"]
    pins: Pins


def parse_release(sdk: Manifest, release: str) -> Request:
    parts = release.split(",")
    # A path may hold commas, so it runs to the last part that looks like a piece of one.
    end = 1 + max((index for index, part in enumerate(parts) if _is_path(part)), default=0)
    while _is_path(parts[end - 1]) and parts[end:] and "=" not in parts[end]:
        end += 1
    pins: dict[str, Version] = {}
    for name, version in map(_parse_pin, parts[end:]):
        if name == sdk.package or name in pins:
            raise Unavailable(f"{name} is given two versions")
        pins[name] = version
    return Request(_parse_source(sdk, ",".join(parts[:end])), tuple(sorted(pins.items())))


def spec_of(sdk: str, source: Version | Path, pins: Pins) -> str:
    return f"{sdk}@{source}" + "".join(f",{name}={version}" for name, version in pins)


def _is_path(text: str) -> bool:
    return "/" in text or text.endswith(".whl") or text in (".", "..")


def _parse_source(sdk: Manifest, text: str) -> Version | Path | Literal["latest"]:
    if text == "latest":
        return "latest"
    if _is_path(text):
        # Links stay unresolved: an environment's Python is a link that leads out of it.
        return Path(os.path.abspath(os.path.expanduser(text)))
    try:
        version = Version(text)
    except InvalidVersion:
        raise Unavailable(
            f"{text!r} is not a version, 'latest', or a path (which needs a '/', as in ./{text})"
        ) from None
    allowed = sdk.requirements[0].specifier
    if not allowed.contains(version, prereleases=True):
        raise Unavailable(f"qdiff works with {sdk.package}{allowed} only")
    return version


def _parse_pin(text: str) -> tuple[str, Version]:
    name, _, version = text.partition("=")
    try:
        return canonicalize_name(name, validate=True), Version(version.removeprefix("="))
    except (InvalidName, InvalidVersion):
        raise Unavailable(f"expected a companion as package=version, not {text!r}") from None
