"""`qdiff.toml`, or `[tool.qdiff]` in pyproject.toml. docs/configuration.md gives the keys."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from qdiff._files import read_toml, unknown
from qdiff.campaign.options import Options, UsageError, problem_with

_DEFAULTS = (
    *("backends", "deep", "mode", "shots", "seed", "timeout", "jobs", "test", "detect"),
    *("max-qubits", "reference", "known", "known-files"),
)
_SECTIONS = ("defaults", "backends", "issue")


def configured(path: Path | None = None, **given: Any) -> Options:
    """The options that were given (those not None or empty), over the configuration's."""
    path, table = _find(path)
    settings = _settings(path, table) if path else {}
    chosen = {name: value for name, value in given.items() if value is not None and value != ()}
    if "shots" in chosen and "detect" in chosen:
        raise UsageError("--detect chooses the number of shots, so it cannot go with --shots")
    if "shots" in chosen:
        settings.pop("detect", None)
    chosen["known_files"] = (*chosen.get("known_files", ()), *settings.get("known_files", ()))
    return Options(**{**settings, **chosen})


def _find(named: Path | None) -> tuple[Path | None, Any]:
    """The nearest, looking upwards as far as the root of the repository."""
    if named:
        return named, _table_in(named) or {}
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / "qdiff.toml", folder / "pyproject.toml"):
            is_ours = path.is_file() and (
                path.name == "qdiff.toml" or b"qdiff" in path.read_bytes()
            )
            if is_ours and (table := _table_in(path)) is not None:
                return path, table
        if (folder / ".git").exists():
            break
    return None, {}


def _table_in(path: Path) -> Any:
    document = read_toml(path, UsageError)
    if path.name != "pyproject.toml":
        return document
    tools = document.get("tool")
    return tools.get("qdiff") if isinstance(tools, dict) else None


def _settings(path: Path, table: Any) -> dict[str, Any]:
    def refuse(problem: str) -> UsageError:
        return UsageError(f"{path}: {problem}")

    if not isinstance(table, dict):
        raise refuse("tool.qdiff must be a table")
    for key, value in table.items():
        if key in _DEFAULTS and not (key == "backends" and isinstance(value, dict)):
            raise refuse(f"{key} belongs in the table [defaults]")
        if key not in _SECTIONS:
            raise refuse(unknown("key", key, [*_SECTIONS, *_DEFAULTS]))
        if key != "issue" and not isinstance(value, dict):
            raise refuse(f"{key} must be a table")
    settings: dict[str, Any] = {}
    for key, value in table.get("defaults", {}).items():
        if key not in _DEFAULTS:
            raise refuse(unknown("key", key, _DEFAULTS))
        name = key.replace("-", "_")
        if name in ("backends", "known_files"):
            if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
                raise refuse(f"{key} must be a list of strings")
            is_spec = name == "backends"
            value = tuple(_anchored(v, path) if is_spec else path.parent / v for v in value)
        elif problem := problem_with(name, value):
            raise refuse(problem)
        settings[name] = value
    named = settings["named_backends"] = {}
    for name, spec in table.get("backends", {}).items():
        if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII) or not isinstance(spec, str):
            raise refuse(f'a named backend is written as name = "spec", unlike {name!r}')
        named[name] = _anchored(spec, path)
    if "issue" in table:
        settings["known_tables"] = (table["issue"], str(path))
    return settings


def _anchored(spec: str, config: Path) -> str:
    """A relative path after '@' counts from the configuration's folder."""
    sdk, at, rest = spec.partition("@")
    return f"{sdk}@{config.parent.absolute()}/{rest}" if at and rest.startswith(".") else spec
