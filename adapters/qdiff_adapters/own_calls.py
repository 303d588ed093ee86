"""A user's file often ends by calling its own function, and an SDK's bug may stop it there.

The function is whole by then, so it can be taken all the same, and its call judged.
"""

from __future__ import annotations

import ast
import traceback
from pathlib import Path
from typing import Any


def is_in_own_call(error: BaseException, path: str, name: str) -> bool:
    """Says whether the error arose as the file's top level called the named object.

    A later statement that sets the name would make another object of it, so there must be none.
    """
    stack = [*traceback.walk_tb(error.__traceback__)]
    for place, (frame, line) in enumerate(stack):
        if (frame.f_code.co_filename, frame.f_code.co_name) == (path, "<module>"):
            named = frame.f_globals.get(name)
            is_called = any(
                each.f_code.co_name == "__call__" and each.f_locals.get("self") is named
                for each, _ in stack[place + 1 :]
            )
            return callable(named) and is_called and not _is_set_from(line, path, name)
    return False


def _is_set_from(line: int, path: str, name: str) -> bool:
    for node in ast.walk(ast.parse(Path(path).read_bytes())):
        is_stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        bound = getattr(node, "id" if is_stored else "name", None)
        if bound == name and getattr(node, "lineno", line) >= line:
            return True
    return False


def run_until_error(path: str, **options: Any) -> Any:
    """Runs a file, and returns the names that it has defined when it ends or fails."""
    import runpy
    import traceback

    try:
        return runpy.run_path(path, **options)
    except Exception as error:
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == path:
                return dict(frame.f_globals)
        raise
