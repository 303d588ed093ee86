"""This module writes an adapter's helper out where it is called, so that only SDK calls remain."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from qdiff.scripts.tidy import tidied
from qdiff.scripts.trees import bindings, fresh, locals_of, replaced, substituted, uses
from qdiff_adapters.law_messages import REPEATED

_SIMPLE = (ast.Assign, ast.Expr, ast.Return)
# What stands inside one of these may run any number of times.
_NOT_ONCE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.IfExp)
_ALWAYS_TRUE = re.compile(r"^(sides = \(.*, .*\)\n)if sides:\n    (?=.*\n\Z)", re.M)


def without_helpers(script: str) -> str:
    """Writes out each function that is called once, or is a single expression."""
    script = tidied(script)
    while (plainer := next(_with_one_inlined(script), None)) is not None:
        script = tidied(plainer)
    return _ALWAYS_TRUE.sub(r"\1", script)


def _with_one_inlined(script: str) -> Iterator[str]:
    tree = ast.parse(script)
    counts = uses(*tree.body)
    functions = {
        each.name: each
        for each in tree.body
        if isinstance(each, ast.FunctionDef) and not (each.decorator_list or uses(each)[each.name])
        if each.name != REPEATED
        if counts[each.name] == 1 or isinstance(_work_of(each)[0], ast.Return)
    }
    taken = {*counts, *bindings(tree)}
    for statement in ast.walk(tree):
        calls = _calls_made_once(statement) if isinstance(statement, _SIMPLE) else []
        for call in calls:
            function = functions.get(ast.unparse(call.func))
            assert isinstance(statement, ast.stmt)
            if function and (lines := _written_out(function, call, statement, taken)):
                yield replaced(script, statement, statement, *lines)


def _work_of(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[1:] if ast.get_docstring(function) else function.body


def _calls_made_once(node: ast.AST) -> Iterator[ast.Call]:
    """Yields the calls that the node makes exactly once, in their order."""
    if not isinstance(node, (*_NOT_ONCE, ast.BoolOp)):
        for child in ast.iter_child_nodes(node):
            yield from _calls_made_once(child)
    if isinstance(node, ast.Call):
        yield node


def _written_out(
    function: ast.FunctionDef, call: ast.Call, statement: ast.stmt, taken: set[str]
) -> list[str] | None:
    """Returns lines that do what the statement does, without the call."""
    own, arguments = locals_of(function), _arguments_of(function, call)
    match statement:
        case ast.Assign([ast.Name(result)], value) if value is call and result not in own:
            rest = ""
        case ast.Expr(value) if value is call:
            result, rest = fresh("result", taken | own), ""
        case _:
            result = fresh("result", taken | own)
            rest = ast.unparse(statement).replace(ast.unparse(call), result, 1)
    work = _without_returns(_work_of(function), result)
    if arguments is None or work is None:
        return None
    body = ast.parse("\n".join(work))
    names = {each: fresh(each, taken | own | {result}) for each in own & taken}
    opening = []
    for name, value in arguments.items():
        is_flag = ast.unparse(value) in ("True", "False", "None")  # whose name says what it means
        if isinstance(value, ast.Name | ast.Constant) and not (is_flag or name in bindings(body)):
            names[name] = ast.unparse(value)
        else:
            opening.append(f"{names.get(name, name)} = {ast.unparse(value)}")
    text = substituted(ast.unparse(body), names)
    text = re.sub(r"^( *\w+): [\w\[\], |]+ = ", r"\1 = ", text, flags=re.M)  # without its type
    text = re.sub(r"f'(\w*)\{'(\w*)'\}'", r"'\1\2'", text)  # a format of a constant
    lines = re.sub(r"getattr\(([\w.]+), '(\w+)'\)", r"\1.\2", text).splitlines()
    exits = ["import sys"] if "sys" in uses(*body.body) else []
    return [*exits, *opening, *filter(None, lines), *rest.splitlines()]


def _arguments_of(function: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr] | None:
    """Returns each parameter's value, if the call spells them out."""
    declared = function.args
    names = [each.arg for each in declared.args]
    keywords = {each.arg: each.value for each in call.keywords if each.arg in names and each.arg}
    others = [each for each in call.keywords if each.arg not in names]
    if any(isinstance(each, ast.Starred) for each in call.args) or declared.kwonlyargs:
        return None
    values = dict(zip(reversed(names), reversed(declared.defaults), strict=False))
    values |= dict(zip(names, call.args, strict=False)) | keywords
    if declared.vararg:
        values[declared.vararg.arg] = ast.List(call.args[len(names) :])
    if declared.kwarg:
        keys: list[ast.expr | None] = [ast.Constant(e.arg) if e.arg else None for e in others]
        values[declared.kwarg.arg] = ast.Dict(keys, [each.value for each in others])
    return values


def _without_returns(body: list[ast.stmt], result: str) -> list[str] | None:
    """Returns statements that assign what the body returns, unless it returns that early.

    A helper returns None early where the SDK claims nothing, so the script then ends well.
    """
    lines = []
    for statement in body:
        text = ast.unparse(statement)
        if statement is body[-1] and isinstance(statement, ast.Return):
            text = f"{result} = {text.removeprefix('return ')}"
        elif not isinstance(statement, ast.FunctionDef):
            text = re.sub(r"return None$", "sys.exit()", text, flags=re.M)
            if re.search(r"^ *return\b", text, re.M):
                return None
        lines.append(text)
    return lines


def ending_at_its_error(output: str, script: str) -> str:
    """Returns the script without the statements after the one that raised, by its traceback."""
    if found := re.search(r'reproduce\.py", line \d+, in <module>\n +(.*)', output):
        lines = script.splitlines(keepends=True)
        for each in reversed(ast.parse(script).body):
            if found[1] in (line.strip() for line in lines[each.lineno - 1 : each.end_lineno]):
                return "".join(lines[: each.end_lineno])
    return script
