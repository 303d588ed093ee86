"""This module reads comments like `// qdiff: observable Z0` and `// qdiff: gradient at a=0.5`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from qdiff.ir import observables
from qdiff.qasm.errors import QasmError
from qdiff.qasm.source import Source
from qdiff_adapters.circuit import Circuit, Observable

MARK = "qdiff:"
# Strings and block comments come first, so that nothing inside them is taken for one.
_PIECE = re.compile(
    r'"[^"\n]*"|/\*(?s:.*?)(?:\*/|\Z)|//[ \t]*qdiff:[ \t]*(?P<kind>\w+)[ \t]*(?P<rest>.*)|//.*'
)


class Directive(NamedTuple):
    """A directive is the text of a comment that speaks to qdiff, with its place."""

    text: str  # after its first word
    offset: int  # of that text, in the source


def directives(source: Source, kind: str) -> list[Directive]:
    pieces = _PIECE.finditer(source.text) if MARK in source.text else ()
    return [Directive(e["rest"].rstrip(), e.start("rest")) for e in pieces if e["kind"] == kind]


def unknown_kinds(source: Source) -> list[Directive]:
    """Returns each directive's first word that means nothing, as in `// qdiff: asert`."""
    pieces = _PIECE.finditer(source.text) if MARK in source.text else ()
    known = None, "assert", "observable", "gradient"
    return [Directive(e["kind"], e.start("kind")) for e in pieces if e["kind"] not in known]


def stated_observables(source: Source, num_qubits: int) -> Iterator[Observable]:
    for text, offset in directives(source, "observable"):
        try:
            yield observables.parse(text, num_qubits)
        except observables.ObservableError as error:
            raise source.place(QasmError(str(error)), offset + error.offset) from None


def stated_point(source: Source) -> dict[str, str] | None:
    """Returns the inputs' values at which a gradient is asked for, or None if none is."""
    found = directives(source, "gradient")
    point: dict[str, str] = {}
    for text, offset in found:
        if not re.fullmatch(r"(at(\s+\w+=[^\s=]+)+)?", text):
            raise source.place(QasmError("expected `gradient at NAME=VALUE NAME=VALUE`"), offset)
        point |= dict(re.findall(r"(\w+)=(\S+)", text))
    return point if found else None


def comments_for(circuit: Circuit, point: Mapping[str, float]) -> Iterator[str]:
    yield from (f"// {MARK} observable {observables.spell(each)}" for each in circuit.observables)
    if point:
        yield f"// {MARK} gradient at " + " ".join(f"{n}={value!r}" for n, value in point.items())
