"""This module unrolls or inlines blocks, branches, loops and subroutines that turn on no bits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from openqasm3 import ast

from qdiff._text import counted
from qdiff.qasm.errors import QasmError, QasmUnsupportedError, quoted
from qdiff.qasm.limits import MAX_OPERATIONS, MAX_STEPS, check_open_loop, check_steps
from qdiff.qasm.v3 import disputes
from qdiff.qasm.v3.casts import BOOL, Type, convert, shape_of, truth, zero
from qdiff.qasm.v3.cells import SET_BITS
from qdiff.qasm.v3.expressions import Evaluator
from qdiff.qasm.v3.indices import inclusive_range
from qdiff.qasm.v3.parser import locate
from qdiff.qasm.v3.state import Action, Frame, Variable
from qdiff.qasm.v3.survey import StepEstimate, Survey, names_in, survey
from qdiff.qasm.v3.values import (
    Range,
    Unknown,
    Value,
    Wires,
    as_word,
    integer,
    is_logical,
    is_quantum,
    known,
    lift,
    word,
)
from qdiff_adapters.circuit.conditions import FALSE, TRUE, Condition, any_of, negate

_NOTHING = Unknown("this subroutine returns no value", QasmError)
_ON_QUBITS = (ast.QuantumGate, ast.QuantumPhase, ast.QuantumReset, ast.QuantumBarrier)


class Flow:
    """This runs blocks, branches, loops and subroutines."""

    def __init__(self, evaluator: Evaluator, execute: Callable[[Any], None]) -> None:
        self.evaluator = evaluator
        self.state = evaluator.state
        self._execute = execute
        self._repeating = 0  # how many loops and calls are under way
        self._surveys: dict[int, tuple[Any, Survey, int]] = {}
        self._estimate = StepEstimate(self._constant_passes)

    def statements(self, block: Sequence[Any], start: int = 0) -> None:
        for index in range(start, len(block)):
            if index > start and (exited := self.state.exited()) != FALSE:
                self.state.branch(negate(exited), partial(self.statements, block, index))
                return
            if self._repeating:
                self.state.step()
            self._execute(block[index])

    def block(self, block: Sequence[Any]) -> None:
        with self.state.scope():
            self.statements(block)

    def condition(self, node: ast.Expression) -> Condition:
        try:
            return truth(self.evaluator.value_given(node, SET_BITS))
        except QasmError as error:
            raise locate(self.evaluator.source, error, node) from None

    def run_if(self, node: ast.BranchingStatement) -> None:
        then, otherwise = partial(self.block, node.if_block), partial(self.block, node.else_block)
        loads = self.state.cells.loads
        condition = self.condition(node.condition)
        if condition in (TRUE, FALSE) and self.state.cells.loads > loads and self._is_plain(node):
            # Its bits are known, but the SDKs should still be asked to test them.
            with disputes.collected():  # of values that the bits do not have
                unknowing = convert(self.evaluator.value_given(node.condition, {}), BOOL)
            condition = condition if isinstance(unknowing, Unknown) else truth(unknowing)
        self.state.branch(condition, then, otherwise, not node.if_block)

    def _is_plain(self, node: ast.BranchingStatement) -> bool:
        """Says whether an `if` only acts on fixed qubits, so reading both branches does no harm."""
        blocks = [*node.if_block, *node.else_block]
        variables = filter(None, map(self.state.find, names_in(blocks)))
        return (
            all(isinstance(statement, _ON_QUBITS) for statement in blocks)
            and all(is_quantum(variable.value) for variable in variables)
            and names_in(node).isdisjoint(self.evaluator.subroutines)
        )

    def run_switch(self, node: ast.SwitchStatement) -> None:
        evaluator = self.evaluator
        target = evaluator.value_given(node.target, SET_BITS)
        seen: set[int] = set()
        rest: Action | None = None
        if node.default:
            rest = partial(self.block, node.default.statements)
        for labels, body in reversed(node.cases):
            matches = []
            for label in labels:
                value = integer(evaluator.value(label))
                if value in seen:
                    raise locate(evaluator.source, QasmError("this case is given twice"), label)
                seen.add(value)
                matches.append(truth(evaluator.binary("==", target, value)))
            if (condition := any_of(*matches)) != FALSE:
                then = partial(self.block, body.statements)
                rest = partial(self.state.branch, condition, then, rest)
        if rest:
            rest()

    def run_for(self, node: ast.ForInLoop) -> None:
        state, declared = self.state, self.evaluator.type(node.type)
        facts, steps = self.survey(node, node.block)

        def one_pass(value: Value) -> None:
            with state.scope():
                state.declare(
                    node.identifier.name, state.variable(convert(value, declared), declared)
                )
                self.loop_body(node.block)

        def unroll(row: Sequence[Value]) -> None:
            values = _elements(row[0])
            passes, steps_before = _length(values), state.steps
            if facts.repeats_itself and passes:
                with self.loop():
                    state.repeat(partial(one_pass, values[0]), passes)
                return
            if not facts.exits:
                check_steps(state.steps + passes * max(1, steps))
            with self.loop():
                for value in values:
                    exited = state.exited()
                    if passes > MAX_STEPS or exited not in (TRUE, FALSE):  # it waits for an exit
                        check_open_loop(state.steps - steps_before)
                    if exited is FALSE:
                        one_pass(value)
                    elif exited == TRUE:
                        break
                    else:
                        state.branch(negate(exited), partial(one_pass, value))

        over = state.freeze(self.evaluator.value(node.set_declaration))
        if is_logical(over):
            over = tuple(word("bit", (bit,)) for bit in as_word(over).bits)
        state.split([over], unroll)

    @contextmanager
    def loop(self) -> Iterator[None]:
        frame = self.state.frame
        outer = frame.exits
        frame.exits = outer | {"break": self.state.flag(), "continue": self.state.flag()}
        with self._repetition():
            yield
        frame.exits = outer

    def loop_body(self, block: Sequence[Any]) -> None:
        if not block:
            self.state.step()
        self.statements(block)
        if (flag := self.state.frame.exits["continue"]).value is not False:
            self.state.write(flag, False)

    def leave(self, kind: str) -> None:
        if kind not in self.state.frame.exits:
            raise QasmUnsupportedError(f"'{kind}' is not supported in a {self.state.frame.kind}")
        self.state.write(self.state.frame.exits[kind], True)

    def run_return(self, node: ast.ReturnStatement) -> None:
        state, result = self.state, self.state.frame.result
        if (result is None) != (node.expression is None):
            raise QasmError("this 'return' does not match the subroutine's declared result")
        if result is not None and result.type is not None:
            value = convert(self.evaluator.value(node.expression), result.type)
            state.write(result, state.freeze(value))
        self.leave("return")

    def define(self, node: ast.SubroutineDefinition) -> None:
        self.evaluator.subroutines[node.name.name] = partial(self._call, node)
        self._estimate.of_subroutines[node.name.name] = self.survey(node, node.body)[1]

    def forget_surveys(self) -> None:
        self._surveys.clear()

    def survey(self, node: Any, block: list[Any]) -> tuple[Survey, int]:
        """Returns the facts on a loop or subroutine, and the fewest steps in its block."""
        if id(node) not in self._surveys:  # the entry holds the node, so its id stays its own
            facts = survey(node, self.evaluator.subroutines)
            self._surveys[id(node)] = node, facts, self._estimate.of(block, facts)
        return self._surveys[id(node)][1:]

    def _call(self, node: ast.SubroutineDefinition, arguments: list[ast.Expression]) -> Value:
        state, name = self.state, node.name.name
        if len(arguments) != len(node.arguments):
            wanted = counted(len(node.arguments), "argument")
            raise QasmError(f"{quoted(name)} takes {wanted}, not {len(arguments)}")
        check_steps(state.steps + self._estimate.of_subroutines[name])
        frame = Frame("subroutine", [{}], {"return": state.flag()})
        values = [
            self.evaluator.qubits(argument)
            if isinstance(formal, ast.QuantumArgument)
            else state.freeze(self.evaluator.value(argument))
            for formal, argument in zip(node.arguments, arguments, strict=True)
        ]
        with state.in_frame(frame), self._repetition():
            for formal, value in zip(node.arguments, values, strict=True):
                state.declare(formal.name.name, self._argument(formal, value))
            if node.return_type is not None:
                declared = self.evaluator.type(node.return_type)
                frame.result = state.variable(zero(declared), declared)
            self.statements(node.body)
        for formal, argument in zip(node.arguments, arguments, strict=True):
            if getattr(formal, "access", None) == ast.AccessControl["mutable"]:
                self.evaluator.assign(argument, frame.scopes[0][formal.name.name].value)
        if frame.result is None or frame.exits["return"].value is False:
            return _NOTHING
        return state.read(frame.result)

    def _argument(self, formal: Any, value: Value) -> Variable:
        evaluator = self.evaluator
        if isinstance(formal, ast.QuantumArgument):
            size = evaluator.size(formal.size) if formal.size else 1

            def fitted(wires: Wires) -> Value:
                if len(wires.indices) != size:
                    name, wanted = quoted(formal.name.name), counted(size, "qubit")
                    raise QasmError(f"argument {name} takes {wanted}, not {len(wires.indices)}")
                return replace(wires, single=formal.size is None)

            return self.state.variable(lift(fitted, value), None)
        declared: Type
        if isinstance(formal.type, ast.ArrayReferenceType):
            sizes = formal.type.dimensions
            shape = shape_of(known(value))
            if isinstance(sizes, list):
                shape = tuple(map(evaluator.size, sizes))
            elif len(shape) != evaluator.size(sizes):
                raise QasmError(f"argument {quoted(formal.name.name)} has the wrong dimensions")
            declared = replace(evaluator.type(formal.type.base_type), shape=shape)
        else:
            declared = evaluator.type(formal.type)
        readonly = formal.access == ast.AccessControl["readonly"]
        return self.state.variable(convert(value, declared), declared, constant=readonly)

    @contextmanager
    def _repetition(self) -> Iterator[None]:
        self._repeating += 1
        try:
            yield
        finally:
            self._repeating -= 1

    def _constant_passes(self, loop: ast.ForInLoop, local_names: set[str]) -> int:
        over, state = loop.set_declaration, self.state
        if isinstance(over, ast.DiscreteSet):
            return len(over.values)
        for name in names_in(over):
            variable = state.globals.get(name)
            is_global = variable is state.find(name) and name not in local_names
            if not (variable and variable.constant and is_global):
                return 0
        try:
            return _length(_elements(self.evaluator.value(over)))
        except QasmError:  # to be reported if the loop is reached
            return 0


def _elements(over: Value) -> Sequence[Value]:
    if isinstance(over, tuple):
        return over
    if not isinstance(over, Range):
        raise QasmError("a 'for' loop runs over a range, a set, an array or bits")
    if over.start is None or over.end is None:
        raise QasmError("the range of a 'for' loop needs a start and an end")
    return inclusive_range(over.start, over.step, over.end)


def _length(values: Sequence[Value]) -> int:
    return len(values[: MAX_OPERATIONS + 1])  # `len` of a vast range overflows
