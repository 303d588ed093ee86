"""This module makes a recorded script read as one that a person wrote, whatever its SDK."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

_WIDTH = 100
# These say what a value is to the reader, even if it is used only once.
_TELLING_NAMES = ("circuit", "tape", "program", "expected", "exported", "state")
_NEEDS_NO_BRACKETS = (ast.Call, ast.Attribute, ast.Subscript, ast.Name, ast.List)


def tidied(script: str) -> str:
    """Tidies a script: imports first, nothing unused, no name for what only the next line takes."""
    while (shorter := next(_simpler(script), None)) is not None:
        script = shorter
    return with_imports_first(script)


def _uses(tree: ast.AST) -> list[ast.Name]:
    return [e for e in ast.walk(tree) if isinstance(e, ast.Name) and isinstance(e.ctx, ast.Load)]


def _simpler(script: str) -> Iterator[str]:
    tree, lines = ast.parse(script), script.splitlines()
    uses = Counter(each.id for each in _uses(tree))
    helpers = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}

    def replaced(first: ast.stmt, last: ast.stmt, *texts: str) -> str:
        new = [" " * first.col_offset + each for each in texts]
        return "\n".join([*lines[: first.lineno - 1], *new, *lines[last.end_lineno :]]) + "\n"

    def text_of(node: ast.AST) -> str:
        return ast.get_source_segment(script, node) or ""

    blocks = [tree.body, *(each.body for each in tree.body if isinstance(each, ast.With))]
    for block in blocks:
        for statement, following in zip(block, [*block[1:], None], strict=True):
            match statement:
                case ast.FunctionDef(name, decorator_list=[]):
                    if uses[name] == sum(each.id == name for each in _uses(statement)):
                        yield replaced(statement, statement)
                case ast.Assign([ast.Name(name)], value) if not uses[name]:
                    is_idle = _only_makes_a_value(value, helpers) and following
                    yield replaced(statement, statement, *[text_of(value)] * (not is_idle))
                case ast.Assign([ast.Name(name)], value) if uses[name] == 1 and following:
                    merged = _merged(name, value, following, script)
                    if (
                        merged
                        and max(map(len, merged.splitlines())) + following.col_offset <= _WIDTH
                    ):
                        yield replaced(statement, following, merged)
            if isinstance(statement, ast.Assign | ast.Expr) and "\n" in text_of(statement):
                line = ast.unparse(statement)
                if len(line) <= _WIDTH - statement.col_offset and "\\n" not in line:
                    yield replaced(statement, statement, line)


def _only_makes_a_value(value: ast.expr, helpers: set[str]) -> bool:
    called = (ast.unparse(each.func) for each in ast.walk(value) if isinstance(each, ast.Call))
    return all(each in helpers or each.rpartition(".")[2][:1].isupper() for each in called)


def _merged(name: str, value: ast.expr, following: ast.stmt, script: str) -> str | None:
    text = ast.get_source_segment(script, value) or ""
    line = script.splitlines()[following.lineno - 1]
    uses = [each for each in _uses(following) if each.id == name]
    is_text = isinstance(value, ast.Constant) and isinstance(value.value, str)
    repeats = (ast.comprehension, ast.Lambda, ast.JoinedStr)
    if (
        not (uses and isinstance(following, ast.Assign | ast.Expr))
        or not (is_text or isinstance(value, _NEEDS_NO_BRACKETS))
        or (name.startswith(_TELLING_NAMES) and not isinstance(value, ast.Name))
        or any(isinstance(each, repeats) for each in ast.walk(following))
        or following.lineno != following.end_lineno
        or ("\n" in text and not is_text)
        or not line.isascii()  # the offsets count bytes
    ):
        return None
    return (line[: uses[0].col_offset] + text + line[uses[0].end_col_offset :]).strip()


def with_imports_first(script: str) -> str:
    tree, lines = ast.parse(script), script.splitlines()
    used = {each.id for each in _uses(tree)}
    modules, taken, body = set[str](), defaultdict[str, set[str]](set), list[str]()
    done = 0
    for statement in tree.body:
        own, done = lines[done : statement.end_lineno], statement.end_lineno or 0
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                if (alias.asname or alias.name.partition(".")[0]) not in used:
                    continue
                if isinstance(statement, ast.Import):
                    modules.add(f"import {ast.unparse(alias)}")
                else:
                    taken[statement.module or ""].add(ast.unparse(alias))
            continue
        text = "\n".join(own).strip("\n")
        body.append(f"\n{text}\n" if isinstance(statement, ast.FunctionDef) else text)
    froms = (f"from {each} import {', '.join(sorted(taken[each]))}" for each in sorted(taken))
    return "\n".join([*sorted(modules), *froms, "", "\n".join(body).strip("\n")]) + "\n"
