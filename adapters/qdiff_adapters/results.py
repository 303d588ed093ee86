"""This module turns what a simulator returned into a `Tally`. Nothing is corrected."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.interface import Exact, Outcomes, Samples
from qdiff_adapters.protocol import Tally

_NEGLIGIBLE = 1e-22


class Misshapen(Exception):
    """A result has more or fewer qubits or bits than the circuit."""


def pack_exact(result: Exact | Outcomes, num_places: int, with_state: bool) -> Tally:
    if isinstance(result, Outcomes):
        return _pack(list(result.probabilities), list(result.probabilities.values()))
    values = np.asarray(result.values)
    if result.kind == "probabilities" and values.size == 1 << len(set(result.reads.values())):
        num_places = values.size.bit_length() - 1
    side = 1 << num_places
    if values.size != (side * side if result.kind == "density" else side):
        raise Misshapen(f"the {result.kind} of {num_places} qubits has {values.size} entries")
    state = None
    if result.kind == "state":
        state = values.reshape(side).astype(complex, copy=False)
        weights = state.real**2 + state.imag**2
    elif result.kind == "density":
        matrix = values.reshape(side, side).astype(complex, copy=False)
        weights = matrix.diagonal().real
        # If the state is pure, every column is a multiple of it.
        fullest = int(np.argmax(weights))
        state = matrix[:, fullest] / np.sqrt(abs(weights[fullest]) or 1.0)
    else:
        weights = values.reshape(side).astype(float)
    tally = _pack_measured(weights.reshape((2,) * num_places), result.reads)
    if with_state and state is not None and result.places is not None:
        places = [int(place) for place in result.places]
        spare = [place for place in range(num_places) if place not in places]
        ordered = state.reshape((2,) * num_places).transpose(spare + places)
        return tally._replace(state=ordered[(0,) * len(spare)].tobytes())
    return tally


def _pack_measured(weights: Any, reads: Mapping[int, int]) -> Tally:
    # With the highest bit's place first, the keys mostly come out in order.
    read = list(dict.fromkeys(reads[bit] for bit in sorted(reads, reverse=True)))
    unread = [place for place in range(weights.ndim) if place not in read]
    marginal = weights.transpose(read + unread).reshape(1 << len(read), -1).sum(axis=1)
    keys = np.zeros(1, dtype=np.int64 if max(reads, default=0) < 62 else object)
    for place in reversed(read):
        mask = sum(1 << int(bit) for bit, source in reads.items() if source == place)
        keys = np.concatenate([keys, keys | mask])
    kept = ~(np.abs(marginal) < _NEGLIGIBLE)  # a NaN is kept, to be reported
    return _pack(keys[kept], marginal[kept])


def pack_samples(samples: Samples) -> Tally:
    width = len(samples.bits)
    if isinstance(samples.values, Mapping):
        strings = [key.replace(" ", "") for key in samples.values]
        if wrong := [key for key in strings if len(key) != width]:
            raise Misshapen(f"the outcome {wrong[0]!r} should have {width} bits")
        digits = np.frombuffer("".join(strings).encode("ascii", "replace"), dtype=np.uint8)
        rows = digits.reshape(len(strings), width) - ord("0")
        counts = np.array(list(samples.values.values()), dtype=float)
    else:
        rows = np.asarray(samples.values)
        if rows.ndim != 2 or rows.shape[1] != width:
            raise Misshapen(f"shots of {width} bits came in an array of shape {rows.shape}")
        counts = np.ones(len(rows))
    if ((rows != 0) & (rows != 1)).any():
        raise Misshapen("a bit is neither 0 nor 1")
    highest = max((bit for bit in samples.bits if bit is not None), default=0)
    keys = np.zeros(len(rows), dtype=np.int64 if highest < 62 else object)
    for column, bit in enumerate(samples.bits):
        if bit is not None:
            keys |= rows[:, column].astype(np.int64).astype(keys.dtype) << bit
    distinct, groups = np.unique(keys, return_inverse=True)
    return _pack(distinct, np.bincount(groups, counts))


def _pack(keys: Any, weights: Sequence[float] | Any) -> Tally:
    if (isinstance(keys, list) or keys.dtype == object) and max(keys, default=0) >> 62:
        length = max(9, int(max(keys)).bit_length() // 8 + 1)
        packed = b"".join(int(key).to_bytes(length, "little") for key in keys)
    else:
        packed = np.asarray(keys, dtype="<i8").tobytes()
    return Tally(packed, np.asarray(weights, dtype=float).tobytes())
