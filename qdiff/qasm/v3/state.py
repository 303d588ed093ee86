"""This is the evaluator's memory: variables, the operations so far, and branches on bits.

A variable's value is a function of *frozen* bits: scratch bits that one operation writes and
nothing overwrites. So it stays right whatever is measured later. `tidy` removes the copies
that turn out not to be needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from qdiff.qasm.builder import Builder
from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.limits import check_nesting, check_steps
from qdiff.qasm.v3.casts import BOOL, Type, truth
from qdiff.qasm.v3.cells import Cells, Changes
from qdiff.qasm.v3.values import (
    Cases,
    Fixed,
    Unknown,
    Value,
    Word,
    joint_cases,
    map_conditions,
    select,
    varies,
)
from qdiff_adapters.circuit import If, Operation, Store
from qdiff_adapters.circuit.conditions import (
    FALSE,
    TRUE,
    Condition,
    Equals,
    Logic,
    Not,
    any_of,
    assume,
    is_set,
    negate,
)

Action = Callable[[], None]

ELEMENTS_A_STEP = 16  # of an array or of bits, which take about as long as one statement
_MAX_INFERENCES = 64  # for one branch; without a bound, a long loop would take quadratic time


@dataclass(eq=False, slots=True)
class Variable:
    """A variable is a value, with its type and the depth at which it was declared."""

    value: Value
    type: Type | None  # None for qubits and aliases
    depth: int  # how many branches were open at its declaration
    constant: bool = False
    cells: Value | None = None  # if it was declared with no value


@dataclass
class Frame:
    """A frame is the main program, or one call of a subroutine or gate."""

    kind: str
    scopes: list[dict[str, Variable]]
    # Whether `end`, `return`, `break` or `continue` has been met, and the `result` to return.
    exits: dict[str, Variable] = field(default_factory=dict)
    result: Variable | None = None


class State:
    """This holds the variables and the operations so far, and branches on measured bits."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.operations: list[Operation] = []
        self.globals: dict[str, Variable] = {}
        self.frozen: set[int] = set()
        self.cells = Cells()
        self.steps = 0
        self._meanings: dict[int, Condition] = {}
        self._known: dict[int, int] = {}
        # For each open branch, what the variables that it changed held before.
        self._journals: list[dict[Variable, Value]] = []
        self._frames = 0
        self.frame = Frame("program", [self.globals], {"end": self.flag()})

    def variable(self, value: Value, declared: Type | None, constant: bool = False) -> Variable:
        return Variable(self.freeze(value), declared, len(self._journals), constant)

    def flag(self) -> Variable:
        return self.variable(False, BOOL)

    def declare(self, name: str, variable: Variable) -> None:
        if name in self.frame.scopes[-1]:
            raise QasmError(f"{quoted(name)} is already declared")
        self.frame.scopes[-1][name] = variable

    def find(self, name: str) -> Variable | None:
        for scope in reversed(self.frame.scopes):
            if name in scope:
                return scope[name]
        return self.globals.get(name)

    def read(self, variable: Variable) -> Value:
        if self._known and isinstance(variable.value, Word | Cases):
            return map_conditions(variable.value, lambda each: assume(each, self._known))
        return variable.value

    def write(self, variable: Variable, value: Value) -> None:
        """Sets the variable to `value`, which must be frozen already."""
        if variable.depth < len(self._journals):
            self._journals[-1].setdefault(variable, variable.value)
        variable.value = value

    def is_unconditional(self, variable: Variable) -> bool:
        """Says whether no branch has been opened since the variable's declaration."""
        return variable.depth >= len(self._journals)

    def emit(self, operation: Operation) -> None:
        self.builder.charge(1)
        self.operations.append(operation)

    def step(self, count: int = 1) -> None:
        self.steps += count
        check_steps(self.steps)

    def frozen_bit(self) -> int:
        self.step()
        bit = self.builder.add_scratch_bit()
        self.frozen.add(bit)
        return bit

    def freeze(self, value: Value) -> Value:
        if type(value) in (int, Fixed):
            return value
        if isinstance(value, tuple):
            self.step(len(value) // ELEMENTS_A_STEP)
            return tuple(map(self.freeze, value))
        return map_conditions(value, self.freeze_condition)

    def freeze_condition(self, condition: Condition) -> Condition:
        match condition:
            case Equals(()):
                return condition
            case Equals((bit,)) if bit in self.frozen:
                return condition
        bit = self.frozen_bit()
        self._meanings[bit] = condition
        self.emit(Store(bit, condition))
        return is_set(bit)

    def exited(self) -> Condition:
        """Returns the condition under which the statements that follow are skipped."""
        flags = [flag for flag in self.frame.exits.values() if flag.value is not False]
        return any_of(*(truth(self.read(flag)) for flag in flags)) if flags else FALSE

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.frame.scopes.append({})
        check_nesting(len(self.frame.scopes) - 2, "blocks")
        yield
        self.frame.scopes.pop()

    @contextmanager
    def in_frame(self, frame: Frame) -> Iterator[None]:
        check_nesting(self._frames + 1, "calls")
        caller, self.frame = self.frame, frame
        self._frames += 1
        try:
            yield
        finally:
            self.frame = caller
            self._frames -= 1

    def capture(self, action: Action) -> tuple[Operation, ...]:
        """Returns the operations of `action`, kept out of the circuit."""
        outer, self.operations = self.operations, []
        try:
            action()
            return tuple(self.operations)
        finally:
            self.operations = outer

    def repeat(self, action: Action, times: int) -> None:
        """Runs `action`, which changes no variable, once, and repeats its operations."""
        size = self.builder.size
        operations = self.capture(action)
        self.builder.charge((self.builder.size - size) * (times - 1))
        self.operations += operations * times

    def attempt(
        self, action: Action, given: Condition = TRUE
    ) -> tuple[tuple[Operation, ...], dict[Variable, Value], Changes]:
        """Runs `action` and undoes it. Returns its operations and what it left in memory."""
        check_nesting(len(self._journals) + 1, "branches on measured bits")
        outer, self._known = self._known, dict(self._known)
        self._learn(given, True)
        self._journals.append({})
        self.cells.open_branch()
        operations = self.capture(action)
        journal, self._known = self._journals.pop(), outer
        changed = {variable: variable.value for variable in journal}
        for variable, before in journal.items():
            variable.value = before
        return operations, changed, self.cells.close_branch()

    def branch(
        self,
        condition: Condition,
        then: Action,
        otherwise: Action | None = None,
        keep_empty: bool = False,
    ) -> None:
        if condition in (TRUE, FALSE):
            if action := then if condition == TRUE else otherwise:
                action()
            return
        if_true, true_values, true_cells = self.attempt(then, condition)
        if_false, false_values, false_cells = self.attempt(
            otherwise or (lambda: None), negate(condition)
        )
        self.cells.merge(true_cells, false_cells)
        changed = true_values | false_values
        taken = self.freeze_condition(condition) if changed else condition
        if if_true or if_false or keep_empty:
            self.emit(If(condition, if_true, if_false))
        for variable in changed:
            options = [
                (taken, true_values.get(variable, variable.value)),
                (negate(taken), false_values.get(variable, variable.value)),
            ]
            self.write(variable, self.freeze(select(options)))

    def split(self, values: Sequence[Value], action: Callable[[Sequence[Value]], None]) -> None:
        """Acts on known values: once, or under a condition for each combination of them."""
        if not varies(values):
            action(values)
            return
        rows = joint_cases(values)
        if isinstance(rows, Unknown):
            raise rows.error(rows.reason)
        self.step(len(rows))
        conditions = [self.freeze_condition(condition) for condition, _ in rows]
        for condition, (_, row) in zip(conditions, rows, strict=True):
            self.branch(condition, partial(action, row))

    def _learn(self, condition: Condition, holds: bool) -> None:
        """Notes the frozen bits that follow, so that a counter stays known behind a `break`."""
        pending = [(condition, holds)]
        for _ in range(_MAX_INFERENCES):
            if not pending:
                return
            condition, holds = pending.pop()
            match condition:
                case Not(operand):
                    pending.append((operand, not holds))
                case Logic(operator, operands) if operator == ("and" if holds else "or"):
                    pending += [(operand, holds) for operand in operands]
                case Equals(bits, value) if (holds or len(bits) == 1) and not value >> len(bits):
                    for place, bit in enumerate(bits):
                        if bit in self.frozen and bit not in self._known:
                            digit = self._known[bit] = (value >> place & 1) ^ (not holds)
                            if bit in self._meanings:
                                pending.append((self._meanings[bit], bool(digit)))
