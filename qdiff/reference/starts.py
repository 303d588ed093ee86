"""This module runs a circuit from other states than |0...0>: several at once, or all of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from qdiff.ir.compact import split_final_measurements
from qdiff.ir.distribution import Distribution, Keys, gather_bits, key_type
from qdiff.ir.matrices import Amplitudes
from qdiff.reference.branches import NEGLIGIBLE, Branches
from qdiff.reference.simulator import EndlessLoop, Watch, check_reach, evolve, read_out
from qdiff_adapters.circuit import Circuit, Operation, Register


def simulate_each(
    circuit: Circuit, states: Amplitudes, watch: Watch | None = None
) -> list[Distribution]:
    """Returns the outcomes from each of `states`, whose axis q + 1 is qubit q.

    They run as one mixture. A branch's key holds its state's number above the circuit's bits.
    """
    count, width = len(states), len(circuit.output_bits)
    check_reach(circuit, count)
    number = Register("number", circuit.num_bits, (count - 1).bit_length())
    numbered = replace(
        circuit,
        bit_registers=(*circuit.bit_registers, number),
        num_bits=circuit.num_bits + number.size,
    )
    keys: Keys = np.arange(count).astype(key_type(numbered.num_bits)) << circuit.num_bits
    body, final = split_final_measurements(circuit)
    joint = read_out(_evolve_many(body, Branches(keys, states.copy()), watch), final, numbered)
    edges = np.searchsorted((joint.keys >> width).astype(np.int64), np.arange(count + 1))
    outcomes: Keys = (joint.keys & (1 << width) - 1).astype(key_type(width), copy=False)
    return [Distribution(width, outcomes[a:b], joint.weights[a:b]) for a, b in pairwise(edges)]


def responses(
    circuit: Circuit, basis: Amplitudes, watch: Watch | None = None
) -> dict[int, Amplitudes]:
    """Returns a matrix R for each outcome, whose probability on input `v @ basis` is |R v|^2.

    The number of states in `basis` is a power of two.
    """
    count, width = len(basis), circuit.num_qubits
    check_reach(circuit, count)
    # The basis becomes further qubits that no operation touches, so it stays coherent.
    shape = (1,) + (2,) * (width + count.bit_length() - 1)
    start = basis.reshape(count, -1).T.copy().reshape(shape)
    body, final = split_final_measurements(circuit)
    branches = _evolve_many(body, Branches.at_start(circuit, start), watch)
    rows = branches.states.reshape(-1, count)
    (places,) = np.nonzero((rows.real**2 + rows.imag**2).sum(axis=1) > NEGLIGIBLE)
    keys: Keys = branches.keys[places >> width]
    for measure in final:
        values = (places >> width - 1 - measure.qubit & 1).astype(keys.dtype)
        keys = keys & ~(1 << measure.bit) | values << measure.bit
    keys = gather_bits(keys, circuit.output_bits)
    order = np.argsort(keys, kind="stable")
    outcomes, firsts = np.unique(keys[order], return_index=True)
    return dict(zip(outcomes.tolist(), np.split(rows[places[order]], firsts[1:]), strict=True))


def _evolve_many(
    body: Sequence[Operation], start: Branches, watch: Watch | None = None
) -> Branches:
    count = float(start.weights().sum())
    try:
        return evolve(body, start, watch)
    except EndlessLoop as error:  # which added up the probabilities from all the states
        raise EndlessLoop(error.loop, error.probability / count) from None
