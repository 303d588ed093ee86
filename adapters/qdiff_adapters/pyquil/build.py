"""This module builds a Program from a circuit.

PyQVM has no working comparison or logic instruction, so conditions are made of jumps.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from qdiff_adapters.circuit import (
    Circuit,
    Condition,
    Equals,
    Gate,
    If,
    Logic,
    Measure,
    Not,
    Operation,
    Store,
    Undo,
    While,
)
from qdiff_adapters.protocol import Accepts
from qdiff_adapters.pyquil.native import READOUT, Native
from qdiff_adapters.script import Script

_GATES = {
    "id": "I",
    "x": "X",
    "y": "Y",
    "z": "Z",
    "h": "H",
    "s": "S",
    "t": "T",
    "rx": "RX",
    "ry": "RY",
    "rz": "RZ",
    "p": "PHASE",
    "u1": "PHASE",
    "u": "U",
    "u3": "U",
    "cx": "CNOT",
    "cz": "CZ",
    "cp": "CPHASE",
    "cu1": "CPHASE",
    "swap": "SWAP",
    "rxx": "RXX",
    "rzz": "RZZ",
    "ccx": "CCNOT",
    "cswap": "CSWAP",
}

_LIBRARY = {"iswap": "ISWAP", "pswap": "PSWAP", "ryy": "RYY"}

PLAIN = Accepts(frozenset(_GATES), store=True, blocks=True, library=frozenset(_LIBRARY))
WITH_MODIFIERS = PLAIN._replace(modifiers=frozenset({"ctrl", "inv"}))


def build(script: Script, circuit: Circuit) -> Native:
    writer = _Writer(script, "program", circuit.num_bits)
    writer.write(circuit.body)
    return Native(writer.program, circuit.num_qubits)


class _Writer:
    def __init__(self, script: Script, name: str, num_bits: int) -> None:
        self._script = script
        self._numbers = itertools.count(1)
        self.program = script.let(name, script.take("pyquil", "Program")())
        if num_bits:
            self._bits = script.let(READOUT, self.program.declare(READOUT, "BIT", num_bits))

    def write(self, body: Sequence[Operation]) -> None:
        for operation in body:
            if isinstance(operation, Gate):
                self._add(self._gate(operation))
            elif isinstance(operation, Measure):
                self._add(self._call("MEASURE", operation.qubit, self._bits[operation.bit]))
            elif isinstance(operation, Store):
                self._store(self._bits[operation.bit], operation.value)
            elif isinstance(operation, If):
                self._if(operation)
            elif isinstance(operation, While):
                self._while(operation)
            else:
                assert isinstance(operation, Undo)
                fragment = _Writer(self._script, "fragment", 0)
                fragment.write(operation.body)
                self._add(fragment.program.dagger())

    def _gate(self, gate: Gate) -> Any:
        count = sum(modifier.kind == "ctrl" for modifier in gate.modifiers)
        controls = list(gate.qubits[:count])
        if gate.definition and (library := gate.definition.library):
            name, angles = _LIBRARY[library.kind], library.payload["angles"]
        else:
            name, angles = _GATES[gate.name], gate.params
        made = self._call(name, *angles, *gate.qubits[count:])
        for modifier in reversed(gate.modifiers):
            made = made.controlled(controls.pop()) if modifier.kind == "ctrl" else made.dagger()
        return made

    def _if(self, choice: If) -> None:
        skip = self._label("else" if choice.otherwise else "end")
        self._jump_if(choice.condition, False, skip)
        self.write(choice.then)
        if choice.otherwise:
            self._else(skip, lambda: self.write(choice.otherwise))
        else:
            self._flow("JumpTarget", skip)

    def _else(self, start: Any, write: Callable[[], None]) -> None:
        end = self._label("end")
        self._flow("Jump", end)
        self._flow("JumpTarget", start)
        write()
        self._flow("JumpTarget", end)

    def _while(self, loop: While) -> None:
        start, end = self._label("loop"), self._label("end")
        self._flow("JumpTarget", start)
        self._jump_if(loop.condition, False, end)
        self.write(loop.body)
        self._flow("Jump", start)
        self._flow("JumpTarget", end)

    def _store(self, bit: Any, value: Condition) -> None:
        if isinstance(value, Equals) and not value.bits:
            self._move(bit, int(value.value == 0))
            return
        clear = self._label("else")
        self._jump_if(value, False, clear)
        self._set_or_clear(bit, clear)

    def _set_or_clear(self, bit: Any, clear: Any) -> None:
        """Sets the bit, unless a jump to `clear` was taken."""
        self._move(bit, 1)
        self._else(clear, lambda: self._move(bit, 0))

    def _jump_if(self, condition: Condition, truth: bool, target: Any) -> None:
        """Jumps to the target if the condition has this truth value, and falls through if not."""
        if isinstance(condition, Not):
            self._jump_if(condition.operand, not truth, target)
        elif isinstance(condition, Logic) and condition.operator == "xor":
            self._jump_on_bit(self._parity(condition.operands), truth, target)
        elif isinstance(condition, Logic):
            self._short_circuit(condition, truth, target)
        elif condition.value >> len(condition.bits):  # no bits can spell it
            if not truth:
                self._flow("Jump", target)
        elif len(condition.bits) == 1:
            self._jump_on_bit(self._bits[condition.bits[0]], truth == condition.value, target)
        else:
            each = [Equals((b,), condition.value >> i & 1) for i, b in enumerate(condition.bits)]
            self._short_circuit(Logic("and", tuple(each)), truth, target)

    def _short_circuit(self, logic: Logic, truth: bool, target: Any) -> None:
        decisive = logic.operator == "or"  # one operand of this value settles the whole
        settled = target if truth == decisive else self._label("skip")
        for operand in logic.operands:
            self._jump_if(operand, decisive, settled)
        if truth != decisive:
            self._flow("Jump", target)
            self._flow("JumpTarget", settled)

    def _parity(self, operands: Sequence[Condition]) -> Any:
        name = f"parity{next(self._numbers)}"
        parity = self._script.let(name, self.program.declare(name, "BIT"))
        self._store(parity, operands[0])
        for operand in operands[1:]:
            keep, clear = self._label("skip"), self._label("else")
            self._jump_if(operand, False, keep)
            self._jump_on_bit(parity, True, clear)
            self._set_or_clear(parity, clear)
            self._flow("JumpTarget", keep)
        return parity

    def _jump_on_bit(self, bit: Any, truth: bool, target: Any) -> None:
        self._flow("JumpWhen" if truth else "JumpUnless", target, bit)

    def _label(self, purpose: str) -> Any:
        return self._script.take("pyquil.quilatom", "Label")(f"{purpose}{next(self._numbers)}")

    def _move(self, bit: Any, value: int) -> None:
        self._add(self._call("MOVE", bit, value))

    def _flow(self, kind: str, *arguments: Any) -> None:
        self._add(self._script.take("pyquil.quilbase", kind)(*arguments))

    def _call(self, name: str, *arguments: Any) -> Any:
        return self._script.take("pyquil.gates", name)(*arguments)

    def _add(self, instruction: Any) -> None:
        self._script.do(self.program.inst(instruction))
