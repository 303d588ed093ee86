"""This module makes a `Channel` of an SDK's noise, if that is one which qdiff can judge."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.circuit import Channel
from qdiff_adapters.circuit.channels import kraus_of
from qdiff_adapters.lifter_interface import NoMeaning

_MAX_QUBITS = 4  # its operators may have 16 ** qubits entries in all
_ROUNDING = 1e-12


def channel(name: str, qubits: Sequence[Any], operators: Callable[[], Iterable[Any]]) -> Channel:
    """Returns the channel, or raises NoMeaning. A wide one's operators are never asked for.

    One that changes the trace is refused, since each SDK is free to rescale it in its own way.
    """
    if len(qubits) > _MAX_QUBITS:
        raise NoMeaning(f"{name} is noise on {len(qubits)} qubits; the limit is {_MAX_QUBITS}")
    kraus, side = kraus_of(operators()), 1 << len(qubits)
    if not kraus or np.shape(kraus)[1:] != (side, side):
        raise NoMeaning(f"the Kraus operators of {name} do not fit its qubits")
    stacked = np.reshape(kraus, (-1, side))
    error = np.abs(stacked.conj().T @ stacked - np.eye(side)).max()
    if not error <= _ROUNDING:
        raise NoMeaning(f"{name} keeps the total probability only to {error:.0e}")
    return Channel(tuple(qubits), kraus, name)
