"""This module reads a circuit from Cirq's JSON, and refuses a file that could run code."""

from __future__ import annotations

import contextlib
import importlib
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import cirq
import sympy

from qdiff_adapters.cirq.inert_text import is_inert
from qdiff_adapters.script import Script

# Importing one of these teaches `read_json` its types.
_VENDORS = ("cirq_google", "cirq.contrib.json", "cirq_ionq", "cirq_pasqal", "cirq_rigetti")
_REFERENCES = {"VAL", "REF", "_ContextualSerialization", "_SerializedKey", "_SerializedContext"}
# Cirq keeps these fields as names, and never parses them.
_NAMES = {
    "sympy.Symbol": "name",
    "NamedQubit": "name",
    "NamedQid": "name",
    "MatrixGate": "name",
    "MeasurementKey": "name",
    "MeasurementGate": "key",
    "PauliMeasurementGate": "key",
    "TaggedOperation": "tags",
    "Moment": "tags",
    "Circuit": "tags",
    "FrozenCircuit": "tags",
}
# None of these turns a name back into a plain string, as a sweep or a pandas index would.
_PARTS_OF_CIRCUITS = (
    cirq.AbstractCircuit,
    cirq.Condition,
    cirq.Duration,
    cirq.Gate,
    cirq.MeasurementKey,
    cirq.Moment,
    cirq.Operation,
    cirq.ParamResolver,
    cirq.ProductOfSums,
    cirq.Qid,
    cirq.SumOfProducts,
)
_FIRST_SAFE_SYMPY = 1, 13  # earlier ones evaluate the `str` of any object


class _Contents(NamedTuple):
    types: dict[str, bool]  # each `cirq_type`, and whether it has any field
    risky_names: list[str]


def read_json(script: Script, text: str, *part: str | int) -> Any:
    """Returns the circuit that these keys lead to. Raises ValueError."""
    contents = _checked_contents(text)
    for name in contents.types:
        _import_vendor(script, name)
    if contents.risky_names and not _keeps_names_apart(contents):
        raise _refusal(contents.risky_names[0])
    found = script.module("cirq").read_json(json_text=text)
    for key in part:
        is_plain = isinstance(script.peek(found), (list, tuple, dict))
        found = found[key] if is_plain or isinstance(key, int) else _field(found, key)
    circuit = script.let("circuit", found)
    if not isinstance(script.peek(circuit), cirq.AbstractCircuit):
        raise ValueError(f"it holds a {type(script.peek(circuit)).__name__}, and no Cirq circuit")
    return circuit


def _field(holder: Any, name: str) -> Any:
    if not name.isidentifier() or name.startswith("_"):
        raise ValueError(f"{name!r} is no field of a Cirq object")
    return getattr(holder, name)


def _checked_contents(text: str) -> _Contents:
    """Raises ValueError if a Cirq object is given text that is neither inert nor a name."""
    contents = _Contents({}, [])

    def check(fields: dict[str, Any]) -> Any:
        if fields.get("cirq_type") is None:
            return fields  # checked with the Cirq object that holds it, if any does
        kind = str(fields.pop("cirq_type"))
        contents.types[kind] = contents.types.get(kind, False) or bool(fields)
        names = fields.pop(_NAMES[kind], None) if kind in _NAMES else None
        for each in names if _NAMES.get(kind) == "tags" and isinstance(names, list) else [names]:
            if isinstance(each, str):
                contents.risky_names.extend(_risky_texts(each))
            else:
                _require_inert(each)
        _require_inert(fields)
        return None

    json.loads(text, object_hook=check)
    return contents


def _require_inert(value: Any) -> None:
    for text in _risky_texts(value):
        raise _refusal(text)


def _risky_texts(value: Any) -> Iterator[str]:
    if isinstance(value, (list, dict)):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _risky_texts(each)
    elif isinstance(value, str) and not is_inert(value):
        yield value


def _refusal(text: str) -> ValueError:
    shown = text if len(text) <= 40 else f"{text[:40]}..."
    return ValueError(
        f"Cirq could run its text {shown!r} as Python. If you trust the file, "
        "call cirq.read_json in a function, and name that as FILE.py:NAME"
    )


def _factory_of(name: str) -> Any:
    return next(filter(None, (resolve(name) for resolve in cirq.DEFAULT_RESOLVERS)), None)


def _import_vendor(script: Script, name: str) -> None:
    """Raises ValueError if no installed package has this type."""
    if name in _REFERENCES:
        return
    for vendor in _VENDORS:
        if _factory_of(name) is None:
            with contextlib.suppress(ImportError):
                importlib.import_module(vendor)
    if (factory := _factory_of(name)) is None:
        raise ValueError(
            f"no installed package has the type {name!r}. Install the vendor's, such as "
            "cirq-google, or read the file in a function that is named as FILE.py:NAME"
        )
    for vendor in _VENDORS:  # a script must import it too
        if str(getattr(factory, "__module__", "")).startswith(vendor.replace(".json", "")):
            script.do(script.module("importlib").import_module(vendor))


def _keeps_names_apart(contents: _Contents) -> bool:
    """Returns whether nothing in the file can pass a name on to where text is evaluated."""

    def is_part_of_circuits(name: str) -> bool:
        if name in _REFERENCES or name == "complex" or name.startswith("sympy."):
            return True
        factory = _factory_of(name)
        return isinstance(factory, type) and issubclass(factory, _PARTS_OF_CIRCUITS)

    is_safe_sympy = tuple(map(int, sympy.__version__.split(".")[:2])) >= _FIRST_SAFE_SYMPY
    holders = (name for name, has_fields in contents.types.items() if has_fields)
    return is_safe_sympy and all(map(is_part_of_circuits, holders))
