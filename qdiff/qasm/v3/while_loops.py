"""This module unrolls a `while` loop that counts, and leaves any other to the run."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from openqasm3 import ast

from qdiff.qasm.errors import QasmUnsupportedError, quoted
from qdiff.qasm.limits import MAX_NESTING, check_open_loop
from qdiff.qasm.v3.casts import truth
from qdiff.qasm.v3.cells import SET_BITS
from qdiff.qasm.v3.flow import Flow
from qdiff.qasm.v3.state import Action, State, Variable
from qdiff.qasm.v3.survey import Survey, names_in
from qdiff.qasm.v3.values import Cases, Fixed, Unknown, Value, Wires, as_word, boolean, known, word
from qdiff_adapters.circuit import Store, While
from qdiff_adapters.circuit.conditions import FALSE, TRUE, Condition, is_set, negate


def run_while(flow: Flow, node: ast.WhileLoop) -> None:
    state = flow.state
    facts, _ = flow.survey(node, node.block)
    changing = {}
    for name in sorted(facts.assigned | facts.passed):
        variable = state.find(name)
        if variable is None or variable.type is None or variable.constant:
            continue
        if name in facts.assigned or variable.type.shape:
            changing[name] = variable
    counters = [name for name in changing if name in facts.used and not _is_logical(changing[name])]
    if counters:
        with flow.loop():
            _unroll(flow, node, counters[0], 0)
        return
    keep = partial(_keep, flow, node, changing, facts)
    if registers := sorted(facts.stepped & names_in(node.while_condition)):
        with flow.loop():
            _unroll_while_known(flow, node, registers, keep)
    else:
        keep()


def _unroll_while_known(flow: Flow, node: ast.WhileLoop, names: list[str], rest: Action) -> None:
    """Unrolls a loop that counts in bit registers.

    `rest` takes over if they vary or come round again.
    """
    state, steps_before = flow.state, flow.state.steps
    seen: set[tuple[Value | None, ...]] = set()
    while (exited := state.exited()) == FALSE:
        check_open_loop(state.steps - steps_before)
        counts = tuple(_known_register(state, name) for name in names)
        if counts in seen or not any(counts):
            break
        seen.add(counts)
        if (condition := flow.condition(node.while_condition)) != TRUE:
            state.branch(condition, partial(_pass_and_then, flow, node, rest))
            return
        with state.scope():
            flow.loop_body(node.block)
    state.branch(negate(exited), rest)


def _pass_and_then(flow: Flow, node: ast.WhileLoop, rest: Action) -> None:
    with flow.state.scope():
        flow.loop_body(node.block)
    flow.state.branch(negate(flow.state.exited()), rest)


def _known_register(state: State, name: str) -> Value | None:
    variable = state.find(name)
    value = variable and state.read(variable)
    if isinstance(value, Wires) and not value.quantum and state.cells.are_known(value.indices):
        value = word("bit", state.cells.load(value.indices, SET_BITS))
    return value if isinstance(value, Fixed) and value.width > 1 else None


def _is_logical(variable: Variable) -> bool:
    return variable.type is not None and variable.type.is_logical


def _unroll(flow: Flow, node: ast.WhileLoop, counter: str, depth: int) -> None:
    """Unrolls a loop, with each pass that depends on a measurement inside the last one's branch."""
    state = flow.state
    if depth > MAX_NESTING // 2:
        raise QasmUnsupportedError(
            f"this loop turns on measurements and uses {quoted(counter)}, which it changes: that"
            f" is supported only if it is sure to end within {MAX_NESTING // 2} such passes"
        )

    def one_pass() -> None:
        with state.scope():
            flow.loop_body(node.block)

    def one_pass_and_the_rest() -> None:
        one_pass()
        _unroll(flow, node, counter, depth + 1)

    steps_before = state.steps
    while True:
        check_open_loop(state.steps - steps_before)
        if (exited := state.exited()) != FALSE:
            state.branch(negate(exited), partial(_unroll, flow, node, counter, depth + 1))
            return
        if (condition := flow.condition(node.while_condition)) != TRUE:
            state.branch(condition, one_pass_and_the_rest)
            return
        one_pass()


def _keep(flow: Flow, node: ast.WhileLoop, changing: dict[str, Variable], facts: Survey) -> None:
    state, source, exits = flow.state, flow.evaluator.source, facts.exits
    first = flow.condition(node.while_condition)
    if first == FALSE:
        return
    flags = [
        state.frame.exits[kind] for kind in exits & state.frame.exits.keys() & {"end", "return"}
    ]
    if "return" in exits and state.frame.result is not None:
        changing = changing | {"the result": state.frame.result}
    carried = _carry_in(state, changing, flags)
    # An alias that the loop declares may stand for any register that the loop names.
    state.cells.forget(_bits_named(state, names_in(node) if facts.has_aliases else facts.assigned))
    # A condition that cannot stand in the loop's head is computed into a bit.
    calls = names_in(node.while_condition) & flow.evaluator.subroutines.keys()
    head: list[Condition] = []
    needs_bit = bool(exits or calls)
    if not needs_bit:
        needs_bit = bool(state.capture(lambda: head.append(flow.condition(node.while_condition))))
    again = state.builder.add_scratch_bit() if needs_bit else None
    if again is not None:
        state.emit(Store(again, first))

    def one_pass() -> None:
        for flag in flags:
            state.write(flag, False)
        with flow.loop(), state.scope():
            flow.loop_body(node.block)
            going_on = negate(state.exited())
        if again is not None:
            result = state.flag()

            def test() -> None:
                state.write(result, state.freeze(boolean(flow.condition(node.while_condition))))

            state.branch(going_on, test)
            state.emit(Store(again, truth(result.value)))
        for variable, bits in carried.items():
            for bit, value in zip(bits, as_word(known(variable.value)).bits, strict=True):
                if value != is_set(bit):
                    state.emit(Store(bit, value))

    body, _, cells = state.attempt(one_pass)
    state.cells.merge(cells, cells if first == TRUE else {})
    assert node.span is not None
    position = source.position(source.offset(node.span.start_line, node.span.start_column))
    state.emit(While(head[0] if again is None else is_set(again), body, position))
    state.frozen.update(bit for bits in carried.values() for bit in bits)


def _bits_named(state: State, names: set[str]) -> Iterator[int]:
    for variable in filter(None, map(state.find, names)):
        value = variable.value
        options = [case for _, case in value.cases] if isinstance(value, Cases) else [value]
        for each in options:
            if isinstance(each, Wires) and not each.quantum:
                yield from each.indices


def _carry_in(
    state: State, changing: dict[str, Variable], flags: list[Variable]
) -> dict[Variable, list[int]]:
    """Moves what passes hand on to each other into bits. A number is given up instead."""
    logical = list(flags)
    for name, variable in changing.items():
        if not _is_logical(variable):
            reason = f"{quoted(name)} changes in a loop that turns on measurements"
            state.write(variable, Unknown(f"{reason}, and using it afterwards is not supported"))
        else:
            logical.append(variable)
    carried = {}
    for variable in logical:
        before = as_word(known(state.read(variable)))
        carried[variable] = [state.builder.add_scratch_bit() for _ in before.bits]
        for bit, value in zip(carried[variable], before.bits, strict=True):
            state.emit(Store(bit, value))
        state.write(variable, word(before.kind, map(is_set, carried[variable])))
    return carried
