"""This module reads `qdiff.toml`, or `[tool.qdiff]` in pyproject.toml.

docs/install.md gives the keys.
"""

from __future__ import annotations

import re
import shlex
import time
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from qdiff._errors import UsageError
from qdiff._files import read_text, read_toml
from qdiff.config.noise import parse_noise
from qdiff.config.options import GROUP_OF, RANDOM, Defaults, DeviceOptions, Options, Table
from qdiff.config.trust import code_in_spec, refuse_code
from qdiff.config.validation import checked
from qdiff.qasm.program import EVERY_OTHER
from qdiff_adapters.protocol import TARGET


class _File(Table, frozen=True):
    defaults: Mapping[str, Any] = {}
    backends: Mapping[str, Any] = {}
    issue: Annotated[tuple[Any, ...], Meta(description="an array of tables")] = ()


def configured(
    path: Path | None = None, defaults: Mapping[str, Any] | None = None, **given: Any
) -> Options:
    """Returns the options given, laid over the configuration's, over the command's defaults.

    None or an empty value counts as not given.

    A configuration may name code only if `path` names it.
    """
    is_named = path is not None
    path, table = _find(path)
    settings = _settings(path, table) if path else {}
    chosen = _keyed({name: value for name, value in given.items() if _is_given(value)})
    settings = _keyed(defaults or {}) | settings
    if "shots" in chosen and "detect" in chosen:
        raise UsageError("--detect chooses the number of shots, so it cannot go with --shots")
    if "shots" in chosen:
        settings.pop("detect", None)
    chosen["known-files"] = (*chosen.get("known-files", ()), *settings.get("known-files", ()))
    options = _checked_options(settings | chosen)
    parse_noise(options.asked.noise)
    if path and not is_named:
        options = _without_code(options, chose_backends="backends" in chosen)
    params = (
        {EVERY_OTHER: RANDOM, **options.asked.params}
        if options.asked.sweep
        else options.asked.params
    )
    return options.using(params=params, run=str(time.time_ns()))


def _checked_options(settings: Mapping[str, Any]) -> Options:
    """Checks each group by itself, so that a complaint names the option and not its group."""
    tables: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for key, value in settings.items():
        tables[GROUP_OF.get(key.replace("-", "_"), "")][key] = value
    options = checked(tables.pop("", {}), Options)
    groups = {name: checked(table, type(getattr(options, name))) for name, table in tables.items()}
    return options.using(**groups)


def _without_code(options: Options, chose_backends: bool) -> Options:
    """Refuses the file's code where this run would use it, and drops the rest of its code."""
    remedy = f"if you trust the file, give it as --config {shlex.quote(options.file.config)}"
    named, devices = options.file.named_backends, options.file.devices
    for spec in options.backends:
        name, plus, steps = spec.partition("+")
        whole = named.get(name, name) + plus + steps
        files_part = named.get(name, "") if chose_backends else whole
        refuse_code(code_in_spec(files_part), options.file.config, remedy)
        for each in (name, *re.findall(rf",{TARGET}=([^,+]*)", whole)):
            if each in devices:
                refuse_code(f"the factory {devices[each].factory!r}", options.file.config, remedy)
    harmless = {name: spec for name, spec in named.items() if not code_in_spec(spec)}
    return options.using(named_backends=harmless, devices={})


def _keyed(values: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the values under the file's keys, which have - where Python's names have _."""
    return {name.replace("_", "-"): value for name, value in values.items()}


def _is_given(value: object) -> bool:
    return bool(value) if isinstance(value, tuple) else value is not None


def _find(named: Path | None) -> tuple[Path | None, Any]:
    """Returns the named configuration, or else the nearest one up to the repository's root."""
    if named:
        return named, _table_in(named) or {}
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / "qdiff.toml", folder / "pyproject.toml"):
            is_ours = path.is_file() and (path.name == "qdiff.toml" or "qdiff" in read_text(path))
            if is_ours and (table := _table_in(path)) is not None:
                return path, table
        if (folder / ".git").exists():
            break
    return None, {}


def _table_in(path: Path) -> Any:
    document = read_toml(path)
    if path.name != "pyproject.toml":
        return document
    tools = document.get("tool")
    return tools.get("qdiff") if isinstance(tools, dict) else None


def _settings(path: Path, table: Any) -> dict[str, Any]:
    given = table if isinstance(table, dict) else {}
    for key in Defaults.__struct_encode_fields__:
        if key in given and not (key == "backends" and isinstance(given[key], dict)):
            raise UsageError(f"{path}: {key} belongs in the table [defaults]")
    file = checked(table, _File, str(path))
    defaults, named, devices = checked(file.defaults, Defaults, str(path)), {}, {}
    if defaults.shots and defaults.detect:
        raise UsageError(f"{path}: detect chooses the number of shots, so it cannot go with shots")
    for name, entry in file.backends.items():
        if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII) or not isinstance(entry, str | dict):
            raise UsageError(
                f'{path}: a named backend is written as name = "spec", unlike {name!r}'
            )
        if isinstance(entry, str):
            named[name] = _anchored(entry, path)
            continue
        devices[name] = checked(entry, DeviceOptions, f"{path}: backends.{name}")
        if name in defaults.backends:
            why = "which runs only when -b names it: not by default"
            raise UsageError(f"{path}: {name} is a device, {why}")
    anchored = {
        "backends": [_anchored(each, path) for each in defaults.backends],
        "known-files": [
            str(path.parent / Path(each).expanduser()) for each in defaults.known_files
        ],
    }
    return {
        **{key: anchored.get(key, value) for key, value in file.defaults.items()},
        "config": str(path),
        "known-tables": file.issue,
        "named-backends": named,
        "devices": devices,
    }


def _anchored(spec: str, config: Path) -> str:
    """Returns the spec with a relative path after '@' counted from the configuration's folder."""
    sdk, at, rest = spec.partition("@")
    return f"{sdk}@{config.parent.absolute()}/{rest}" if at and rest.startswith(".") else spec
