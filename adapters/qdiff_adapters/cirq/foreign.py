"""This module tells a round trip that Cirq gets wrong from one that a user's class cannot make."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import cirq

from qdiff_adapters.cirq.inert_text import objects_in
from qdiff_adapters.interface import Unsupported


@contextlib.contextmanager
def excuse_foreign(circuit: Any, round_trip: Callable[[Any], Any], form: str) -> Iterator[None]:
    """Makes an error Unsupported if a gate, qubit or tag that is not Cirq's fails by itself."""
    try:
        yield
    except Exception:
        for each in filter(_is_foreign, _parts_of(circuit)):
            try:
                round_trip(each)
            except Exception:
                raise Unsupported(f"the class {type(each).__name__} has no {form}") from None
        raise


def _parts_of(circuit: Any) -> Iterator[Any]:
    for each in objects_in(circuit):
        if isinstance(each, (cirq.Gate, cirq.Operation, cirq.Qid)):
            yield each
        if isinstance(each, (cirq.Operation, cirq.Moment, cirq.AbstractCircuit)):
            yield from (tag for tag in getattr(each, "tags", ()) if not isinstance(tag, str))


def _is_foreign(value: Any) -> bool:
    """Says whether the value's class is not Cirq's own.

    Cirq promises nothing for `contrib`, or for the gates of its tests.
    """
    package, *inner = type(value).__module__.split(".")
    return package not in ("cirq", "cirq_google") or inner[:1] in (["contrib"], ["testing"])
