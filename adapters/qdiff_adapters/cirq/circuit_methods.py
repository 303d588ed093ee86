"""These steps take a circuit through `cirq.Circuit`'s own methods, and must give it back."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters.cirq.foreign import excuse_foreign
from qdiff_adapters.cirq.inert_text import is_inert, texts_in
from qdiff_adapters.cirq.native import Native, limit_work, with_circuit
from qdiff_adapters.interface import Options, Promise, Step, Unsupported
from qdiff_adapters.script import Script


def _inserted(circuit: Any, strategy: str) -> Any:
    """Rebuilds the circuit from its last moment to its first, inserting each at the front."""
    import cirq

    made = cirq.Circuit()
    for moment in reversed(circuit):
        made.insert(0, list(moment), getattr(cirq.InsertStrategy, strategy))
    return made


def _concatenated(circuit: Any) -> Any:
    """Rejoins the leading unitary moments by `concat_ragged`, which looks at qubits alone."""
    from itertools import takewhile

    import cirq

    parts = [cirq.Circuit(moment) for moment in takewhile(cirq.has_unitary, circuit)]
    return cirq.Circuit.concat_ragged(cirq.Circuit(), *parts) + circuit[len(parts) :]


def _repeated(circuit: Any) -> Any:
    """Runs each moment that has an inverse twice, and then backwards."""
    import cirq

    def thrice(moment: Any) -> Any:
        if not cirq.has_unitary(moment) or cirq.inverse(moment, None) is None:
            return moment
        part = cirq.CircuitOperation(cirq.FrozenCircuit(moment))
        return cirq.Moment(part.repeat(2)), cirq.Moment(part.repeat(-1))

    return cirq.Circuit(map(thrice, circuit))


def _pickled(circuit: Any) -> Any:
    import pickle

    return pickle.loads(pickle.dumps(circuit.freeze())).unfreeze()


def _after_its_copies_change(circuit: Any) -> Any:
    """Adds gates to the circuit's copies. It is first rebuilt, as routes share it."""
    import copy

    import cirq

    original = cirq.Circuit(list(circuit))
    for other in original.copy(), copy.copy(original), original.unfreeze(), original[:]:
        other[:0] = [cirq.Moment(cirq.ry(1).on_each(sorted(original.all_qubits())))]
    return original


def _from_repr(circuit: Any) -> Any:
    import cirq
    import numpy as np
    import sympy

    return eval(repr(circuit), {"cirq": cirq, "np": np, "sympy": sympy})


def _mapped(circuit: Any) -> Any:
    """Moves the circuit onto other qubits and back."""
    import cirq

    there = {qubit: cirq.NamedQubit(f"moved {qubit}") for qubit in circuit.all_qubits()}
    moved = cirq.map_operations_and_unroll(circuit.transform_qubits(there), lambda op, _: [op])
    return moved.transform_qubits({new: old for old, new in there.items()})


def _run(function: Callable[..., Any], script: Script, native: Native, **options: str) -> Native:
    limit_work(script, native, 2e-3)
    return with_circuit(script, native, script.helper(function)(native.circuit, **options))


def _run_pickle(script: Script, native: Native) -> Native:
    circuit = script.peek(native.circuit)
    with excuse_foreign(circuit, lambda part: pickle.loads(pickle.dumps(part)), "pickled form"):
        return _run(_pickled, script, native)


def _run_repr(script: Script, native: Native) -> Native:
    limit_work(script, native, 2e-3)
    if not all(map(is_inert, texts_in(script.peek(native.circuit)))):
        raise Unsupported("a name in the circuit could run as Python if its repr were evaluated")
    try:
        return _run(_from_repr, script, native)
    except (SyntaxError, NameError):
        raise Unsupported("its repr is not meant to be evaluated") from None


_STRATEGIES = {"strategy": ("EARLIEST", "NEW_THEN_INLINE", "INLINE", "NEW")}
_ROWS: list[tuple[str, str, Callable[..., Any], Options]] = [
    ("insert", "rebuilds it with insert, from the end", partial(_run, _inserted), _STRATEGIES),
    ("concat_ragged", "joins its moments with concat_ragged", partial(_run, _concatenated), {}),
    ("repeat", "repeats each moment twice, and then inverts it", partial(_run, _repeated), {}),
    ("pickle", "pickled and loaded", _run_pickle, {}),
    ("copy", "itself, after its copies were changed", partial(_run, _after_its_copies_change), {}),
    ("repr", "its repr, evaluated", _run_repr, {}),
    ("transform_qubits", "onto other qubits and back", partial(_run, _mapped), {}),
]
# The inverse of a Clifford gate has no one phase.
STEPS = [
    Step(
        name,
        "compile",
        summary,
        function,
        options,
        Promise(keeps_phase=name != "repeat"),
    )
    for name, summary, function, options in _ROWS
]
