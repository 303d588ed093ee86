"""Holds a compiler's output to the rules that the compiler was given, such as a gate set."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.script import Script


class Unfit(Exception):
    """The message begins with the kind of rule that is broken, and a colon."""


def require_fit(
    script: Script, check: Callable[..., Any], before: Any, after: Any, options: dict[str, str]
) -> None:
    """The check is written down only where it fails: other reproducers have no use for it."""
    found = check(Script(), real(before), real(after), **options)
    if found:
        if isinstance(script, Recorder):
            script.let("misfit", check(script, before, after, **options))
        raise Unfit(found)


def first_outside(names: Any, allowed: Any) -> Any:
    others = sorted(set(names) - set(allowed))
    return f"gate set: {others[0]} is not in it" if others else None
