"""This module says whose code raised an error in a user's input: theirs, a library's, or ours."""

from __future__ import annotations

import linecache
import sys
import sysconfig
import traceback
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from qdiff_adapters.outdated_calls import outdated_call

_ADAPTERS = Path(__file__).parent
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_USER, _QDIFF, _PYTHON = "your code", "qdiff", "Python"
_PICKLED = "<dynamic-code>"  # cloudpickle's file name for a function that it sends whole


class _Frame(NamedTuple):
    owner: str  # one of the three above, or a library's name
    place: str
    summary: traceback.FrameSummary

    @property
    def raises(self) -> bool:
        """Says whether the frame stopped on purpose, at a `raise`."""
        return (self.summary.line or "").startswith("raise ")


def explained(error: BaseException, is_building: bool) -> str:
    """Returns a line that says whose error it is and where, then the user's part of its traceback.

    With `is_building`, an adapter made the outermost call, so the user cannot have got it wrong.
    """
    what = f"{type(error).__name__}: {error}".strip().splitlines()[0]
    trace = error.__traceback__
    stack = zip(traceback.walk_tb(trace), traceback.extract_tb(trace, sys.maxsize))
    frames = [_frame(frame.f_globals, summary) for (frame, _), summary in stack]
    frames = [each for each in frames if each.owner != _PYTHON]
    users = [each for each in frames if each.owner == _USER]
    callers = [index for index, each in enumerate(frames) if each.owner in (_USER, _QDIFF)]
    caller, *called = frames[max(callers, default=0) :]
    if is_building and not users and (call := outdated_call(error, [_ADAPTERS])):
        return f"qdiff's adapter may not fit this release of the SDK, at {call}: {what}"
    if called and not users:
        verb = "refused" if called[-1].raises else "crashed"
        when = " while it built the circuit" * is_building
        return f"{called[0].owner} {verb}{when}, outside your code, at {called[-1].place}: {what}"
    # Compiled code leaves no frame, but its errors are of its own types.
    is_panic = type(error).__name__ == "PanicException"
    if is_building and not users and not caller.raises:
        is_ours = type(error).__module__ == "builtins"
        whose = "qdiff" if is_ours else "the SDK"
        return f"{whose} crashed while it read the circuit, at {caller.place}: {what}"
    if called:
        headline = f"{called[0].owner} failed at {called[-1].place}, called from {users[-1].place}"
    elif users and is_panic:
        headline = f"the SDK crashed in its compiled code, called from {users[-1].place}"
    elif users:
        headline = f"your code failed at {users[-1].place}"
    elif isinstance(error, SyntaxError):
        headline = "your code does not parse"
    else:
        return what
    lines = traceback.format_list([each.summary for each in users])
    lines += traceback.format_exception_only(type(error), error)
    return f"{headline}: {what}\nTraceback (most recent call last):\n{''.join(lines)}"


def users_file(frame: FrameType) -> str:
    """Returns the user's file whose code the frame runs, or else an empty string."""
    code = frame.f_code
    file = code.co_filename
    if file == _PICKLED:  # it still has its lines, and its module's name for the file
        file = str(frame.f_globals.get("__file__", file))
        first, name = linecache.getline(file, code.co_firstlineno).strip(), code.co_name
        if not (name in first or first.startswith("@") or name.startswith("<")):
            return ""
    summary = traceback.FrameSummary(file, frame.f_lineno, "", lookup_line=False)
    is_users = not file.startswith("<") and _frame(frame.f_globals, summary).owner == _USER
    return file if is_users else ""


def _frame(names: dict[str, Any], summary: traceback.FrameSummary) -> _Frame:
    # Generated code, such as a decorator's, belongs to the module that it runs in.
    is_generated = summary.filename.startswith("<")
    file = Path((is_generated and names.get("__file__")) or summary.filename)
    package = str(names.get("__name__", "")).partition(".")[0]
    is_installed = any(part in ("site-packages", "dist-packages") for part in file.parts)
    # An SDK may run from a checkout.
    is_sdk = package in file.parts and (_ADAPTERS / package / "manifest.toml").exists()
    if _ADAPTERS in file.parents:
        owner, shown = _QDIFF, file.relative_to(_ADAPTERS)
    elif package.isidentifier() and (is_installed or is_sdk):
        last = max((at for at, part in enumerate(file.parts) if part == package), default=-1)
        owner, shown = package, Path(*file.parts[last:])
    elif summary.filename.startswith("<frozen ") or file.is_relative_to(_STANDARD_LIBRARY):
        owner, shown = _PYTHON, file
    else:
        owner, shown = _USER, Path(file.name)
    return _Frame(owner, f"{shown}:{summary.lineno}", summary)
