"""This module lifts a Program to a circuit."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pyquil import quilbase
from pyquil.quilatom import FormalArgument, MemoryReference

from qdiff_adapters.circuit import Barrier, Circuit, Gate, Measure, Register, Reset, Store
from qdiff_adapters.lift_gates import placed
from qdiff_adapters.lift_labelled import grouped
from qdiff_adapters.lifter_interface import Lifted, NoMeaning
from qdiff_adapters.pyquil.lift_gates import Cell, Gates, check_count, evaluate, with_modifiers
from qdiff_adapters.pyquil.lift_jumps import Jump, Label, structured
from qdiff_adapters.pyquil.memory import INSTRUCTIONS, Memory, Operand
from qdiff_adapters.pyquil.sdk import circuits_of
from qdiff_adapters.pyquil.text import NO_ARGUMENT, argument_cell, as_written
from qdiff_adapters.pyquil.unroll import Branch, Deferred, unrolled
from qdiff_adapters.user_code import Mistake

_MAX_EXPANDED = 2_000_000  # instructions that DEFCIRCUITs may come to
_NOISE_PRAGMAS = ("ADD-KRAUS", "READOUT-POVM")
_QUIL_T = ("Capture", "RawCapture", "Pulse", "Delay", "Set", "Shift", "SwapPhases")
_WITHOUT_EFFECT = ("Pragma", "Nop", "Wait", "DelayQubits")


class Reading(NamedTuple):
    """This is a lifted program, with what its numbers stand for."""

    lifted: Lifted
    qubits: list[int]  # Quil's number of each
    inexact: Mapping[str, float]  # how far from unitary each rounded DEFGATE is


class _Scope(NamedTuple):
    """A scope is what the names stand for inside one use of a DEFCIRCUIT."""

    number: int  # 0 outside any
    variables: Mapping[str, Callable[[], complex]]  # memory may change between two uses
    arguments: Mapping[str, int | str]  # a qubit or a number, or a place in memory
    labels: frozenset[str]


class _OnAll(NamedTuple):
    """This is a RESET or FENCE of every qubit. It stands in until all qubits are known."""

    is_reset: bool


class _ReadsMemory(Exception):
    """A gate cannot be lifted until the program is followed up to it."""


def lift(program: Any) -> Lifted:
    return read(program).lifted


def read(program: Any, values: Mapping[str, float] | None = None) -> Reading:
    """Reads a program. `values` are those of its parameters, if it is unbound."""
    if program.calibrations or program.measure_calibrations or program.frames or program.waveforms:
        raise NoMeaning("DEFCAL, DEFFRAME and DEFWAVEFORM are Quil-T, which describes pulses")
    reader = _Reader(program, values or {})
    items = reader.read()
    qubits, sources = sorted(reader.qubits), reader.sources_of(items)
    if reader.acts_on_all or qubits != list(range(len(qubits))):
        numbers = {qubit: number for number, qubit in enumerate(qubits)}
        parts = [_numbered(item, numbers) for item in items]
        items = [each for part in parts for each in part]
        sources = [source for source, part in zip(sources, parts) for _ in part]
    memory = reader.memory
    has_flow = any(type(each) in (Label, Jump) for each in items)
    body = structured(items, memory.new_bit) if has_flow else items
    registers = (Register("q", 0, len(qubits)),), tuple(memory.registers.values())
    circuit = Circuit(*registers, memory.num_bits, tuple(body))
    return Reading(Lifted(circuit, sources=sources), qubits, reader.gates.inexact)


def parameters(program: Any) -> list[str]:
    """Returns the REAL cells that are read before anything sets them, and any free %variable."""
    has_reals = any(each.memory_type == "REAL" for each in program.declarations.values())
    if not has_reals and "%" not in str(program):
        return []
    try:
        reader = _ParameterFinder(program)
        reader.read()
    except NoMeaning as error:
        raise Mistake(str(error)) from None
    cells = sorted(key for key in reader.unset if not isinstance(key, str))
    variables = sorted(key for key in reader.unset if isinstance(key, str))
    return [*(f"{name}[{offset}]" for name, offset in cells), *variables]


def _numbered(item: Any, numbers: Mapping[int, int]) -> list[Any]:
    if isinstance(item, Gate):
        return [placed(item, [numbers[qubit] for qubit in item.qubits])]
    if isinstance(item, (Measure, Reset)):
        return [replace(item, qubit=numbers[item.qubit])]
    if isinstance(item, Barrier):
        return [Barrier(tuple(numbers[qubit] for qubit in item.qubits))]
    if not isinstance(item, _OnAll):
        return [item]
    if item.is_reset:
        return [*map(Reset, numbers.values())]
    return [Barrier(tuple(numbers.values()))] if numbers else []


def _measured_regions(instructions: Sequence[Any], circuits: Mapping[str, Any]) -> set[str]:
    """Returns the regions that a MEASURE writes, directly or through a circuit's argument."""
    inside: dict[str, set[str]] = {}

    def written_by(body: Sequence[Any]) -> set[str]:
        names = set()
        for each in body:
            if type(each) is quilbase.Measurement and each.classical_reg is not None:
                names.add(each.classical_reg.name)
            elif type(each) is quilbase.Gate and each.name in circuits:
                circuit = circuits[each.name]
                if each.name not in inside:
                    inside[each.name] = set()  # a circuit that uses itself is refused later
                    inside[each.name] = written_by(circuit.instructions)
                pairs = zip(circuit.qubit_variables, each.qubits)
                given = {formal.name: argument_cell(str(actual))[0] for formal, actual in pairs}
                names.update(given.get(name, name) for name in inside[each.name])
        return names

    try:
        return written_by(instructions)
    except RecursionError:
        raise NoMeaning("its circuits are nested too deeply") from None


class _Reader:
    """A reader gives operations on Quil's own qubit numbers, labels and jumps."""

    def __init__(self, program: Any, values: Mapping[str, float]) -> None:
        self._values = values
        program = program.copy()
        program.resolve_placeholders()
        self._instructions = program.instructions
        self._circuits = circuits_of(program)
        self._sizes: dict[str, int | None] = {}
        self._scopes = self._expanded = 0
        self._variables: dict[tuple[int, str], complex] = {}  # by scope, until memory changes
        self._is_following = False  # until then, memory has no values
        self.gates = Gates(program.defined_gates)
        measured = _measured_regions(self._instructions, self._circuits)
        self.memory = Memory(program.declarations, measured, self._unset)
        self.qubits: set[int] = set()
        self.acts_on_all = False
        self._parts: list[list[Any]] = []  # the items of each instruction but the declarations

    def read(self) -> list[Any]:
        items, scope = [], _Scope(0, {}, {}, frozenset())
        for each in self._instructions:
            items += (part := _blaming(each, self._instruction, each, scope))
            if type(each) is not quilbase.Declare:
                self._parts.append(part)
        self._is_following = True
        return unrolled(items, self.memory)

    def sources_of(self, items: Sequence[Any]) -> list[int | None]:
        """Returns the instruction behind each item that `read` gave, if the program has no jump."""
        owners = []
        for position, part in enumerate(self._parts):
            if any(type(each) in (Label, Jump, Branch) for each in part):
                return []
            owners += [position for each in part if type(each) is not Deferred or each.is_gate]
        # Instructions on memory give stores alone, and not always where they stand.
        if len(owners) != sum(type(each) is not Store for each in items):
            return []
        rest = iter(owners)
        return [None if type(each) is Store else next(rest) for each in items]

    def _instruction(self, each: Any, scope: _Scope) -> list[Any]:
        kind = type(each).__name__
        if kind == "Gate":
            return self._application(each, scope)
        if kind == "Measurement":
            target, memory = each.classical_reg, self.memory
            bit = memory.spare_bit() if target is None else memory.bit(_cell(target, scope))
            return [Measure(self._qubit(_argument(each.qubit, scope)), bit)]
        if kind in ("Reset", "ResetQubit") and each.qubit is not None:
            return [Reset(self._qubit(_argument(each.qubit, scope)))]
        if kind == "Fence" and each.qubits:
            qubits = [self._qubit(_argument(qubit, scope)) for qubit in each.qubits]
            return [Barrier(tuple(dict.fromkeys(qubits)))]
        if kind in ("Reset", "ResetQubit", "Fence", "FenceAll"):
            self.acts_on_all = True
            return [_OnAll(is_reset=kind.startswith("Reset"))]
        if kind in ("JumpTarget", "Jump", "JumpWhen", "JumpUnless", "Halt"):
            return [self._flow(kind, each, scope)]
        if kind == "Pragma" and each.command in _NOISE_PRAGMAS:
            raise NoMeaning("it describes noise")
        if kind in _WITHOUT_EFFECT or (kind in ("Declare", "DefCircuit") and not scope.number):
            return []
        word = str(each).split()[0]  # pyQuil gives AND, IOR and XOR one class, and so on
        if word in INSTRUCTIONS:
            fields = [field for field in ("target", "left", "right") if hasattr(each, field)]
            operands = [_operand(getattr(each, field), scope) for field in fields]
            run = functools.partial(_blaming, each, self.memory.run, word, operands)
            return [Deferred(run, is_gate=False)]
        if kind.startswith(_QUIL_T):
            raise NoMeaning("it is Quil-T, which describes pulses")
        if word == "INCLUDE":
            raise NoMeaning("only a .quil file can include another")
        raise NoMeaning("it has no meaning on qubits and bits alone")

    def _application(self, each: Any, scope: _Scope) -> list[Any]:
        name, modifiers = each.name, each.modifiers
        if name == "EXTERN":
            raise NoMeaning("it declares what only another program can give a meaning")
        lookup = functools.partial(self._number, scope)
        values = [functools.partial(evaluate, e, lookup) for e in each.parameters]
        arguments = [_argument(qubit, scope) for qubit in each.qubits]
        arguments = [argument for argument in arguments if argument != NO_ARGUMENT]
        if name not in self._circuits:
            qubits = [self._qubit(argument) for argument in arguments]
            _check_distinct(qubits)
            return self._now_or_later(
                each, lambda: self._gate(name, modifiers, [value() for value in values], qubits)
            )
        if not scope.number:
            self._expanded += self._size(name) << modifiers.count("FORKED")
            if self._expanded > _MAX_EXPANDED:
                raise NoMeaning(f"its circuits come to over {_MAX_EXPANDED:,} instructions")
        if not modifiers:
            items = self._expansion(name, values, arguments)
            is_gate = items and all(type(item) is Gate for item in items)
            return [grouped(as_written(name), (), items)] if is_gate else items
        return self._now_or_later(
            each, lambda: self._modified(name, modifiers, [value() for value in values], arguments)
        )

    def _now_or_later(self, instruction: Any, lift_gate: Callable[[], Gate]) -> list[Any]:
        def later() -> list[Gate]:
            self._variables.clear()
            return [_blaming(instruction, lift_gate)]

        try:
            return [lift_gate()]
        except _ReadsMemory:
            return [Deferred(later, is_gate=True)]

    def _modified(self, name: str, modifiers: Any, values: Any, arguments: Any) -> Gate:
        bare = functools.partial(self._circuit_as_gate, name)
        gate = with_modifiers(bare, modifiers, values, arguments)
        _check_distinct([self._qubit(qubit) for qubit in gate.qubits])
        return gate

    def _gate(self, name: str, modifiers: Any, values: Any, qubits: Sequence[int]) -> Gate:
        return with_modifiers(functools.partial(self.gates.lift, name), modifiers, values, qubits)

    def _size(self, name: str) -> int:
        """Returns the size of a DEFCIRCUIT, once it is expanded."""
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

    def _expansion(
        self, name: str, values: Sequence[Callable[[], complex]], arguments: Any
    ) -> list[Any]:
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
        items = self._expansion(name, [functools.partial(complex, e) for e in values], arguments)
        if any(type(item) is Deferred and item.is_gate for item in items):
            raise _ReadsMemory
        if not all(type(item) is Gate for item in items):
            raise NoMeaning(f"{name} holds more than gates, so it takes no modifier")
        return grouped(as_written(name), map(self._qubit, arguments), items)

    def _qubit(self, argument: int | str) -> int:
        if isinstance(argument, str):
            raise NoMeaning(f"{argument} is not a qubit")
        self.qubits.add(argument)
        return argument

    def _flow(self, kind: str, each: Any, scope: _Scope) -> Label | Jump | Branch:
        if kind == "Halt":
            return Jump(None)
        name = str(each.label if kind == "JumpTarget" else each.target)
        label = Label(name, scope.number if name in scope.labels else 0)
        if kind in ("JumpTarget", "Jump"):
            return label if kind == "JumpTarget" else Jump(label)
        cell = _cell(each.condition, scope)
        self.memory.type_of(cell)  # refuses a cell that is not declared
        return Branch(label, cell, kind == "JumpWhen")

    def _number(self, scope: _Scope, key: Any) -> complex:
        if isinstance(key, str):
            if scope.number and key not in scope.variables:
                raise NoMeaning(f"%{key} is no parameter of its circuit")
            if not scope.number:
                return self._unset(key)
            if (scope.number, key) not in self._variables:
                self._variables[scope.number, key] = scope.variables[key]()
            return self._variables[scope.number, key]
        if not self._is_following:
            raise _ReadsMemory
        return self.memory.angle(_cell(MemoryReference(*key), scope))

    def _unset(self, key: Any) -> float:
        name = key if isinstance(key, str) else f"{key[0]}[{key[1]}]"
        if name not in self._values:
            raise NoMeaning("it reads a parameter that has no value")
        return self._values[name]


class _ParameterFinder(_Reader):
    def __init__(self, program: Any) -> None:
        super().__init__(program, {})
        self.unset: set[Any] = set()

    def _unset(self, key: Any) -> float:
        self.unset.add(key)
        return 0.7310585786  # no number by which a program is likely to divide by zero

    def _gate(self, name: str, modifiers: Any, values: Any, qubits: Sequence[int]) -> Gate:
        return Gate(
            name, tuple(qubits), (), (), None
        )  # a DEFGATE may be unitary for some values only


def _blaming(instruction: Any, function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls the function, and names the instruction if it fails."""
    try:
        return function(*arguments)
    except (NoMeaning, ArithmeticError, RecursionError) as error:
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise NoMeaning(as_written(f"`{str(instruction).strip()[:80]}`: {why}")) from None


def _cell(reference: Any, scope: _Scope) -> Cell:
    name, offset = argument_cell(str(scope.arguments.get(reference.name, reference.name)))
    return name, offset + reference.offset


def _operand(operand: Any, scope: _Scope) -> Operand:
    if isinstance(operand, str):  # the region of a LOAD or STORE
        operand = MemoryReference(operand)
    if not isinstance(operand, MemoryReference):
        number: float = operand
        return number
    argument = scope.arguments.get(operand.name)
    return argument if isinstance(argument, int) else _cell(operand, scope)


def _argument(qubit: Any, scope: _Scope) -> int | str:
    if type(qubit) is FormalArgument:
        argument: int | str = scope.arguments.get(qubit.name, qubit.name)
        return argument
    return int(qubit.index)


def _check_distinct(qubits: Sequence[int]) -> None:
    if len(set(qubits)) < len(qubits):
        raise NoMeaning("it names a qubit twice")
