"""This module holds a compiled circuit to the variables and stretches that it must declare."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from qdiff_adapters.interface import Step
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.script import Script


def with_declarations_kept(step: Step) -> Step:
    """Returns the step with one more rule for its output."""

    def misfit(script: Script, before: Program, after: Program, /, **options: str) -> Any:
        found = step.misfit and step.misfit(script, before, after, **options)
        return found or script.helper(lost_declaration)(before.circuit, after.circuit)

    return replace(step, misfit=misfit)


def lost_declaration(source: Any, compiled: Any) -> str | None:
    """Finds an input that is gone, or a name that is used and not declared. Unused ones may go."""
    from qiskit.circuit.classical import expr

    def declared(circuit: Any) -> list[Any]:
        return [
            e for kind in ("vars", "stretches") for e in getattr(circuit, f"iter_{kind}", list)()
        ]

    def used(operation: Any) -> list[Any]:
        fields = ("lvalue", "rvalue", "condition", "target", "duration")
        values = [getattr(operation, field, None) for field in fields]
        leaves = getattr(expr, "iter_identifiers", expr.iter_vars)
        found = [leaf for each in values if isinstance(each, expr.Expr) for leaf in leaves(each)]
        for block in getattr(operation, "blocks", ()):
            found += getattr(block, "iter_captures", getattr(block, "iter_captured_vars", list))()
        return [each for each in found if getattr(each, "name", None)]  # a bit has no name

    known = declared(compiled)
    for each in getattr(source, "iter_input_vars", list)():
        if each not in known:
            return f"declarations: the input {each.name} is no longer declared"
    names = {"store", "delay", "box", "if_else", "while_loop", "for_loop", "switch_case"}
    for name in sorted(names.intersection(compiled.count_ops())):
        for instruction in compiled.get_instructions(name):
            for each in used(instruction.operation):
                if each not in known:
                    return f"declarations: {name} uses {each.name}, which is not declared"
    return None
