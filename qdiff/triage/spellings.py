"""This module finds what a program's text holds beyond its circuit.

An importer's faults are told apart by these features.
"""

from __future__ import annotations

import re

from qdiff.qasm.tokens import tokenize

# Patterns on the tokens, joined by spaces. The most telling come first.
_PATTERNS = {
    "return": r"\breturn\b",
    "def": r"\bdef\b",
    "switch": r"\bswitch\b",
    "break": r"\b(break|continue)\b",
    "let": r"\blet\b",
    "slice": r"\b(?!in )\w+ \[ [^]]*[:{]",
    "variable": r"(?<!for )(?<!const )\b(int|uint|float|angle|bool)\b",
    "const": r"\bconst\b",
    "for": r"\bfor\b",
    "function": r"\b(a(rc)?)?(sin|cos|tan)\b|\b(exp|ln|log|sqrt|mod|floor|ceiling)\b",
    "gate": r"\bgate\b",
    "exponent": r"[\d.][eE][-+]?\d",
}
SPELLINGS = tuple(f"text: {name}" for name in _PATTERNS)


def spellings_of(text: str) -> set[str]:
    tokens = " ".join(token.text for token in tokenize(text))
    return {f"text: {name}" for name, pattern in _PATTERNS.items() if re.search(pattern, tokens)}
