"""This module makes a recorded script read as one that a person wrote, whatever its SDK."""

from __future__ import annotations

import ast
import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator

from qdiff.scripts.trees import bindings, reads, replaced, substituted, uses

_WIDTH = 100
# These say what a value is to the reader, even if it is used only once.
_TELLING_NAMES = ("circuit", "tape", "program", "expected", "exported", "state")
_NEEDS_NO_BRACKETS = (ast.Call, ast.Attribute, ast.Subscript, ast.Name, ast.List, ast.Dict)
_MAKES_A_VALUE = re.compile(r"\b([A-Z]\w*|to_\w+|copy|sorted|list|set|range)$")
_REPEATING = (ast.comprehension, ast.Lambda, ast.JoinedStr)


def tidied(script: str) -> str:
    """Tidies a script: imports first, nothing unused, no name for what only the next line takes."""
    script = with_imports_first(script)
    while (shorter := next(_simpler(script), None)) is not None:
        script = shorter
    return with_imports_first(script)


def _simpler(script: str) -> Iterator[str]:
    tree = ast.parse(script)
    yield from _without_the_unused(script, tree)
    yield from _without_second_names(script, tree)
    yield from _without_pairs(script, tree)
    yield from _on_fewer_lines(script, tree)
    yield from _with_lower_numbers(script, tree)


def _with_lower_numbers(script: str, tree: ast.Module) -> Iterator[str]:
    """Renames `state_3` to `state` or `state_2`, where that name has become free."""
    functions = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    taken = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)}
    taken |= {*functions, *keyword.kwlist, *dir(builtins)}
    for name in bindings(tree):
        if name not in functions and (found := re.fullmatch(r"(\w+)_(\d\d?)", name)):
            lower = [found[1], *(f"{found[1]}_{number}" for number in range(2, int(found[2])))]
            yield from (substituted(script, {name: each}) for each in lower if each not in taken)


def _with_the_next(tree: ast.Module) -> Iterator[tuple[ast.stmt, ast.stmt | None]]:
    """Yields each statement that runs exactly once, with the next one of its block."""
    for block in [tree.body, *(each.body for each in tree.body if isinstance(each, ast.With))]:
        yield from zip(block, [*block[1:], None], strict=True)


def _without_the_unused(script: str, tree: ast.Module) -> Iterator[str]:
    counts = uses(*tree.body)
    helpers = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    for statement, following in _with_the_next(tree):
        match statement:
            case ast.FunctionDef(name, decorator_list=[]) if counts[name] == uses(statement)[name]:
                yield replaced(script, statement, statement)
            case ast.Assign([ast.Name(name)], value) if not counts[name]:
                if following and _only_makes_a_value(value, helpers):
                    yield replaced(script, statement, statement)
                else:
                    yield replaced(script, statement, statement, _text_of(value, script))


def _without_second_names(script: str, tree: ast.Module) -> Iterator[str]:
    """Drops `b = a`, and `b = a.copy()` where nothing looks at `a` again."""
    bound = bindings(tree)
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    for place, statement in enumerate(tree.body):
        found = re.fullmatch(r"(\w+) = ([a-z]\w*)(\.copy\(\))?", _text_of(statement, script))
        if not found:
            continue
        new, old, is_copy = found.groups()
        later = tree.body[place + 1 :]
        is_settled = bound[new] == 1 and old not in bindings(ast.Module(later, []))
        if is_settled and not (is_copy and uses(*later, *functions)[old]):
            yield substituted(replaced(script, statement, statement), {new: old})


def _without_pairs(script: str, tree: ast.Module) -> Iterator[str]:
    """Drops `pair = (a, b)` where only `pair[0]` and `pair[1]` are used."""
    counts = uses(*tree.body)
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Tuple(items) | ast.List(items)):
                picking = rf"(?<![\w.]){name}\[(\d)\]"
                is_plain = all(isinstance(each, ast.Name | ast.Dict) for each in items)
                if is_plain and 0 < len(re.findall(picking, script)) == counts[name]:
                    rest = replaced(script, statement, statement)
                    for place, item in enumerate(items):
                        parts = re.split(rf"(?<![\w.]){name}\[{place}\]", rest)
                        rest = ast.unparse(item).join(parts)
                    yield rest


def _on_fewer_lines(script: str, tree: ast.Module) -> Iterator[str]:
    counts, bound = uses(*tree.body), bindings(tree)
    for statement, following in _with_the_next(tree):
        room = _WIDTH - statement.col_offset
        match statement:
            case ast.Assign([ast.Name(name)], value) if following:
                is_single = counts[name] == bound[name] == 1
                merged = is_single and _merged(name, value, following, script)
                if merged and max(map(len, merged.splitlines())) <= room:
                    yield replaced(script, statement, following, merged)
        if isinstance(statement, ast.Assign | ast.Expr) and "\n" in _text_of(statement, script):
            line = ast.unparse(statement)
            if len(line) <= room and "\\n" not in line:
                yield replaced(script, statement, statement, line)


def _text_of(node: ast.AST, script: str) -> str:
    return ast.get_source_segment(script, node) or ""


def _only_makes_a_value(value: ast.expr, helpers: set[str]) -> bool:
    if isinstance(value, ast.List):
        return True
    called = (ast.unparse(each.func) for each in ast.walk(value) if isinstance(each, ast.Call))
    return all(each in helpers or _MAKES_A_VALUE.search(each) for each in called)


def _merged(name: str, value: ast.expr, following: ast.stmt, script: str) -> str | None:
    text, line = _text_of(value, script), _text_of(following, script)
    is_text = isinstance(value, ast.Constant) and isinstance(value.value, str)
    is_whole = isinstance(following, ast.Assign) and ast.unparse(following.value) == name
    if not (
        isinstance(following, ast.Assign | ast.Expr)
        and any(each.id == name for each in reads(following))
        and (is_text or is_whole or isinstance(value, _NEEDS_NO_BRACKETS))
    ):
        return None
    if (
        (name.startswith(_TELLING_NAMES) and not isinstance(value, ast.Name))
        or any(isinstance(each, _REPEATING) for each in ast.walk(following))
        or "\n" in line
        or ("\n" in text and not is_text)
    ):
        return None
    return substituted(line, {name: text})


def with_imports_first(script: str) -> str:
    """Gathers the imports that are used, the functions' own among them."""
    tree = ast.parse(script)
    used = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)}
    blocks = [tree, *(each for each in tree.body if isinstance(each, ast.FunctionDef | ast.With))]
    imports = [
        e for each in blocks for e in each.body if isinstance(e, ast.Import | ast.ImportFrom)
    ]
    modules, taken = set[str](), defaultdict[str, set[str]](set)
    for statement in sorted(imports, key=lambda each: each.lineno, reverse=True):
        script = replaced(script, statement, statement)
        for alias in statement.names:
            if alias.name != "*" and (alias.asname or alias.name.partition(".")[0]) not in used:
                continue
            if isinstance(statement, ast.Import):
                modules.add(f"import {ast.unparse(alias)}")
            elif statement.module != "builtins":
                used.discard(alias.asname or alias.name)  # which an earlier import need not give
                taken[statement.module or ""].add(ast.unparse(alias))
    froms = [f"from {each} import {', '.join(sorted(taken[each]))}" for each in sorted(taken)]
    return "\n".join([*sorted(modules), *froms, "", _spaced(script)]) + "\n"


def _spaced(script: str) -> str:
    """Leaves a blank line around each function, and none between other statements."""
    lines, done, paragraphs = script.splitlines(), 0, [list[str]()]
    for statement in ast.parse(script).body:
        text = "\n".join(lines[done : statement.end_lineno]).strip("\n")
        done = statement.end_lineno or 0
        if isinstance(statement, ast.FunctionDef):
            paragraphs += [[text], []]
        else:
            paragraphs[-1].append(text)
    return "\n\n".join("\n".join(each) for each in paragraphs if each)
