"""This module reads comments like `// qdiff: observable Z0` and `// qdiff: gradient at a=0.5`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from qdiff.ir import observables
from qdiff.qasm.directive_comments import MARK, Directive, scan
from qdiff.qasm.errors import QasmError
from qdiff.qasm.source import Source
from qdiff_adapters.circuit import Circuit, Observable

__all__ = [
    "MARK",
    "comments_for",
    "directives",
    "refuse_faulty",
    "stated_observables",
    "stated_point",
]


def directives(source: Source, kind: str) -> list[Directive]:
    """Returns the directives of a kind, with those that are faulty."""
    return [each for each in scan(source.text) if each.kind == kind]


def refuse_faulty(source: Source, *kinds: str) -> None:
    """Raises QasmError at the first comment that is nearly a directive of these kinds."""
    for each in scan(source.text):
        if each.fault and each.kind in kinds:
            raise source.place(QasmError(each.fault), each.offset)


def stated_observables(source: Source, num_qubits: int) -> Iterator[Observable]:
    for _, text, offset, *_ in directives(source, "observable"):
        try:
            yield observables.parse(text, num_qubits)
        except observables.ObservableError as error:
            raise source.place(QasmError(str(error)), offset + error.offset) from None


def stated_point(source: Source) -> dict[str, str] | None:
    """Returns the inputs' values at which a gradient is asked for, or None if none is."""
    found = directives(source, "gradient")
    point: dict[str, str] = {}
    for _, text, offset, *_ in found:
        if not re.fullmatch(r"(at(\s+\w+=[^\s=]+)+)?", text):
            raise source.place(QasmError("expected `gradient at NAME=VALUE NAME=VALUE`"), offset)
        point |= dict(re.findall(r"(\w+)=(\S+)", text))
    return point if found else None


def comments_for(circuit: Circuit, point: Mapping[str, float]) -> Iterator[str]:
    yield from (f"// {MARK} observable {observables.spell(each)}" for each in circuit.observables)
    if point:
        yield f"// {MARK} gradient at " + " ".join(f"{n}={value!r}" for n, value in point.items())
