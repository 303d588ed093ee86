"""Some steps need packages that qdiff does not install, and so an environment of their own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from qdiff._files import read_toml
from qdiff.workers.sdks import ADAPTERS, Manifest, find_sdk
from qdiff_adapters.conversion_messages import CONVERT

Need = tuple[str, Mapping[str, str]]  # a step's name and options


class Converter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is all that the host knows of a built-in converter: its table in converters.toml."""

    packages: tuple[str, ...]  # requirements to install
    modules: tuple[str, ...]  # that must import in a new environment
    # The SDKs that it converts from and to, each with what more that takes.
    reads: Mapping[str, tuple[str, ...]]
    writes: Mapping[str, tuple[str, ...]]
    wheels_only: tuple[str, ...] = ()  # dependencies whose source archives do not build


@cache
def built_in_converters() -> dict[str, Converter]:
    tables = read_toml(ADAPTERS / "converters" / "converters.toml")
    return msgspec.convert(tables, dict[str, Converter])


def with_needs(sdk: Manifest, needs: Sequence[Need]) -> Manifest:
    """Returns the manifest of an environment that holds the SDK, and all that these steps need."""
    whole = current = sdk
    for name, options in needs:
        if name != CONVERT:
            step = current.optional_steps[name]
            whole = _with_packages(whole, step.packages, step.modules)
            continue
        target = find_sdk(options["to"])
        assert target, "the name was checked when the spec was read"
        if converter := built_in_converters().get(options["by"]):
            further = converter.reads[current.name] + converter.writes[target.name]
            whole = _with_packages(whole, converter.packages + further, converter.modules)
            whole = replace(whole, wheels_only=whole.wheels_only + converter.wheels_only)
        whole, current = _with_sdk(whole, target), target
    return whole


def _with_packages(sdk: Manifest, packages: Sequence[str], modules: Sequence[str]) -> Manifest:
    return replace(
        sdk,
        packages=tuple(dict.fromkeys([*sdk.packages, *packages])),
        modules=tuple(dict.fromkeys([*sdk.modules, *modules])),
        needless=(),
    )


def _with_sdk(sdk: Manifest, other: Manifest) -> Manifest:
    pythons = [each.newest_python for each in (sdk, other) if each.newest_python]
    return replace(
        _with_packages(sdk, other.packages, other.modules),
        wheels_only=sdk.wheels_only + other.wheels_only,
        used_by_scripts=sdk.used_by_scripts + other.used_by_scripts,
        settings=sdk.settings + other.settings,
        environment={**other.environment, **sdk.environment},
        newest_python=min(pythons, default=None),
    )
