"""This module tells an error of Qiskit's from what a user's own gate leaves it no way to do."""

from __future__ import annotations

import pickle
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from qiskit.circuit import Gate
from qiskit.exceptions import QiskitError

from qdiff_adapters.interface import Step, Unsupported
from qdiff_adapters.qiskit.native import Program, is_from_library, operations_in
from qdiff_adapters.script import Script


def _own_operations(circuit: Any) -> Iterator[Any]:
    """Yields what is not from Qiskit's library, under modifiers and in definitions too."""
    pending = list(operations_in(circuit))
    for each in pending:
        if hasattr(each, "base_op") or hasattr(each, "base_gate"):
            pending.append(each.base_op if hasattr(each, "base_op") else each.base_gate)
        elif not is_from_library(each):
            yield each
            if getattr(each, "definition", None) is not None:
                pending += operations_in(each.definition)


def refusing_undefined(run: Callable[..., Any]) -> Callable[..., Any]:
    """Makes an error Unsupported if it names a user's gate that came without a definition.

    A matrix does not stand in for one: Qiskit translates, inverts and exports by definitions.
    """

    def call(script: Script, program: Program, /, *given: Any, **options: str) -> Any:
        try:
            return run(script, program, *given, **options)
        except QiskitError as error:
            for each in _own_operations(script.peek(program.circuit)):
                is_named = re.search(rf"(?<!\w){re.escape(each.name)}(?!\w)", str(error))
                if is_named and isinstance(each, Gate) and each.definition is None:
                    raise Unsupported(f"the gate {each.name} has no definition") from None
            raise

    return call


def step_refusing_undefined(step: Step) -> Step:
    return replace(step, run=refusing_undefined(step.run))


def require_importable(circuit: Any) -> None:
    """Refuses a user's class that `pickle` cannot find by its name, as in a file run by path."""
    for each in _own_operations(circuit):
        kind = getattr(each, "base_class", type(each))
        if not kind.__module__.startswith("qiskit"):
            try:
                pickle.dumps(kind)
            except (pickle.PicklingError, AttributeError):
                raise Unsupported(f"the class {kind.__name__} has no pickled form") from None
