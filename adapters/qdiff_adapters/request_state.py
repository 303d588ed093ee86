"""This module holds what a worker knows while it answers a request, and keeps for later ones."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple

from qdiff_adapters.interface import Native, Size
from qdiff_adapters.protocol import Message, Progress, Reply, Stage

_REMEMBERED = 24


class Built(NamedTuple):
    """This is a circuit as it stands after building, or after a step."""

    native: Native
    size: Size
    # The key under which this very circuit first came up.
    identity: str


class ReplySoFar:
    """This is the reply to the current request, which an error may end at any point."""

    def __init__(self, announce: Callable[[Message], None]) -> None:
        self.reply = Reply("ok")
        self.announce = announce

    def note(self, **fields: Any) -> None:
        self.reply = self.reply._replace(**fields)

    def append(self, field: str, *entries: object) -> None:
        """Adds entries to a field that is a list."""
        self.note(**{field: [*getattr(self.reply, field), *entries]})

    def begin(self, stage: Stage, part: str, seconds: float | None = None) -> None:
        """Tells the host that a stage begins, so that it can place a death or a hang."""
        self.note(stage=stage, part=part)
        self.announce(Progress(stage, part, seconds))


def remember(cache: OrderedDict[str, Any], key: str, value: Any) -> None:
    """Keeps the value, and forgets the oldest one if there are many."""
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > _REMEMBERED:
        cache.popitem(last=False)
