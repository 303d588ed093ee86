"""This module compares two texts of a Python file statement by statement.

So a change of comments, docstrings or layout is no change.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from qdiff._errors import UsageError

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Statement(NamedTuple):
    """This is one statement of a file, without the statements that it holds."""

    file: Path  # in the checkout
    line: int
    scope: tuple[str, ...]  # the classes around it, and the outermost function
    is_in_function: bool  # if not, it runs as the file is loaded
    spelling: str
    is_import: bool
    is_changed: bool = False


def parsed(root: Path, file: Path, is_base: bool = False) -> ast.Module:
    """Returns a file's syntax tree. It is empty for a missing file, or a bad one of the base."""
    try:
        return ast.parse((root / file).read_bytes() if (root / file).is_file() else "")
    except SyntaxError as error:
        if is_base:
            return ast.parse("")
        raise UsageError(f"{file}:{error.lineno or 1}: {error.msg}") from None


def statements_of(tree: ast.Module, file: Path) -> list[Statement]:
    return list(_within(tree, file, (), False, ""))


def with_changes(old: Sequence[Statement], new: Sequence[Statement]) -> list[Statement]:
    """Returns the new statements, with those marked that differ or stand beside a deleted one."""
    before, after = ([(each.scope, each.spelling) for each in side] for side in (old, new))
    changed = set[int]()
    for kind, start, stop, first, last in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        if kind == "equal":
            continue
        changed.update(range(first, last))
        scopes = {each.scope for each in old[start:stop] if not each.is_import}
        for scope in scopes - {each.scope for each in new[first:last]}:
            beside = (
                at for at in (last, first - 1) if 0 <= at < len(new) and new[at].scope == scope
            )
            changed.update(list(beside)[:1])
    return [each._replace(is_changed=at in changed) for at, each in enumerate(new)]


def scopes_around(statements: Iterable[Statement]) -> set[tuple[Path, tuple[str, ...]]]:
    """Returns each file, class and function that holds one of the statements."""
    return {(e.file, e.scope[:depth]) for e in statements for depth in range(len(e.scope) + 1)}


def as_places(statements: Iterable[Statement]) -> list[str]:
    """Returns a text such as `a.py:3-5,9` for each file."""
    places = []
    for file, own in groupby(
        sorted({(each.file, each.line) for each in statements}), lambda e: e[0]
    ):
        runs = groupby(enumerate(line for _, line in own), lambda pair: pair[1] - pair[0])
        ranges = ([line for _, line in run] for _, run in runs)
        spans = (f"{each[0]}-{each[-1]}" if each[1:] else str(each[0]) for each in ranges)
        places.append(f"{file.as_posix()}:{','.join(spans)}")
    return places


def lines_at(place: str) -> Iterator[tuple[str, int]]:
    """Yields the file and the number of each line that a text from `as_places` names."""
    file, _, spans = place.rpartition(":")
    for span in spans.split(","):
        first, _, last = span.partition("-")
        yield from ((file, line) for line in range(int(first), int(last or first) + 1))


def _within(
    node: ast.AST, file: Path, scope: tuple[str, ...], is_in_function: bool, nesting: str
) -> Iterator[Statement]:
    for field, value in ast.iter_fields(node):
        for at, child in enumerate(value if isinstance(value, list) else ()):
            if isinstance(child, ast.excepthandler | ast.match_case):
                yield from _within(child, file, scope, is_in_function, f"{nesting} {field}{at}")
            if not isinstance(child, ast.stmt) or _does_nothing(child):
                continue
            own, is_function = scope, is_in_function or isinstance(child, _FUNCTIONS)
            if isinstance(child, (*_FUNCTIONS, ast.ClassDef)) and not is_in_function:
                own = (*scope, child.name)
            spelling = f"{nesting} {field} {_spelled(child)}"
            is_import = isinstance(child, ast.Import | ast.ImportFrom)
            yield Statement(file, child.lineno, own, is_in_function, spelling, is_import)
            yield from _within(child, file, own, is_function, f"{nesting} {field}")


def _does_nothing(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _spelled(node: object) -> str:
    if isinstance(node, list):
        return f"[{','.join(_spelled(each) for each in node if not isinstance(each, ast.stmt))}]"
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = (value for _, value in ast.iter_fields(node))
    return f"{type(node).__name__}({','.join(map(_spelled, fields))})"
