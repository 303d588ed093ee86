"""A trail notes the hops that a converter makes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from qdiff_adapters.conversion_messages import Hop, Meaning
from qdiff_adapters.converters.meanings import meaning_of
from qdiff_adapters.lifter_interface import Lifter
from qdiff_adapters.recorder import real


class Trail:
    """A trail lifts what goes into each hop and comes out of it, before a later one changes it."""

    def __init__(self, values: Mapping[str, float], begin: Callable[[str, str], None]) -> None:
        """`begin` hears each hop's name and package as it begins."""
        self.hops: list[Hop] = []
        self._values, self._begin = values, begin

    def meaning(self, program: Any, lifter: Lifter | None = None) -> Meaning:
        """Returns what the program means now."""
        return meaning_of(real(program), self._values, lifter)

    def through(self, name: str, package: str, function: Callable[[Any], Any], given: Any) -> Any:
        """Makes one hop. If it raises, the hops that led to it are forgotten."""
        self._begin(name, package)
        before = self.meaning(given)
        try:
            made = function(given)
        except BaseException:
            self.hops.clear()
            raise
        self.hops.append(Hop(name, package, before, self.meaning(made)))
        return made
