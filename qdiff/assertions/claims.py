"""This module parses what one assertion says, before its names are looked up."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from qdiff.assertions import expressions
from qdiff.assertions.expressions import Expression, Mistake
from qdiff.qasm.errors import quoted
from qdiff.qasm.tokens import Token, tokenize

Keyword = Literal["zero", "uniform", "classical", "entangled", "separable", "state", "probability"]
Ket = Sequence[tuple[complex, str]]  # a sum: each term's factor, and a letter for each qubit

_KET = re.compile(r"\|([01+\-rl]+)[>⟩]")
_COMPARISON = re.compile(r"[=<>]|\bin\b")
# Cut off as a comment, this would leave of `q // 2 == 7` the mere claim that q is not 0.
_DIVISOR_AND_COMPARISON = re.compile(r"\s*+[0-9]++[\s)]*+(?:[=!]=|[<>]|in\s*+\{)")


class Operand(NamedTuple):
    """An operand is a name in a claim, with its subscript."""

    name: Token
    subscript: str  # with its brackets, if it has one
    is_old: bool = False

    @property
    def text(self) -> str:
        return self.name.text + self.subscript


@dataclass(eq=False)
class Claim:
    """A claim is what one assertion says, with its names not yet looked up."""

    text: str
    offset: int  # in the source, as are its tokens'
    kind: Keyword | Literal["expression"] = "expression"
    operands: list[Operand] = field(default_factory=list)
    test: Expression = all
    bounds: tuple[float, float] = 0.0, 1.0  # of a probability
    kets: Sequence[Ket] = ()  # which span the subspace

    @property
    def is_of_each_run(self) -> bool:
        """Says whether one run can refute the claim. Others speak of how often outcomes occur."""
        return self.kind in ("zero", "state", "expression")

    def take(self, tokens: Sequence[Token]) -> tuple[int, int]:
        """Adds the operand that the tokens begin with. Returns its number and count of tokens."""
        is_old = [each.text for each in tokens[:2]] == ["old", "("]
        start = 2 if is_old else 0
        if start == len(tokens) or tokens[start].kind not in ("name", "physical"):
            raise Mistake("expected a register or a qubit", tokens[min(start, len(tokens) - 1)])
        end, depth = start + 1, 0
        while end < len(tokens) and (depth or tokens[end].text == "["):
            if tokens[end].text == ";" or tokens[end].kind == "unclosed":
                break
            depth += (tokens[end].text == "[") - (tokens[end].text == "]")
            end += 1
        if depth:
            raise Mistake("this bracket is never closed", tokens[start + 1])
        if is_old and (end == len(tokens) or tokens[end].text != ")"):
            raise Mistake("old(...) takes one register or qubit", tokens[0])
        index = self.between(tokens[start].end, tokens[end - 1].end)
        self.operands.append(Operand(tokens[start], index, is_old))
        return len(self.operands) - 1, end + 1 if is_old else end

    def between(self, start: int, end: int) -> str:
        return self.text[start - self.offset : end - self.offset]

    def tokens(self, start: int = 0, end: int | None = None) -> list[Token]:
        found = tokenize(self.text[start:end])
        return [each._replace(start=each.start + start + self.offset) for each in found]


def parse(text: str, offset: int) -> Claim:
    """Reads the claim that stands at `offset` in the source, or raises Mistake."""
    stated, _, comment = text.partition("//")
    if _DIVISOR_AND_COMPARISON.match(comment) and not _COMPARISON.search(stated):
        slashes = Token("symbol", "//", offset + len(stated))
        raise Mistake("// begins a comment; whole numbers are divided by /", slashes)
    claim = Claim(stated.rstrip().removesuffix(";").rstrip(), offset)
    if not (tokens := claim.tokens()):
        raise Mistake("expected a claim, such as `zero q` or `a == b`", Token("end", "", offset))
    first, *rest = tokens
    # A register may be called `state` or `zero`.
    is_keyword = not rest or (rest[0].kind != "symbol" and rest[0].text not in ("in", "and", "or"))
    is_keyword = is_keyword or (first.text == "probability" and rest[0].text in ("(", "!"))
    keyword = next((e for e in get_args(Keyword) if is_keyword and e == first.text), None)
    if not keyword:
        opens_with_two_words = bool(rest) and first.kind != "symbol" and rest[0].kind == "name"
        if is_keyword and opens_with_two_words and "not" not in (first.text, rest[0].text):
            known = ", ".join(get_args(Keyword))
            raise Mistake(f"{quoted(first.text)} is no kind of claim: there are {known}", first)
        claim.test = expressions.parse(tokens, claim.take)
        return claim
    claim.kind = keyword
    if not rest:
        raise Mistake(f"expected qubits after {keyword}", first)
    if keyword == "probability":
        _read_probability(claim, rest)
    elif keyword == "state":
        _read_state(claim, rest)
    else:
        _read_list(claim, rest)
    return claim


def _read_list(claim: Claim, tokens: Sequence[Token]) -> None:
    while tokens:
        _, length = claim.take(tokens)
        if claim.operands[-1].is_old:
            raise Mistake("old(...) is for expressions", tokens[0])
        if tokens[length:] and (tokens[length].text != "," or not tokens[length + 1 :]):
            raise Mistake("expected a comma and more qubits, or the end", tokens[length])
        tokens = tokens[length + 1 :]


def _read_probability(claim: Claim, tokens: Sequence[Token]) -> None:
    words = [each.text for each in tokens]
    start = words.index("between") if "between" in words else 0
    middle = words.index("and", start) if "and" in words[start:] else 0
    if not 0 < start < middle - 1 < len(words) - 2:
        raise Mistake("expected `probability EXPRESSION between LOW and HIGH`", tokens[0])
    claim.test = expressions.parse(tokens[:start], claim.take)
    low, high = map(expressions.constant, (tokens[start + 1 : middle], tokens[middle + 1 :]))
    if low.imag or high.imag or not 0 <= low.real <= high.real <= 1:
        raise Mistake("the bounds lie from 0 to 1, the lower first", tokens[start + 1])
    claim.bounds = low.real, high.real


def _read_state(claim: Claim, tokens: Sequence[Token]) -> None:
    sign = next((each for each in tokens if each.text in ("=", "==", "in")), tokens[0])
    if sign is tokens[0]:
        raise Mistake("expected `state QUBITS = |00> + |11>` or `in {|00>, |11>}`", tokens[0])
    _read_list(claim, tokens[: tokens.index(sign)])
    done, end = sign.end - claim.offset, len(claim.text)
    if sign.text == "in":
        if not re.fullmatch(r"\s*\{.*\}", claim.text[done:]):
            raise Mistake("expected states in braces, as in {|00>, |11>}", sign)
        done, end = claim.text.index("{", done) + 1, end - 1
    kets: list[list[tuple[complex, str]]] = [[]]
    for found in _KET.finditer(claim.text, done, end):
        before, done = claim.tokens(done, found.start()), found.end()
        here = Token("symbol", "|", claim.offset + found.start())
        if before and before[0].text == "," and sign.text == "in" and kets[-1]:
            kets.append([])
            del before[0]
        if kets[-1] and not (before and before[0].text in ("+", "-")):
            raise Mistake("expected + or - before this term", here)
        if not before or before[-1].text in ("+", "-", "*"):
            before.append(here._replace(kind="number", text="1"))
        kets[-1].append((expressions.constant(before), found[1]))
    if (left := claim.tokens(done, end)) or not kets[-1]:
        raise Mistake("expected a term such as 0.6|01>, in the letters 01+-rl", [*left, sign][0])
    claim.kets = kets
