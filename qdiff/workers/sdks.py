"""This module finds the SDKs with adapters: those with a manifest, and any from an entry point."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from qdiff._files import read_toml
from qdiff_adapters import protocol

if TYPE_CHECKING:
    from packaging.requirements import Requirement

ADAPTERS = Path(protocol.__file__).parent


class OptionalStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is a step that rests on other packages. Its module is `optional/NAME.py`."""

    packages: tuple[str, ...]  # requirements to install
    modules: tuple[str, ...]  # that must import in a new environment


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A manifest is all that the host knows of one SDK: the manifest.toml beside its adapter."""

    name: str  # that of the adapter's folder
    adapter: str  # a module's name, loaded by the worker alone
    packages: tuple[str, ...]  # requirements to install; the first carries the SDK's version
    order: int = 0  # its place among the built-in SDKs
    is_default: bool = True  # False: it runs only when it is named
    own_packages: tuple[str, ...] = ()  # whose versions describe a release, the chief one first
    oldest_supported: str = "0"
    modules: tuple[str, ...] = ()  # that must import in a new environment, its own first
    # Of the files that hold its circuits.
    text_suffixes: tuple[str, ...] = ()
    binary_suffixes: tuple[str, ...] = ()
    # Finds the includes of a text file, with the quoted name as the group `file`. It also matches
    # comments and strings, so that they are passed over.
    include_pattern: str = ""
    line_mark: str = ""  # a comment that tells the adapter from which {line} of which {file} on
    # If its text files are JSON: a field, and the values of it that mark an object as a circuit.
    json_marks: Mapping[str, tuple[str, ...]] = {}
    wheels_only: tuple[str, ...] = ()  # dependencies that take too long to compile
    subproject: str = ""  # the folder of a checkout that holds the first package
    # For `qdiff changes`: how the name of a base class or a decorator ends on a new pass or gate.
    pass_marks: tuple[str, ...] = ()
    gate_marks: tuple[str, ...] = ()
    passes_in: tuple[str, ...] = ()  # the packages whose passes keep a circuit's meaning
    new_specimens: tuple[str, ...] = ()  # expressions to try, with {name} and {arguments}
    needless: tuple[str, ...] = ()  # modules that it imports if it can, at great cost and in vain
    used_by_scripts: tuple[str, ...] = ()  # modules beside `modules`, if they are there
    environment: Mapping[str, str] = {}  # variables for its worker
    settings: tuple[str, ...] = ()  # the user's files that it reads as it loads
    newest_python: tuple[int, int] | None = None
    # What runs from a cached environment where the SDK cannot live in qdiff's own.
    cached_release: str | None = None
    optional_steps: Mapping[str, OptionalStep] = {}

    @property
    def release_apart(self) -> str | None:
        """Returns `cached_release`, if the SDK cannot run in qdiff's own environment here."""
        if self.newest_python:
            return self.cached_release if sys.version_info[:2] > self.newest_python else None
        return (
            None if not self.cached_release or find_spec(self.modules[0]) else self.cached_release
        )

    @property
    def requirements(self) -> list[Requirement]:
        from packaging.requirements import Requirement  # slow to import

        return list(map(Requirement, self.packages))

    @property
    def import_name(self) -> str:
        return self.modules[0].partition(".")[0]

    @property
    def package(self) -> str:
        return self.requirements[0].name


def default_sdks() -> tuple[str, ...]:
    return tuple(name for name, each in _built_in().items() if each.is_default)


def built_in_sdks() -> tuple[str, ...]:
    return tuple(_built_in())


def built_in_manifests() -> list[Manifest]:
    return list(_built_in().values())


def find_sdk(name: str) -> Manifest | None:
    """Returns the SDK's manifest. A built-in one is found without the slow entry points."""
    return _built_in().get(name) or all_sdks().get(name)


def own_versions(sdk: str, versions: Mapping[str, str]) -> dict[str, str]:
    """Returns the versions of the SDK's own packages. Without a manifest, only their names tell."""
    manifest = _built_in().get(sdk)
    names = manifest.own_packages if manifest else sorted(n for n in versions if sdk in n)
    return {name: versions[name] for name in names if name in versions}


def _read(path: Path, name: str) -> Manifest:
    names = {"name": name, "adapter": f"{ADAPTERS.name}.{name}"}
    return msgspec.convert(read_toml(path) | names, Manifest)


@cache
def _built_in() -> dict[str, Manifest]:
    paths = ADAPTERS.glob("*/manifest.toml")
    manifests = [_read(path, path.parent.name) for path in paths]
    return {each.name: each for each in sorted(manifests, key=lambda each: each.order)}


@cache
def all_sdks() -> dict[str, Manifest]:
    from importlib.metadata import entry_points

    sdks = dict(_built_in())
    for entry in entry_points(group="qdiff.adapters"):
        own = ADAPTERS / f"{entry.name}.toml"
        if entry.module == f"{ADAPTERS.name}.{entry.name}" and own.exists():
            sdks[entry.name] = _read(own, entry.name)
        assert entry.dist
        name = entry.dist.name
        is_extra = entry.name in (entry.dist.metadata.get_all("Provides-Extra") or ())
        package = f"{name}[{entry.name}]" if is_extra else name
        outside = Manifest(entry.name, entry.module, (package,), modules=(name,), subproject=name)
        sdks.setdefault(entry.name, outside)
    return sdks
