"""One-line edits of a Python file, and the code that each one gives."""

import ast
from pathlib import Path
from typing import NamedTuple

OTHER_OPERATOR = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.USub: ast.UAdd,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.GtE,
    ast.GtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.LtE: ast.Gt,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}


class Mutant(NamedTuple):
    """An edit of one node of a file's syntax tree."""

    path: str
    line: int
    node: int  # its place in `ast.walk`
    kind: str


def _kinds(node):
    if type(getattr(node, "op", None)) in OTHER_OPERATOR or isinstance(node, ast.Compare):
        yield "operator"
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float | complex):
        yield "constant"
    if isinstance(node, ast.Call) and len(node.args) > 1:
        yield "arguments"
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Continue | ast.Break) or (
        isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant)
    ):
        yield "statement"


def mutants_of(path, lines):
    """Returns every mutant of the given lines of a file."""
    return [
        Mutant(path, node.lineno, place, kind)
        for place, node in enumerate(ast.walk(ast.parse(Path(path).read_bytes())))
        if getattr(node, "lineno", None) in lines
        for kind in _kinds(node)
    ]


def code_of(mutant):
    """Returns the compiled file, with the mutant's edit."""
    return compile(tree_of(mutant), mutant.path, "exec", dont_inherit=True)


def tree_of(mutant):
    """Returns the file's syntax tree, with the mutant's edit."""
    tree = ast.parse(Path(mutant.path).read_bytes())
    node = list(ast.walk(tree))[mutant.node]
    match mutant.kind, node:
        case "operator", ast.Compare():
            node.ops[0] = OTHER_OPERATOR[type(node.ops[0])]()
        case "operator", _:
            node.op = OTHER_OPERATOR[type(node.op)]()
        case "constant", _:
            node.value = not node.value if isinstance(node.value, bool) else node.value + 1
        case "arguments", _:
            node.args[:2] = node.args[1], node.args[0]
        case "statement", _:
            node.__class__ = ast.Pass
    return tree
