"""This tokenizer serves both versions. It never fails: what it does not know is a `symbol`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

COMMENT = r"//[^\n]*+|/\*(?s:.*?)\*/"
GAP = rf"(?:\s++|{COMMENT})*+"
STRING = r""""[^"\n]*+"|'[^'\n]*+'"""

_DIGITS = r"[0-9]++(?:_[0-9]++)*+"
_TOKEN = re.compile(
    rf"""{GAP}(?:
      (?P<name>[^\W\d]\w*+)
    | (?P<number>0[xXbBo][0-9a-fA-F_]++
        | (?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?
          (?:[ \t]*+(?:im|dt|[nuµm]?s)\b)?)
    | (?P<physical>\$[0-9]++)
    | (?P<string>{STRING})
    | (?P<unclosed>/\*(?s:.*))
    | (?P<symbol>->|\+\+|&&|\|\||(?:\*\*|<<|>>|[-+*/%&|^~<>=!])=?|\#(?:pragma|dim)|\S)
    | (?P<end>\Z))""",
    re.VERBOSE,
)


class Token(NamedTuple):
    """A token is a piece of the text, with its kind and its offset."""

    kind: str  # a group of the pattern above
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def token_at(text: str, offset: int) -> Token:
    """Returns the first token from `offset` on, past spaces and comments."""
    found = _TOKEN.match(text, offset)
    assert found is not None and found.lastgroup is not None
    kind = found.lastgroup
    return Token(kind, found[kind], found.start(kind))


def tokenize(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    stop = len(text) if end is None else end
    while (token := token_at(text, start)).start < stop:
        yield token
        start = token.end


def splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Replaces spans, given as start, end and new text, that do not overlap."""
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])
