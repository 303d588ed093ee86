"""This module finds the statement that each operation of a circuit came from.

The readers keep no places. So a global phase whose angle is an offset goes before each statement,
the text is read again, and those markers are taken out.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.inputs.listing import Listing
from qdiff.ir.modifiers import body_of, controlled, inverse, split_controls, whole_exponent
from qdiff.qasm.tokens import tokenize
from qdiff_adapters.circuit import Barrier, Circuit, Definition, Gate, Nested, Operation

# No real angle is this large, and a float still holds every whole number here.
_STATEMENT = 3 * 10**15
_BRANCH = 4 * 10**15
_OFFSETS = 10**9
_LONGEST_POWER = 10_000  # gates and markers, once it is spelled out
_ONLY_DECLARES = ("include", "qreg", "creg", "qubit", "const", "input", "output", "let", "opaque")

# A path has the offsets of the calls that lead to a statement, and then its own.
_Path = tuple[int, ...]


@dataclass(frozen=True)
class Traced:
    """This is a circuit with each operation's offset in its text.

    Users' gates are spelled out, so that the gates inside them can be told apart.
    """

    circuit: Circuit
    # For each operation in `walk` order. None for a branch that the source does not spell out.
    offsets: Sequence[int | None]
    # For each too: the calls of gates and subroutines that led to it, the outermost first.
    calls: Sequence[tuple[int, ...]]


def trace(listing: Listing) -> Traced:
    try:
        marked = listing.reread(_with_markers(listing))
    except qasm.QasmError as error:
        raise UsageError(f"{listing.name}: its lines cannot be traced: {error.message}") from None
    tracer = _Tracer(listing)
    body = tuple(tracer.block(marked.body, ()))
    return Traced(
        replace(marked, body=body),
        [e[-1] if e else None for e in tracer.paths],
        [e[:-1] for e in tracer.paths],
    )


def _with_markers(listing: Listing) -> str:
    def marker(kind: int, offset: int) -> str:
        return f" gphase({kind + offset}.0); "

    is_two = listing.program.version == 2
    # At one offset: first what closes, then what opens, and then a statement's marker.
    insertions: list[tuple[int, int, str]] = []
    for body in () if is_two else listing.outline.bodies:
        is_branch = body.head.text in ("if", "while", "case")
        branch = marker(_BRANCH, body.head.start) if is_branch else ""
        if listing.text[body.start] == "{":
            insertions.append((body.start + 1, 0, branch))
        else:
            insertions += [(body.start, 1, "{" + branch), (body.end, 0, "}")]
    for statement in listing.outline.statements:
        start = statement.guard if is_two and statement.guard is not None else statement.start
        if statement.tokens[0].text not in _ONLY_DECLARES:
            insertions.append((start, 2, marker(_STATEMENT, start)))
    pieces, done = [], 0
    for offset, _, text in sorted(insertions):
        pieces += [listing.text[done:offset], text]
        done = offset
    return "".join([*pieces, listing.text[done:]])


def _marked(operation: Operation, kind: int) -> int | None:
    is_phase = isinstance(operation, Gate) and operation.name == "gphase" and operation.params
    if isinstance(operation, Gate) and is_phase and 0 <= operation.params[0] - kind < _OFFSETS:
        return int(operation.params[0] - kind)
    return None


def _is_too_long(definition: Definition, exponent: int) -> bool:
    return abs(exponent) > 1 and abs(exponent) * definition.size > _LONGEST_POWER


class _Tracer:
    def __init__(self, listing: Listing) -> None:
        self.paths: list[_Path] = []
        self._version = listing.program.version
        self._plain: dict[Definition, Definition] = {}
        self._statements = {each.start: each for each in listing.outline.statements}
        tokens = tokenize(listing.text) if "def" in listing.text else ()
        self._subroutines = [name for word, name in pairwise(tokens) if word.text == "def"]

    def block(self, body: Iterable[Operation], path: _Path) -> Iterator[Operation]:
        for operation in body:
            if (marked := _marked(operation, _STATEMENT)) is not None:
                path = (*self._callers(marked, path), marked)
            elif isinstance(operation, Barrier) or _marked(operation, _BRANCH) is not None:
                continue
            elif isinstance(operation, Gate):
                for gate, inner in self._spelled_out(operation, path):
                    self.paths.append(inner)
                    yield gate
            elif isinstance(operation, Nested):
                self.paths.append(self._head(operation.bodies[0], path))
                yield operation.with_bodies(tuple(self.block(b, path)) for b in operation.bodies)
            else:
                self.paths.append(path)
                yield replace(operation)  # a repeated statement shares one object

    def _callers(self, offset: int, before: _Path) -> _Path:
        """Returns the part of the last statement's path that calls this statement's subroutine."""
        statement = self._statements.get(offset)
        if not statement or statement.scope != "def":
            return ()
        name = self._subroutines[bisect(self._subroutines, offset, key=lambda e: e.start) - 1].text
        while before and all(each.text != name for each in self._statements[before[-1]].tokens):
            before = before[:-1]
        return before

    def _head(self, arm: Sequence[Operation], path: _Path) -> _Path:
        if self._version == 2:
            return path
        offset = _marked(arm[0], _BRANCH) if arm else None
        return () if offset is None else (offset,)

    def _spelled_out(self, gate: Gate, call: _Path) -> list[tuple[Gate, _Path]]:
        controls, bare = split_controls(gate)
        exponent = whole_exponent(bare.modifiers)
        if not gate.definition or exponent is None or _is_too_long(gate.definition, exponent):
            return [(self._unmarked(gate), call)]
        parts, path = [], call
        for inner in body_of(bare):
            if (marked := _marked(inner, _STATEMENT)) is not None:
                path = (*call, marked)
            elif isinstance(inner, Gate):
                parts += self._spelled_out(inner, path)
        if exponent < 0:
            parts = [(inverse(part), place) for part, place in reversed(parts)]
        return [(controlled(part, controls), place) for part, place in parts * abs(exponent)]

    def _unmarked(self, gate: Gate) -> Gate:
        definition = gate.definition
        if definition and definition not in self._plain:
            gates = (op for op in definition.body if isinstance(op, Gate))
            body = tuple(self._unmarked(op) for op in gates if _marked(op, _STATEMENT) is None)
            self._plain[definition] = Definition(definition.num_qubits, body)
        return replace(gate, definition=definition and self._plain[definition])
