"""This module writes the JSON report, reads it back, and gives its schema."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from qdiff._errors import UsageError
from qdiff._files import read_text
from qdiff.results.model import FORMAT, Report


def json_pieces(report: Report, own: Mapping[str, Any] | None = None) -> Iterator[str]:
    """Yields the JSON one circuit a line, so that a long run is never in memory at once.

    `own` holds the keys that only this command has.
    """
    rest = replace(report, circuits=()).to_json()
    del rest["circuits"]
    head = json.dumps({**rest, **(own or {})}, indent=1).removesuffix("\n}")
    yield f'{head},\n "{_key_of_circuits(report.command)}": ['
    for index, circuit in enumerate(report.circuits):
        yield ("," if index else "") + "\n  " + json.dumps(msgspec.to_builtins(circuit))
    yield "\n ]\n}\n"


def _key_of_circuits(command: object) -> str:
    return "pairs" if command == "equiv" else "circuits"  # whose `circuits` are the two names


def read_report(path: Path) -> Report:
    try:
        document = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        place = f"{path}:{error.lineno}:{error.colno}"
        raise UsageError(f"{place}: this is not a whole JSON report: {error.msg}") from None
    except RecursionError:
        raise UsageError(f"{path}: this is not a qdiff report: it nests too deeply") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int:
        raise UsageError(f"{path}: this is not a qdiff report: it states no format")
    if version > FORMAT:
        raise UsageError(f"{path}: its format is {version}, which needs a newer qdiff")
    try:
        circuits = document.get(_key_of_circuits(document.get("command")))
        return msgspec.convert({**document, "circuits": circuits}, Report)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: the report is damaged: {error}") from None


def schema() -> dict[str, Any]:
    definitions = msgspec.json.schema(Report)["$defs"]
    report = definitions.pop("Report")
    report["properties"] = {"format": {"const": FORMAT}, **report["properties"]}
    report["required"].insert(0, "format")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **report,
        "$defs": definitions,
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
