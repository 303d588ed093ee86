"""This module runs a user's file without the last lines, if those only print the circuit's results.

An SDK's crash there would keep qdiff from the very circuit that shows it.
"""

from __future__ import annotations

import ast
from pathlib import Path
from typing import Any


def count_last_calls(path: str, name: str) -> int:
    """Counts the statements at the file's end that print what a call of this name returns."""
    try:
        body = ast.parse(Path(path).read_bytes()).body
    except (OSError, SyntaxError, ValueError, RecursionError):  # running it will say so
        return 0
    count = 0
    while count < len(body) and _prints_a_call(body[-1 - count], name):
        count += 1
    return count


def _prints_a_call(statement: ast.stmt, name: str) -> bool:
    is_print = isinstance(statement, ast.Expr) and _calls(statement.value, "print")
    return is_print and any(_calls(each, name) for each in ast.walk(statement))


def _calls(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name


def run_without_last(path: str, count: int, run_name: str = "<run_path>") -> dict[str, Any]:
    """Runs a file as `runpy.run_path` does, but for its last statements."""
    import ast
    import sys
    import types

    with open(path, "rb") as file:
        tree = ast.parse(file.read())
    del tree.body[-count:]
    module = types.ModuleType(run_name)
    vars(module).update(__file__=path, __package__=run_name.rpartition(".")[0])
    earlier, sys.modules[run_name] = sys.modules.get(run_name), module
    try:
        exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[run_name]
        if earlier:
            sys.modules[run_name] = earlier
    return vars(module)
