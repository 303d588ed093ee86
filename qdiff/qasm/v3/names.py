"""This module finds undeclared names in code that is never run, and so never evaluated."""

from __future__ import annotations

from collections.abc import Callable

from openqasm3 import ast

from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.library import KNOWN_GATES, QASM3_BUILTINS
from qdiff.qasm.source import Source
from qdiff.qasm.v3.parser import descendants, locate

_GIVEN = {*KNOWN_GATES, *QASM3_BUILTINS, "pow"}


def check_names(
    source: Source,
    statement: ast.QASMNode,
    is_global: Callable[[str], bool],
    is_gate: Callable[[str], bool],
) -> None:
    """Raises QasmError for a name that is not declared.

    Scopes are not told apart: a name that the statement declares anywhere passes.
    """
    local: set[str] = set()
    unknown = []
    gates: set[int] = set()  # a vendor's gate, such as `i`, does not excuse a variable
    for node in descendants(statement):
        if isinstance(node, ast.Identifier):
            name = node.name
            is_given = name in _GIVEN or name.startswith("$") or id(node) in gates
            if not (is_given or is_global(name)):
                unknown.append(node)
        elif isinstance(node, ast.QuantumGate) and is_gate(node.name.name):
            gates.add(id(node.name))
        elif isinstance(node, ast.ClassicalDeclaration | ast.ConstantDeclaration | ast.ForInLoop):
            local.add(node.identifier.name)
        elif isinstance(node, ast.ClassicalArgument | ast.QuantumArgument):
            local.add(node.name.name)
        elif isinstance(node, ast.AliasStatement):
            local.add(node.target.name)
        elif isinstance(node, ast.QuantumGateDefinition):
            local.update(each.name for each in node.arguments + node.qubits)
    if unknown := [node for node in unknown if node.name not in local]:
        first = min(unknown, key=_position)
        raise locate(source, QasmError(f"{quoted(first.name)} is not declared"), first)


def _position(node: ast.QASMNode) -> tuple[int, int]:
    return (node.span.start_line, node.span.start_column) if node.span else (0, 0)
