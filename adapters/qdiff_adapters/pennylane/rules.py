"""These steps apply each decomposition rule that PennyLane lists for a gate, or copy a tape."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.pennylane import parameter_passes, passes
from qdiff_adapters.pennylane.lift import require_bounds_kept
from qdiff_adapters.pennylane.native import Native, Taped, taped
from qdiff_adapters.pennylane.sdk import RELEASE, Conditional, MidMeasure, pennylane
from qdiff_adapters.script import Script

MOST = 7  # that apply to one operator


def rules_of(op: Any) -> list[Any]:
    """Returns the rules that apply to the operator as it is, with no wire to be allocated."""
    name = op.name
    if isinstance(op, (Conditional, MidMeasure, pennylane.ops.Pow, pennylane.ops.Adjoint)):
        return []  # `+decompose,graph=true` reaches the rules for the last two
    listed = list(pennylane.list_decomps(name))
    if not listed:
        return []
    is_new = hasattr(op, "arguments")  # an Operator2, from 0.46
    shape = pennylane.core.abstractify(op).arguments if is_new else op.resource_params
    fits = [
        each.is_applicable(**shape) and not each.get_work_wire_spec(**shape).total
        for each in listed
    ]
    return [(name, index) for index, does in enumerate(fits) if does]


def _by_rules(tape: Any, chosen: dict[int, tuple[str, int]]) -> Any:
    """Decomposes operators. `chosen` has, by place, each one's name and the number of its rule."""
    import pennylane as qml

    qml.decomposition.enable_graph()
    try:
        with qml.queuing.AnnotatedQueue() as queue:
            for place, op in enumerate(tape.operations):
                if place not in chosen:
                    qml.apply(op)
                    continue
                name, number = chosen[place]
                rule = list(qml.list_decomps(name))[number]
                if hasattr(op, "arguments"):  # an Operator2, from 0.46
                    rule(**op.arguments)
                else:
                    rule(*op.data, wires=op.wires, **op.hyperparameters)
    finally:
        qml.decomposition.disable_graph()
    return tape.copy(operations=queue.queue)


def _rule(script: Script, given: Native, number: str) -> Taped:
    native = taped(given)
    passes.limit(native, 300)
    if RELEASE < (0, 43):
        raise Unsupported("this release's rules do not say where they apply")
    require_bounds_kept(script.peek(native.tape))
    rules = map(rules_of, script.peek(native.tape).operations)
    chosen = {
        at: each[int(number) - 1] for at, each in enumerate(rules) if len(each) >= int(number)
    }
    if not chosen:
        raise Unsupported(f"no operator here has {number} rules")
    return native._replace(tape=script.let("tape", script.helper(_by_rules)(native.tape, chosen)))


def _relabelled(tape: Any) -> Any:
    import pennylane as qml

    there = {wire: f"moved {wire}" for wire in tape.wires}
    [moved], _ = qml.map_wires(tape, there)
    return qml.map_wires(moved, {new: old for old, new in there.items()})[0][0]


def _through_pytree(tape: Any) -> Any:
    import pennylane as qml

    return qml.pytrees.unflatten(*qml.pytrees.flatten(tape))


def _copy(function: Callable[[Any], Any], script: Script, given: Native) -> Taped:
    native = taped(given)
    passes.limit(native, 2_000)
    if any(isinstance(op, MidMeasure) for op in script.peek(native.tape).operations):
        raise Unsupported("this step is made for gates and final measurements")
    return native._replace(tape=script.let("tape", script.helper(function)(native.tape)))


_EXACT = Promise(keeps_phase=True)
STEPS = [
    Step(
        "rule",
        "compile",
        "decomposes each operator by the nth rule of list_decomps that applies",
        _rule,
        {"number": [str(number) for number in range(1, MOST + 1)]},
        Promise(passes.FUSION_ERROR, keeps_phase=True, per_result=True),
    ),
    Step(
        "map_wires", "compile", "onto other wires and back", partial(_copy, _relabelled), {}, _EXACT
    ),
    Step("pytree", "compile", "flattened and rebuilt", partial(_copy, _through_pytree), {}, _EXACT),
    *parameter_passes.STEPS,
]
