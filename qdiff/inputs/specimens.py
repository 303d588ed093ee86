"""A specimen is a circuit around an SDK's public gate class, from its adapter's specimens.toml."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache

from qdiff._files import read_toml
from qdiff.inputs.files import Input
from qdiff.workers.sdks import ADAPTERS
from qdiff_adapters.protocol import SPECIMEN, Original

TAG = "classes"


@cache
def _expressions(sdk: str) -> list[tuple[str, str, bool]]:
    path = ADAPTERS / sdk / "specimens.toml"
    tables = read_toml(path) if path.is_file() else {}
    kinds = {"any_input": True, "from_zero": False}
    rows = ((tables.get(kind, {}), is_any) for kind, is_any in kinds.items())
    return [(name, text, is_any) for table, is_any in rows for name, text in table.items()]


def specimens(sdk: str, seed: int = 0) -> list[Input]:
    """Returns an input for each of the SDK's specimens.

    The seed draws their angles and matrices.
    """
    return [specimen(sdk, *row, seed) for row in _expressions(sdk)]


def specimen(sdk: str, name: str, expression: str, takes_any_input: bool, seed: int) -> Input:
    """Returns the input around one expression."""
    original = Original(SPECIMEN, text=json.dumps([expression, takes_any_input, seed]))
    return Input(f"corpus/{TAG}/{sdk}/{name}", original=original, sdk=sdk)


def redrawn(given: Input, seed: int) -> Input:
    """Returns a specimen with other angles and matrices."""
    assert given.original and given.original.text
    text = json.dumps([*json.loads(given.original.text)[:2], seed])
    return replace(given, original=given.original._replace(text=text))
