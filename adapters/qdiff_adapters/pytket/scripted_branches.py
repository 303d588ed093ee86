"""This module gives a dynamic circuit's outcomes in code that a reproducer can hold.

Other SDKs' reproducers draw shots, and pytket draws none. This follows every branch as `branches`
does, but is short and slow, and knows only the classical operations that builds and passes make.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from qdiff_adapters.interface import Exact
from qdiff_adapters.pytket.classical import ASSIGNMENTS
from qdiff_adapters.pytket.native import Native
from qdiff_adapters.script import Script

_MOST_BITS = 16
_MOST_COLLAPSES = 14
_BY_TABLE = ("ExplicitPredicate", "ExplicitModifier", "ClassicalTransform")


def scripted_outcomes(script: Script, native: Native) -> Exact | None:
    """Returns the probabilities of the bits, or None if this code cannot follow the circuit."""
    circuit, bits = script.peek(native.circuit), list(script.peek(native.bits))
    ops = list(_ops_in(circuit))
    classical = [op for op in ops if op.type in ASSIGNMENTS]
    collapses = sum(op.type.name in ("Measure", "Reset") for op in ops)
    if len(bits) > _MOST_BITS or collapses > _MOST_COLLAPSES or not all(map(_is_known, ops)):
        return None
    arguments = [script.helper(_assigned)] if classical else []
    values = script.helper(_outcome_probabilities)(native.circuit, native.bits, *arguments)
    return Exact("probabilities", values, {bit: place for place, bit in enumerate(bits)})


def _ops_in(circuit: Any) -> Iterator[Any]:
    for command in circuit:
        op = command.op
        while op.type.name == "Conditional":
            op = op.op
        if op.type.name == "CircBox":
            yield from _ops_in(op.get_circuit())
        else:
            yield op


def _is_known(op: Any) -> bool:
    if op.type.name == "ClExpr":
        return "Reg" not in str(op.expr.to_dict())
    if op.type in ASSIGNMENTS:
        return op.type.name in ("SetBits", "CopyBits", *_BY_TABLE)
    resets = op.type.name == "StatePreparationBox" and op.with_initial_reset()
    return not (resets or op.type.name == "Collapse" or "Assertion" in op.type.name)


def _outcome_probabilities(circuit: Any, bits: Any, assigned: Any = None) -> Any:
    """Follows each outcome of each measurement, and has pytket apply the gates."""
    import numpy as np
    from pytket import Circuit

    qubits = circuit.qubits

    def after(op: Any, args: Any, known: Any, state: Any) -> Any:
        kind = op.type.name
        if kind == "Conditional":
            value = sum(known.get(bit, 0) << at for at, bit in enumerate(args[: op.width]))
            holds = value == op.value
            return after(op.op, args[op.width :], known, state) if holds else [(known, state)]
        if kind in ("Measure", "Reset"):
            halves, branches = state.reshape(1 << qubits.index(args[0]), 2, -1), []
            for found in (0, 1):
                part = np.zeros_like(halves)
                part[:, found if kind == "Measure" else 0] = halves[:, found]
                branches.append(({**known, **dict.fromkeys(args[1:], found)}, part.ravel()))
            return [each for each in branches if np.linalg.norm(each[1]) > 1e-8]
        if kind == "CircBox" and not op.get_circuit().has_implicit_wireswaps:
            inner = op.get_circuit()
            return through(inner, dict(zip(inner.qubits + inner.bits, args)), [(known, state)])
        if kind in ("Barrier", "Phase"):
            return [(known, state)]
        if args and args[0] not in qubits:
            return [({**known, **assigned(op, args, [known.get(b, 0) for b in args])}, state)]
        gate = Circuit(len(qubits)).add_gate(op, [qubits.index(each) for each in args])
        return [(known, gate.get_unitary_times_other(state.reshape(-1, 1)).ravel())]

    def through(part: Any, names: Any, branches: Any) -> Any:
        for command in part:
            args = [names.get(each, each) for each in command.args]
            branches = [new for old in branches for new in after(command.op, args, *old)]
        return branches

    probabilities = np.zeros([2] * len(bits))
    for known, state in through(circuit, {}, [({}, np.eye(1, 1 << len(qubits), dtype=complex)[0])]):
        probabilities[tuple(known.get(b, 0) for b in bits.values())] += np.vdot(state, state).real
    return probabilities


def _assigned(op: Any, args: Any, values: Any) -> Any:
    """Returns the bits that a classical operation writes, with their values."""
    from pytket import Circuit

    def value(term: Any) -> Any:
        if not hasattr(term, "op"):
            return term if isinstance(term, int) else values[op.expr.bit_posn[term.index]]
        ones, name = sum(map(value, term.args)), term.op.name[3:]
        truth = {"And": ones == len(term.args), "Or": ones, "Not": not ones, "One": 1, "Zero": 0}
        return int(bool(truth.get(name, ones % 2 != (name == "Eq"))))

    kind = op.type.name
    if kind == "ClExpr":
        return {args[op.expr.output_posn[0]]: value(op.expr.expr)}
    if kind == "SetBits":
        return dict(zip(args, map(int, op.values)))
    if kind == "CopyBits":
        return dict(zip(args[len(args) // 2 :], values))
    (command,) = Circuit(0, len(args)).add_gate(op, [*range(len(args))]).to_dict()["commands"]
    inputs = values[:-1] if kind == "ExplicitPredicate" else values
    row = command["op"]["classical"]["values"][sum(v << at for at, v in enumerate(inputs))]
    outputs = args if kind == "ClassicalTransform" else args[-1:]
    return {bit: row >> at & 1 for at, bit in enumerate(outputs)}
