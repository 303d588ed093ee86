"""Feeds the top-level statements to the interpreter, and assembles the program."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from openqasm3 import ast

from qdiff.ir.circuit import Circuit, Operation
from qdiff.ir.conditions import FALSE, TRUE, negate
from qdiff.qasm.errors import QasmError
from qdiff.qasm.library import QASM3_KEYWORDS
from qdiff.qasm.limits import MAX_OPERATIONS, too_deep
from qdiff.qasm.program import Dialect, Program
from qdiff.qasm.source import Source
from qdiff.qasm.structure import statement_at
from qdiff.qasm.tokens import GAP, splice, token_at, tokenize
from qdiff.qasm.v3.interpreter import Interpreter
from qdiff.qasm.v3.parsing import Shapes, parse
from qdiff.qasm.v3.tidy import tidy

# Picks out the statements that make up nearly all of a long program: gates, resets and
# measurements that name no variable. It is the parser that says what they mean.
_OPERAND = r"(?:\$[0-9]++|[^\W\d]\w*+(?:\[[0-9]++\])?+)"
_PLAIN = re.compile(
    rf"{GAP}((?:(?P<target>{_OPERAND}) ?= ?(?=measure ))?(?P<name>[^\W\d]\w*+)"
    rf"(?:\((?:[-+*/,. 0-9π]|pi|(?<=[0-9.])e)*+\))?+ {_OPERAND}(?:, ?{_OPERAND})*+"
    rf"(?: ?-> ?{_OPERAND})?;)?"
)
_NOT_OPERATIONS = QASM3_KEYWORDS - {"measure", "reset", "barrier"}


def read(
    source: Source, start: int, params: Mapping[str, str | float], dialect: Dialect, strict: bool
) -> Program:
    """Read the statements from `start`, which lies past the version line."""
    interpreter = Interpreter(source, params, dialect, strict)
    _run(source, start, interpreter)
    state, evaluator = interpreter.state, interpreter.evaluator
    builder, outputs = state.builder, interpreter.outputs
    registers = tuple(each for each in builder.bit_registers if not outputs or each.name in outputs)
    body = tuple(state.operations)
    circuit = Circuit(tuple(builder.qubit_registers), registers, builder.num_bits, body)
    return Program(
        tidy(circuit, state.frozen),
        3,
        _with_inputs_bound(source, interpreter),
        inputs=tuple(evaluator.inputs_read),
        dialect_sensitive=frozenset(evaluator.sensitive),
    )


def _run(source: Source, offset: int, interpreter: Interpreter) -> None:
    text, state, builder = source.text, interpreter.state, interpreter.state.builder
    shapes = Shapes(source)
    # What each plain statement came to, and its count, since the last statement of another kind.
    seen: dict[str, tuple[Sequence[Operation], int]] = {}
    running = True
    while found := _PLAIN.match(text, offset):
        start, offset = found.start(1) if found[1] else found.end(), found.end()
        known = seen.get(found[1])
        if known and builder.size + known[1] <= MAX_OPERATIONS:
            state.operations += known[0]
            builder.size += known[1]
            continue
        try:
            if found[1] and running and found["name"] not in _NOT_OPERATIONS:
                count, size = len(state.operations), builder.size
                _run_plain(source, start, offset, shapes, interpreter)
                if found["name"] != "measure":  # which may change a variable
                    seen[found[1]] = state.operations[count:], builder.size - size
                continue
            seen.clear()
            if (end := _statement_end(text, start)) is None:
                return
            offset = end
            for node in parse(source, start, end):
                _run_unless_ended(node, interpreter)
            running = state.exited() == FALSE
        except QasmError as error:
            raise source.place(error, start) from None
        except RecursionError:
            raise source.place(too_deep(), start) from None


def _run_plain(
    source: Source, start: int, end: int, shapes: Shapes, interpreter: Interpreter
) -> None:
    node = shapes.parse(start, end)
    try:
        interpreter.execute(node)
    except QasmError:
        # The shared tree has another statement's places. A tree of its own fails in the right one.
        interpreter.execute(*parse(source, start, end))
        raise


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
    declares = isinstance(node, _DECLARATIONS)
    if ended == TRUE and declares:  # the bits that it declares are outputs all the same
        state.capture(partial(interpreter.execute, node))
    else:
        state.branch(negate(ended), partial(interpreter.execute, node))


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
