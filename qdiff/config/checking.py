"""msgspec validates what users write. This puts its complaints in their terms."""

from __future__ import annotations

import re
from typing import Any, TypeVar

import msgspec

from qdiff._errors import UsageError
from qdiff._files import unknown

S = TypeVar("S", bound=msgspec.Struct)


def checked(table: Any, kind: type[S], place: str = "") -> S:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
    key = re.split("[`[.]", path)[0]
    fields = {each.encode_name: each.type for each in msgspec.structs.fields(kind)}
    if found := re.fullmatch(
        "Object (contains unknown|missing required) field `(.*)`", problem, re.S
    ):
        is_unknown = found[1] == "contains unknown"
        problem = unknown("key", found[2], fields) if is_unknown else f"{found[2]} is missing"
    elif key:
        wanted = msgspec.json.schema(fields[key])
        wanted = next(
            (each for each in wanted.get("anyOf", ()) if each != {"type": "null"}), wanted
        )
        words = (
            "one of " + ", ".join(wanted["enum"])
            if "enum" in wanted
            else _WORDS.get(wanted.get("type", ""))
        )
        problem = f"{key} must be {wanted.get('description', words)}, not {table[key]!r}"
    raise UsageError(f"{place}: {problem}" if place else problem)


_WORDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "string": "a string",
    "array": "a list of strings",
    "object": "a table",
}
