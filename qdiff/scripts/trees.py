"""These functions read a script's syntax tree, and edit its text where the tree says."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import count


def _names_in(node: ast.AST) -> Iterator[ast.Name]:
    """Yields the names in the node's own scope, with those that a function in it takes from it."""
    if isinstance(node, ast.Name):
        yield node
    for child in ast.iter_child_nodes(node):
        own = locals_of(child)
        yield from (each for each in _names_in(child) if each.id not in own)


def locals_of(node: ast.AST) -> set[str]:
    """Returns the names that a function or a comprehension keeps to itself."""
    match node:
        case ast.FunctionDef() | ast.Lambda():
            arguments = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
            return arguments | bindings(node).keys()
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return {name for each in node.generators for name in bindings(each.target)}
    return set()


def reads(node: ast.AST) -> list[ast.Name]:
    return [each for each in _names_in(node) if isinstance(each.ctx, ast.Load)]


def uses(*nodes: ast.stmt) -> Counter[str]:
    """Counts how often the statements read each name of their scope."""
    return Counter(each.id for each in reads(ast.Module(list(nodes), [])))


def bindings(node: ast.AST) -> Counter[str]:
    """Counts how often each name of the node's scope is assigned or defined."""
    found = Counter(each.id for each in _names_in(node) if isinstance(each.ctx, ast.Store))
    body = getattr(node, "body", None)
    if isinstance(body, list):
        found.update(each.name for each in body if isinstance(each, ast.FunctionDef))
    return found


def fresh(name: str, taken: Collection[str]) -> str:
    """Returns the name with the first number that makes it new."""
    return next(new for number in count(2) if (new := f"{name}_{number}") not in taken)


def first_line(statement: ast.stmt) -> int:
    """Returns the number of the statement's first line, which may be a decorator's."""
    return min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])


def replaced(script: str, first: ast.stmt, last: ast.stmt, *texts: str) -> str:
    """Returns the script with these texts in the place of a run of statements."""
    lines, new = script.splitlines(), [" " * first.col_offset + each for each in texts]
    return "\n".join([*lines[: first_line(first) - 1], *new, *lines[last.end_lineno :]]) + "\n"


def substituted(script: str, texts: Mapping[str, str]) -> str:
    """Returns the script with these texts in the place of the names of its outermost scope."""
    lines = script.encode().splitlines(keepends=True)  # the tree's offsets count bytes
    names = [each for each in _names_in(ast.parse(script)) if each.id in texts]
    for each in sorted(names, key=lambda name: name.col_offset, reverse=True):
        line = lines[each.lineno - 1]
        before, after = line[: each.col_offset], line[each.end_col_offset :]
        lines[each.lineno - 1] = before + texts[each.id].encode() + after
    return b"".join(lines).decode()
