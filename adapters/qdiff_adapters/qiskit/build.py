"""This module builds a circuit through `QuantumCircuit`'s own methods."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import Any

from qiskit import QuantumCircuit

from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Circuit,
    Condition,
    Definition,
    Equals,
    Gate,
    If,
    Measure,
    Not,
    Operation,
    Reset,
    Store,
    Undo,
    While,
)
from qdiff_adapters.interface import TooLarge, Unsupported
from qdiff_adapters.payloads import kraus_arrays
from qdiff_adapters.protocol import Accepts
from qdiff_adapters.qiskit import synthesis
from qdiff_adapters.qiskit.comparisons import as_comparison
from qdiff_adapters.qiskit.gates import CLASSES, WITH_METHOD
from qdiff_adapters.qiskit.library import BUILDERS
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.script import Script

_LOGIC = {"and": "logic_and", "or": "logic_or", "xor": "bit_xor"}

PLAIN = Accepts(
    frozenset(CLASSES) - {"gphase"},
    barrier=True,
    reset=True,
    store=hasattr(QuantumCircuit, "store"),
    blocks=True,
    library=frozenset(BUILDERS),
)
WITH_MODIFIERS = PLAIN._replace(
    gates=frozenset(CLASSES),
    modifiers=frozenset({"ctrl", "negctrl", "inv", "pow", "root"}),
    definitions=True,
)


def build(script: Script, circuit: Circuit) -> Program:
    built = Builder(script, circuit).build()
    return Program(built, range(circuit.num_bits), list(range(circuit.num_qubits)))


def _is_bare_phase(operation: Operation) -> bool:
    return (
        isinstance(operation, Gate)
        and operation.name == "gphase"
        and not (operation.modifiers or operation.definition)
    )


class Builder:
    """A builder makes one `QuantumCircuit` of a circuit."""

    def __init__(self, script: Script, source: Circuit) -> None:
        self._script = script
        self._source = source
        self._circuit: Any = None
        self._registers: dict[tuple[int, ...], Any] = {}  # by their bits
        self._user_gates: dict[str, Any] = {}
        self._has_matrices = False

    def build(self) -> Any:
        script = self._script
        registers = [
            script.take("qiskit", "QuantumRegister")(size, name)
            for name, _, size in self._source.qubit_registers
        ]
        for name, start, size in self._source.bit_registers:
            register = script.let("creg", script.take("qiskit", "ClassicalRegister")(size, name))
            self._registers[tuple(range(start, start + size))] = register
        registers += self._registers.values()
        self._circuit = self._empty("circuit", self._source.body, *registers)
        self._add_all(self._circuit, self._source.body)
        if self._has_matrices:
            synthesis.require_exact(script.peek(self._circuit))
        return self._circuit

    def _empty(self, variable: str, body: Sequence[Operation], *wires: Any, **keywords: Any) -> Any:
        """Returns an empty circuit with the body's phase, which Qiskit keeps apart from gates."""
        phases = [each for each in body if isinstance(each, Gate) and _is_bare_phase(each)]
        if phases:
            keywords["global_phase"] = sum(phase.params[0] for phase in phases)
        script = self._script
        return script.let(variable, script.take("qiskit", "QuantumCircuit")(*wires, **keywords))

    def _add_all(self, circuit: Any, body: Sequence[Operation]) -> None:
        for operation in body:
            if not _is_bare_phase(operation):
                self._add(circuit, operation)

    def _add(self, circuit: Any, operation: Operation) -> None:
        script = self._script
        if isinstance(operation, Gate):
            if operation.name in WITH_METHOD and not (operation.modifiers or operation.definition):
                script.do(getattr(circuit, operation.name)(*operation.params, *operation.qubits))
            else:
                made, qubits = self._unmodified(operation)
                script.do(circuit.append(self._modified(made, operation), qubits))
        elif isinstance(operation, Measure):
            script.do(circuit.measure(operation.qubit, operation.bit))
        elif isinstance(operation, Reset):
            script.do(circuit.reset(operation.qubit))
        elif isinstance(operation, Channel):
            kraus = script.take("qiskit.quantum_info", "Kraus")(kraus_arrays(script, operation))
            script.do(circuit.append(kraus, list(operation.qubits[::-1])))
        elif isinstance(operation, Barrier):
            script.do(circuit.barrier(*operation.qubits))
        elif isinstance(operation, Store):
            value = self._expression(operation.value)
            script.do(circuit.store(circuit.clbits[operation.bit], value))
        elif isinstance(operation, If):
            test = circuit.if_test(self._condition(operation.condition))
            with script.enter(test, "else_" if operation.otherwise else None) as otherwise:
                self._add_all(circuit, operation.then)
            if operation.otherwise:
                with script.enter(otherwise):
                    self._add_all(circuit, operation.otherwise)
        elif isinstance(operation, While):
            with script.enter(circuit.while_loop(self._condition(operation.condition))):
                self._add_all(circuit, operation.body)
        else:
            assert isinstance(operation, Undo)
            forward = self._empty("forward", operation.body, self._source.num_qubits)
            self._add_all(forward, operation.body)
            script.do(circuit.compose(forward.inverse(), inplace=True))

    def _unmodified(self, gate: Gate) -> tuple[Any, list[int]]:
        """Returns the bare gate, with its controls' qubits and its own in Qiskit's order."""
        qubits = list(gate.qubits)
        if not gate.definition:
            kind = self._script.take("qiskit.circuit.library", CLASSES[gate.name])
            return kind(*gate.params), qubits
        if not (library := gate.definition.library):
            return self._user_gate(gate.definition), qubits
        made, order = BUILDERS[library.kind](self._script, **library.payload)
        self._has_matrices = True
        controls = len(qubits) - gate.definition.num_qubits
        return made, qubits[:controls] + [qubits[controls + place] for place in order]

    def _modified(self, made: Any, gate: Gate) -> Any:
        if gate.modifiers and not hasattr(self._script.peek(made), "control"):
            raise Unsupported(f"a {type(self._script.peek(made)).__name__} takes no modifier")
        runs = itertools.groupby(reversed(gate.modifiers), lambda each: each.kind.endswith("ctrl"))
        for are_controls, run in runs:
            modifiers = list(run)
            if are_controls:
                # Both the run and `ctrl_state` end with the first control.
                state = "".join("1" if each.kind == "ctrl" else "0" for each in modifiers)
                opened = {"ctrl_state": state} if "0" in state else {}
                if self._script.peek(made).name.endswith("unitary"):
                    self._require_narrow(len(gate.qubits))
                made = made.control(len(state), **opened, annotated=False)
                continue
            for kind, exponent in modifiers:
                made = made.inverse() if kind == "inv" else self._power(made, exponent)
        return made

    def _power(self, gate: Any, exponent: float) -> Any:
        self._has_matrices = True
        self._require_narrow(self._script.peek(gate).num_qubits)
        return gate.power(int(exponent) if exponent == int(exponent) else exponent)

    @staticmethod
    def _require_narrow(width: int) -> None:
        if width > synthesis.MAX_QUBITS:
            raise TooLarge(f"Qiskit would synthesise a {width}-qubit matrix for a power")

    def _user_gate(self, definition: Definition) -> Any:
        name, num_qubits, body = definition.name, definition.num_qubits, definition.body
        if name not in self._user_gates:
            inner = self._empty("body", body, num_qubits, name=name)
            # A Gate cannot hold a barrier.
            self._add_all(inner, [each for each in body if isinstance(each, Gate)])
            self._user_gates[name] = self._script.let("gate", inner.to_gate())
        return self._user_gates[name]

    def _condition(self, condition: Condition) -> Any:
        """Returns a (register, value) or (bit, value) pair if one will do, or an expression."""
        if isinstance(condition, Not) and isinstance(condition.operand, Equals):
            bits, value = condition.operand
            if len(bits) == 1 and value < 2:
                condition = Equals(bits, 1 - value)
        if isinstance(condition, Equals):
            if tuple(condition.bits) in self._registers:
                return self._registers[tuple(condition.bits)], condition.value
            if len(condition.bits) == 1 and condition.value < 2:
                return self._circuit.clbits[condition.bits[0]], condition.value
        return self._expression(condition)

    def _expression(self, condition: Condition) -> Any:
        expr = self._script.take("qiskit.circuit.classical", "expr")
        if comparison := as_comparison(condition, self._registers):
            bits, operator, mask, value = comparison
            register = self._registers[bits]
            left = register if mask is None else expr.bit_and(register, mask)
            return getattr(expr, operator)(left, value)
        if isinstance(condition, Not):
            return expr.logic_not(self._expression(condition.operand))
        if not isinstance(condition, Equals):
            operands = [self._expression(each) for each in condition.operands]
            return functools.reduce(getattr(expr, _LOGIC[condition.operator]), operands)
        bits, value = condition
        if not bits or value >> len(bits):
            return expr.lift(value == 0)
        if len(bits) > 1 and tuple(bits) in self._registers:
            return expr.equal(self._registers[tuple(bits)], value)
        literals = [
            (expr.lift if value >> place & 1 else expr.logic_not)(self._circuit.clbits[bit])
            for place, bit in enumerate(bits)
        ]
        return functools.reduce(expr.logic_and, literals)
