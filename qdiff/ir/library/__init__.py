"""These are the operations for which SDKs have their own class. docs/language.md lists them.

One stands in a circuit as a gate whose `Definition` has a `library`. The body is its lowering, so
all that knows nothing of libraries takes it for a user's gate.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from qdiff.ir.library import controls, dense, paulis, reversible
from qdiff.ir.library.named import NAMED_GATES, NamedGate
from qdiff.ir.library.operation import LibraryOperation
from qdiff.ir.matrices import apply_block, blocks_of
from qdiff_adapters.circuit import Definition, Gate

__all__ = ["KINDS", "LibraryOperation", "misfit", "operation_of"]

_CLASSES: list[type[LibraryOperation]] = [
    dense.Matrix,
    dense.Diagonal,
    dense.State,
    dense.BasisState,
    dense.UniformState,
    dense.Fourier,
    paulis.PauliRotation,
    paulis.Evolution,
    paulis.ProductFormula,
    controls.MultiControlled,
    controls.Select,
    controls.MultiplexedRotation,
    paulis.Clifford,
    reversible.Permutation,
    reversible.LinearFunction,
    reversible.Adder,
    reversible.CarryAdder,
    reversible.ConstantAdder,
    reversible.Multiplier,
    reversible.WeightedSum,
    reversible.Comparator,
]
KINDS = {each.KIND: each for each in _CLASSES} | dict.fromkeys(NAMED_GATES, NamedGate)


def operation_of(kind: str, payload: Mapping[str, Any]) -> LibraryOperation:
    """Returns the operation that the payload describes, or raises msgspec.ValidationError."""
    fields = {**payload, "name": kind} if kind in NAMED_GATES else payload
    return msgspec.convert(fields, KINDS[kind])


def misfit(operation: LibraryOperation, definition: Definition) -> float:
    """Returns how far the body is from the meaning, phase included, on a generic input."""
    width = operation.num_qubits
    parts = np.random.default_rng(0).normal(size=(2,) * (width + 1))
    state = parts[0] + 1j * parts[1]
    for qubit in operation.zeroed:
        np.moveaxis(state, qubit, 0)[1] = 0
    state /= np.linalg.norm(state)
    meant = operation.matrix() @ state.reshape(2**operation.num_operands, -1)
    for block in blocks_of(Gate("body", tuple(range(width)), definition=definition)):
        apply_block(state[np.newaxis], block)
    return float(np.linalg.norm(state.ravel() - meant.ravel()))
