"""These checks run inside a circuit. Each leaves the state alone if the claim is true."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from qdiff.assertions.frames import Frame, placed
from qdiff.assertions.sites import NotCheckable
from qdiff.ir.modifiers import controlled, undone
from qdiff_adapters.circuit import Gate

_MOST_TERMS = 256


class Check(NamedTuple):
    """A check measures `read` between two lists of gates. A 1 in any of them refutes the claim."""

    before: Sequence[Gate]
    read: Sequence[int]
    after: Sequence[Gate] = ()


class Method(NamedTuple):
    """A method is one way to check a claim on a backend, with a note of what it cannot see."""

    check: Callable[[Frame, int], Check] | None  # given the first spare qubit
    blind_spot: str


def _flag_gates(frame: Frame, flag: int) -> list[Gate]:
    """Returns gates that set the flag where the other qubits hold no allowed value."""
    allowed, count = set(frame.allowed), 1 << len(frame.others)
    is_few = 2 * len(allowed) <= count
    listed = sorted(allowed) if is_few else [each for each in range(count) if each not in allowed]
    if len(listed) > _MOST_TERMS:
        raise NotCheckable(f"it would take more than {_MOST_TERMS} multi-controlled gates")
    flip = Gate("x", (flag,))
    flips = [
        controlled(flip, [(qubit, value >> i & 1) for i, qubit in enumerate(frame.others)])
        for value in listed
    ]
    return [flip, *flips] if is_few else flips


def _onto_ancillas(name: str, frame: Frame, spare: int) -> list[Gate]:
    return [Gate(name, (qubit, spare + i)) for i, qubit in enumerate(frame.zeros)]


def _ancilla(frame: Frame, spare: int) -> Check:
    if not (frame.is_clifford and frame.is_whole):
        raise NotCheckable("CNOTs check parities alone, and this claim is no set of parities")
    gates = [*frame.gates, *_onto_ancillas("cx", frame, spare), *undone(frame.gates)]
    return Check(gates, range(spare, spare + len(frame.zeros)))


def projection(frame: Frame, spare: int) -> Check:
    if frame.is_whole:
        return Check(frame.gates, frame.zeros, undone(frame.gates))
    return Check(
        [*frame.gates, *_flag_gates(frame, spare)], [*frame.zeros, spare], undone(frame.gates)
    )


def _swap(frame: Frame, spare: int) -> Check:
    flag = spare + len(frame.zeros)
    gates = [*frame.gates, *_onto_ancillas("swap", frame, spare)]
    if frame.is_whole:
        return Check([*gates, *undone(frame.gates)], range(spare, flag))
    return Check([*gates, *_flag_gates(frame, flag), *undone(frame.gates)], range(spare, flag + 1))


def _concurrent(frame: Frame, spare: int) -> Check:
    if frame.others or not frame.is_whole:
        raise NotCheckable("a swap test compares with one state, and this claim names no one state")
    twins = {qubit: spare + 1 + i for i, qubit in enumerate(frame.zeros)}
    places = [twins.get(qubit, qubit) for qubit in range(spare)]
    mix = Gate("h", (spare,))
    swaps = (Gate("cswap", (spare, *pair)) for pair in twins.items())
    gates = [*placed(undone(frame.gates), places), mix, *swaps, mix, *placed(frame.gates, places)]
    return Check(gates, [spare])


_RARE = "It misses a fault that is too rare for the shots."
METHODS = {
    "exact": Method(None, ""),
    "statistical": Method(
        None, f"It stops the circuit, so it sees only the first round of a while. {_RARE}"
    ),
    "ancilla": Method(_ancilla, f"It checks parities alone. {_RARE}"),
    "projection": Method(projection, f"It needs measurement in mid-circuit. {_RARE}"),
    "swap": Method(_swap, f"For a set of states it passes any superposition of them. {_RARE}"),
    "concurrent": Method(_concurrent, f"It sees a wrong state in only half its shots. {_RARE}"),
}
