"""These views are what Cirq says of an operation in several ways. See `qdiff_adapters.views`."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.cirq import contents
from qdiff_adapters.cirq.moves import WHILE
from qdiff_adapters.views import Containers, Views

_MAX_KRAUS_QUBITS = 4  # a channel on n qubits may have 4**n operators


def _operations_of(circuit: Any) -> Any:
    return list(circuit.all_operations())


def _describe(op: Any) -> tuple[str, set[Any]] | None:
    if op.gate is None or not op.qubits or not cirq.has_unitary(op):
        return None
    inner = getattr(op.gate, "sub_gate", None)
    if isinstance(inner or op.gate, cirq.CliffordGate):  # whose global phase is not defined
        return None
    return " of ".join(type(each).__name__ for each in (op.gate, inner) if each), set(op.qubits)


def _describe_any(op: Any) -> tuple[str, set[Any]] | None:
    if isinstance(op.untagged, WHILE):
        return None
    gate = op.without_classical_controls().gate  # a subcircuit has none, and may be endless
    if gate is None or len(op.qubits) > _MAX_KRAUS_QUBITS:
        return None
    kinds = (gate, getattr(gate, "sub_gate", None))
    return " of ".join(type(each).__name__ for each in kinds if each is not None), set(op.qubits)


def _unitary_and_decomposition(op: Any) -> Any:
    import cirq

    parts = cirq.decompose_once(op, None)
    if parts is None or not set(op.qubits) >= cirq.Circuit(parts).all_qubits():
        return None
    return cirq.unitary(op), cirq.Circuit(parts).unitary(op.qubits, op.qubits)


def _unitary_and_application(op: Any) -> Any:
    import cirq

    return cirq.unitary(op), cirq.Circuit(op).unitary(op.qubits)


def _inverse_and_adjoint(op: Any) -> Any:
    import cirq

    inverse = cirq.inverse(op, None)
    if inverse is None:
        return None
    return cirq.Circuit(inverse).unitary(op.qubits, op.qubits), cirq.unitary(op).conj().T


def _powers_and_products(op: Any) -> Any:
    import cirq

    powers = [cirq.pow(op, exponent, None) for exponent in (2, 0.5)]
    if any(each is None for each in powers):
        return None
    square, root = (cirq.Circuit(each).unitary(op.qubits, op.qubits) for each in powers)
    whole = cirq.unitary(op)
    return [square, root @ root], [whole @ whole, whole]


def _controlled_and_block(op: Any) -> Any:
    import cirq
    import numpy as np

    whole, control = cirq.unitary(op), cirq.NamedQubit("control")
    controlled = cirq.Circuit(op.controlled_by(control)).unitary([control, *op.qubits], op.qubits)
    return controlled, cirq.block_diag(np.eye(len(whole), dtype=complex), whole)


def _copies_and_original(op: Any) -> Any:
    """A user's classes and functions, which Python may not find by name, travel by reference."""
    import copy
    import io
    import pickle
    import types

    import cirq

    kept, file = {}, io.BytesIO()

    def reference(value: Any) -> int | None:
        is_code = isinstance(value, (type, types.FunctionType))
        if not is_code or value.__module__.partition(".")[0] in ("cirq", "builtins"):
            return None
        kept[id(value)] = value
        return id(value)

    type("Writer", (pickle.Pickler,), {"persistent_id": staticmethod(reference)})(file).dump(op)
    reader = type("Reader", (pickle.Unpickler,), {"persistent_load": kept.get})
    copies = copy.deepcopy(op), reader(io.BytesIO(file.getvalue())).load()
    return [cirq.unitary(each) for each in copies], [cirq.unitary(op)] * 2


def _pauli_expansion_and_unitary(op: Any) -> Any:
    import cirq

    expansion = cirq.pauli_expansion(op.gate, default=None) if len(op.qubits) < 4 else None
    if expansion is None:
        return None
    terms = (
        weight * cirq.unitary(cirq.DensePauliString(word)) for word, weight in expansion.items()
    )
    return sum(terms), cirq.unitary(op.gate)


def _has_unitary_and_unitary(op: Any) -> Any:
    import cirq

    return float(cirq.has_unitary(op)), float(cirq.unitary(op, None) is not None)


def _has_kraus_and_kraus(op: Any) -> Any:
    """`kraus` is not documented to decompose, so a "yes" that rests on that claims nothing."""
    import cirq

    is_defined = len(cirq.kraus(op, ())) > 0  # with None as the default, it tries less
    if not is_defined and cirq.decompose_once(op, None) is not None:
        return None
    return float(cirq.has_kraus(op)), float(is_defined)


def _has_mixture_and_channel(op: Any) -> Any:
    """`mixture` may decline after a "yes". But any mixture of unitaries keeps the identity."""
    import cirq
    import numpy as np

    if not cirq.has_mixture(op):
        return 0.0, float(cirq.mixture(op, None) is not None)
    terms = [each @ each.conj().T for each in cirq.kraus(op, ())]
    return (sum(terms), np.eye(len(terms[0]))) if terms else None


def _channel_and_unitary(op: Any) -> Any:
    """Sends one matrix through the Kraus operators, the mixture and the unitary."""
    import cirq
    import numpy as np

    whole = cirq.unitary(op)
    state = np.random.default_rng(0).normal(size=whole.shape)
    mixed = [np.sqrt(chance) * each for chance, each in cirq.mixture(op, ())]
    channels = [each for each in (cirq.kraus(op, ()), mixed) if len(each)]
    results = [sum(each @ state @ each.conj().T for each in channel) for channel in channels]
    return (results, [whole @ state @ whole.conj().T] * len(results)) if results else None


def _stabilizer_effect_and_unitary(op: Any) -> Any:
    """Gives the largest Pauli weight in the image of each X and Z, which is 1 for a Clifford."""
    import cirq
    import numpy as np

    is_claimed, count = cirq.has_stabilizer_effect(op), len(op.qubits)
    # Only on one qubit does Cirq promise that a "no" is right too. An angle that misses a
    # Clifford's by a rounding makes it right, and the unitary cannot show that.
    is_exact = not any(isinstance(each, float) and each % 0.25 for each in vars(op.gate).values())
    if count > (4 if is_claimed else int(is_exact)):
        return None
    whole, basis = cirq.unitary(op), cirq.kron_bases(cirq.PAULI_BASIS, repeat=count)
    words = ["I" * at + axis + "I" * (count - at - 1) for at in range(count) for axis in "XZ"]
    images = [whole @ basis[word] @ whole.conj().T for word in words]
    weights = np.abs(np.tensordot(images, np.conj(list(basis.values())), ((1, 2), (1, 2))))
    rest = np.sort(weights / len(whole))[:, :-1].max()
    return (rest, 0.0) if is_claimed else (float(rest < 1e-12), 0.0)


def _trace_distance_and_bound(op: Any) -> Any:
    """Gives the distance that the eigenvalues allow, and that distance cut to the bound."""
    import cirq
    import numpy as np

    angles = np.sort(np.angle(np.linalg.eigvals(cirq.unitary(op))))
    arc = 2 * np.pi - np.diff(angles, append=angles[0] + 2 * np.pi).max()
    distance = np.sin(min(arc, np.pi) / 2)
    return distance, min(distance, cirq.trace_distance_bound(op))


def _phased_and_conjugated(op: Any) -> Any:
    import cirq
    import numpy as np

    sides = []
    for index, qubit in enumerate(op.qubits):
        phased = cirq.phase_by(op, 0.15, index, None)
        if phased is not None:
            turn = cirq.Z(qubit) ** 0.3
            theirs, wanted = (
                cirq.Circuit(each).unitary(op.qubits, op.qubits)
                for each in (phased, [turn**-1, op, turn])
            )
            sides.append((theirs * np.exp(1j * np.angle(np.vdot(theirs, wanted))), wanted))
    return list(zip(*sides)) or None


def _with_its_variants(op: Any) -> Any:
    """Pairs it with itself on other qubits and with its powers, which may be much like it."""
    import cirq

    orders = {op.qubits[::-1], op.qubits[1:] + op.qubits[:1]} - {op.qubits}
    moved = [op.transform_qubits(dict(zip(op.qubits, order))) for order in sorted(orders)]
    variants = [*moved, *(cirq.pow(op, exponent, None) for exponent in (-1, 3))]
    return [(op, each) for each in variants if isinstance(each, cirq.Operation)]


def _as_pair(first: Any, second: Any) -> Any:
    return [(first, second)]


def _unitaries_up_to_phase(pairs: Any) -> Any:
    import cirq
    import numpy as np

    sides = []
    for pair in pairs:
        if cirq.equal_up_to_global_phase(*pair):
            qubits = sorted({*pair[0].qubits, *pair[1].qubits})
            one, other = (cirq.Circuit(each).unitary(qubits, qubits) for each in pair)
            sides.append((one * np.exp(1j * np.angle(np.vdot(one, other))), other))
    return list(zip(*sides)) or None


def _unitaries_of_equal_operations(first: Any, second: Any) -> Any:
    import cirq

    if first != second:
        return None
    return [cirq.Circuit(each).unitary(first.qubits) for each in (first, second)]


def _both_orders_of_commuting_operations(first: Any, second: Any) -> Any:
    import cirq

    if not cirq.commutes(first, second, default=False):
        return None
    return cirq.Circuit(first, second).unitary(), cirq.Circuit(second, first).unitary()


VIEWS = Views(
    lambda script, native: script.helper(_operations_of)(native.circuit),
    _describe,
    {
        "its unitary and its decomposition": _unitary_and_decomposition,
        "its unitary and its application": _unitary_and_application,
        "its inverse and its unitary": _inverse_and_adjoint,
        "its powers and its unitary": _powers_and_products,
        "its controlled form and its unitary": _controlled_and_block,
        "it and its copy": _copies_and_original,
        "its Pauli expansion and its unitary": _pauli_expansion_and_unitary,
        "its channel and its unitary": _channel_and_unitary,
        "has_stabilizer_effect and its unitary": _stabilizer_effect_and_unitary,
        "trace_distance_bound and its unitary": _trace_distance_and_bound,
        "phase_by and its unitary": _phased_and_conjugated,
        "its equality up to phase and its unitary": (_with_its_variants, _unitaries_up_to_phase),
    },
    {
        "equality and the unitaries": _unitaries_of_equal_operations,
        "commutation and the unitaries": _both_orders_of_commuting_operations,
        "equality up to phase and the unitaries": (_as_pair, _unitaries_up_to_phase),
    },
    containers=Containers(
        lambda script, native: script.helper(contents.containers_in)(native.circuit),
        contents.name_of,
        contents.OF_CONTAINER,
    ),
    describe_any=_describe_any,
    of_any={
        "has_unitary and its unitary": _has_unitary_and_unitary,
        "has_kraus and its Kraus operators": _has_kraus_and_kraus,
        "has_mixture and its channel": _has_mixture_and_channel,
    },
)
