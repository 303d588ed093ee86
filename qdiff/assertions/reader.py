"""This module finds a listing's assertions, and the places in its circuit where they apply.

The readers skip comments. So each assertion is preceded by gates that no program holds, on the
qubits that it names, and the text is read again. Loops, subroutines and aliases then mean for an
assertion just what they mean for a gate.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from qdiff import qasm
from qdiff._errors import InvalidFile, UsageError
from qdiff.assertions import claims
from qdiff.assertions.claims import Claim, Operand
from qdiff.assertions.expressions import Mistake
from qdiff.assertions.sites import Site, Value, sites_in
from qdiff.inputs.listing import Line, Listing
from qdiff.inputs.provenance import trace
from qdiff.ir.compact import read_by, split_final_measurements, written_bits
from qdiff.qasm import directives
from qdiff.qasm.errors import quoted
from qdiff.qasm.tokens import Token, splice, tokenize
from qdiff_adapters.circuit import Circuit, Gate, Nested, Operation, qubits_in, walk

# Global phases that no program has. A claim's number is added to the first.
_CLAIM, _OPERAND, _END = 2 * 10**15, 2 * 10**15 - 1, 2 * 10**15 - 2
_QUBIT_WORDS, _BIT_WORDS = ("qubit", "qreg", "let"), ("bit", "creg")
_NUMBER_WORDS = ("int", "uint", "float", "angle", "bool")
_LOCAL_BITS = "local bit"  # stands for the word that declares bits in a block, or as an argument
_LARGEST_NUMBER = 2**53  # a marker's angle is a float, which rounds whole numbers from here on


@dataclass(frozen=True)
class Asserting:
    """This is a circuit with a `Site` wherever one of its claims applies."""

    listing: Listing
    claims: Sequence[Claim]
    circuit: Circuit
    _marked: Listing  # with the same lines

    @cached_property
    def sites(self) -> list[Site]:
        return sites_in(self.circuit.body)

    def line_of(self, claim: Claim) -> Line:
        return self.listing.line_at(claim.offset)

    @cached_property
    def _traced(self) -> tuple[list[Operation], list[tuple[int | None, ...]]]:
        traced = trace(self._marked)
        pairs = zip(traced.offsets, traced.calls, strict=True)
        return list(walk(traced.circuit.body)), [(own, *reversed(calls)) for own, calls in pairs]

    def causes(self, site: Site) -> list[Line]:
        """Returns the lines of all that can have changed what the site sees, the latest first.

        A line of a gate or a subroutine is followed by the calls that led to it.
        """
        operations, offsets = self._traced
        starts = [i for i, op in enumerate(operations) if (_phase(op) or 0) >= _CLAIM]
        end = starts[site.number]
        # In a loop, what comes after the site also comes before it.
        for place, op in enumerate(operations[:end]):
            if isinstance(op, Nested) and len(op.bodies) == 1:
                end = max(end, place + len(list(walk([op]))))
        found = [at for place in _influences(operations[:end], site) for at in offsets[place]]
        # An include's text begins and ends within a line, so a row's end says whose it is.
        ends = [i for i, char in enumerate(self.listing.text) if char == "\n"]
        rows = (
            self._marked.text.count("\n", 0, at) for at in dict.fromkeys(found) if at is not None
        )
        return [self.listing.line_at(ends[row]) for row in dict.fromkeys(rows)]


def _influences(operations: Sequence[Operation], site: Site) -> Iterator[int]:
    """Yields the places of those that can have changed what the site sees, the latest first."""
    qubits = set(site.qubits)
    bits = {bit for each in site.values if each.kind == "bits" for bit in each.places}
    for place, op in reversed(list(enumerate(operations))):
        if isinstance(op, Gate) and op.params[:1] == (_OPERAND,):
            continue
        if qubits.intersection(qubits_in([op])) or bits & written_bits([op]):
            if not isinstance(op, Nested):
                qubits.update(qubits_in([op]))
            bits |= read_by(op)
            yield place


def causes_at_the_end(listing: Listing, after: Sequence[Operation], site: Site) -> list[Line]:
    """Returns the suspect lines of a site that follows the circuit's gates, and then `after`.

    Of an SDK's own circuit they are lines of Python, and those that are not known are left out.
    """
    traced = trace(listing)
    paths = zip(walk(traced.circuit.body), traced.offsets, traced.calls, strict=True)
    offsets = {id(op): (own, *reversed(calls)) for op, own, calls in paths}
    operations = list(walk([*split_final_measurements(traced.circuit)[0], *after]))
    found = (at for e in _influences(operations, site) for at in offsets.get(id(operations[e]), ()))
    lines = [listing.line_at(at) for at in dict.fromkeys(found) if at is not None]
    if listing.python is not None:
        lines = [each for line in lines for each in line.python]
    return list(dict.fromkeys(lines))


def has_assertions(listing: Listing) -> bool:
    return bool(directives.directives(listing.source, "assert"))


def read_assertions(listing: Listing) -> Asserting:
    """Returns the listing's circuit with its assertions in place, or raises InvalidFile."""
    try:
        return _read(listing)
    except Mistake as mistake:
        error = listing.source.place(qasm.QasmError(str(mistake)), mistake.offset)
    except qasm.QasmError as placed:
        error = placed
    file = error.file or listing.name
    raise InvalidFile(error.message, file, error.line, error.column, error.excerpt())


def claim_at_the_end(circuit: Circuit, text: str) -> Asserting:
    """Returns the circuit with a claim about its registers after its last operation."""
    if "\n" in text or "\r" in text:
        raise UsageError("a claim is one line")
    heading = qasm.write(replace(circuit, body=()), 3)
    own = read_assertions(
        Listing.of_text(f"{heading}// {directives.MARK} assert {text}\n", "claim")
    )
    whole = replace(circuit, body=(*circuit.body, *own.sites))
    return replace(own, circuit=whole)


def _read(listing: Listing) -> Asserting:
    text, tokens = listing.text, list(tokenize(listing.text))
    directives.refuse_faulty(listing.source, "assert")
    stated = directives.directives(listing.source, "assert")
    found = [claims.parse(each.text, each.offset) for each in stated]
    kinds = [
        [_kind_of(each, scope, listing.circuit) for each in claim.operands]
        for claim, scope in zip(found, _scopes(tokens, found), strict=True)
    ]
    edits = [
        (stated[number].comment, stated[number].comment, _markers(number, claim, kinds[number]))
        for number, claim in enumerate(found)
    ]
    try:
        marked = listing.edited(splice(text, edits))
    except qasm.QasmError as error:
        on_line = (e for e in stated if text.count("\n", 0, e.comment) + 1 == error.line)
        claim = next(on_line, stated[0])
        raise Mistake(error.message, Token("end", "", claim.offset)) from None
    circuit = marked.circuit
    body = tuple(_Binder(found, kinds, circuit).block(circuit.body))
    return Asserting(listing, found, replace(circuit, body=body), marked)


def _scopes(tokens: list[Token], found: Iterable[Claim]) -> Iterator[dict[str, str]]:
    """Yields for each claim the names that it can see, each with the word that declares it."""
    starts, at = [each.start for each in tokens], 0
    scopes: list[dict[str, str]] = [{}]
    heads: list[str] = [""]  # the first word of each open block's statement, and of this one
    pending: dict[str, str] = {}  # a loop's variable or a subroutine's parameters
    word, brackets, depth = "", 0, 0
    for claim in found:
        end = bisect_left(starts, claim.offset)
        for token in tokens[at:end]:
            heads[-1] = heads[-1] or token.text
            brackets += (token.text == "[") - (token.text == "]")
            depth += (token.text == "(") - (token.text == ")")
            if token.text == "{":
                scopes.append({**scopes[-1], **pending})
                heads.append("")
            elif token.text == "}":
                del scopes[-1], heads[-1]
            elif brackets or token.text == "]":
                continue
            elif word and token.kind == "name" and token.text not in _NUMBER_WORDS:
                is_pending = bool(depth) or heads[-1] == "for"
                if word in _BIT_WORDS and (is_pending or len(scopes) > 1):
                    word = _LOCAL_BITS
                (pending if is_pending else scopes[-1])[token.text] = word
            if token.text in (";", "}") and not brackets:
                is_range = (
                    token.text == "}"
                    and heads[-1] == "for"
                    and tokens[bisect_left(starts, token.start) - 1].text not in (";", "{", "}")
                )
                if not is_range:
                    heads[-1], pending = "", {}
            is_type = token.text in (*_QUBIT_WORDS, *_BIT_WORDS, *_NUMBER_WORDS, "for")
            word = token.text if is_type else ""
        at, here = end, Token("end", "", claim.offset)
        if "gate" in heads:
            raise Mistake("a gate's body cannot hold an assertion; a subroutine's can", here)
        if heads[-1] or not end or (tokens[end:] and tokens[end].text == "else"):
            raise Mistake("an assertion stands between two statements; braces may help", here)
        yield scopes[-1]


def _kind_of(operand: Operand, scope: dict[str, str], circuit: Circuit) -> str:
    name = operand.name
    word = "qubit" if name.kind == "physical" else scope.get(name.text)
    if not word:
        raise Mistake(f"{quoted(name.text)} is not declared here", name)
    is_output = any(each.name == name.text for each in circuit.bit_registers)
    if word == _LOCAL_BITS or (word in _BIT_WORDS and not is_output):
        raise Mistake(f"{quoted(name.text)} is no output of the circuit", name)
    if word in _QUBIT_WORDS:
        return "qubits"
    return "bits" if word in _BIT_WORDS else "number"


def _markers(number: int, claim: Claim, kinds: Sequence[str]) -> str:
    pieces = [f"gphase({_CLAIM + number}.0);"]
    for operand, kind in zip(claim.operands, kinds, strict=True):
        if kind != "qubits" and (operand.is_old or claim.kind not in ("expression", "probability")):
            raise Mistake(f"{quoted(operand.name.text)} must be qubits here", operand.name)
        pieces.append(f"gphase({_OPERAND}.0);")
        if kind == "qubits":
            pieces.append(f"U({_OPERAND}.0, 0, 0) {operand.text};")
        elif kind == "number" or operand.subscript:
            pieces.append(
                f"gphase({operand.text if kind == 'number' else operand.subscript[1:-1]});"
            )
    return " ".join([*pieces, f"gphase({_END}.0);"])


def _phase(operation: Operation) -> float | None:
    if isinstance(operation, Gate) and operation.name == "gphase" and operation.params:
        return operation.params[0]
    return None


class _Binder:
    """A binder turns each run of markers into a site."""

    def __init__(
        self, found: Sequence[Claim], kinds: Sequence[Sequence[str]], circuit: Circuit
    ) -> None:
        self._claims, self._kinds, self._count = found, kinds, 0
        self._bits = {each.name: tuple(each.indices) for each in circuit.bit_registers}

    def block(self, body: Iterable[Operation]) -> Iterator[Operation]:
        operations = iter(body)
        for op in operations:
            if isinstance(op, Nested):
                yield op.with_bodies([tuple(self.block(each)) for each in op.bodies])
            elif 0 <= (number := (_phase(op) or 0) - _CLAIM) < len(self._claims):
                yield self._site(int(number), operations)
            else:
                yield op

    def _site(self, number: int, operations: Iterator[Operation]) -> Site:
        claim, groups = self._claims[number], list[list[Operation]]()
        for op in operations:
            if _phase(op) == _END:
                break
            if _phase(op) == _OPERAND:
                groups.append([])
            else:
                groups[-1].append(op)
        values = tuple(map(self._value, claim.operands, self._kinds[number], groups))
        pairs = zip(claim.operands, values, strict=True)
        named = [q for e, v in pairs if v.kind == "qubits" and not e.is_old for q in v.places]
        site = Site(tuple(dict.fromkeys(named)), claim, values, self._count)
        self._count += 1
        if claim.kind not in ("expression", "probability") and len(site.qubits) < len(named):
            raise Mistake("a qubit is named twice", claim.operands[-1].name)
        if claim.kind in ("entangled", "separable") and len(named) < 2:
            raise Mistake(f"{claim.kind} needs two qubits or more", claim.operands[0].name)
        if claim.kind == "state":
            site.subspace  # noqa: B018 (for its mistakes)
        return site

    def _value(self, operand: Operand, kind: str, markers: list[Operation]) -> Value:
        name = operand.name
        if not all(isinstance(each, Gate) for each in markers):
            raise Mistake(f"{quoted(operand.text)} depends on a measurement", name)
        if kind == "qubits":
            if not markers:
                raise Mistake(f"{quoted(operand.text)} holds no qubit", name)
            return Value("qubits", tuple(qubit for each in markers for qubit in qubits_in([each])))
        number = float(sum(_phase(each) or 0 for each in markers))
        if kind == "number":
            if abs(number) >= _LARGEST_NUMBER:
                raise Mistake(f"{quoted(operand.text)} is past the limit of 2**53", name)
            return Value("number", (), int(number) if number.is_integer() else number)
        bits = self._bits[name.text]
        if operand.subscript and not (number.is_integer() and -len(bits) <= number < len(bits)):
            raise Mistake(f"index {number:g} is out of range: the size is {len(bits)}", name)
        return Value("bits", (bits[int(number)],) if operand.subscript else bits)
