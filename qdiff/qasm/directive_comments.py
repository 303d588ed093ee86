"""This module tells the comments that speak to qdiff from those that only mention it.

One whose words are right is a directive, whatever its case, spaces and punctuation. One that only
comes close is given with a fault, so that it is refused and not skipped.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

MARK = "qdiff:"
_KINDS = ("assert", "observable", "gradient")
_CLAIM_WORDS = ("zero", "classical", "uniform", "entangled", "separable", "probability", "state")
# Strings are matched too, so that nothing inside them is taken for a comment.
_PIECE = re.compile(
    r'"[^"\n]*"|/\*(?P<block>(?s:.*?))(?:\*/|\Z)|//(?P<line>.*)'
    r"|(?:pragma[ \t]+|@)(?P<pragma>(?i:qdiff[ \t.:]*(?:assert|observable|gradient))\b.*)"
)
_HEAD = re.compile(
    r"""[^\w`'"]*+(?P<mark>q[ _-]?diff(?!f)|[^\W_]++)(?P<gap>(?:[^\w`'"]|_)*+)"""
    r"(?P<kind>\w*+)[\s:\uff1a]*+",
    re.IGNORECASE,
)
_INNER_COMMENT = re.compile(r"""(?<![`'"/])//++((?:(?!//).)*+)""")
# What stands before a directive that is not the first thing in its comment.
_BEFORE_MARK = re.compile(r"(?<![^\W_])(?=q[ _-]?diff)", re.IGNORECASE)
_LABEL = re.compile(r"\W*+(?:\w++[ \t]?){1,2}[.:)][ \t]*+(?=as)", re.IGNORECASE)
_QUOTED = re.compile(r"""`[^`]*+`|"[^"]*+"|(?<!\w)'[^']*+'""")
_TURNED_OFF = re.compile(r"\W*+off\b", re.IGNORECASE)
_CONTINUATION = re.compile(r"\s*+//\s*+(?P<word>(?:and|or)\b|&&|\|\|)(?P<rest>.*)")
# How a claim opens, whatever follows: `zero q`, `zero(q)`, `q[0] ==` or `(q <`.
_OPENING = re.compile(
    r"[\s:(]*+(?:(?P<word>[^\W\d]\w*+)[\s:(]++)?(?P<name>[^\W\d]\w*+|\$\d++)"
    r"(?P<sign>\s*+(?:\[[^\]]*+\]\s*+)?(?:[=<>]|!=))?"
)
_LONGEST_ROW = 1000  # of which the middle is searched
_ROW = re.compile(r"[^\s*](?:.*[^\s*])?")  # without the stars that frame a block comment
_JOINING_WORDS = re.compile(r"\b(?:in|and|or|not|between)\b")
_NAME = re.compile(r"(?<![\w.])(?!(?:old|abs|popcount|not)\b)(?:[^\W\d]\w*|\$\d+)")
_PAULI_SUM = re.compile(r"[-+*.\deIXYZ\s()\[\]]*+")


class Directive(NamedTuple):
    """A directive is the text of a comment that speaks to qdiff, with its place."""

    kind: str
    text: str  # after the word for its kind
    offset: int  # of that text in the source, or else of the fault
    comment: int  # where its comment begins
    fault: str = ""  # why it cannot be obeyed


@lru_cache(maxsize=1)  # each kind is asked for in turn
def scan(text: str) -> tuple[Directive, ...]:
    return tuple(_Scanner(text).directives()) if "/" in text or "qdiff" in text else ()


def _plain(word: str) -> str:
    return re.sub("[ _-]", "", unicodedata.normalize("NFKC", word).casefold())


@lru_cache(maxsize=1024)
def _nearest(word: str, known: tuple[str, ...]) -> str:
    begun = [each for each in known if len(word) > 2 and each.startswith(word)]
    return next(iter(begun or get_close_matches(word[:20], known, 1, 0.75)), "")


def _is_like_assert(word: str) -> bool:
    return word.startswith("a") and len(word) > 4 and bool(_nearest(word, ("assert",)))


def _has_claims_form(text: str) -> bool:
    """Says whether the text has a claim's first word or a comparison, whatever it names."""
    first = re.split(r"\W", text, maxsplit=1)[0].casefold()
    return first in _CLAIM_WORDS or bool(re.search(r"[=<>]", text))


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text

    def directives(self) -> Iterator[Directive]:
        for piece in _PIECE.finditer(self._text):
            if not (form := piece.lastgroup):
                continue
            rows = _ROW.finditer(self._text, *piece.span(form))
            spans = [row.span() for row in rows]
            found = [each for span in spans if (each := self._read(*span, piece.start()))]
            fault = ""
            if form == "pragma":
                fault = "a directive is a comment, not a pragma or an annotation"
            elif len(found) < len(spans):  # the other lines may be the rest of it, or old code
                fault = "a block comment with a directive can hold only directives, one a line"
            yield from (each._replace(fault=each.fault or fault) for each in found)
            for start, end in spans:
                yield from islice(self._further_in(start, end), 1)
            if form == "line" and found and found[0].kind == "assert":
                yield from self._continued(piece.end())

    def _continued(self, end: int) -> Iterator[Directive]:
        if (more := _CONTINUATION.match(self._text, end)) and self._opens_claim(more["rest"]):
            fault = f"a directive takes one line: join the lines, or begin `// {MARK} assert` again"
            yield Directive("assert", more["rest"], more.start("word"), more.start("word"), fault)

    def _further_in(self, start: int, end: int) -> Iterator[Directive]:
        """Yields the directives that come after something else in a comment's line."""
        fault = f"this directive is inside another comment; to turn it off, write `off {MARK}`"
        for inner in _INNER_COMMENT.finditer(self._text, start, end):
            if each := self._read(*inner.span(1), start):
                yield each._replace(fault=fault)
        if _TURNED_OFF.match(self._text, start, end) or self._read(start, end, start):
            return
        fault = f"a directive must begin its comment; to turn it off, write `// off {MARK}`"
        row = _QUOTED.sub(lambda quoted: " " * len(quoted[0]), self._text[start:end])
        for before in (*_BEFORE_MARK.finditer(row, 1, _LONGEST_ROW), _LABEL.match(row)):
            if before and (each := self._read(start + before.end(), end, start, is_first=False)):
                yield each._replace(offset=start + before.end(), fault=fault)

    def _read(self, start: int, end: int, comment: int, is_first: bool = True) -> Directive | None:
        if not (head := _HEAD.match(self._text, start, end)):
            return None
        mark, word = _plain(head["mark"]), _plain(head["kind"])
        rest = self._text[head.end() : end]

        def faulty(kind: str, group: str, fault: str) -> Directive:
            fault += f": a directive begins `// {MARK} {kind}`"
            return Directive(kind, rest, head.start(group), comment, fault)

        if _is_like_assert(mark) and self._fits("assert", self._text[head.end("mark") : end]):
            return faulty("assert", "mark", f"`{MARK}` is missing")
        if not _nearest(mark, ("qdiff",)):
            return None
        kind, has_colon = _nearest(word, _KINDS), ":" in _plain(head["gap"])
        is_sure = has_colon and word == kind and mark.startswith("q")
        is_sure &= is_first or kind == "assert"
        is_meant = (mark, word) == ("qdiff", "assert") and _has_claims_form(rest)
        if kind and (is_sure or is_meant or self._fits(kind, rest)):
            if mark != "qdiff":
                return faulty(kind, "mark", f"{head['mark'][:40]!r} is not 'qdiff'")
            if word != kind:
                return faulty(kind, "kind", f"{head['kind'][:40]!r} is no directive")
            return Directive(kind, rest, head.end(), comment)
        is_reserved = is_first and head["mark"] == "qdiff" and head["gap"].startswith(":")
        after_mark = self._text[head.start("kind") : end]
        # After an unknown word, `q[0]` alone may be prose or a command's argument.
        is_marked = has_colon or (is_first and _has_claims_form(rest))
        if is_reserved or (
            mark == "qdiff" and (self._is_claim(after_mark) or (is_marked and self._is_claim(rest)))
        ):
            return faulty("assert", "kind", f"{head['kind'][:40]!r} is no directive")
        return None

    def _fits(self, kind: str, text: str) -> bool:
        """Says whether the text reads as what follows such a directive, and not as prose."""
        if kind == "observable":
            return bool(_PAULI_SUM.fullmatch(text) and re.search("[XYZ]", text))
        if kind == "gradient":
            return bool(re.match(r"(at\s+)?\w+\s*=|$", text))
        return self._is_claim(text.lstrip(": ")) or self._opens_claim(text)

    def _opens_claim(self, text: str) -> bool:
        """Says whether the text begins as a claim about something that the program names."""
        if not (opening := _OPENING.match(text)):
            return False
        word, name = opening["word"], opening["name"].casefold()
        is_formal = _nearest(word.casefold(), _CLAIM_WORDS) if word else opening["sign"]
        return bool(is_formal) and name in self._names

    def _is_claim(self, text: str) -> bool:
        text = text.split("//")[0]
        first, _, others = text.partition(" ")
        has_keyword = first.casefold() in _CLAIM_WORDS
        text = others if has_keyword else text
        if not (has_keyword or re.search(r"[=<>\[{]", text)):
            return False
        name = _NAME.search(text)
        is_prose = re.search(r"[\w\])]\s+\w", _JOINING_WORDS.sub(",", text))
        return bool(name and not is_prose and name[0].casefold() in self._names)

    @cached_property
    def _names(self) -> set[str]:
        return set(_NAME.findall(_PIECE.sub(" ", self._text).casefold()))
