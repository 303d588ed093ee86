"""This module feeds the top-level statements to the interpreter, and assembles the program."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from openqasm3 import ast

from qdiff.qasm.builder import Builder, within_limits
from qdiff.qasm.errors import QasmError, QasmLimitError
from qdiff.qasm.library import QASM3_KEYWORDS
from qdiff.qasm.limits import MAX_OPERATIONS, too_deep
from qdiff.qasm.program import Dialect, Params, Program
from qdiff.qasm.scratch_bits import tidy
from qdiff.qasm.source import Source
from qdiff.qasm.structure import statement_at
from qdiff.qasm.tokens import GAP, splice, token_at, tokenize
from qdiff.qasm.v3 import disputes
from qdiff.qasm.v3.interpreter import Interpreter
from qdiff.qasm.v3.parser import Shapes, parse, screen, screen_whole
from qdiff_adapters.circuit import Circuit, Operation
from qdiff_adapters.circuit.conditions import FALSE, TRUE, negate

# Picks out the statements that make up nearly all of a long program: gates, resets and
# measurements that name no variable. It is the parser that says what they mean.
_OPERAND = r"(?:\$[0-9]++|[^\W\d]\w*+(?:\[[0-9]++\])?+)"
_PLAIN = re.compile(
    rf"{GAP}((?:(?P<target>{_OPERAND}) ?= ?(?=measure ))?(?P<name>[^\W\d]\w*+)"
    rf"(?:\((?:[-+*/,. 0-9π]|pi|(?<=[0-9.])e)*+\))?+ {_OPERAND}(?:, ?{_OPERAND})*+"
    rf"(?: ?-> ?{_OPERAND})?;)?"
)
_NOT_OPERATIONS = QASM3_KEYWORDS - {"measure", "reset", "barrier"}
# Statements whose tree, or whose place, is kept.
_OUTLIVES_ITS_RUN = re.compile(r"\b(?:gate|def|input|while)\b")
_MAY_SKIP_CODE = (
    ast.BranchingStatement,
    ast.SwitchStatement,
    ast.ForInLoop,
    ast.WhileLoop,
    ast.QuantumGateDefinition,
)
_DECLARATIONS = (
    ast.Include,
    ast.QubitDeclaration,
    ast.ClassicalDeclaration,
    ast.ConstantDeclaration,
    ast.IODeclaration,
    ast.AliasStatement,
    ast.QuantumGateDefinition,
    ast.SubroutineDefinition,
)


def read(source: Source, start: int, params: Params, dialect: Dialect, strict: bool) -> Program:
    """Reads the statements from `start`, which lies past the version line."""

    def interpret(builder: Builder, unshared: int | None = None) -> Interpreter:
        interpreter = Interpreter(source, builder, params, dialect, strict)
        _run(source, start, interpreter, unshared)
        return interpreter

    with disputes.collected() as disputed:
        try:
            interpreter = within_limits(interpret)
        except _MisplacedError as error:
            interpreter = within_limits(partial(interpret, unshared=error.start))
    state, evaluator = interpreter.state, interpreter.evaluator
    builder, outputs = state.builder, interpreter.outputs
    registers = tuple(each for each in builder.bit_registers if not outputs or each.name in outputs)
    body = tuple(state.operations)
    circuit = Circuit(tuple(builder.qubit_registers), registers, builder.num_bits, body)
    return Program(
        tidy(circuit, state.frozen),
        3,
        _with_inputs_bound(source, interpreter),
        notes=_notes(interpreter),
        inputs=tuple(evaluator.inputs_read),
        dialect_sensitive=frozenset(evaluator.sensitive),
        is_physical=evaluator.has_physical_qubits,
        disputed=frozenset(disputed),
        vendor="Braket" if interpreter.is_brakets else None,
        point=interpreter.point,
        unbound=source.text,
    )


def _notes(interpreter: Interpreter) -> tuple[str, ...]:
    notes = []
    if interpreter.pragmas.asks_for_results:
        notes.append(
            "Braket's result pragmas are not evaluated: the circuit's outcomes are compared"
        )
    if interpreter.is_brakets and interpreter.evaluator.joins_bits:
        notes.append(
            "several bits are taken as one value: bit 0 is the lowest, as the specification says,"
            " while Braket's simulator takes it as the highest"
        )
    return tuple(notes)


class _MisplacedError(Exception):
    """The statement at `start` failed, but its tree was shared, so the place is not its own."""

    def __init__(self, start: int) -> None:
        self.start = start


def _run(source: Source, offset: int, interpreter: Interpreter, unshared: int | None) -> None:
    """Runs the statements from `offset` on. The one at `unshared` gets a tree of its own."""
    text, state, builder = source.text, interpreter.state, interpreter.state.builder
    shapes = Shapes(source)
    # What each plain statement came to, and its count, since the last statement of another kind.
    seen: dict[str, tuple[Sequence[Operation], int]] = {}
    subroutines = []  # checked last, as they may use what is declared after them
    while found := _PLAIN.match(text, offset):
        start, offset = found.start(1) if found[1] else found.end(), found.end()
        known = seen.get(found[1])
        if known and builder.size + known[1] <= MAX_OPERATIONS:
            state.operations += known[0]
            builder.size += known[1]
            continue
        is_plain = found[1] is not None and found["name"] not in _NOT_OPERATIONS
        count, size, is_shared = len(state.operations), builder.size, False
        try:
            screen(source, start)
            if not is_plain:
                seen.clear()
                if (end := _statement_end(text, start)) is None:
                    break
                offset = end
            screen_whole(source, start, offset)
            if start == unshared or _OUTLIVES_ITS_RUN.search(text, start, offset):
                nodes = parse(source, start, offset)
            else:
                nodes, is_shared = shapes.parse(start, offset)
                interpreter.flow.forget_surveys()  # they took the names and numbers into account
            for node in nodes:
                _run_unless_ended(node, interpreter)
                if isinstance(node, ast.SubroutineDefinition):
                    subroutines.append(node)
                elif isinstance(node, _MAY_SKIP_CODE):
                    interpreter.check_names(node)
        except QasmError as error:
            if is_shared and isinstance(error, QasmLimitError):  # not worth reaching twice
                raise source.place(QasmLimitError(error.message), start) from None
            raise _MisplacedError(start) if is_shared else source.place(error, start) from None
        except RecursionError:
            raise source.place(too_deep(), start) from None
        if is_plain and found["name"] != "measure":  # which may change a variable
            seen[found[1]] = state.operations[count:], builder.size - size
    for node in subroutines:
        interpreter.check_names(node)


def _statement_end(text: str, start: int) -> int | None:
    statement = statement_at(text, start)
    while statement and statement.keyword == "@":  # annotations belong to what follows
        following = statement_at(text, statement.end)
        if following is None:
            break
        statement = following
    if statement and statement.keyword == "OPENQASM":
        raise QasmError("the version line must come first, and only once")
    if statement and statement.keyword == "pragma":
        return text.find("\n", statement.start)
    return statement.end if statement else None


def _run_unless_ended(node: Any, interpreter: Interpreter) -> None:
    state = interpreter.state
    ended = state.exited()
    if ended is FALSE:
        interpreter.execute(node)
    elif ended == TRUE and isinstance(node, _DECLARATIONS):  # its bits are outputs all the same
        state.capture(partial(interpreter.execute, node))
    else:
        state.branch(negate(ended), partial(interpreter.execute, node))


def _with_inputs_bound(source: Source, interpreter: Interpreter) -> str:
    edits = []
    for name, (node, value) in interpreter.bound_inputs.items():
        assert node.span is not None
        end = source.offset(node.span.end_line, node.span.end_column)
        start = source.offset(node.span.start_line, node.span.start_column)
        keyword = next(each for each in tokenize(source.text, start, end) if each.text == "input")
        if name in interpreter.evaluator.inputs_assigned:
            edits.append((keyword.start, token_at(source.text, keyword.end).start, ""))
        else:
            edits.append((keyword.start, keyword.end, "const"))
        edits.append((end, end, f" = {value}"))
    return splice(source.text, edits)
