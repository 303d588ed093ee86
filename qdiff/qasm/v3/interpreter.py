"""This module runs one statement at a time, and handles declarations and simple quantum ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from openqasm3 import ast

from qdiff.ir.symbolic import Symbolic
from qdiff.qasm import library
from qdiff.qasm.builder import Builder, arithmetic_error, finite
from qdiff.qasm.errors import QasmError, QasmUnsupportedError, quoted
from qdiff.qasm.program import AS_SYMBOLS, EVERY_OTHER, MOVED, Dialect, Params
from qdiff.qasm.source import Source
from qdiff.qasm.v3.braket import Pragmas, is_brakets
from qdiff.qasm.v3.casts import Type, convert, zero
from qdiff.qasm.v3.expressions import Evaluator, mixed_qubits
from qdiff.qasm.v3.flow import Flow
from qdiff.qasm.v3.gates import Gates, operands
from qdiff.qasm.v3.names import check_names
from qdiff.qasm.v3.parser import locate, parse_constant
from qdiff.qasm.v3.state import State, Variable
from qdiff.qasm.v3.values import Cases, Unknown, Value, Wires, Word, known, real
from qdiff.qasm.v3.while_loops import run_while
from qdiff_adapters.circuit import Reset
from qdiff_adapters.circuit.conditions import FALSE

_PULSES = "pulse-level programming ('{}') is not supported"
_REFUSALS = {
    "CalibrationGrammarDeclaration": _PULSES.format("defcalgrammar"),
    "CalibrationDefinition": _PULSES.format("defcal"),
    "CalibrationStatement": _PULSES.format("cal"),
    "ExternDeclaration": "'extern' functions are not supported: their code is not in the program",
}


class Interpreter:
    """An interpreter runs a program's statements, and builds its circuit as it goes."""

    def __init__(
        self, source: Source, builder: Builder, params: Params, dialect: Dialect, strict: bool
    ) -> None:
        self.state = State(builder)
        self.evaluator = Evaluator(source, self.state, dialect)
        self.outputs: set[str] = set()
        self.bound_inputs: dict[str, tuple[ast.IODeclaration, str]] = {}
        self.point: dict[str, float] = {}
        self._source = source
        self._params = params
        self._strict = strict
        self.flow = flow = Flow(self.evaluator, self.execute)
        self.is_brakets = is_brakets(source)
        self.pragmas = Pragmas(self.evaluator, strict)
        self._gates = Gates(self.evaluator, flow.statements, strict, self.is_brakets)
        # By name, since older releases of the parser lack some of the classes.
        self._handlers: dict[str, Callable[[Any], object]] = {
            "Include": lambda node: self._gates.include(node.filename),
            "QubitDeclaration": self._declare_qubits,
            "ClassicalDeclaration": self._declare_variable,
            "ConstantDeclaration": self._declare_constant,
            "IODeclaration": self._declare_input_or_output,
            "AliasStatement": self._declare_alias,
            "QuantumGateDefinition": self._define,
            "SubroutineDefinition": self._define,
            "QuantumGate": self._gates.call,
            "QuantumPhase": self._gates.call,
            "QuantumMeasurementStatement": self._measure,
            "QuantumReset": self._reset,
            "QuantumBarrier": self._barrier,
            "DelayInstruction": self._delay,
            "QuantumNop": lambda node: list(map(self.evaluator.qubits, node.operands)),
            "Pragma": self.pragmas.run,
            "ClassicalAssignment": self._assign,
            "ExpressionStatement": self._expression,
            "CompoundStatement": lambda node: flow.block(node.statements),
            "Box": lambda node: flow.block(node.body),
            "BranchingStatement": flow.run_if,
            "SwitchStatement": flow.run_switch,
            "ForInLoop": flow.run_for,
            "WhileLoop": lambda node: run_while(flow, node),
            "BreakStatement": lambda node: flow.leave("break"),
            "ContinueStatement": lambda node: flow.leave("continue"),
            "EndStatement": lambda node: flow.leave("end"),
            "ReturnStatement": flow.run_return,
        }

    def execute(self, node: Any) -> None:
        kind = type(node).__name__
        try:
            if kind not in self._handlers:
                raise QasmUnsupportedError(_REFUSALS.get(kind, f"{kind} is not supported"))
            self._handlers[kind](node)
        except QasmError as error:
            raise locate(self._source, error, node) from None
        except (ArithmeticError, ValueError) as error:
            raise locate(self._source, arithmetic_error(error), node) from None

    def knows(self, name: str) -> bool:
        """Says whether this is a global variable, a gate or a subroutine."""
        is_callable = name in self.evaluator.subroutines or self._gates.is_defined(name)
        return is_callable or name in self.state.globals

    def check_names(self, node: ast.QASMNode) -> None:
        check_names(self._source, node, self.knows, self._gates.is_built_in)

    def _is_global(self) -> bool:
        return self.state.frame.scopes[-1] is self.state.globals

    def _declare(self, identifier: ast.Identifier, variable: Variable) -> None:
        name = identifier.name
        try:
            if self._is_global():
                is_reserved = self._gates.is_defined(name) or name in library.QASM3_BUILTINS
                if name in self.evaluator.subroutines or (self._strict and is_reserved):
                    raise QasmError(f"{quoted(name)} is already declared")
            self.state.declare(name, variable)
        except QasmError as error:
            raise locate(self._source, error, identifier) from None

    def _define(self, node: ast.QuantumGateDefinition | ast.SubroutineDefinition) -> None:
        name = node.name.name
        if self.knows(name):
            raise locate(self._source, QasmError(f"{quoted(name)} is already defined"), node.name)
        if isinstance(node, ast.SubroutineDefinition):
            self.flow.define(node)
        else:
            self._gates.define(node)

    def _declare_qubits(self, node: ast.QubitDeclaration) -> None:
        if self.evaluator.has_physical_qubits:
            raise mixed_qubits()
        if not self._is_global():
            raise QasmError("qubit declarations must be global")
        size = self.evaluator.size(node.size) if node.size else 1
        wires = Wires(True, self.state.builder.add_qubits(node.qubit.name, size), not node.size)
        self._declare(node.qubit, self.state.variable(wires, None))

    def _declare_bits(self, identifier: ast.Identifier, declared: Type) -> range:
        single = declared.width is None
        indices = self.state.builder.add_bits(identifier.name, 1 if single else declared.width or 0)
        self._declare(identifier, self.state.variable(Wires(False, indices, single), None))
        return indices

    def _declare_variable(self, node: ast.ClassicalDeclaration) -> None:
        evaluator, initial = self.evaluator, node.init_expression
        declared = evaluator.type(node.type)
        is_register = declared.kind == "bit" and not declared.shape and self._is_global()
        if is_register and isinstance(initial, ast.QuantumMeasurement):
            self._declare_bits(node.identifier, declared)
            evaluator.measure(initial, node.identifier)
            return
        value = convert(evaluator.value(initial), declared) if initial else zero(declared)
        if not is_register:
            variable = self.state.variable(value, declared)
            if not initial and declared.kind != "duration":
                variable.cells = self.state.cells.allocate(declared)
            self._declare(node.identifier, variable)
            return
        bits = self._declare_bits(node.identifier, declared)
        if value != zero(declared):
            evaluator.assign(node.identifier, value)
        elif initial:
            for bit in bits:
                self.state.cells.store(bit, FALSE)

    def _declare_constant(self, node: ast.ConstantDeclaration) -> None:
        declared = self.evaluator.type(node.type)
        value = convert(self.evaluator.value(node.init_expression), declared)
        if isinstance(value, Word | Cases):
            raise QasmError("a constant cannot depend on a measurement")
        self._declare(node.identifier, self.state.variable(value, declared, constant=True))

    def _as_symbols(self, name: str, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(self._as_symbols(f"{name}[{at}]", each) for at, each in enumerate(value))
        shift = self._params.get(MOVED + name)
        self.point[name] = real(value) + (shift if isinstance(shift, float) else 0)
        return Symbolic.of_input(name, self.point[name])

    def _declare_input_or_output(self, node: ast.IODeclaration) -> None:
        name, declared = node.identifier.name, self.evaluator.type(node.type)
        if node.io_identifier.name == "output":
            if declared.kind != "bit" or declared.shape:
                raise QasmUnsupportedError("outputs other than bits are not supported")
            self.outputs.add(name)
            self._declare_bits(node.identifier, declared)
            return
        value: Value = Unknown(
            f"input {quoted(name)} has no value: give it one with --param {name}=VALUE", QasmError
        )
        if (given := self._params.get(name, self._params.get(EVERY_OTHER))) is not None:
            text = given(name, declared) if callable(given) else _as_text(given, declared)
            try:
                value = known(convert(self.evaluator.value(parse_constant(text)), declared))
                if isinstance(value, float):
                    finite(value)
            except QasmError as error:
                raise QasmError(f"bad value for input {quoted(name)}: {error.message}") from None
            self.bound_inputs[name] = node, text
            if AS_SYMBOLS in self._params and declared.kind in ("float", "angle"):
                value = self._as_symbols(name, value)
                declared = replace(declared, kind="float", width=None)
        variable = self.state.variable(value, declared)
        self.evaluator.inputs[variable] = name
        self._declare(node.identifier, variable)

    def _declare_alias(self, node: ast.AliasStatement) -> None:
        value = known(self.evaluator.reference(node.value))
        if not isinstance(value.cases[0][1] if isinstance(value, Cases) else value, Wires):
            raise QasmUnsupportedError("'let' is supported for qubits and global bits only")
        self._declare(node.target, self.state.variable(value, None))

    def _assign(self, node: ast.ClassicalAssignment) -> None:
        evaluator = self.evaluator
        symbol = node.op.name
        if symbol == "~=":  # some releases of the grammar have it, with no meaning
            raise QasmError("'~' takes one operand: write 'a = ~b'")
        value = evaluator.value(node.rvalue)
        if symbol != "=":
            value = evaluator.binary(symbol[:-1], evaluator.value(node.lvalue), value)
        evaluator.assign(node.lvalue, value)

    def _expression(self, node: ast.ExpressionStatement) -> None:
        match node.expression:
            case ast.Identifier(name=name) | ast.FunctionCall(name=ast.Identifier(name=name)):
                is_gate = self._gates.is_defined(name) or self._gates.is_built_in(name)
                if is_gate and not (self.state.find(name) or name in self.evaluator.subroutines):
                    raise QasmError(f"gate {quoted(name)} is given no qubits")
        self.evaluator.value(node.expression)

    def _measure(self, node: ast.QuantumMeasurementStatement) -> None:
        if node.target is None:
            self.evaluator.value(node.measure)
        else:
            self.evaluator.measure(node.measure, node.target)

    def _reset(self, node: ast.QuantumReset) -> None:
        def reset(row: Sequence[Value]) -> None:
            assert isinstance(row[0], Wires)
            if self.state.builder.admit(len(row[0].indices)):
                self.state.operations += map(Reset, row[0].indices)

        self.state.split([self.evaluator.qubits(node.qubits)], reset)

    def _barrier(self, node: ast.QuantumBarrier) -> None:
        state = self.state
        in_gate = state.frame.kind == "gate"

        def place(row: Sequence[Value]) -> None:
            everything = [] if in_gate else [range(state.builder.num_qubits)]
            state.operations += state.builder.barrier(operands(row) or everything)

        state.split(list(map(self.evaluator.qubits, node.qubits)), place)

    def _delay(self, node: ast.DelayInstruction) -> None:
        self.evaluator.value(node.duration)
        for operand in node.qubits:
            self.evaluator.qubits(operand)


def _as_text(given: str | float, declared: Type) -> str:
    if isinstance(given, bool):
        return str(given).lower()
    text = str(given).strip().removeprefix("+")
    is_bit_string = isinstance(given, str) and len(text) == declared.width and not text.strip("01")
    return f'"{text}"' if declared.kind == "bit" and is_bit_string else text
