"""An SDK may take any branch of a fractional power, so long as what it takes is a root."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from qdiff.checks import Case
from qdiff.ir.compact import with_measurements
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import bare_matrix, has_disputed_root
from qdiff.ir.modifiers import controlled, split_controls
from qdiff_adapters.circuit import Barrier, Circuit, Definition, Gate, Modifier, rewrite

_MOST_REPEATS = 10


def without_disputed_roots(circuit: Circuit) -> Circuit:
    """Returns the same circuit, with each such root spelled out as we read it."""
    settled: dict[Definition, Definition] = {}
    body = rewrite(circuit.body, lambda op: _settled(op, settled) if isinstance(op, Gate) else [op])
    return replace(circuit, body=body)


def root_probes(case: Case) -> Iterator[Case]:
    """Yields for each disputed root a case that is the same on every branch, if it is a root."""
    settled: dict[Definition, Definition] = {}
    roots = filter(has_disputed_root, case.gates())
    for root in dict.fromkeys(replace(e, qubits=tuple(range(len(e.qubits)))) for e in roots):
        gate = _with_settled_body(root, settled)
        whole = [replace(gate, modifiers=each) for each in _making_whole(gate.modifiers)]
        # No axis is special to these turns, so a wrong gate shows in the outcomes too.
        turns = [
            Gate(name, (qubit,), (angle + 0.37 * qubit,))
            for qubit in gate.qubits
            for name, angle in (("rx", 0.9), ("ry", 0.5))
        ]
        body = [*turns, *whole, *turns]
        yield Case.of(with_measurements(Circuit.of(max(1, len(gate.qubits)), 0, body)))


def _making_whole(modifiers: Sequence[Modifier]) -> list[tuple[Modifier, ...]]:
    """Returns the modifiers of several gates whose product is a whole power of the plain gate."""
    if not modifiers:
        return [()]
    first, outer = modifiers[0], [modifiers[0]]
    if first.is_root:
        fraction = Fraction(first.exponent).limit_denominator(_MOST_REPEATS)
        if float(fraction) == first.exponent:
            outer *= fraction.denominator
        else:
            outer.append(Modifier("pow", 1 - first.exponent))
    return [(each, *inner) for inner in _making_whole(modifiers[1:]) for each in outer]


def _settled(gate: Gate | Barrier, settled: dict[Definition, Definition]) -> list[Gate | Barrier]:
    if isinstance(gate, Barrier):
        return [gate]
    if not has_disputed_root(gate):
        return [_with_settled_body(gate, settled)]
    controls, bare = split_controls(gate)
    return [controlled(part, controls) for part in synthesize(bare_matrix(bare), bare.qubits)]


def _with_settled_body(gate: Gate, settled: dict[Definition, Definition]) -> Gate:
    if not (old := gate.definition):
        return gate
    if old not in settled:
        body = tuple(part for inner in old.body for part in _settled(inner, settled))
        settled[old] = Definition(old.num_qubits, body)
    return replace(gate, definition=settled[old])
