"""What can be told about a loop or a subroutine from its text, before it is run."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from openqasm3 import ast

from qdiff.qasm.v3.parsing import descendants

_EXITS = ast.BreakStatement | ast.ContinueStatement | ast.ReturnStatement | ast.EndStatement


@dataclass(frozen=True)
class Survey:
    assigned: frozenset[str]
    passed: frozenset[str]  # to subroutines, which may change an array
    used: frozenset[str]  # other than to compute the same variable's next value
    declared: frozenset[str]
    exits: bool


def names_in(node: object) -> set[str]:
    return {each.name for each in descendants(node) if isinstance(each, ast.Identifier)}


def survey(root: object, subroutines: Mapping[str, object]) -> Survey:
    assigned, passed, used, declared = set[str](), set[str](), set[str](), set[str]()
    own_updates: set[int] = set()
    nodes = list(descendants(root))  # parents come before their children
    for node in nodes:
        match node:
            case (
                ast.ClassicalAssignment(lvalue=target)
                | ast.QuantumMeasurementStatement(target=ast.QASMNode() as target)
            ):
                name = target.name if isinstance(target, ast.Identifier) else target.name.name
                assigned.add(name)
                own_updates |= {id(n) for n in descendants(node) if n == ast.Identifier(name)}
            case ast.FunctionCall() if node.name.name in subroutines:
                passed |= names_in(node.arguments)
            case ast.ClassicalDeclaration() | ast.ConstantDeclaration() | ast.ForInLoop():
                declared.add(node.identifier.name)
            case ast.ClassicalArgument() | ast.QuantumArgument():
                declared.add(node.name.name)
            case ast.Identifier() if id(node) not in own_updates:
                used.add(node.name)
    sets = map(frozenset, (assigned, passed, used | passed, declared))
    return Survey(next(sets), next(sets), next(sets), next(sets), has_exit(root))


def has_exit(root: object) -> bool:
    return any(isinstance(node, _EXITS) for node in descendants(root))


class StepEstimate:
    """A lower bound on the steps of a block, so that a hopeless one is refused at once."""

    def __init__(self, passes: Callable[[ast.ForInLoop, frozenset[str]], int]) -> None:
        """`passes` bounds a loop's length from below, given the names that it must not trust."""
        self._passes = passes
        self.of_subroutines: dict[str, int] = {}

    def of(self, block: list[Any], local_names: frozenset[str]) -> int:
        steps = 0
        for statement in block:
            steps += 1
            if has_exit(statement) and not isinstance(statement, ast.ReturnStatement):
                break
            if isinstance(statement, ast.ForInLoop):
                inner = max(1, self.of(statement.block, local_names))
                steps += self._passes(statement, local_names) * inner
            for field in ("expression", "rvalue", "init_expression"):
                if isinstance(call := getattr(statement, field, None), ast.FunctionCall):
                    steps += self.of_subroutines.get(call.name.name, 0)
            if isinstance(statement, ast.ReturnStatement):
                break
        return steps
