"""This module finds a release's interpreter: qdiff's own, one in the cache, or a new one."""

from __future__ import annotations

import contextlib
import errno
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from packaging.utils import canonicalize_version
from packaging.version import InvalidVersion, Version

from qdiff._errors import Unavailable
from qdiff._text import unknown
from qdiff.envs import index, local
from qdiff.envs.build import Build, Progress
from qdiff.envs.cache import Entry, entries
from qdiff.envs.installed import can_import, is_installed
from qdiff.envs.installer import Installer, Unreachable
from qdiff.envs.request import Pins, parse_release, spec_of
from qdiff.workers.routes import Installation
from qdiff.workers.sdks import Manifest, all_sdks


def interpreter_of(installation: Installation, progress: Progress | None = None) -> str:
    """Returns the Python of an environment with the SDK and its needs, or raises Unavailable."""
    sdk, release, needs, _ = installation
    manifest = installation.manifest
    if release or not needs:
        return find_interpreter(sdk, release or str(manifest.release_apart), progress, manifest)
    if can_import(manifest):
        return sys.executable
    with _errors_naming(str(installation)):
        return str(_newest_that_fit(manifest, str(installation), progress).python)


def find_interpreter(
    sdk: str, release: str, progress: Progress | None = None, manifest: Manifest | None = None
) -> str:
    """Returns the Python of an environment with that release, or raises Unavailable.

    `progress` hears of builds, waits and warnings. Without it, warnings go to standard error.
    """
    with _errors_naming(f"{sdk}@{release}"):
        manifest = manifest or _manifest(sdk)
        request = parse_release(manifest, release)
        source, pins = request.source, request.pins
        if isinstance(source, str):
            source = _latest(manifest, pins, progress or _warn)
        elif isinstance(source, Path) and (python := local.existing_interpreter(source)):
            if pins:
                raise Unavailable("an existing environment is used as it is, without companions")
            return str(python)
        if isinstance(source, Version) and is_installed(manifest, source, pins):
            return sys.executable
        return str(_ready_entry(manifest, source, pins, progress).python)


@contextlib.contextmanager
def _errors_naming(spec: str) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise Unavailable(f"{spec}: {error}") from None
    except OSError as error:
        raise Unavailable(f"{spec}: {_explained(error)}") from None


def list_releases(sdk: str, prereleases: bool = False) -> list[str]:
    """Returns the adapter's supported releases, oldest first, and no yanked or `.dev` ones."""
    versions = index.supported_versions(Installer(), _manifest(sdk), prereleases)
    return [str(version) for version in versions]


def _manifest(sdk: str) -> Manifest:
    if sdk not in all_sdks():
        raise Unavailable(unknown("SDK", sdk, all_sdks()))
    return all_sdks()[sdk]


def _entry(manifest: Manifest, source: Version | Path, pins: Pins) -> Entry:
    name = str(source) if isinstance(source, Path) else canonicalize_version(source)
    label = "local" if isinstance(source, Path) else name[:40]
    companions = [
        *manifest.packages[1:],
        *(f"{each}={canonicalize_version(v)}" for each, v in pins),
    ]
    identity = [name, companions, sys.platform, platform.machine()]
    return Entry.named(f"{manifest.name}-{label}", identity)


def _ready_entry(
    manifest: Manifest, source: Version | Path, pins: Pins, progress: Progress | None
) -> Entry:
    entry = _entry(manifest, source, pins)
    content = local.content_digest(manifest, source) if isinstance(source, Path) else ""
    if entry.is_ready(content):
        return entry
    spec = spec_of(manifest.name, source, pins)
    tell = progress or (lambda _: None)
    with entry.locked(lambda: tell(f"waiting for another build of {spec}")) as lock:
        if entry.is_ready(content):
            return entry
        if isinstance(source, Path) and _takes_another_build(
            entry, manifest, source, pins, content
        ):
            return entry
        installer = Installer(lock)
        if isinstance(source, Version):
            release = index.locate(installer, manifest.package, source)
            spec = spec_of(manifest.name, release.version, pins)
        build = Build(installer, entry, manifest, pins, lambda text: tell(f"{spec}: {text}"))
        if isinstance(source, Version) and source < Version(f"{manifest.oldest_supported}.dev0"):
            tell(f"warning: {spec} is older than {manifest.oldest_supported}, the oldest supported")
        tell(f"building an environment for {spec}")
        with _cleared_on_failure(entry):
            if isinstance(source, Path):
                packages = _install_local(build, installer, manifest, source, entry.log_file)
            else:
                if not release.date:
                    warning = "the index gives no upload times, so its dependencies are today's"
                    (progress or _warn)(f"warning: {spec}: {warning}")
                packages = build.install(f"{manifest.package}=={source}", release.date, source)
            entry.finish(spec, packages, content)
    return entry


def _newest_that_fit(manifest: Manifest, spec: str, progress: Progress | None) -> Entry:
    """Returns an entry with the newest releases that go together, as of its first use."""
    identity = [sorted(manifest.packages), sys.platform, platform.machine()]
    entry, tell = Entry.named("steps", identity), progress or (lambda _: None)
    if entry.is_ready(""):
        return entry
    with entry.locked(lambda: tell(f"waiting for another build of {spec}")) as lock:
        if not entry.is_ready(""):
            tell(f"building an environment for {spec}")
            build = Build(Installer(lock), entry, manifest, (), lambda e: tell(f"{spec}: {e}"))
            with _cleared_on_failure(entry):
                entry.finish(spec, build.install_newest(), "")
    return entry


@contextlib.contextmanager
def _cleared_on_failure(entry: Entry) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with contextlib.suppress(OSError):  # without a marker it counts for nothing anyway
            entry.clear()
        raise


def _takes_another_build(
    entry: Entry, manifest: Manifest, checkout: Path, pins: Pins, content: str
) -> bool:
    """Fills the entry without a build, if it or another has one that differs only in Python."""
    for other in [entry, *entries()]:
        marker = other.marker()
        if not (marker and local.is_built_alike(content, marker.content)):
            continue
        source = parse_release(manifest, marker.spec.partition("@")[2]).source
        is_pinned_alike = isinstance(source, Path) and other == _entry(manifest, source, pins)
        if not (is_pinned_alike and other.is_ready(marker.content)):
            continue
        try:
            if other != entry:
                entry.fill_from(other)
            entry.unfinish()
            local.copy_modules(manifest, checkout, entry.site_packages)
        except OSError:  # another run has removed it, or the disk has no hard links
            return False
        entry.finish(spec_of(manifest.name, checkout, pins), marker.packages, content)
        return True
    return False


def _install_local(
    build: Build, installer: Installer, manifest: Manifest, path: Path, log: Path
) -> dict[str, str]:
    with tempfile.TemporaryDirectory(prefix="qdiff-") as scratch:
        wheel = path
        if path.is_dir():
            wheel = local.build_wheel(installer, manifest, path, Path(scratch), log)
        version = Version(local.wheel_version(manifest, wheel).public)
        namesake = index.lookup(installer, manifest.package, version)
        requirement = f"{manifest.package} @ {wheel.as_uri()}"
        return build.install(requirement, namesake.date if namesake else None, None)


def _latest(manifest: Manifest, pins: Pins, warn: Progress) -> Version:
    try:
        return index.latest(Installer(), manifest)
    except Unreachable:
        if not (cached := _cached_versions(manifest, pins)):
            raise
    warn(
        f"warning: the package index cannot be reached, so {manifest.name}@latest is "
        f"{max(cached)}, the newest in the cache"
    )
    return max(cached)


def _cached_versions(manifest: Manifest, pins: Pins) -> list[Version]:
    versions = []
    for entry in entries():
        marker = entry.marker()
        with contextlib.suppress(InvalidVersion):
            version = Version(marker.packages.get(manifest.package, "") if marker else "")
            is_wanted = entry == _entry(manifest, version, pins) and not version.is_prerelease
            if is_wanted and entry.is_ready(""):
                versions.append(version)
    return versions


def _warn(text: str) -> None:
    print(text, file=sys.stderr)


def _explained(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full; `qdiff envs` shows what can go"
    return f"{error.strerror}: {error.filename}" if error.filename else str(error)
