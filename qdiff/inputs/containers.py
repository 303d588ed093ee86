"""This module finds the circuits in a JSON file that holds several, as in a list or under names."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from qdiff import qasm
from qdiff.qasm.source import decode, load
from qdiff.workers.sdks import built_in_manifests

Keys = tuple[str | int, ...]


def parts_of(path: Path) -> dict[str, Keys]:
    """Returns the keys that lead to each circuit, by its name, if the file is a container."""
    suffix = path.suffix.lower()
    marks = next((e.json_marks for e in built_in_manifests() if suffix in e.text_suffixes), None)
    if not marks or not path.is_file():  # a pipe can be read only once
        return {}
    try:
        found = list(_circuits(json.loads(decode(load(path), str(path))), marks, ()))
    except (qasm.QasmError, ValueError, RecursionError):
        return {}  # its reader says what is wrong
    named = {".".join(map(str, keys)): keys for keys in found if keys}
    if len(named) == len(found) and all(re.fullmatch(r"[\w.-]+", name) for name in named):
        return named
    return {str(number): keys for number, keys in enumerate(found) if keys}


def _circuits(node: object, marks: Mapping[str, Sequence[str]], keys: Keys) -> Iterator[Keys]:
    if isinstance(node, dict) and any(node.get(field) in marks[field] for field in marks):
        yield keys
    elif isinstance(node, dict | list):
        for key, each in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _circuits(each, marks, (*keys, key))
