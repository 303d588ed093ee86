"""This module tells when an adapter asked for a name or a signature that its SDK does not have.

Such an error often surfaces inside the SDK, in a `__getattr__` or a decorator, and is no crash of
the SDK's all the same. Once any other code of the SDK's is running, the error is its own.
"""

from __future__ import annotations

import inspect
import linecache
import re
import traceback
from collections.abc import Collection
from pathlib import Path
from types import FrameType

_LOOKUPS = ("__getattr__", "__getattribute__")
_PYTHONS_OWN = ("importlib", "_frozen_importlib", "_frozen_importlib_external", "inspect")
_UNKNOWN_KEYWORD = re.compile(r"got an unexpected keyword argument '(\w+)'")
_WRONG_COUNT = re.compile(
    r"missing (a|\d+) required|takes .* positional arguments? but|too many positional arguments"
)


def outdated_call(error: BaseException, ours: Collection[Path]) -> str | None:
    """Returns the file and line of the adapter's call, if the SDK has nothing to answer it with.

    `ours` holds the adapter's files and folders.
    """
    stack = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _PYTHONS_OWN
    ]
    files = [Path(frame.f_code.co_filename) for frame, _ in stack]
    callers = [at for at, file in enumerate(files) if {file, *file.parents}.intersection(ours)]
    if not callers:
        return None
    last, message = callers[-1], str(error)
    entered = stack[last + 1 :]
    if isinstance(error, (AttributeError, ImportError)):
        is_outdated = all(_looks_up(frame, message) for frame, _ in entered)
    elif isinstance(error, TypeError) and (keyword := _UNKNOWN_KEYWORD.search(message)):
        is_outdated = all(keyword[1] in _gathered_keywords(frame) for frame, _ in entered)
    elif isinstance(error, TypeError) and _WRONG_COUNT.search(message):
        is_outdated = all(_hands_on_all_arguments(frame, line) for frame, line in entered)
    else:
        return None
    return f"{files[last].name}:{stack[last][1]}" if is_outdated else None


def _looks_up(frame: FrameType, message: str) -> bool:
    """Says whether the frame was asked for the very attribute that the message says is missing."""
    names, _, _, values = inspect.getargvalues(frame)
    if frame.f_code.co_name not in _LOOKUPS or not names:
        return False
    *owners, wanted = map(values.get, names)
    # Python also falls back on `__getattr__` when a property crashes with an AttributeError.
    exists = any(hasattr(type(each), str(wanted)) for each in owners)
    return not exists and bool(re.search(rf"\b{re.escape(str(wanted))}\b", message))


def _gathered_keywords(frame: FrameType) -> Collection[str]:
    _, _, name, values = inspect.getargvalues(frame)
    gathered = values.get(name) if name else None
    return gathered if isinstance(gathered, dict) else ()


def _hands_on_all_arguments(frame: FrameType, line: int) -> bool:
    _, positional, keywords, _ = inspect.getargvalues(frame)
    return f"*{positional}, **{keywords})" in linecache.getline(frame.f_code.co_filename, line)
