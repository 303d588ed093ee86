"""This module checks a file's characters: what editors leave in it, and what the grammars allow."""

from __future__ import annotations

import re
from typing import NamedTuple

from qdiff.qasm.program import Version
from qdiff.qasm.tokens import COMMENT, STRING

_ODD_LINE_ENDS = "\x85\u2028\u2029"
# All that Unicode calls white space, less the space, tab, CR and LF of the grammars.
_ODD_SPACES = "\v\f\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000" + _ODD_LINE_ENDS
_ODD_SPACES += "".join(map(chr, range(0x2000, 0x200B)))
_MARKS = "\ufeff\x1a"  # a BOM, and the Ctrl-Z that ends a DOS file

# A lone U+0085 may as well be the "…" of Windows-1252 in a comment.
_ENDS_A_LINE = re.compile("[\u2028\u2029]|[;{}][ \t]*+\x85")
_FREE_TEXT = rf"{COMMENT}|{STRING}"
_SPACE_IN_CODE = re.compile(rf"{_FREE_TEXT}|(?P<odd>[{_ODD_SPACES}])")

_ODD = f"[{_ODD_SPACES}{_MARKS}]"
_LEADING_ZERO = r"0(?<![\w.]0)(?<![0-9.][eE][-+]0)[0-9]++(?![.eE])"
_BREACHES = {
    2: re.compile(
        rf"""//[^\n]*+|"[^"\n]*+"|(?P<odd>{_ODD})|(?P<block>/\*)|(?P<quote>')"""
        rf"|(?P<zero>{_LEADING_ZERO})"
        r"|(?P<underscore>[0-9](?<!\w[0-9])[0-9.eE]*+_)"
    ),
    3: re.compile(rf"{_FREE_TEXT}|(?:#?\bpragma\b|@[^\W\d])[^\n]*+|(?P<odd>{_ODD})"),
}
# Each starts with a fixed character, so that a long text with no breach is passed over quickly.
_HINTS_IN_VERSION_2 = tuple(map(re.compile, (r"/\*", "'", _LEADING_ZERO, r"_(?<=[0-9]_)")))
_RULES = {
    "odd": "U+{:04X} is not white space in OpenQASM",
    "block": "OpenQASM 2 has no block comments",
    "quote": "in OpenQASM 2, a file name stands in double quotes",
    "zero": "in OpenQASM 2, a whole number does not start with 0",
    "underscore": "in OpenQASM 2, a number holds no '_'",
}
_LINE_COMMENT = re.compile(rf"(?P<line>//[^\n]*+)|{_FREE_TEXT}")
_LOST_CODE = re.compile(r"OPENQASM\s*+[23]|;[^;]*+;")


class Remark(NamedTuple):
    """A remark is a message about one place in a text."""

    offset: int
    message: str


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def cleaned(text: str) -> str:
    """Returns the text as a plain editor would have saved it, so that no importer trips on it."""
    text = with_line_feeds(text.lstrip("\ufeff").removesuffix("\x1a")).replace("\xa0", " ")
    if not _has_any(text, _ODD_SPACES):
        return text
    # Beside line feeds these may well be meant as part of a comment, as the grammars take them.
    if "\n" not in text.strip() and _ENDS_A_LINE.search(text):
        text = text.translate(dict.fromkeys(map(ord, _ODD_LINE_ENDS), "\n"))
    return _SPACE_IN_CODE.sub(lambda found: " " if found["odd"] else found[0], text)


def first_breach(text: str, version: Version) -> Remark | None:
    """Finds the first characters that we read but that this version's grammar does not allow."""
    may_breach = version == 2 and any(hint.search(text) for hint in _HINTS_IN_VERSION_2)
    if may_breach or _has_any(text, _ODD_SPACES + _MARKS):
        for found in _BREACHES[version].finditer(text):
            if found.lastgroup:
                return Remark(found.start(), _RULES[found.lastgroup].format(ord(found[0][0])))
    return None


def swallowed_code(text: str) -> Remark | None:
    """Finds a `//` comment that seems to run on past where its writer meant it to end."""
    is_one_line = not 0 <= text.find("\n") < len(text.rstrip())
    if not (is_one_line or _has_any(text, _ODD_LINE_ENDS)):
        return None
    for found in _LINE_COMMENT.finditer(text):
        comment = found["line"] or ""
        end = _ENDS_A_LINE.search(comment)
        if end and ";" in comment[end.end() :]:
            cause = (
                f"U+{ord(end[0][-1]):04X} does not end a line in a file that has other line ends"
            )
        elif is_one_line and _LOST_CODE.search(comment):
            cause = "the file is one line, so its line ends may have been lost"
        else:
            continue
        return Remark(found.start(), cause)
    return None


def _has_any(text: str, characters: str) -> bool:
    return any(each in text for each in characters)  # many times quicker than a pattern
