"""This module writes out what a helper prepares for the guilty call, in the place of the helper."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection

from qdiff.scripts.trees import bindings, fresh, replaced, substituted, uses

_MARK = "# The value:\n"
_ASKING = """
writer = {{}}
exec({writer!r}, writer)
{name} = {call}
print({mark!r} + "\\n".join(writer["source_of"](each, globals()[each]) for each in {names}))
"""


def with_values_written_out(
    helpers: Collection[str], writer: str, run: Callable[[str], str], script: str
) -> str:
    """Replaces each call of these helpers by statements that make its value.

    `writer` is the text of a module with a `source_of`, and `run` returns what a script prints.
    """
    left = set(helpers)
    while found := _first_call(ast.parse(script), left):
        statement, call = found
        match statement:
            case ast.Assign([ast.Name(name)], value) if value is call:
                rest = []
            case _:
                name = fresh("value", bindings(ast.parse(script)))
                rest = [ast.unparse(statement).replace(ast.unparse(call), name, 1)]
        before = "\n".join(script.splitlines()[: statement.lineno - 1])
        filled = [each for each in map(ast.unparse, call.args) if before.endswith(f"{each} = {{}}")]
        asking = _ASKING.format(
            writer=writer, mark=_MARK, name=name, call=ast.unparse(call), names=[*filled, name]
        )
        if source := run(before + asking).partition(_MARK)[2].strip():
            first = ast.parse(before).body[-1] if filled else statement
            script = replaced(script, first, statement, source, *rest)
        else:
            left.remove(ast.unparse(call.func))
    return script


def _first_call(tree: ast.Module, helpers: Collection[str]) -> tuple[ast.stmt, ast.Call] | None:
    for statement in tree.body:
        if not isinstance(statement, ast.Assign | ast.Expr):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in helpers:
                return statement, node
    return None


def without_idle_circuits(script: str) -> str:
    """Drops each circuit that is made and added to, and then never looked at.

    If that was `circuit`, the one that was made in its place takes the name.
    """
    tree = ast.parse(script)
    made = {
        each.targets[0].id: ast.unparse(each.value.func)
        for each in tree.body
        if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name)
        if isinstance(each.value, ast.Call) and ast.unparse(each.value.func).endswith("Circuit")
    }
    for name, kind in reversed(made.items()):
        own = [each for each in tree.body[:-1] if _adds_to(each, name)]
        if uses(*own)[name] == uses(*tree.body)[name]:
            for each in reversed(own):
                script = replaced(script, each, each)
            heirs = [each for each in made if made[each] == kind and each != name]
            if name == "circuit" and heirs:
                script = substituted(script, {heirs[-1]: name})
            return without_idle_circuits(script) if own else script
    return script


def _adds_to(statement: ast.stmt, name: str) -> bool:
    return ast.unparse(statement).startswith((f"{name} = ", f"{name}.", f"with {name}."))
