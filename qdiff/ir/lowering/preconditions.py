"""A library operation reaches an SDK's class only where the SDK promises what it does.

Elsewhere it becomes a user's gate with the same body.
"""

from __future__ import annotations

from dataclasses import replace

from qdiff.ir.modifiers import split_controls
from qdiff_adapters.circuit import (
    INV,
    Barrier,
    Body,
    Channel,
    Circuit,
    Definition,
    Gate,
    If,
    Nested,
    Operation,
    Reset,
    qubits_in,
)

# What is known of a qubit: that it is |0> (None), or which gate has just taken it from there.
Known = dict[int, Gate | None]


class Preconditions:
    """This makes a user's gate of each library operation whose precondition may not hold."""

    def __init__(self) -> None:
        self.features: set[str] = set()
        self._bodies: dict[Definition, Definition] = {}

    def met_in(self, circuit: Circuit) -> Circuit:
        known: Known = dict.fromkeys(range(circuit.num_qubits))
        return replace(circuit, body=self._body(circuit.body, known))

    def _body(self, body: Body, known: Known) -> Body:
        return tuple([self._operation(op, known) for op in body])

    def _operation(self, op: Operation, known: Known) -> Operation:
        if isinstance(op, Gate):
            if op.library:
                return self._library_gate(op, known)
            _forget(known, op.qubits)
            return replace(op, definition=self._inside(op.definition)) if op.definition else op
        if isinstance(op, Nested):
            # A branch runs once, and in order. A loop does not, and an inverse runs backwards.
            starts = known if isinstance(op, If) else {}
            zeros: Known = {qubit: None for qubit, maker in starts.items() if not maker}
            _forget(known, tuple(qubits_in([op])))
            return op.with_bodies([self._body(inner, dict(zeros)) for inner in op.bodies])
        if isinstance(op, Reset):
            known[op.qubit] = None
        elif isinstance(op, Channel):
            _forget(known, op.qubits)
        elif not isinstance(op, Barrier):
            _forget(known, tuple(qubit for qubit in qubits_in([op]) if known.get(qubit)))
        return op

    def _library_gate(self, gate: Gate, known: Known) -> Gate:
        operation = gate.library
        assert operation
        controls, bare = split_controls(gate)
        zeroed = [bare.qubits[place] for place in operation.zeroed]
        work = set(bare.qubits[operation.num_operands :])
        are_zero = all(qubit in known and not known[qubit] for qubit in zeroed)
        changed = [qubit for qubit in gate.qubits if qubit not in work]
        forward = replace(gate, modifiers=())
        undoes = gate.modifiers == (INV,) and all(known.get(q) == forward for q in changed)
        if any(each.is_root for each in gate.modifiers):
            is_met = operation.HAS_PHASE and not zeroed
        elif not work.issuperset(zeroed):  # it fills qubits, so it cannot run twice or backwards
            is_met = undoes or (are_zero and not bare.modifiers)
        else:
            is_met = are_zero and (operation.HAS_PHASE or not controls)
        # A user's own body is held to the meaning only where the precondition holds.
        _forget(known, tuple(changed) if is_met else gate.qubits)
        if not is_met:
            return self._plain(gate)
        if zeroed and not gate.modifiers:
            known.update(dict.fromkeys(changed, gate))
        return gate

    def _plain(self, gate: Gate) -> Gate:
        assert gate.definition and gate.library
        self.features.add(f"{gate.library.kind}, whose precondition may not hold")
        return replace(gate, definition=self._inside(gate.definition))

    def _inside(self, definition: Definition) -> Definition:
        """Returns the definition as a user's gate, which takes any input and any modifier."""

        def checked(op: Gate | Barrier) -> Gate | Barrier:
            if isinstance(op, Barrier) or not op.definition:
                return op
            if not (operation := op.library):
                return replace(op, definition=self._inside(op.definition))
            return op if operation.HAS_PHASE and not operation.zeroed else self._plain(op)

        if definition not in self._bodies:
            body = tuple(map(checked, definition.body))
            self._bodies[definition] = Definition(definition.num_qubits, body)
        return self._bodies[definition]


def _forget(known: Known, qubits: tuple[int, ...]) -> None:
    for qubit in qubits:
        known.pop(qubit, None)
