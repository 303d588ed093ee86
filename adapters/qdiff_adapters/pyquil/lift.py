"""From a Program to a circuit."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pyquil import quilbase
from pyquil.quilatom import FormalArgument, MemoryReference

from qdiff_adapters.circuit import (
    Circuit,
    Condition,
    Equals,
    Gate,
    Logic,
    Measure,
    Not,
    Register,
    Reset,
    Store,
)
from qdiff_adapters.lift_labelled import grouped
from qdiff_adapters.lifting import Lifted, NoMeaning
from qdiff_adapters.pyquil.lift_gates import (
    Cell,
    Gates,
    check_count,
    evaluate,
    real,
    with_modifiers,
)
from qdiff_adapters.pyquil.lift_jumps import Jump, Label, structured
from qdiff_adapters.pyquil.native import READOUT

_MAX_EXPANDED = 2_000_000  # instructions that DEFCIRCUITs may come to
_MAX_BITS = 100_000
_NOISE_PRAGMAS = ("ADD-KRAUS", "READOUT-POVM")
_QUIL_T = ("Capture", "RawCapture", "Pulse", "Delay", "Fence", "Set", "Shift", "SwapPhases")

# What each makes of its two operands.
_LOGIC: dict[str, Callable[[Condition, Condition], Condition]] = {
    "MOVE": lambda _, b: b,
    "AND": lambda a, b: Logic("and", (a, b)),
    "IOR": lambda a, b: Logic("or", (a, b)),
    "XOR": lambda a, b: Logic("xor", (a, b)),
    "EQ": lambda a, b: Not(Logic("xor", (a, b))),
    "LT": lambda a, b: Logic("and", (Not(a), b)),
    "LE": lambda a, b: Logic("or", (Not(a), b)),
    "GT": lambda a, b: Logic("and", (a, Not(b))),
    "GE": lambda a, b: Logic("or", (a, Not(b))),
}
_ARITHMETIC = {
    "ADD": operator.add,
    "SUB": operator.sub,
    "MUL": operator.mul,
    "DIV": operator.truediv,
}


class Reading(NamedTuple):
    """A lifted program, and what its numbers stand for."""

    lifted: Lifted
    qubits: list[int]  # Quil's number of each


class _Scope(NamedTuple):
    """What the names stand for inside one use of a DEFCIRCUIT."""

    number: int  # 0 outside any
    variables: Mapping[str, complex]
    arguments: Mapping[str, int | str]  # a qubit, or a region of memory
    labels: frozenset[str]


class _ResetAll(NamedTuple):
    """It stands in until all qubits are known."""


def lift(program: Any) -> Lifted:
    return read(program).lifted


def read(program: Any) -> Reading:
    if program.calibrations or program.measure_calibrations or program.frames or program.waveforms:
        raise NoMeaning("DEFCAL, DEFFRAME and DEFWAVEFORM are Quil-T, which describes pulses")
    reader = _Reader(program)
    items = reader.read()
    qubits = sorted(reader.qubits)
    if reader.resets_all or qubits != list(range(len(qubits))):
        numbers = {qubit: number for number, qubit in enumerate(qubits)}
        items = [each for item in items for each in _numbered(item, numbers)]
    body = structured(items, reader.new_bit) if reader.has_flow else items
    circuit = Circuit([Register("q", 0, len(qubits))], list(reader.registers.values()), body)
    return Reading(Lifted(circuit, reader.num_bits - circuit.num_bits), qubits)


def parameters(program: Any) -> list[str]:
    """The cells of REAL memory that are read before anything sets them, and any free %variable."""
    has_reals = any(each.memory_type == "REAL" for each in program.declarations.values())
    if not has_reals and "%" not in str(program):
        return []
    reader = _ParameterFinder(program)
    reader.read()
    cells = sorted(key for key in reader.unset if not isinstance(key, str))
    variables = sorted(key for key in reader.unset if isinstance(key, str))
    return [*(f"{name}[{offset}]" for name, offset in cells), *variables]


def _numbered(item: Any, numbers: Mapping[int, int]) -> list[Any]:
    if isinstance(item, Gate):
        return [Gate(item.name, [numbers[qubit] for qubit in item.qubits], *item[2:])]
    if isinstance(item, (Measure, Reset)):
        return [item._replace(qubit=numbers[item.qubit])]
    return [*map(Reset, numbers.values())] if isinstance(item, _ResetAll) else [item]


class _Reader:
    """Gives operations on Quil's own qubit numbers, labels and jumps."""

    def __init__(self, program: Any) -> None:
        program = program.copy()
        program.resolve_placeholders()
        self._instructions = program.instructions
        self._circuits = {e.name: e for e in self._instructions if type(e) is quilbase.DefCircuit}
        self._gates = Gates(program.defined_gates)
        self._regions = program.declarations
        self._reals: dict[Cell, float] = {}
        self._sizes: dict[str, int | None] = {}
        self._scopes = self._expanded = self.num_bits = 0
        self._spare: int | None = None
        self.qubits: set[int] = set()
        self.has_flow = self.resets_all = False
        self.registers: dict[str, Register] = {}
        # pyQuil gives declarations in another order on each run.
        for name in sorted(self._regions, key=lambda name: (name != READOUT, name)):
            region = self._regions[name]
            if region.shared_region is not None:
                raise NoMeaning(
                    f"{name} is declared as SHARING memory, whose layout is a machine's"
                )
            if region.memory_type == "BIT":
                self.registers[name] = Register(name, self.num_bits, region.memory_size)
                self.num_bits += region.memory_size
        if self.num_bits > _MAX_BITS:
            raise NoMeaning(f"it declares {self.num_bits:,} bits; the limit is {_MAX_BITS:,}")

    def read(self) -> list[Any]:
        items, scope = [], _Scope(0, {}, {}, frozenset())
        for instruction in self._instructions:
            try:
                items += self._instruction(instruction, scope)
            except (NoMeaning, ArithmeticError) as error:
                raise NoMeaning(f"`{str(instruction).strip()[:80]}`: {error}") from None
        return items

    def new_bit(self) -> int:
        self.num_bits += 1
        return self.num_bits - 1

    def _spare_bit(self) -> int:
        """For values that no later instruction reads."""
        if self._spare is None:
            self._spare = self.new_bit()
        return self._spare

    def _instruction(self, each: Any, scope: _Scope) -> list[Any]:
        kind = type(each).__name__
        if kind == "Gate":
            return self._application(each, scope)
        if kind == "Measurement":
            target = each.classical_reg
            bit = self._spare_bit() if target is None else self._bit(target, scope)
            return [Measure(self._qubit(_argument(each.qubit, scope)), bit)]
        if kind in ("Reset", "ResetQubit"):
            if each.qubit is not None:
                return [Reset(self._qubit(_argument(each.qubit, scope)))]
            self.resets_all = True
            return [_ResetAll()]
        if kind in ("JumpTarget", "Jump", "JumpWhen", "JumpUnless", "Halt"):
            self.has_flow = True
            return [self._flow(kind, each, scope)]
        if kind == "Pragma" and each.command in _NOISE_PRAGMAS:
            raise NoMeaning("it describes noise")
        if kind in ("Pragma", "Nop") or (kind in ("Declare", "DefCircuit") and not scope.number):
            return []
        word = str(each).split()[0]  # pyQuil gives AND, IOR and XOR one class, and so on
        if word in (*_LOGIC, *_ARITHMETIC, "NOT", "NEG", "EXCHANGE"):
            return self._classical(word, each, scope)
        if kind.startswith(_QUIL_T):
            raise NoMeaning("it is Quil-T, which describes pulses")
        raise NoMeaning("it has no meaning on qubits and bits alone")

    def _application(self, each: Any, scope: _Scope) -> list[Any]:
        name, modifiers = each.name, each.modifiers
        values = [evaluate(e, lambda key: self._number(key, scope)) for e in each.parameters]
        if name not in self._circuits:
            qubits = [self._qubit(_argument(qubit, scope)) for qubit in each.qubits]
            _check_distinct(qubits)
            return [self._gate(name, modifiers, values, qubits)]
        arguments = [_argument(qubit, scope) for qubit in each.qubits]
        if not scope.number:
            self._expanded += self._size(name) << modifiers.count("FORKED")
            if self._expanded > _MAX_EXPANDED:
                raise NoMeaning(f"its circuits come to over {_MAX_EXPANDED:,} instructions")
        if not modifiers:
            items = self._expansion(name, values, arguments)
            is_gate = items and all(type(item) is Gate for item in items)
            return [grouped(name, (), items)] if is_gate else items
        bare = functools.partial(self._circuit_as_gate, name)
        gate = with_modifiers(bare, modifiers, values, arguments)
        _check_distinct([self._qubit(qubit) for qubit in gate.qubits])
        return [gate]

    def _gate(self, name: str, modifiers: Any, values: Any, qubits: Sequence[int]) -> Gate:
        return with_modifiers(functools.partial(self._gates.lift, name), modifiers, values, qubits)

    def _size(self, name: str) -> int:
        """Of a circuit, once expanded."""
        if name not in self._sizes:
            self._sizes[name] = None
            self._sizes[name] = 1 + sum(
                self._size(each.name) << each.modifiers.count("FORKED")
                if type(each) is quilbase.Gate and each.name in self._circuits
                else 1
                for each in self._circuits[name].instructions
            )
        size = self._sizes[name]
        if size is None:
            raise NoMeaning(f"the circuit {name} uses itself")
        return size

    def _expansion(self, name: str, values: Sequence[complex], arguments: Any) -> list[Any]:
        circuit = self._circuits[name]
        check_count(name, len(circuit.parameters), values, "parameters")
        check_count(name, len(circuit.qubit_variables), arguments, "arguments")
        body = circuit.instructions
        self._scopes += 1
        scope = _Scope(
            self._scopes,
            {each.name: value for each, value in zip(circuit.parameters, values)},
            {each.name: value for each, value in zip(circuit.qubit_variables, arguments)},
            frozenset(str(each.label) for each in body if type(each) is quilbase.JumpTarget),
        )
        return [item for each in body for item in self._instruction(each, scope)]

    def _circuit_as_gate(self, name: str, values: Sequence[complex], arguments: Any) -> Gate:
        items = self._expansion(name, values, arguments)
        if not all(type(item) is Gate for item in items):
            raise NoMeaning(f"{name} holds more than gates, so it takes no modifier")
        return grouped(name, map(self._qubit, arguments), items)

    def _qubit(self, argument: int | str) -> int:
        if isinstance(argument, str):
            raise NoMeaning(f"{argument} is not a qubit")
        self.qubits.add(argument)
        return argument

    def _flow(self, kind: str, each: Any, scope: _Scope) -> Label | Jump:
        if kind == "Halt":
            return Jump(None)
        name = str(each.label if kind == "JumpTarget" else each.target)
        label = Label(name, scope.number if name in scope.labels else 0)
        if kind in ("JumpTarget", "Jump"):
            return label if kind == "JumpTarget" else Jump(label)
        return Jump(label, Equals((self._bit(each.condition, scope),), int(kind == "JumpWhen")))

    def _classical(self, kind: str, each: Any, scope: _Scope) -> list[Any]:
        target = each.target if hasattr(each, "target") else each.left
        if self._type(self._cell(target, scope)) == "REAL":
            self._calculate(kind, self._cell(target, scope), each, scope)
            return []
        bit = self._bit(target, scope)
        if kind == "NOT":
            return [Store(bit, Equals((bit,), 0))]
        if kind == "EXCHANGE":
            spare, other = self._spare_bit(), self._bit(each.right, scope)
            pairs = (spare, bit), (bit, other), (other, spare)
            return [Store(into, Equals((source,), 1)) for into, source in pairs]
        if kind not in _LOGIC:
            raise NoMeaning("it is not logic on bits")
        operands = self._truth(each.left, scope), self._truth(each.right, scope)
        return [Store(bit, _LOGIC[kind](*operands))]

    def _calculate(self, kind: str, cell: Cell, each: Any, scope: _Scope) -> None:
        if self.has_flow:
            raise NoMeaning("after a label or a jump, REAL memory has no one value")
        if kind == "NEG":
            self._reals[cell] = -self._real(cell)
            return
        if kind != "MOVE" and kind not in _ARITHMETIC:
            raise NoMeaning("it is not arithmetic on REAL memory")
        value = each.right
        if isinstance(value, MemoryReference):
            value = self._real(self._cell(value, scope))
        if kind in _ARITHMETIC:
            value = _ARITHMETIC[kind](self._real(cell), value)
        self._reals[cell] = real(value)

    def _cell(self, reference: Any, scope: _Scope) -> Cell:
        return str(scope.arguments.get(reference.name, reference.name)), reference.offset

    def _type(self, cell: Cell) -> str:
        name, offset = cell
        if name not in self._regions:
            raise NoMeaning(f"{name} is not declared")
        if offset >= self._regions[name].memory_size:
            raise NoMeaning(f"{name} has no entry {offset}")
        return str(self._regions[name].memory_type)

    def _bit(self, reference: Any, scope: _Scope) -> int:
        name, offset = cell = self._cell(reference, scope)
        if self._type(cell) != "BIT":
            raise NoMeaning(f"{name} is {self._type(cell)} memory, not BIT")
        return self.registers[name].start + offset

    def _truth(self, operand: Any, scope: _Scope) -> Condition:
        if isinstance(operand, MemoryReference):
            return Equals((self._bit(operand, scope),), 1)
        if operand not in (0, 1):
            raise NoMeaning(f"{operand} is not a bit")
        return Equals((), int(not operand))

    def _number(self, key: Any, scope: _Scope) -> complex:
        if isinstance(key, str):
            if scope.number and key not in scope.variables:
                raise NoMeaning(f"%{key} is no parameter of its circuit")
            return scope.variables[key] if scope.number else self._unset(key)
        return self._real((str(scope.arguments.get(key[0], key[0])), key[1]))

    def _real(self, cell: Cell) -> float:
        if self._type(cell) != "REAL":
            raise NoMeaning(f"{cell[0]} is {self._type(cell)} memory, not REAL")
        return self._reals[cell] if cell in self._reals else self._unset(cell)

    def _unset(self, key: Any) -> float:
        raise NoMeaning("it reads a parameter that has no value")


class _ParameterFinder(_Reader):
    def __init__(self, program: Any) -> None:
        super().__init__(program)
        self.unset: set[Any] = set()

    def _unset(self, key: Any) -> float:
        self.unset.add(key)
        return 0.7310585786  # no number by which a program is likely to divide by zero

    def _gate(self, name: str, modifiers: Any, values: Any, qubits: Sequence[int]) -> Gate:
        return Gate(name, qubits, (), (), None)  # a DEFGATE may be unitary for some values only


def _argument(qubit: Any, scope: _Scope) -> int | str:
    if type(qubit) is FormalArgument:
        argument: int | str = scope.arguments.get(qubit.name, qubit.name)
        return argument
    return int(qubit.index)


def _check_distinct(qubits: Sequence[int]) -> None:
    if len(set(qubits)) < len(qubits):
        raise NoMeaning("it names a qubit twice")
