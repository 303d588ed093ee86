"""This module writes out what a helper prepares for the guilty call, in the place of the helper."""

from __future__ import annotations

import ast
from collections.abc import Callable

from qdiff.scripts.trees import bindings, fresh, replaced, substituted, uses

_MARK = "# The value:\n"
_ASKING = """
writer = {{}}
exec({writer!r}, writer)
{name} = {call}
print({mark!r} + "\\n".join(writer["source_of"](each, globals()[each]) for each in {names}))
"""


def with_value_written_out(helper: str, writer: str, run: Callable[[str], str], script: str) -> str:
    """Replaces each call of the helper by statements that make its value, as far as it can.

    `writer` is the text of a module with a `source_of`, and `run` returns what a script prints.
    """
    while found := _first_call(script, helper):
        statement, call = found
        match statement:
            case ast.Assign([ast.Name(name)], value) if value is call:
                rest = []
            case _:
                name = fresh("value", bindings(ast.parse(script)))
                rest = [ast.unparse(statement).replace(ast.unparse(call), name, 1)]
        before = "\n".join(script.splitlines()[: statement.lineno - 1])
        # The helper may fill a dictionary that was made for it.
        filled = [each for each in map(ast.unparse, call.args) if before.endswith(f"{each} = {{}}")]
        asking = _ASKING.format(
            writer=writer, mark=_MARK, name=name, call=ast.unparse(call), names=[*filled, name]
        )
        if not (source := run(before + asking).partition(_MARK)[2].strip()):
            break
        first = ast.parse(before).body[-1] if filled else statement
        script = replaced(script, first, statement, source, *rest)
    return script


def _first_call(script: str, helper: str) -> tuple[ast.stmt, ast.Call] | None:
    if f"def {helper}(" not in script:
        return None
    for statement in ast.parse(script).body:
        if not isinstance(statement, ast.Assign | ast.Expr):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == helper:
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
