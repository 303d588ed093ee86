"""This module reads an SDK's own observable. It imports no SDK, so the host can use it too."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np

from qdiff_adapters.protocol import LabelledSum

MATRIX_QUBITS = 6
PAULIS: dict[str, Any] = {
    "I": np.eye(2),
    "X": np.array([[0, 1], [1, 0]]),
    "Y": np.array([[0, -1j], [1j, 0]]),
    "Z": np.diag([1, -1]),
}
_Terms = Iterable[tuple[Any, Iterable[tuple[Any, Any]]]]
_Words = list[tuple[complex, dict[Any, str]]]  # each with a letter by wire
_HIGHEST_POWER = 16  # that is multiplied out here


def labelled_sum(observable: Any) -> LabelledSum:
    """Raises ValueError."""
    packages = [each.__module__.partition(".")[0] for each in type(observable).__mro__]
    read = next((_READERS[each] for each in packages if each in _READERS), None)
    try:
        if read:
            return [
                (
                    (complex(weight).real, complex(weight).imag),
                    [(str(qubit), str(letter)) for qubit, letter in factors],
                )
                for weight, factors in read(observable)
            ]
    except (TypeError, AttributeError) as error:
        raise ValueError(f"this {type(observable).__name__} is no observable: {error}") from None
    raise ValueError(f"expected text or an SDK's observable, not {type(observable).__name__}")


def _of_matrix(matrix: Callable[[], Any], qubits: Sequence[Any]) -> _Terms:
    """Yields a matrix's Pauli terms. The first qubit is the most significant."""
    if len(qubits) > MATRIX_QUBITS:
        raise ValueError(f"a matrix may span up to {MATRIX_QUBITS} qubits")
    entries = np.asarray(matrix())
    for letters in itertools.product(PAULIS, repeat=len(qubits)):
        string = reduce(np.kron, (PAULIS[each] for each in letters))
        if weight := np.vdot(string, entries) / len(entries):
            yield weight, zip(qubits, letters)


def _qiskit(observable: Any) -> _Terms:
    if hasattr(observable, "as_paulis"):  # a SparseObservable, which may hold projectors
        return [(w, zip(q, p)) for p, q, w in observable.as_paulis().to_sparse_list()]
    if hasattr(observable, "paulis"):
        strings = observable.to_list()
    elif hasattr(observable, "to_label"):
        strings = [(observable.to_label().lstrip("-i"), (-1j) ** int(observable.phase))]
    else:
        return _of_matrix(lambda: observable.data, range(observable.num_qubits)[::-1])
    return [(w, [e for e in enumerate(label[::-1]) if e[1] != "I"]) for label, w in strings]


def _cirq(observable: Any) -> _Terms:
    if hasattr(observable, "projector_dict"):
        bits = observable.projector_dict
        parts = [np.diag([1 - bit, bit]) for bit in bits.values()]
        return _of_matrix(lambda: observable.coefficient * reduce(np.kron, parts), list(bits))
    strings = [observable] if hasattr(observable, "coefficient") else observable
    return [(each.coefficient, each.items()) for each in strings]


def _pennylane(observable: Any) -> _Terms:
    if observable.pauli_rep is None and len(observable.wires) > MATRIX_QUBITS:
        raise ValueError(f"a matrix may span up to {MATRIX_QUBITS} qubits")
    return [(weight, word.items()) for weight, word in pennylane_terms(observable)]


def pennylane_terms(op: Any) -> _Words:
    """Returns an operator's Pauli terms.

    They come from its structure, so that a fault in PennyLane's arithmetic is not in them too.
    """
    kinds = {each.__name__ for each in type(op).__mro__}
    if op.name in ("PauliX", "PauliY", "PauliZ"):
        return [(1, {op.wires[0]: op.name[-1]})]
    if op.name == "Identity":
        return [(1, {})]
    if kinds & {"LinearCombination", "Hamiltonian"}:
        parts = zip(op.coeffs, map(pennylane_terms, op.ops))
        return _collected((complex(c) * w, word) for c, terms in parts for w, word in terms)
    if "Sum" in kinds:
        return _collected(term for each in op.operands for term in pennylane_terms(each))
    if "SProd" in kinds:
        return [(complex(op.scalar) * weight, word) for weight, word in pennylane_terms(op.base)]
    if "Prod" in kinds:
        return reduce(_product, map(pennylane_terms, op.operands))
    if "Adjoint" in kinds:
        return [(weight.conjugate(), word) for weight, word in pennylane_terms(op.base)]
    if "Pow" in kinds and op.z in range(1, _HIGHEST_POWER + 1):
        return reduce(_product, [pennylane_terms(op.base)] * int(op.z))
    if op.pauli_rep is not None:
        return [(complex(weight), dict(word)) for word, weight in op.pauli_rep.items()]
    terms = _of_matrix(op.matrix, list(op.wires))
    return [(weight, {wire: e for wire, e in factors if e != "I"}) for weight, factors in terms]


def _product(left: _Words, right: _Words) -> _Words:
    terms = []
    for (weight, first), (factor, second) in itertools.product(left, right):
        weight, word = weight * factor, {**first, **second}
        for wire in first.keys() & second.keys():
            pair = first[wire] + second[wire]
            if pair[0] == pair[1]:
                del word[wire]
            else:
                (word[wire],) = set("XYZ") - set(pair)
                weight *= 1j if pair in "XYZX" else -1j
        terms.append((weight, word))
    return _collected(terms)


def _collected(terms: Iterable[tuple[complex, dict[Any, str]]]) -> _Words:
    found: dict[frozenset[tuple[Any, str]], tuple[complex, dict[Any, str]]] = {}
    for weight, word in terms:
        key = frozenset(word.items())
        earlier, spelt = found.get(key, (0, word))
        found[key] = earlier + weight, spelt
    return list(found.values())


def _pyquil(observable: Any) -> Iterator[tuple[Any, Any]]:
    return ((each.coefficient, each) for each in getattr(observable, "terms", [observable]))


_READERS: dict[str, Callable[[Any], _Terms]] = {
    "qiskit": _qiskit,
    "cirq": _cirq,
    "pennylane": _pennylane,
    "pyquil": _pyquil,
}
