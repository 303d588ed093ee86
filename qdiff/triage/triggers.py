"""A trigger is what sets a bug off. This module finds one in a case, and takes it out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from qdiff import qasm
from qdiff.checks import Case
from qdiff.config.options import Table
from qdiff.ir.compact import active_qubits
from qdiff.ir.library import KINDS
from qdiff.ir.lowering import GateLowering, TooManyGates
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import bare_matrix
from qdiff.triage import features
from qdiff.triage.cures import CURES
from qdiff.workers import Catalogue, Part, Route
from qdiff_adapters.circuit import Circuit, Gate, Operation
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts

LIBRARY = "library operation"  # of any kind
_LONGEST_TEXT = 4_000  # past which a pattern could take minutes
_MOST_PARTS = 20  # of a lowered gate, past which they are too dear to search on every try


class Trigger(Table, frozen=True):
    """A trigger is there if one of the keys before `off` finds something, and `needs` is met."""

    features: tuple[str, ...] = ()  # of one operation, any of these
    operation: str = ""  # a pattern in one operation's OpenQASM, its definition included
    text: str = ""  # a pattern in the whole program
    steps: tuple[str, ...] = ()  # any of these makes it, on the way to the guilty part
    form: str = ""  # the one in which a converter must get the circuit
    change: str = ""  # a key of `CURES`, for what lies in no one operation
    off: str = ""  # a simulator's option, as name=value, that switches the bug off
    needs: tuple[str, ...] = ()  # further features of the circuit; a|b is either
    least_qubits: int = 0  # active ones, below which the guilty code does not run
    sooner_with: str = ""  # a simulator's option under which it runs on fewer
    allows: tuple[str, ...] = ()  # see `admits`

    @property
    def is_given(self) -> bool:
        return bool(self.features) or self._is_narrow

    @property
    def _is_narrow(self) -> bool:
        return bool(self.operation or self.text or self.steps or self.form or self.change)

    @property
    def needed(self) -> list[str]:
        return [feature for each in self.needs for feature in each.split("|")]

    def admits(self, present: frozenset[str]) -> bool:
        """Says whether the circuit holds no structure that is foreign to the bug.

        This is asked where the trigger could only be deleted, which cures many another fault too.
        """
        own = {*self._features(), *self.needed, *self.allows}
        if not own.isdisjoint(features.DYNAMIC):
            own.update(features.DYNAMIC)
        return self._is_narrow or present & {*features.STRUCTURES} <= own

    def is_in(self, case: Case, route: Route, catalogue: Catalogue) -> bool:
        """Says whether the case, as this route gets it, could set the bug off."""
        if self._is_made_on(route):
            return True
        options = dict(route.simulator.options) if route.simulator else {}
        is_limited = self.least_qubits and self.sooner_with not in options
        if is_limited and len(active_qubits(case.circuit)) < self.least_qubits:
            return False
        present = features.features_of(case, route, catalogue)
        if any(present.isdisjoint(each.split("|")) for each in self.needs):
            return False
        return (
            not self.is_given
            or self._is_form_of(route)
            or self._is_in_text(case)
            or bool(self.change and CURES[self.change].make(case.written) != case.written)
            or bool(self._holders(case, route, catalogue))
        )

    def taken_out(self, case: Case, route: Route, catalogue: Catalogue) -> Rest | None:
        """Returns what is left without the trigger, or None if that cannot be had."""
        where = case, route, catalogue
        return case.once(("without", self, route), lambda: self._taken_out(*where))

    def _taken_out(self, case: Case, route: Route, catalogue: Catalogue) -> Rest | None:
        if self._is_made_on(route):
            return None
        if self._is_form_of(route):
            return Rest(case, in_plain_form(route), means_the_same=True)
        if self.off:
            name, _, value = self.off.partition("=")
            if name not in catalogue.simulator(route).options:  # a user's function has its own
                return None
            others = route.simulator.options if route.simulator else ()
            options = tuple({**dict(others), name: value}.items())
            simulator = Part(catalogue.simulator(route).name, options)
            route = replace(route, simulator=simulator)
        if self.change:
            change = CURES[self.change]
            return Rest(Case.of(change.make(case.written)), route, change.means_the_same)
        if self.off:
            return Rest(case, route, means_the_same=True)
        if holders := self._holders(case, route, catalogue):
            spelled = {id(op): self._respelled(op, case, route, catalogue) for op in holders}
            rest = features.with_replaced(case, route, spelled)
            return Rest(rest, route, None not in spelled.values())
        shorter = _without_statements(case.text, self.text) if self._is_in_text(case) else None
        return Rest(shorter, route, means_the_same=False) if shorter else None

    def deleted(self, case: Case, route: Route, catalogue: Catalogue) -> Case | None:
        """Returns the case without the operations that hold it, if any do."""
        doomed = dict.fromkeys(map(id, self._holders(case, route, catalogue)))
        return features.with_replaced(case, route, doomed) if doomed else None

    def is_added(self, before: Case, after: Case, route: Route, catalogue: Catalogue) -> bool:
        """Says whether a change to a case has given it more that holds the trigger."""
        held, holds = (len(self._holders(each, route, catalogue)) for each in (before, after))
        if holds > held:
            return True
        if not self._is_in_text(after):
            return False
        was_searched = len(before.text) <= _LONGEST_TEXT
        return was_searched and not any(map(self._is_in_text, (before, Case.of(before.written))))

    def _is_made_on(self, route: Route) -> bool:
        return any(each.name in self.steps for each in route.steps)

    def _is_form_of(self, route: Route) -> bool:
        return bool(route.conversion and ("form", self.form) in route.conversion.options)

    def _is_in_text(self, case: Case) -> bool:
        is_searched = self.text and len(case.text) <= _LONGEST_TEXT
        return bool(is_searched and re.search(self.text, case.text))

    def _features(self) -> set[str]:
        return {*self.features, *(KINDS if LIBRARY in self.features else ())}

    def _holders(self, case: Case, route: Route, catalogue: Catalogue) -> list[Operation]:
        """Returns the operations that hold the trigger."""
        wanted = self._features()

        def holds(op: Operation, found: set[str]) -> bool:
            if found & wanted or not self.operation:
                return bool(found & wanted)
            texts = case.once((id(op), route), lambda: _texts_of(op, case, route, catalogue))
            return any(re.search(self.operation, each) for each in texts)

        annotated = features.by_operation(case, route, catalogue)
        return [op for op, found in annotated if holds(op, found)]

    def _respelled(
        self, op: Operation, case: Case, route: Route, catalogue: Catalogue
    ) -> Sequence[Operation] | None:
        """Returns gates that mean the same as the operation and lack the trigger, if any do."""

        def holds(part: Operation) -> bool:
            return bool(self._holders(Case.of(_alone(part, case)), route, catalogue))

        if not isinstance(op, Gate):
            return None
        for accepts in (catalogue.accepts(replace(route, modifiers=False)), Accepts(PRIMITIVES)):
            try:
                parts = _with_qubits(GateLowering(accepts).lower(op))
            except TooManyGates:
                return None
            if not any(map(holds, dict.fromkeys(parts))):
                return parts
        if case.written.observables and any(each.params for each in parts if holds(each)):
            return None  # a matrix would lose the symbols
        parts = [new for each in parts for new in (_as_rotations(each) if holds(each) else [each])]
        return None if any(map(holds, dict.fromkeys(parts))) else parts


class Rest(NamedTuple):
    """The rest is a case and a route from which a trigger has been taken."""

    case: Case
    route: Route
    means_the_same: bool  # as the whole did, so that another fault has the same chance to show


def in_plain_form(route: Route) -> Route:
    """Returns the route on which its converter, if it has one, gets the circuit as it was built."""
    if not (step := route.conversion):
        return route
    options = tuple(each for each in step.options if each[0] != "form")
    return route.with_steps((*route.steps[:-1], replace(step, options=options)))


def _with_qubits(parts: Sequence[Operation]) -> list[Gate]:
    return [each for each in parts if isinstance(each, Gate) and each.qubits]


def _as_rotations(gate: Gate) -> list[Gate]:
    return _with_qubits(synthesize(bare_matrix(gate), gate.qubits))


def _alone(op: Operation, case: Case) -> Circuit:
    alone = Circuit.of(case.written.num_qubits, 0, [op])
    return replace(alone, observables=case.written.observables)  # or no symbol is written


def _texts_of(op: Operation, case: Case, route: Route, catalogue: Catalogue) -> list[str]:
    """Returns the operation's text, and that of each gate that the SDK gets in its place."""
    sent = features.as_sent(op, route, catalogue) if isinstance(op, Gate) else []
    forms = dict.fromkeys([op, *(sent if len(sent) <= _MOST_PARTS else ())])
    return [_text_of(each, case) for each in forms]


def _text_of(op: Operation, case: Case) -> str:
    try:
        return qasm.write(_alone(op, case)) if isinstance(op, Gate) else ""
    except qasm.NotExpressibleError:
        return ""


def _without_statements(text: str, pattern: str) -> Case | None:
    """Deletes each statement in which the pattern ends, as long as a valid program is left."""
    while match := re.search(pattern, text):
        statement = _innermost(qasm.statements(text), match.end() - 1)
        if statement is None:
            return None
        text = text[: statement.start] + text[statement.end :]
    try:
        return Case.of_program(qasm.read_text(text, strict=True))
    except qasm.QasmError:
        return None


def _innermost(statements: Sequence[qasm.Statement], offset: int) -> qasm.Statement | None:
    outer = next((each for each in statements if each.start <= offset < each.end), None)
    inner = outer and _innermost([e for block in outer.blocks for e in block.statements], offset)
    return inner or outer
