"""msgspec validates what users write. This puts its complaints in their terms."""

from __future__ import annotations

import re
import reprlib
from typing import Any, TypeVar

import msgspec

from qdiff._errors import UsageError
from qdiff._text import unknown

S = TypeVar("S", bound=msgspec.Struct)

_WORDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "string": "a string, in quotes",
    "array": "a list of strings, in quotes",
    "object": "a table",
}


class InvalidTable(UsageError):
    """A table does not fit its struct. `key` is the one at fault, if any one is."""

    key = ""


def checked(table: Any, kind: type[S], place: str = "") -> S:
    """Returns the table as a struct, or raises InvalidTable with `place` before its message."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        key, problem = _explained(str(error), table, kind)
    mistake = InvalidTable(f"{place}: {problem}" if place else problem)
    mistake.key = key
    raise mistake


def _explained(complaint: str, table: Any, kind: type[msgspec.Struct]) -> tuple[str, str]:
    """Returns the key and the message. msgspec gives its path in the complaint's text alone."""
    problem, _, path = complaint.partition(" - at `$.")
    fields = {each.encode_name: each.type for each in msgspec.structs.fields(kind)}
    if found := re.fullmatch("Object contains unknown field `(.*)`", problem, re.S):
        return found[1], unknown("key", found[1], fields)
    if found := re.fullmatch("Object missing required field `(.*)`", problem):
        return found[1], f"{found[1]} is missing"
    if key := re.split("[`[.]", path)[0]:
        return key, f"{key} must be {_wanted(fields[key])}, not {reprlib.repr(table[key])}"
    return "", problem


def _wanted(annotation: Any) -> str:
    """Returns the description in a field's `Meta`, or else words for its type."""
    schema = msgspec.json.schema(annotation)
    if "description" not in schema:
        schema = next(
            (each for each in schema.get("anyOf", ()) if each != {"type": "null"}), schema
        )
    if "description" in schema:
        return str(schema["description"])
    if "enum" in schema:
        return "one of " + ", ".join(schema["enum"])
    return _WORDS.get(schema.get("type", ""), "of another type")
