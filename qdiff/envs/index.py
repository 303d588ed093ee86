"""This module finds which releases exist, and since when.

uv does the asking, so every index setting applies.
"""

from __future__ import annotations

import sys
import tomllib
from dataclasses import dataclass
from datetime import datetime

from packaging.version import Version

from qdiff._errors import Unavailable
from qdiff.envs.installer import Installer, Unsolvable
from qdiff.workers.sdks import Manifest

# uv ignores upper bounds on Python, so no release is hidden for needing another one than ours.
_ANY_PYTHON = ("--universal", "--python-version", "3.99")


@dataclass(frozen=True)
class Release:
    """A release is a version on the package index, with its date."""

    version: Version
    date: datetime | None  # of its first file; not every index tells


def lookup(installer: Installer, package: str, version: Version) -> Release | None:
    return _best(installer, f"{package}=={version}", "--prerelease=allow")


def locate(installer: Installer, package: str, version: Version) -> Release:
    if release := lookup(installer, package, version):
        return release
    # It may have come out since uv last saw the index page.
    fresh = f"--refresh-package={package}"
    if release := _best(installer, f"{package}=={version}", "--prerelease=allow", fresh):
        return release
    neighbours = [
        _best(installer, f"{package}<{version.public}", "--prerelease=disallow"),
        _best(
            installer, f"{package}>{version.public}", "--prerelease=disallow", "--resolution=lowest"
        ),
    ]
    nearest = [str(release.version) for release in neighbours if release]
    if not nearest:
        raise Unavailable(f"the package index has no release of {package}")
    verb = "are" if len(nearest) > 1 else "is"
    raise Unavailable(
        f"{package} has no release {version}; the nearest {verb} {' and '.join(nearest)}"
    )


def latest(installer: Installer, sdk: Manifest) -> Version:
    requirement = f"{sdk.package}{sdk.requirements[0].specifier}"
    fresh = f"--refresh-package={sdk.package}"
    if release := _best(installer, requirement, "--prerelease=disallow", fresh):
        return release.version
    raise Unavailable(f"the package index has no release of {sdk.package}")


def supported_versions(installer: Installer, sdk: Manifest, prereleases: bool) -> list[Version]:
    """Returns the supported versions, the oldest first.

    uv has no listing, so it is asked for the newest release below each in turn.
    """
    latest(installer, sdk)  # renews uv's copy of the index page, and fails if there is none
    supported = sdk.requirements[0].specifier & f">={sdk.oldest_supported}"
    choice = "--prerelease=allow" if prereleases else "--prerelease=disallow"
    versions, below = [], ""
    while release := _best(installer, f"{sdk.package}{supported & below}", choice):
        version = release.version
        if version.is_devrelease:  # Cirq has one for every commit
            below = f"<{version.public.rpartition('.dev')[0]}.dev0"
        else:
            versions.append(version)
            below = f"<={version.public},!={version.public}"
    return versions[::-1]


def _best(installer: Installer, requirement: str, *options: str) -> Release | None:
    command = ["pip", "compile", "-", "--no-deps", "--format=pylock.toml", "--no-header"]
    command += ["--python", sys.executable, *options]
    # The second way finds a release that has wheels for particular Pythons and nothing else.
    for python in (_ANY_PYTHON, ()):
        try:
            lock = installer.run(*command, *python, requirements=requirement)
        except Unsolvable:
            continue
        package = tomllib.loads(lock)["packages"][0]
        files = [package.get("sdist", {}), *package.get("wheels", [])]
        dates = [file["upload-time"] for file in files if "upload-time" in file]
        return Release(Version(package["version"]), min(dates, default=None))
    return None
