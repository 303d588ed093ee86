"""A release that is installed beside qdiff needs no environment of its own."""

from __future__ import annotations

import importlib.metadata
import site

from packaging.requirements import Requirement
from packaging.version import InvalidVersion, Version

from qdiff.envs.request import Pins
from qdiff.workers.sdks import Manifest


def is_installed(sdk: Manifest, version: Version, pins: Pins) -> bool:
    """Says whether qdiff's own environment has that release, its companions and all the pins."""
    if sdk.release_apart:  # it cannot run on this Python
        return False
    exact = [(sdk.package, version), *pins]
    return all(_version_of(name) == wanted for name, wanted in exact) and all(
        map(_is_met, sdk.requirements)
    )


def can_import(sdk: Manifest) -> bool:
    """Says whether qdiff's own environment has all the packages, in whatever version or form."""
    return all(any(importlib.metadata.distributions(name=e.name)) for e in sdk.requirements)


def _distribution(name: str) -> importlib.metadata.Distribution | None:
    # A release's worker sees neither PYTHONPATH nor the user's site.
    return next(
        iter(importlib.metadata.distributions(name=name, path=site.getsitepackages())), None
    )


def _version_of(name: str) -> Version | None:
    """Returns None for a checkout or a local wheel too, which may hold other code."""
    found = _distribution(name)
    if not found or found.read_text("direct_url.json"):
        return None
    try:
        return Version(found.version)
    except InvalidVersion:
        return None


def _is_met(requirement: Requirement) -> bool:
    found, version = _distribution(requirement.name), _version_of(requirement.name)
    if not (found and version and requirement.specifier.contains(version, prereleases=True)):
        return False
    return all(
        _distribution(needed.name)
        for extra in requirement.extras
        for needed in map(Requirement, found.requires or ())
        if needed.marker and needed.marker.evaluate({"extra": extra})
    )
