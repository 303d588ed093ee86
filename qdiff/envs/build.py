"""A build fills one cache entry: it chooses a Python and a date, installs, and tries an import."""

from __future__ import annotations

import importlib.metadata
import re
import signal
import subprocess
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from packaging.utils import canonicalize_name
from packaging.version import Version

from qdiff._errors import Unavailable
from qdiff.envs import index
from qdiff.envs.cache import Entry
from qdiff.envs.installer import Installer, Unsolvable, isolated_variables
from qdiff.envs.request import Pins
from qdiff.workers.sdks import Manifest

Progress = Callable[[str], None]

# Days after a release, for its dependencies and its companions. The first that works is kept.
# Packages that are released together arrive hours apart, so even the first allows a day.
_DELAYS = ((1, 1), (1, 30), (30, 30), (180, 180))
# Compiling these takes far longer than finding a Python that they have wheels for.
_WHEELS_ONLY = ("numpy", "scipy", "pandas", "matplotlib", "contourpy", "pillow", "grpcio")
_NO_WHEEL = ("no usable wheels", "no wheels with", "python version", "requires python")
_IMPORT_SECONDS = 300


class _DoesNotImport(Unavailable):
    pass


class Build:
    """A build installs one release of an SDK into one entry of the cache."""

    def __init__(
        self, installer: Installer, entry: Entry, manifest: Manifest, pins: Pins, progress: Progress
    ) -> None:
        self._installer = installer
        self._entry = entry
        self._manifest = manifest
        self._companions = [each.name for each in manifest.requirements[1:]]
        self._pins = pins
        self._progress = progress
        self._pin_dates = [index.locate(installer, *pin).date for pin in pins]

    def install(
        self, requirement: str, date: datetime | None, version: Version | None
    ) -> dict[str, str]:
        """Installs the release, and returns every package's version, or raises the first failure.

        A local build has no `version`.
        """
        pins = [f"{name}=={pinned}" for name, pinned in self._pins]
        requirements = [requirement, *self._manifest.packages[1:], *pins]
        return self._install("\n".join(requirements), self._cutoffs(date, version), not version)

    def install_newest(self) -> dict[str, str]:
        """Does what `install` does, with the newest releases that go together."""
        return self._install("\n".join(self._manifest.packages), self._cutoffs(None, None), False)

    def _install(
        self, requirements: str, cutoffs: Iterator[tuple[str, list[str]]], is_local: bool
    ) -> dict[str, str]:
        tried: set[tuple[str, str]] = set()
        failures: list[Unavailable] = []
        for when, cutoff in cutoffs:
            options = [*cutoff, *self._wheels_only(is_local)]
            for name, python in self._pythons(is_local):
                try:
                    solution = self._solve(python, requirements, options)
                    if (python, solution) in tried:
                        continue
                    tried.add((python, solution))
                    self._fill(python, requirements, options)
                    self._check_imports()
                except (Unsolvable, _DoesNotImport) as error:
                    failures.append(error)
                    continue
                if failures:
                    self._progress(f"it needed Python {name} with {when}")
                return self._packages()
        raise _summary(failures, [name for name, _ in self._pythons(is_local)])

    def _pythons(self, is_local: bool) -> Iterator[tuple[str, str]]:
        """Yields the Pythons to try. A local build may run on a newer one than any release does."""
        newest, has_any = None if is_local else self._manifest.newest_python, False
        for name, python in self._installer.pythons():
            if not newest or Version(name).release <= newest:
                has_any = True
                yield name, python
        if newest and not has_any:
            wanted = ".".join(map(str, newest))
            raise Unavailable(
                f"it needs Python {wanted} or older, and there is none on this machine; "
                f"`{self._installer.program} python install {wanted}` adds one"
            )

    def _cutoffs(
        self, date: datetime | None, version: Version | None
    ) -> Iterator[tuple[str, list[str]]]:
        pinned = [self._manifest.package, *(name for name, _ in self._pins)]
        free = [name for name in self._companions if name not in pinned]
        days = self._days(date, version) if date else ()
        for general, later in days:
            dates = dict.fromkeys(free, later)
            dates |= dict.fromkeys(pinned, datetime.now(UTC) + timedelta(1))
            options = [f"--exclude-newer={general.isoformat()}"]
            options += [
                f"--exclude-newer-package={name}={day.isoformat()}" for name, day in dates.items()
            ]
            yield f"packages up to {later.date()}", options
        # A branch may carry the last release's number, and need what came out since.
        if not (version and date):
            yield "today's packages", []

    def _days(self, date: datetime, version: Version | None) -> Iterator[tuple[datetime, datetime]]:
        """Yields pairs of cut-off days to try: for the dependencies, and for the companions."""
        # A pinned companion may need dependencies of its own day.
        starts = dict.fromkeys([date, max([date, *filter(None, self._pin_dates)])])
        for general, later in _DELAYS:
            yield from ((each + timedelta(general), each + timedelta(later)) for each in starts)
        # A late patch of an old series may come after dependencies that need the next series.
        if version and version.micro:
            series = Version(f"{version.major}.{version.minor}")
            first = index.lookup(self._installer, self._manifest.package, series)
            if first and first.date:
                yield first.date + timedelta(30), first.date + timedelta(30)

    def _wheels_only(self, is_local: bool) -> list[str]:
        own = [] if is_local else [self._manifest.package]
        names = [*own, *self._companions, *self._manifest.wheels_only, *_WHEELS_ONLY]
        return [f"--only-binary={name}" for name in names]

    def _solve(self, python: str, requirements: str, options: list[str]) -> str:
        command = ["pip", "compile", "-", "--no-header", "--no-annotate", "--python", python]
        return self._installer.run(
            *command, "--resolution=highest", *options, requirements=requirements
        )

    def _fill(self, python: str, requirements: str, options: list[str]) -> None:
        entry = self._entry
        entry.clear()
        self._installer.run("venv", "--no-project", "--python", python, str(entry.path))
        command = ["pip", "install", "--requirements=-", "--python", str(entry.python)]
        # These outrank the user's uv.toml, which could send packages elsewhere or link to them.
        command += ["--target", str(self._entry.site_packages), "--link-mode=hardlink"]
        self._installer.run(*command, "--resolution=highest", *options, requirements=requirements)

    def _check_imports(self) -> None:
        """Imports the SDK, which also compiles the part of the packages that it needs."""
        sdk = self._manifest.name
        try:
            result = subprocess.run(
                [self._entry.python, "-I", "-c", f"import {', '.join(self._manifest.modules)}"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=isolated_variables(),
                timeout=_IMPORT_SECONDS,
                errors="replace",
            )
        except subprocess.TimeoutExpired:
            raise Unavailable(f"{sdk} did not import in {_IMPORT_SECONDS} s") from None
        if result.returncode in (-signal.SIGINT, -signal.SIGTERM, -signal.SIGKILL):
            # Not the packages' fault, so no reason to go on to later ones.
            raise Unavailable(f"the check that {sdk} imports was interrupted")
        if result.returncode:
            why = result.stderr.strip().rpartition("\n")[2] or f"status {result.returncode}"
            places = re.findall(r'site-packages/(.*)", line ([0-9]+)', result.stderr)
            where = f", at {':'.join(places[-1])}" if places else ""
            raise _DoesNotImport(f"it installs, but does not import ({why}{where})")

    def _packages(self) -> dict[str, str]:
        found = importlib.metadata.distributions(path=[str(self._entry.site_packages)])
        return {canonicalize_name(package.name): package.version for package in found}


def _summary(failures: list[Unavailable], pythons: list[str]) -> Unavailable:
    for error in failures:
        if isinstance(error, _DoesNotImport):
            return Unavailable(str(error))
    if any(sign in str(failures[0]).lower() for sign in _NO_WHEEL):
        return Unavailable(
            f"there are no wheels for Python {' or '.join(pythons)} on this machine, and uv finds "
            f"no other Python; `uv python install VERSION` adds one ({failures[0]})"
        )
    return Unavailable(f"no set of packages fits ({failures[0]})")
