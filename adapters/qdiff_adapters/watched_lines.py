"""This module notes which of the statements that `qdiff changes` watches have run.

Only those statements get a mark, as their files are loaded, so nothing else runs any slower.
"""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

# In an environment's own folder. It gives each watched statement's number, by file and line.
LISTING = "qdiff-watched.json"

_ran: set[int] = set()


class _Marker(ast.NodeTransformer):
    """This puts a call that notes its number in front of each watched statement."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self._numbers = numbers

    def visit(self, node: ast.AST) -> Any:
        # Numba could not compile a mark.
        if not any("jit" in ast.unparse(each) for each in getattr(node, "decorator_list", ())):
            self.generic_visit(node)
        number = self._numbers.get(str(node.lineno)) if isinstance(node, ast.stmt) else None
        # A `def` may share its line with the function's only statement.
        if number is None or (
            isinstance(node, ast.FunctionDef) and node.body[0].lineno == node.lineno
        ):
            return node
        (mark,) = ast.parse(f"_qdiff_note({number})").body
        for part in ast.walk(mark):
            ast.copy_location(part, node)
        return [mark, node]


def start() -> None:
    """Watches the statements that this environment lists, if any, in files loaded from now on."""
    path = os.path.join(sys.prefix, LISTING)
    if not os.path.exists(path):
        return
    with open(path, encoding="utf-8") as file:
        listing = json.load(file)
    unmarked = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if not (numbers := listing.get(os.path.realpath(loader.path))):
            return unmarked(loader, name)
        tree = _Marker(numbers).visit(ast.parse(loader.get_data(loader.path)))
        code: CodeType = compile(tree, loader.path, "exec", dont_inherit=True)
        return code

    vars(builtins)["_qdiff_note"] = _ran.add
    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def take() -> list[int]:
    """Returns the numbers of the statements that have run since it was last called."""
    numbers = sorted(_ran)
    _ran.clear()
    return numbers
