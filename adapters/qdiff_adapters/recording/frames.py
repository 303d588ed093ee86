"""This module finds the user's line behind a call, and keeps the recorder's frames from view."""

from __future__ import annotations

import functools
import os
import re
import sys
import sysconfig
from types import FrameType
from typing import Any

# Python's warnings pass over the frames of any file with these two words in its name.
_HIDDEN = "<qdiff, as importlib._bootstrap>"
_OURS = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")
_TEST = re.compile(r"[/\\](test_\w*|\w*_test)\.py$")
_SDK = re.compile(r"(qiskit|cirq|pennylane|pyquil)(_aer|_lightning)?(\.|$)")
_THREAD_POOL = os.path.join(_STANDARD_LIBRARY, "concurrent", "futures", "thread.py")
_SUBMITTED_AT = "_qdiff_submitted_at"
_SCRIPTS = sysconfig.get_path("scripts") + os.sep


def hidden(function: Any) -> Any:
    """Returns the function, whose frames a warning no longer counts on its way to the caller."""
    function.__code__ = function.__code__.replace(co_filename=_HIDDEN)
    return function


def users_line(frame: FrameType | None) -> str | None:
    """Returns FILE:LINE of the nearest frame that is the user's, or None if there is none.

    In a thread pool, the line that submitted the work stands in, and else a library's own line.
    A thread that only an SDK runs has none.
    """
    library = standard = submitted = None
    is_sdks = False
    while frame:
        code = frame.f_code
        owner, file = _owner(code.co_filename, str(frame.f_globals.get("__name__")))
        if owner == "user":
            return f"{file}:{frame.f_lineno}"
        if owner == "SDK" and code.co_name == "<module>":  # which is loading
            return None
        if owner == "library" and not library:
            library = f"{file}:{frame.f_lineno}"
        elif file.startswith(_STANDARD_LIBRARY) and not owner:
            standard = standard or f"{file}:{frame.f_lineno}"
            if file == _THREAD_POOL and code.co_name == "run":
                submitted = submitted or getattr(frame.f_locals.get("self"), _SUBMITTED_AT, None)
        is_sdks |= owner == "SDK"
        frame = frame.f_back
    return None if is_sdks and not library else submitted or library or standard


def note_submission(_: None, work: Any, *_given: Any) -> None:
    """Keeps the user's line with a piece of work that a thread pool is given."""
    setattr(work, _SUBMITTED_AT, users_line(sys._getframe()))


@functools.lru_cache(maxsize=4096)
def _owner(file: str, module: str) -> tuple[str, str]:
    """Returns "user", "library", "SDK" or nothing, and the file's whole path."""
    if cell := _cell_of(file):
        return "user", cell
    path = file if file.startswith("<") else os.path.abspath(file)
    if _TEST.search(path):  # an SDK may keep its tests among its modules
        return "user", path
    if _SDK.match(module):
        return "SDK", path
    if file == _HIDDEN or path.startswith((_OURS, "<frozen", _SCRIPTS)):
        return "", path
    if _INSTALLED.search(path):
        return "library", path
    return ("" if path.startswith(_STANDARD_LIBRARY) else "user"), path


def _cell_of(file: str) -> str | None:
    """Names a notebook's cell by its count, since the name of its file holds the kernel's pid."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    named = getattr(getattr(shell, "compile", None), "format_code_name", lambda _: None)(file)
    return f"<cell {named[1]}>" if named else None


def is_the_sdks(frame: FrameType | None) -> bool:
    """Says whether the nearest frame that is not the recorder's is an SDK's."""
    while frame and frame.f_code.co_filename == _HIDDEN:
        frame = frame.f_back
    module = str(frame.f_globals.get("__name__")) if frame else ""
    return bool(frame and _owner(frame.f_code.co_filename, module)[0] == "SDK")
