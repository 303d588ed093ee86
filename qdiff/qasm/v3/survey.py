"""This module finds what the text of a loop or a subroutine tells, before it is run."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from openqasm3 import ast

from qdiff.qasm.v3.parser import descendants

_EXITS: dict[type, str] = {ast.BreakStatement: "break", ast.ContinueStatement: "continue"}
_EXITS |= {ast.ReturnStatement: "return", ast.EndStatement: "end"}

_STATELESS = (
    ast.QuantumGate,
    ast.QuantumPhase,
    ast.QuantumReset,
    ast.QuantumBarrier,
    ast.DelayInstruction,
    ast.ForInLoop,
)


@dataclass(frozen=True)
class Survey:
    """A survey lists the names that a loop or a subroutine uses, and how it uses them."""

    assigned: set[str]
    stepped: set[str]  # assigned only from their own values, with nothing measured or called
    passed: set[str]  # to subroutines, which may change an array
    used: set[str]  # other than to compute the same variable's next value
    declared: set[str]
    exits: set[str]
    has_aliases: bool
    repeats_itself: bool  # a `for` loop whose passes are all alike


def names_in(node: object) -> set[str]:
    return {each.name for each in descendants(node) if isinstance(each, ast.Identifier)}


def survey(root: object, subroutines: Mapping[str, object]) -> Survey:
    assigned, passed, used, declared = set[str](), set[str](), set[str](), set[str]()
    own_updates: set[int] = set()
    overwritten: set[str] = set()
    nodes = list(descendants(root))  # parents come before their children
    for node in nodes:
        match node:
            case (
                ast.ClassicalAssignment(lvalue=target)
                | ast.QuantumMeasurementStatement(target=ast.QASMNode() as target)
            ):
                name = target.name if isinstance(target, ast.Identifier) else target.name.name
                assigned.add(name)
                if not _steps(node, name, subroutines):
                    overwritten.add(name)
                own_updates |= {id(n) for n in descendants(node) if n == ast.Identifier(name)}
            case ast.FunctionCall() if node.name.name in subroutines:
                passed |= names_in(node.arguments)
            case ast.ClassicalDeclaration() | ast.ConstantDeclaration() | ast.ForInLoop():
                declared.add(node.identifier.name)
            case ast.ClassicalArgument() | ast.QuantumArgument():
                declared.add(node.name.name)
            case ast.Identifier() if id(node) not in own_updates:
                used.add(node.name)
    alike = isinstance(root, ast.ForInLoop) and _repeats_itself(root)
    has_aliases = any(isinstance(node, ast.AliasStatement) for node in nodes)
    stepped, exits = assigned - overwritten, exits_in(root)
    return Survey(assigned, stepped, passed, used | passed, declared, exits, has_aliases, alike)


def _steps(node: ast.QASMNode, name: str, subroutines: Mapping[str, object]) -> bool:
    if not isinstance(node, ast.ClassicalAssignment):
        return False
    names = names_in(node.rvalue)
    return (node.op.name != "=" or name in names) and names.isdisjoint(subroutines)


def _repeats_itself(loop: ast.ForInLoop) -> bool:
    for node in descendants(loop.block):
        match node:
            case ast.Statement() if not isinstance(node, _STATELESS):
                return False
            case ast.FunctionCall():
                return False
            case ast.Identifier() if node.name == loop.identifier.name:
                return False
    return True


def exits_in(root: object) -> set[str]:
    return {_EXITS[type(node)] for node in descendants(root) if type(node) in _EXITS}


class StepEstimate:
    """This bounds the steps of a block from below, so that a hopeless one is refused at once."""

    def __init__(self, passes: Callable[[ast.ForInLoop, set[str]], int]) -> None:
        """`passes` bounds a loop's length from below, given the names that it must not trust."""
        self._passes = passes
        self.of_subroutines: dict[str, int] = {}

    def of(self, block: list[Any], facts: Survey) -> int:
        steps = 0
        for statement in block:
            steps += 1
            if (
                facts.exits
                and exits_in(statement)
                and not isinstance(statement, ast.ReturnStatement)
            ):
                break
            if isinstance(statement, ast.ForInLoop):
                inner = max(1, self.of(statement.block, facts))
                passes = self._passes(statement, facts.declared)
                steps += (min(1, passes) if _repeats_itself(statement) else passes) * inner
            for field in ("expression", "rvalue", "init_expression"):
                if isinstance(call := getattr(statement, field, None), ast.FunctionCall):
                    steps += self.of_subroutines.get(call.name.name, 0)
            if isinstance(statement, ast.ReturnStatement):
                break
        return steps
