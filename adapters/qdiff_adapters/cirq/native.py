"""A native is a Cirq circuit with what Cirq does not keep: idle qubits, and each key's bit."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import cirq

from qdiff_adapters import branches
from qdiff_adapters.cirq.moves import count_operations, moves_of
from qdiff_adapters.interface import Size, TooLarge
from qdiff_adapters.last_native import kept_for_last_native
from qdiff_adapters.script import Script

_SECONDS_FOR_A_STEP = 20


class Native(NamedTuple):
    """This is a Cirq circuit, with all its qubits and the key of each measured bit."""

    circuit: Any
    # Where each of the original qubits ends up, followed by any that a pass has added.
    qubits: Any
    num_original: int
    # Of the measured bits, whose value is the key's last record. A key that spans qubits stands
    # here once for each of them, in their order.
    keys: Mapping[int, str]
    num_unmeasured: int
    as_built: bool = False  # no importer or pass has had a say in what is measured
    # Of a user's circuit with symbols: the circuit that they gave, it with them, and their values.
    unbound: tuple[Any, Any, Mapping[str, float]] | None = None


def key_name(register: str, index: int) -> str:
    """Returns the name that Cirq's importer gives to a qubit or a key."""
    return f"{register}_{index}"


def columns(native: Native) -> dict[int, tuple[str, int]]:
    """Returns, for each measured bit, its key and its place among that key's qubits."""
    counts: dict[str, Iterator[int]] = defaultdict(itertools.count)
    return {bit: (key, next(counts[key])) for bit, key in native.keys.items()}


@kept_for_last_native
def moves_in(native: Native) -> list[branches.Move]:
    return moves_of(native.circuit, native.qubits)


def size(native: Native) -> Size:
    further = len(native.keys) - len(set(native.keys.values()))
    return Size(
        qubits=len(native.qubits),
        bits=native.num_unmeasured + len(native.circuit.all_measurement_key_names()) + further,
        operations=count_operations(native.circuit),
        dynamic=branches.count_dynamic(moves_in(native)),
    )


def is_same(before: Native, after: Native) -> bool:
    """Says whether both hold the very same operations.

    Cirq's equality overlooks a gate's class, and the order within a moment.
    """

    def identities(native: Native) -> list[list[int]]:
        return [[id(operation) for operation in moment] for moment in native.circuit]

    return before.qubits == after.qubits and identities(before) == identities(after)


def with_circuit(script: Script, native: Native, circuit: Any) -> Native:
    """Returns the native after a pass has turned its circuit into this one."""
    circuit, qubits = script.let("circuit", circuit), native.qubits
    if not script.peek(circuit).all_qubits() <= set(script.peek(qubits)):
        qubits = script.let("qubits", script.helper(_with_added_qubits)(qubits, circuit))
    return native._replace(circuit=circuit, qubits=qubits, as_built=False, unbound=None)


def unbound_form(script: Script, native: Native) -> tuple[Any, Mapping[str, float]] | None:
    """Returns a user's circuit with its symbols and their values, unless a step made another."""
    if native.unbound and script.peek(native.unbound[0]) is script.peek(native.circuit):
        return native.unbound[1:]
    return None


def _with_added_qubits(qubits: Any, circuit: Any) -> Any:
    return qubits + sorted(circuit.all_qubits() - set(qubits))


def measured_keys(script: Script, native: Native) -> dict[int, str]:
    """Returns `native.keys`, less any that a pass has lost."""
    present = cirq.measurement_key_names(script.peek(native.circuit))
    return {bit: key for bit, key in native.keys.items() if key in present}


def limit_work(script: Script, native: Native, seconds_per_operation: float = 2e-4) -> None:
    operations = count_operations(script.peek(native.circuit))
    if operations * seconds_per_operation > _SECONDS_FOR_A_STEP:
        raise TooLarge(f"this step is too slow for {operations:,} operations")
