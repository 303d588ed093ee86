"""This module finds whether a mutant changes the state at a place where an assertion could stand.

If the state is as it was just after the edit, each time that it runs, then it is so everywhere. A
gate's body can hold no assertion, so an edit there is judged after each call. Those places are
marked by global phases that no program has.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from qdiff import qasm, reference
from qdiff.assertions.exact import UNREACHED
from qdiff.commands.mutate.mutants import Mutant
from qdiff.commands.mutate.score import Judged
from qdiff.equiv.conclusion import Witness
from qdiff.inputs.circuits import narrowed, touched
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State, vectors
from qdiff.inputs.syntax import Simple
from qdiff.ir.distribution import IMPOSSIBLE, Keys, key_type
from qdiff.ir.matrices import Amplitudes
from qdiff.qasm.limits import MAX_BYTES
from qdiff.qasm.tokens import splice
from qdiff.reference.branches import Branches
from qdiff.reference.simulator import evolve
from qdiff.suites.suite import Suite
from qdiff_adapters.circuit import Circuit, Gate, Operation, walk

_MARKER = 10**15  # the offset of the statement before it is added
_SAME = 1e-12  # the squared distance between density matrices that counts as none
_BATCH_AMPLITUDES = 2**14
_MOST_KEPT = 2**24  # amplitudes

# The branches that were seen, by input, place, visit to that place, and the registers' values.
_Seen = dict[tuple[int, int, int, tuple[int, ...]], list[Amplitudes]]


def judge_by_state(listing: Listing, mutant: Mutant, suite: Suite, max_qubits: int) -> Judged:
    """Returns the fate of a mutant that passes the assertions and changes no outcome."""
    try:
        circuits = [_up_to_last_marker(listing.reread(e)) for e in _marked_texts(listing, mutant)]
        kept = sorted(set(suite.inputs).union(*(touched(each.body) for each in circuits)))
        if len(kept) > max_qubits:
            raise reference.OutOfReach(f"{len(kept)} qubits; --max-qubits is {max_qubits}")
        names = [each.name for each in listing.circuit.bit_registers]
        size = max(1, _BATCH_AMPLITUDES >> len(kept))
        for first in range(0, len(suite.tests), size):
            states = [test.state for test in suite.tests[first : first + size]]
            ours, theirs = (_seen(each, kept, suite.inputs, states, names) for each in circuits)
            for key in sorted(ours.keys() | theirs.keys()):
                if _distance(ours[key], theirs[key]) > _SAME:
                    why = f"in the state after line {listing.line_at(key[1]).number}"
                    return Judged(mutant, "survived", witness=Witness(states[key[0]]), why=why)
    except (reference.OutOfReach, reference.EndlessLoop, qasm.QasmError) as error:
        return Judged(mutant, "undecided", why=f"its states could not be compared: {error}")
    return Judged(mutant, "equivalent")


def _marked_texts(listing: Listing, mutant: Mutant) -> tuple[str, str]:
    """Returns the circuit's text and the mutant's, with markers at the same places."""
    text, statements = listing.text, listing.outline.statements

    def marked(statement: Simple, piece: str) -> str:
        marker = f"\ngphase({_MARKER + statement.start}.0);"
        if statement.guard is None or listing.program.version == 2:
            return piece + marker
        return "{" + (piece[1:-1] if piece.startswith("{") else piece) + marker + "}"

    edited = next(each for each in statements if each.end > mutant.start)
    if edited.scope == "gate":
        gates = listing.outline.gate_widths
        calls = [
            (each.start, each.end, marked(each, text[each.start : each.end]))
            for each in statements
            if each.scope != "gate" and any(token.text in gates for token in each.tokens)
        ]
        return splice(text, calls), splice(text, [*calls, (mutant.start, mutant.end, mutant.new)])
    start, end = min(edited.start, mutant.start), max(edited.end, mutant.end)
    changed = text[start : mutant.start] + mutant.new + text[mutant.end : end]
    return (
        splice(text, [(start, end, marked(edited, text[start:end]))]),
        splice(text, [(start, end, marked(edited, changed))]),
    )


def _place(operation: Operation) -> int | None:
    if isinstance(operation, Gate) and operation.name == "gphase" and operation.params:
        offset = operation.params[0] - _MARKER
        return int(offset) if 0 <= offset < MAX_BYTES else None
    return None


def _up_to_last_marker(circuit: Circuit) -> Circuit:
    body = list(circuit.body)
    while body and all(_place(each) is None for each in walk(body[-1:])):
        body.pop()
    return replace(circuit, body=tuple(body))


def _seen(
    circuit: Circuit,
    kept: list[int],
    inputs: Sequence[int],
    states: Sequence[State],
    names: Sequence[str],
) -> _Seen:
    """Runs the inputs as one mixture, in which a key holds the input's number above the bits."""
    narrow, bits, count = narrowed(circuit, kept), circuit.num_bits, len(states)
    reference.check_reach(narrow)
    registers = [each.indices for each in circuit.bit_registers if each.name in names]
    seen: _Seen = defaultdict(list)
    visits, amplitudes = Counter[tuple[int, int]](), 0

    def watch(operation: Operation, branches: Branches) -> None:
        nonlocal amplitudes
        if (place := _place(operation)) is None:
            return
        amplitudes += branches.states.size
        if amplitudes > _MOST_KEPT:
            raise reference.OutOfReach("there are too many to keep")
        keys = branches.keys.tolist()
        visits.update({(key >> bits, place) for key in keys})
        for key, state in zip(keys, branches.states, strict=True):
            values = tuple(key >> bit & 1 for register in registers for bit in register)
            seen[key >> bits, place, visits[key >> bits, place], values].append(state.flatten())

    numbers: Keys = np.arange(count).astype(key_type(bits + count.bit_length()))
    start = vectors(states, [kept.index(qubit) for qubit in inputs], len(kept))
    evolve(narrow.body, Branches(numbers << bits, start), watch)
    return seen


def _distance(ours: list[Amplitudes], theirs: list[Amplitudes]) -> float:
    """Returns |ρ − σ|² for two mixtures, relative to their weight, with no density matrix."""
    rows = np.array([*ours, *theirs])
    overlaps = rows.conj() @ rows.T
    weight = float(np.trace(overlaps).real)
    signs = np.repeat([1, -1], [len(ours), len(theirs)])
    # A loop is followed until little is left in it, so a slight branch may be on one side alone.
    least = UNREACHED if ours and theirs else IMPOSSIBLE
    return float(signs @ np.abs(overlaps) ** 2 @ signs) / weight**2 if weight > least else 0.0
