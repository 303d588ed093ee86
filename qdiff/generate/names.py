"""This module draws names: ordinary ones, and legal ones that a careless lexer would split."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from random import Random

from qdiff.generate.style import Style

_BEGINNINGS = (
    *("pi", "pi", "if", "gate", "qreg", "creg", "measure", "reset", "barrier", "include", "opaque"),
    *("qubit", "bit", "in", "for", "else", "def", "let", "inv", "pow", "ctrl", "input", "float"),
    *("sin", "exp", "ln", "sqrt", "tau", "e", "x", "h", "cx", "rz", "u3", "swap", "id"),
)
# No beginning makes a reserved word or a library's gate with any of these.
_ENDINGS = ("_", "_0", "9", "q", "ng", "Top", "_pi")
_QASM3_NAMES = ("θ", "φ", "_q", "Q", "Reg", "X", "Pi", "CX_")

_PARAMETERS = ("theta", "phi", "lam", "alpha", "beta", "w", "a2", "a10")


class Names:
    """This hands out a program's identifiers, and never the same one twice."""

    def __init__(self, style: Style, rng: Random) -> None:
        self._style = style
        self._rng = rng
        self._taken: set[str] = set()

    def fresh(self, stem: str) -> str:
        name = self._odd() if self._style.has("names") and self._rng.random() < 0.6 else stem
        numbers = count(1)
        while name in self._taken:
            name = f"{stem}{next(numbers)}"
        self._taken.add(name)
        return name

    def parameters(self, number: int) -> tuple[str, ...]:
        """Draws parameter names in no order, since an importer may wrongly go by the alphabet."""
        return self.local(self._rng.sample(_PARAMETERS, number))

    def local(self, stems: Sequence[str]) -> tuple[str, ...]:
        """Returns names for use inside one definition. Other definitions may use them again."""
        return tuple(map(self.fresh, stems) if self._style.has("names") else stems)

    def _odd(self) -> str:
        if self._style.version == 3 and self._rng.random() < 0.15:
            return self._rng.choice(_QASM3_NAMES)
        return self._rng.choice(_BEGINNINGS) + self._rng.choice(_ENDINGS)
