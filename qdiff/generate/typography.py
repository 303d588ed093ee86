"""This module joins lines into a text, with odd spacing and with comments if the style has them."""

from __future__ import annotations

from random import Random

from qdiff.generate.draft import Lines
from qdiff.generate.style import Style

_SPACINGS = (
    (", ", ","),
    (", ", " , "),
    (", ", ",\n    "),
    ("(", " ( "),
    ("[", " [ "),
    (";", " ;"),
    (") ", ")"),
    (" -> ", "->"),
    (" = ", "="),
    (" == ", "=="),
    (" @ ", "@ "),  # "@name" would be an annotation
    (" ", "\t"),
    (" ", "  "),
)
# Comments that do harm if they are taken for code.
_REMARKS = ("x q[0];", "measure q -> c;", "}", "gate g a {", 'include "none.inc";', "π/2", "", "//")


def typeset(head: Lines, lines: Lines, style: Style, rng: Random) -> str:
    """Joins the lines. `head` is the version and the include, whose spacing stays as it is."""
    endings, newline = ["\n"], "\n"
    if style.has("spacing"):
        for old, new in rng.sample(_SPACINGS, 3):
            lines = [line.replace(old, new) if rng.random() < 0.6 else line for line in lines]
        endings += rng.sample(("\n\n", " ", "", " \n"), 2)
        newline = rng.choice(("\n", "\n", "\n", "\r\n"))
    first = ""
    if style.has("comments"):
        remarks = [f" // {remark}\n" for remark in rng.sample(_REMARKS, 2)]
        if style.version == 3 and rng.random() < 0.5:
            remarks.append(f" /* {rng.choice(_REMARKS)}\n*/ ")
        endings = endings * 4 + remarks
        first = rng.choice(("", remarks[0].lstrip()))
    text = first + "".join(line + rng.choice(endings) for line in head + lines)
    return text.replace("\n", newline)
