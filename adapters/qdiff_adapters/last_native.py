"""A native is looked at when it is made and again when it is run. Once will do."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def kept_for_last_native(look: Callable[[Any], T]) -> Callable[[Any], T]:
    """Reuses the function's result while it is given the very same native, which never changes."""
    last: tuple[Any, T] | None = None

    @functools.wraps(look)
    def look_once(native: Any) -> T:
        nonlocal last
        if last is None or last[0] is not native:
            last = native, look(native)
        return last[1]

    return look_once
