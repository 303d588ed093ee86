"""This module gives the parities that are tested: of each bit, of pairs, and of all bits."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from qdiff.ir.distribution import Distribution, Weights

# Pairs are taken within blocks of this many bits, so that cost is linear in the width.
BLOCK = 64
_CHUNK = 1 << 12


@lru_cache(maxsize=32)
def parity_names(width: int) -> tuple[str, ...]:
    """Returns the name of each parity, in the order of `odd_weights`."""
    names = []
    for start in range(0, width, BLOCK):
        lows, highs = _pairs(min(BLOCK, width - start))
        for low, high in zip(lows + start, highs + start, strict=True):
            names.append(f"bit {low}" if low == high else f"parity of bits {low} and {high}")
    if width > 2:
        names.append("parity of all bits")
    return tuple(names)


def odd_weights(distribution: Distribution) -> Weights:
    """Returns, for each parity, the weight of the outcomes that make it odd.

    The width is 1 or more.
    """
    width, weights = distribution.width, distribution.weights
    words = _words(distribution)
    parts = [
        _odd_in_block(words[:, block], weights, min(BLOCK, width - start))
        for block, start in enumerate(range(0, width, BLOCK))
    ]
    if width > 2:
        folded = np.bitwise_xor.reduce(words, axis=1)
        for step in range((min(width, BLOCK) - 1).bit_length()):
            folded ^= folded >> np.uint64(1 << step)
        parts.append(np.array([weights @ (folded & np.uint64(1))]))
    return np.concatenate(parts)


def _odd_in_block(words: NDArray[np.uint64], weights: Weights, width: int) -> Weights:
    both = np.zeros((width, width))
    for start in range(0, len(words), _CHUNK):
        octets = words[start : start + _CHUNK].astype("<u8").view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(octets, axis=1, count=width, bitorder="little").astype(np.float64)
        both += (bits.T * weights[start : start + _CHUNK]) @ bits
    lows, highs = _pairs(width)
    ones = both.diagonal()
    return np.where(lows == highs, ones[lows], ones[lows] + ones[highs] - 2 * both[lows, highs])


@lru_cache(maxsize=BLOCK)
def _pairs(width: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pairs each bit with itself, and then with the later ones, so that ties name a single bit."""
    lows, highs = np.triu_indices(width, 1)
    return np.append(np.arange(width), lows), np.append(np.arange(width), highs)


def _words(distribution: Distribution) -> NDArray[np.uint64]:
    """Returns the keys as words, with a row for each outcome and a column for each block."""
    if distribution.keys.dtype != object:
        return distribution.keys.astype(np.uint64)[:, None]
    blocks = -(-distribution.width // BLOCK)
    packed = b"".join(int(key).to_bytes(8 * blocks, "little") for key in distribution.keys)
    return np.frombuffer(packed, dtype="<u8").reshape(-1, blocks)
