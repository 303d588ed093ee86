"""These views hold each registered decomposition rule to its operator and to its resources.

See `qdiff_adapters.views`.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from qdiff_adapters.views import View


def _applied_rules(op: Any, form: str) -> Any:
    """Returns, for each rule that applies: the operator, the rule, its parameters and its queue."""
    import pennylane as qml

    rule_class = getattr(getattr(qml, "decomposition", None), "DecompositionRule", None)
    if not hasattr(rule_class, "get_work_wire_spec"):  # before 0.43
        return []
    is_new = hasattr(op, "arguments")  # an Operator2, from 0.46
    if form == "adjoint":
        forms = [qml.adjoint(op) if is_new else qml.ops.Adjoint(op)]
    elif form == "power":
        forms = [qml.pow(op, 3) if is_new else qml.ops.Pow(op, 3)]
    elif form == "controlled":
        controlled = qml.ops.op_math.ControlledOp2 if is_new else qml.ops.Controlled
        forms = [
            controlled(op, ["control"]),
            controlled(op, ["control", "open"], [1, 0], work_wires=["work"]),
        ]
    else:
        forms = [op]
    reconstruct = getattr(qml.decomposition, "reconstruct", None)
    settings_of = getattr(reconstruct, "get_decomp_kwargs", lambda each: each.hyperparameters)
    applied = []
    qml.decomposition.enable_graph()
    try:
        for each in forms:
            name = f"Pow({each.base.name})" if isinstance(each, qml.ops.Pow) else each.name
            shape = qml.core.abstractify(each).arguments if is_new else each.resource_params
            for rule in qml.list_decomps(name):
                if rule.is_applicable(**shape):
                    with qml.queuing.AnnotatedQueue() as queued:
                        if is_new:
                            rule(**each.arguments)
                        else:
                            rule(*each.data, wires=each.wires, **settings_of(each))
                    applied.append((each, rule, shape, queued.queue))
    finally:
        qml.decomposition.disable_graph()
    return applied


def _declared_and_queued(applied: Any) -> Any:
    """Counts each kind of gate. A rule whose resources are an estimate claims no counts."""
    from collections import Counter

    import pennylane as qml

    def kind_of(op: Any) -> Any:
        if hasattr(op, "arguments"):  # an Operator2, from 0.46
            return qml.core.abstractify(op)
        return qml.resource_rep(type(op), **op.resource_params)

    sides = []
    for _, rule, shape, queue in applied:
        if getattr(rule, "exact_resources", False):
            declared = rule.compute_resources(**shape).gate_counts
            gates = [each.base if isinstance(each, qml.ops.Conditional) else each for each in queue]
            queued = Counter(
                kind_of(each)
                for each in gates
                if isinstance(each, qml.operation.Operator)
                and each.name not in ("Allocate", "Deallocate")
            )
            sides += [(declared.get(kind, 0), queued[kind]) for kind in {**declared, **queued}]
    return list(zip(*sides)) or None


def _actions_of_rules_and_operator(applied: Any) -> Any:
    """Applies both to one state. Any further wire starts at 0, and must end there."""
    import numpy as np
    import pennylane as qml

    def with_matrices(operations: Any) -> Any:
        for op in operations:
            if isinstance(op, qml.ops.Conditional) or op.has_matrix or not op.has_decomposition:
                yield op
            else:
                yield from with_matrices(op.decomposition())

    def action(gates: Any, own: list[Any], wires: list[Any]) -> Any:
        state = np.zeros((2 ** len(own), 2 ** (len(wires) - len(own))), dtype=complex)
        state[:, 0] = np.exp(1j * np.random.default_rng(0).uniform(0, 7, len(state)))
        state = state.reshape([2] * len(wires))
        for gate in gates:
            axes, front = [wires.index(wire) for wire in gate.wires], range(len(gate.wires))
            moved, matrix = np.moveaxis(state, axes, front), np.atleast_2d(gate.matrix())
            turned = matrix @ moved.reshape(len(matrix), -1)
            state = np.moveaxis(turned.reshape(moved.shape), front, axes)
        return state.ravel()

    sides = []
    for op, _, _, queue in applied:
        tapes = [qml.tape.QuantumScript(list(with_matrices(each))) for each in (queue, [op])]
        spare = [f"spare {number}" for number in range(12)]
        circuits = [
            qml.transforms.resolve_dynamic_wires(each, zeroed=spare, allow_resets=False)[0][0]
            if any(gate.name == "Allocate" for gate in each)
            else each
            for each in tapes
        ]
        gates = [gate for each in circuits for gate in each]
        wires = list(dict.fromkeys(wire for gate in [op, *gates] for wire in gate.wires))
        is_unitary = all(g.has_matrix and not isinstance(g, qml.ops.Conditional) for g in gates)
        if is_unitary and len(wires) <= 12:
            sides.append([action(each, list(op.wires), wires) for each in circuits])
    return [np.concatenate(each) for each in zip(*sides)] or None


_FORMS = {
    "plain": "its rules",
    "adjoint": "the rules of its adjoint",
    "power": "the rules of its power",
    "controlled": "the rules of its controlled form",
}

OF_UNITARY: dict[str, View] = {
    f"{rules} and its matrix": (partial(_applied_rules, form=form), _actions_of_rules_and_operator)
    for form, rules in _FORMS.items()
}

OF_ANY: dict[str, View] = {
    f"{rules} and their resources": (partial(_applied_rules, form=form), _declared_and_queued)
    for form, rules in _FORMS.items()
}
