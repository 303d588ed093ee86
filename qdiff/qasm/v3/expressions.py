"""This module evaluates expressions and types, and assigns to what they name."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import prod
from typing import Any

from openqasm3 import ast

from qdiff.qasm.builder import arithmetic_error, check_measurement, truncated_quotient
from qdiff.qasm.errors import QasmError, QasmUnsupportedError, quoted
from qdiff.qasm.limits import check_declared, check_integer_bits
from qdiff.qasm.logic import is_small, weight
from qdiff.qasm.program import Dialect
from qdiff.qasm.source import Source
from qdiff.qasm.tokens import COMMENT, STRING
from qdiff.qasm.v3 import disputes, operators
from qdiff.qasm.v3.casts import BOOL, NARROW_FLOATS, Type, convert, shape_of, truth
from qdiff.qasm.v3.cells import ALL_KNOWN_BITS, Constants, flattened, part_of
from qdiff.qasm.v3.indices import concatenate, pick, put
from qdiff.qasm.v3.parser import locate
from qdiff.qasm.v3.state import ELEMENTS_A_STEP, State, Variable
from qdiff.qasm.v3.values import (
    DURATION,
    Cases,
    Fixed,
    Range,
    Unknown,
    Value,
    Wires,
    Word,
    as_word,
    boolean,
    integer,
    is_quantum,
    kind_of,
    known,
    lift,
    varies,
    word,
)
from qdiff_adapters.circuit import Measure, Store
from qdiff_adapters.circuit.conditions import FALSE, TRUE, all_of, any_of, bits_of, is_set, negate

_PHYSICAL = re.compile(rf"{COMMENT}|{STRING}|\$([0-9]+)")
_SIZED_TYPES = {ast.BitType: "bit", ast.IntType: "int", ast.UintType: "uint"}
_SIZED_TYPES |= {ast.AngleType: "angle", ast.FloatType: "float"}
_WITHOUT_BITS = {Type("int"), Type("uint"), Type("angle")}  # the specification lets none be indexed
_PLAIN_TYPES = {ast.BoolType: "bool", ast.DurationType: "duration", ast.StretchType: "duration"}


class Evaluator:
    """An evaluator works out expressions and types, and carries out assignments."""

    def __init__(self, source: Source, state: State, dialect: Dialect) -> None:
        self.source = source
        self.state = state
        self.dialect = dialect
        self.sensitive: set[str] = set()
        self.subroutines: dict[str, Callable[[list[ast.Expression]], Value]] = {}
        self.inputs: dict[Variable, str] = {}
        self.inputs_read: dict[str, None] = {}
        self.inputs_assigned: set[str] = set()
        self.has_physical_qubits = False
        self.joins_bits = False  # into one value, so that their order matters
        self._constants = ALL_KNOWN_BITS

    def value(self, node: Any) -> Value:
        """Returns the value of an expression, with bits read."""
        value = self.reference(node)
        return self._loaded(value) if type(value) in (Wires, Cases) else value

    def value_given(self, node: Any, constants: Constants) -> Value:
        """Does what `value` does, but leaves more of the circuit's bits to the run."""
        outer, self._constants = self._constants, constants
        try:
            return self.value(node)
        finally:
            self._constants = outer

    def reference(self, node: Any) -> Value:
        """Does what `value` does, but bits of the circuit stay Wires."""
        try:
            return self._evaluate(node)
        except QasmError as error:
            raise locate(self.source, error, node) from None
        except (ArithmeticError, ValueError) as error:
            raise locate(self.source, arithmetic_error(error), node) from None

    def qubits(self, node: Any) -> Value:
        value = self.reference(node)
        if not is_quantum(known(value)):
            raise locate(self.source, QasmError("expected a qubit, found a classical value"), node)
        return value

    def size(self, node: ast.Expression) -> int:
        size = integer(self.value(node))
        if size < 0:
            raise locate(self.source, QasmError("a size cannot be negative"), node)
        return size

    def type(self, node: Any) -> Type:
        if isinstance(node, ast.ArrayType):
            shape = tuple(map(self.size, node.dimensions))
            check_declared(prod(max(1, size) for size in shape), "array elements")
            return replace(self.type(node.base_type), shape=shape)
        if isinstance(node, ast.ComplexType):
            return Type("complex", self.type(node.base_type).width if node.base_type else None)
        if type(node) in _PLAIN_TYPES:
            return Type(_PLAIN_TYPES[type(node)])
        kind, width = _SIZED_TYPES[type(node)], node.size and self.size(node.size)
        if kind == "bit":
            check_declared(width or 0, "bits")
        elif width == 0:
            raise QasmError(f"the width of '{kind}' must be positive")
        else:
            check_integer_bits(width or 0)
        if kind == "float" and width in NARROW_FLOATS:
            self.sensitive.add("double_floats")
            width = None if self.dialect.double_floats else width
        return Type(kind, width)

    def variable(self, name: str) -> Variable:
        state = self.state
        variable = state.find(name)
        if variable is None:
            raise QasmError(f"{quoted(name)} is not declared")
        if variable in self.inputs:
            self.inputs_read[name] = None
        elif state.frame.kind != "program" and variable is state.globals.get(name):
            is_visible = state.frame.kind == "subroutine" and is_quantum(variable.value)
            if not (variable.constant or is_visible):
                raise QasmError(f"a {state.frame.kind} cannot use {quoted(name)}: it is not const")
        return variable

    def assign(self, target: Any, value: Value) -> None:
        name, brackets = _name_and_brackets(target)
        variable = self.variable(name)
        if variable.constant or is_quantum(variable.value):
            raise QasmError(f"{quoted(name)} cannot be assigned to")
        if variable.type is None:
            self.state.split([self.reference(target)], lambda row: self._store(row[0], value))
            return
        if variable in self.inputs:
            self.inputs_assigned.add(name)
        state, declared = self.state, variable.type
        if not brackets:
            state.write(variable, state.freeze(convert(value, declared)))
            self._mark_set(variable, [])
            return
        value = state.freeze(value)

        def replace_part(selectors: Sequence[Value]) -> None:
            flat = iter(selectors)
            grouped = [[next(flat) for _ in bracket] for bracket in brackets]
            whole = put(state.read(variable), grouped, value, declared)
            self._pay_for_copy(whole)
            state.write(variable, whole if isinstance(whole, tuple) else state.freeze(whole))
            self._mark_set(variable, grouped)

        state.split([self.value(each) for bracket in brackets for each in bracket], replace_part)

    def measure(self, node: Any, target: Any) -> None:
        """Measures into `target`, straight into the circuit's bits if it names some."""
        state = self.state
        variable = self.variable(_name_and_brackets(target)[0])
        if variable.type is not None or not isinstance(node, ast.QuantumMeasurement):
            self.assign(target, self.value(node))
            return

        def measure_into(row: Sequence[Value]) -> None:
            qubits, bits = row
            assert isinstance(qubits, Wires)
            if not isinstance(bits, Wires) or bits.quantum:
                raise QasmError("the result of a measurement goes into bits")
            check_measurement(len(qubits.indices), len(bits.indices))
            state.cells.mark_set(bits.indices)
            if state.builder.admit(len(qubits.indices)):
                state.operations += map(Measure, qubits.indices, bits.indices)

        state.split([self.qubits(node.qubit), self.reference(target)], measure_into)

    def binary(self, symbol: str, left: Value, right: Value) -> Value:
        result = operators.binary(symbol, left, right, self._divide)
        if isinstance(result, Cases):
            self.state.step(sum(weight(condition) for condition, _ in result.cases))
            if not all(is_small(condition) for condition, _ in result.cases):
                return self.state.freeze(result)
        return result

    def _store(self, wires: Value, value: Value) -> None:
        assert isinstance(wires, Wires)
        bits = as_word(known(convert(value, Type("bit", len(wires.indices))))).bits
        targets = set(wires.indices)
        if len(bits) > 1 and any(targets & bits_of(each) for each in bits):
            bits = tuple(map(self.state.freeze_condition, bits))
        for bit, condition in zip(wires.indices, bits, strict=True):
            self.state.emit(Store(bit, condition))
            self.state.cells.store(bit, condition)

    def _loaded(self, value: Value) -> Value:
        if isinstance(value, Wires) and not value.quantum:
            self.joins_bits |= len(value.indices) > 1
            return word("bit", self.state.cells.load(value.indices, self._constants))
        if isinstance(value, Cases) and isinstance(value.cases[0][1], Wires):
            return lift(self._loaded, value)
        return value

    def _mark_set(self, variable: Variable, brackets: Sequence[Sequence[Value]]) -> None:
        if variable.cells is not None:
            cells, is_whole = part_of(variable.cells, brackets)
            if is_whole:
                self.state.cells.mark_set(flattened(cells))
            if not brackets and self.state.is_unconditional(variable):
                variable.cells = None

    def _evaluate(self, node: Any) -> Value:
        match node:
            case ast.Identifier():
                return self._named(node.name, [])
            case ast.IntegerLiteral() | ast.FloatLiteral() | ast.BooleanLiteral():
                return node.value
            case ast.BinaryExpression():
                if (symbol := node.op.name) in ("&&", "||"):
                    return self._short_circuit(node)
                return self.binary(symbol, self.value(node.lhs), self.value(node.rhs))
            case ast.IndexedIdentifier():
                return self._named(node.name.name, node.indices)
            case ast.IndexExpression():
                return self._part(node.collection, [node.index])
            case ast.UnaryExpression():
                return operators.unary(node.op.name, self.value(node.expression))
            case ast.Cast():
                return convert(self.value(node.argument), self.type(node.type))
            case ast.FunctionCall() if node.name.name in self.subroutines:
                return self.subroutines[node.name.name](node.arguments)
            case ast.FunctionCall():
                arguments = [self.value(argument) for argument in node.arguments]
                return operators.call_builtin(node.name.name, arguments, self.binary)
            case ast.RangeDefinition():
                return self._range(node)
            case ast.DiscreteSet() | ast.ArrayLiteral():
                return tuple(map(self.value, node.values))
            case ast.Concatenation():
                return self._joined(self.reference(node.lhs), self.reference(node.rhs))
            case ast.BitstringLiteral():
                self.joins_bits |= node.width > 1
                return Fixed("bit", node.width, node.value)
            case ast.ImaginaryLiteral():
                return complex(0, node.value)
            case ast.DurationLiteral() | ast.DurationOf():
                return DURATION
            case ast.SizeOf():
                axis = self.value(node.index) if node.index else 0
                return lift(_size_of, self._unread(node.target), axis)
            case ast.QuantumMeasurement():
                return self._measured(self.qubits(node.qubit))
        raise QasmUnsupportedError("measurements defined by pulses (defcal) are not supported")

    def _joined(self, left: Value, right: Value) -> Value:
        if kind_of(left) or kind_of(right):  # bits that are no part of the circuit: copy both
            left, right = self._loaded(left), self._loaded(right)
            if kind_of(left) and kind_of(right):
                return concatenate(left, right)
        return lift(concatenate, left, right)

    def _part(self, node: Any, indices: list[Any]) -> Value:
        if isinstance(node, ast.IndexExpression):
            return self._part(node.collection, [node.index, *indices])
        if isinstance(node, ast.Identifier):
            return self._named(node.name, indices)
        return self._indexed(self.reference(node), indices)[0]

    def _named(self, name: str, indices: list[Any]) -> Value:
        state, cells = self.state, None
        value: Value
        if name.startswith("$"):
            if state.frame.kind == "gate":
                raise QasmError("a gate cannot use a physical qubit")
            value = Wires(True, (self._physical_qubits[int(name[1:])],), single=True)
        elif name in operators.CONSTANTS and state.find(name) is None:
            value = operators.CONSTANTS[name]
        else:
            variable = self.variable(name)
            value, cells = state.read(variable), variable.cells
            if indices and variable.type in _WITHOUT_BITS:
                disputes.note(disputes.UNDEFINED_OPERATION)
        if cells is None and not indices:
            return value
        value, brackets = self._indexed(value, indices)
        if cells is not None:
            part, _ = part_of(cells, brackets)
            state.step(prod(shape_of(part)) // (10 * ELEMENTS_A_STEP))
            state.cells.check_set(flattened(part))
        return value

    def _unread(self, node: Any) -> Value:
        """Returns a value for its shape alone, so that it need not be set."""
        if isinstance(node, ast.Identifier) and self.state.find(node.name):
            return self.variable(node.name).value
        return self.reference(node)

    @cached_property
    def _physical_qubits(self) -> range:
        if self.state.builder.num_qubits:
            raise mixed_qubits()
        self.has_physical_qubits = True
        highest = max(int(digits) for digits in _PHYSICAL.findall(self.source.text) if digits)
        return self.state.builder.add_qubits("q", highest + 1)

    def _indexed(self, value: Value, indices: list[Any]) -> tuple[Value, list[list[Value]]]:
        """Returns the part that successive brackets pick, and the selectors in each."""
        brackets: list[list[Value]] = []
        for index in indices:
            if not isinstance(value, tuple):
                self._pay_for_copy(value)
            is_set_of_indices = isinstance(index, ast.DiscreteSet)
            given = list(map(self.value, index.values if is_set_of_indices else index))
            value = lift(partial(_pick_set if is_set_of_indices else _pick, value), *given)
            brackets.append([tuple(given)] if is_set_of_indices and not varies(given) else given)
        return value, brackets

    def _pay_for_copy(self, value: Value) -> None:
        """Counts steps for work on one element, which takes time in proportion to the whole."""
        if isinstance(value, (Fixed, Word)):
            width = value.width if isinstance(value, Fixed) else len(value.bits)
            self.state.step(width // ELEMENTS_A_STEP)
        elif isinstance(value, tuple):
            self.state.step(len(value) // (100 * ELEMENTS_A_STEP))

    def _range(self, node: ast.RangeDefinition) -> Value:
        def build(start: Value, step: Value, end: Value) -> Value:
            first = integer(start) if node.start else None
            return Range(first, integer(step), integer(end) if node.end else None)

        parts = (node.start, node.step, node.end)
        return lift(build, *(self.value(part) if part else 1 for part in parts))

    def _short_circuit(self, node: ast.BinaryExpression) -> Value:
        state, is_and = self.state, node.op.name == "&&"
        left = convert(self.value(node.lhs), BOOL)
        if isinstance(left, Unknown) or left is (not is_and):
            return left
        first = truth(left)
        right: list[Value] = [left]

        def evaluate_right() -> None:
            right[0] = convert(self.value(node.rhs), BOOL)

        if first in (TRUE, FALSE):
            evaluate_right()
            return right[0]
        state.branch(first if is_and else negate(first), evaluate_right)
        if isinstance(right[0], Unknown):
            return right[0]
        return boolean((all_of if is_and else any_of)(first, truth(right[0])))

    def _measured(self, qubits: Value) -> Value:
        state = self.state
        bits: list[int] = []

        def measure(row: Sequence[Value]) -> None:
            assert isinstance(row[0], Wires)
            if not bits:
                bits.extend(state.frozen_bit() for _ in row[0].indices)
            check_measurement(len(row[0].indices), len(bits))
            for qubit, bit in zip(row[0].indices, bits, strict=True):
                state.emit(Measure(qubit, bit))

        state.split([qubits], measure)
        return word("bit", map(is_set, bits))

    def _divide(self, left: int, right: int) -> Value:
        if left % right:
            self.sensitive.add("true_division")
            if self.dialect.true_division:
                return left / right
        return truncated_quotient(left, right)


def mixed_qubits() -> QasmError:
    return QasmUnsupportedError("physical and declared qubits in one program are not supported")


def _pick(value: Value, *selectors: Value) -> Value:
    return pick(value, selectors)


def _pick_set(value: Value, *members: Value) -> Value:
    return pick(value, [members])


def _name_and_brackets(target: Any) -> tuple[str, list[list[Any]]]:
    if isinstance(target, ast.Identifier):
        return target.name, []
    brackets: list[list[Any]]
    if isinstance(target, ast.IndexedIdentifier):
        name, brackets, indices = target.name.name, [], target.indices
    elif isinstance(target, ast.IndexExpression):
        (name, brackets), indices = _name_and_brackets(target.collection), [target.index]
    else:
        raise QasmError("this cannot be assigned to")
    return name, brackets + [each if isinstance(each, list) else [each] for each in indices]


def _size_of(value: Value, axis: Value) -> Value:
    shape = (len(value.indices),) if isinstance(value, Wires) else shape_of(value)
    if not 0 <= integer(axis) < len(shape):
        raise QasmError("'sizeof' takes an array and one of its dimensions")
    return convert(shape[integer(axis)], Type("uint"))
