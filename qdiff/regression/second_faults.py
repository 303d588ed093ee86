"""A failure that was there before must not hide another in the same circuit on the same route.

Its *culprits* are operations without which the route is right. That rest must stay right.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from qdiff.checks import Case, Law, Plan, Task, Verdict
from qdiff.engine import INVALID_CASE
from qdiff.oracles.estimation import Estimation
from qdiff.plan import examine, examine_laws
from qdiff.plan.estimates import with_made_up_observables
from qdiff.results.status import Failed
from qdiff_adapters.circuit import Circuit, Gate, Measure, Operation, Store, qubits_in, qubits_of

_MOST_TRIES = 40
_MORE_SHOTS = 16  # so that what is kept does not fail by chance on another seed
_HANG_SECONDS = 3.0  # for each try, of which one for each halving hangs again


class Cell(NamedTuple):
    """A cell is one circuit on one route, with the way in which it fails. Its methods are plans."""

    task: Task
    failure: Verdict

    def culprits(self) -> Plan[tuple[str, ...] | None]:
        """Returns kinds of operation, or single ones, without which it is right, if there are any.

        The earliest operations are kept where there is a choice, since they prepare the state.
        """
        task, failure = self
        if failure.variant and not isinstance(failure.asked, Law | Estimation):
            return None
        names = [each for op in self._circuit.body if (each := _names(op))]
        kinds = list(dict.fromkeys(kind for kind, _ in names))
        if failure.ending is Failed.HUNG:
            task = task.using(timeout=min(_HANG_SECONDS, task.options.timeout), second_chance=False)
            bare = yield from Cell(task, failure)._without(kinds)
            if bare and bare.ending is Failed.HUNG:  # as every try would
                return None
        elif failure.detail.evidence and not failure.is_wide:
            task = task.using(shots=_MORE_SHOTS * task.options.planned_shots)
        cell = Cell(task, failure)
        left_out = yield from cell._not_kept(kinds)
        if failure.status == "differ":
            single = [name for kind, name in names if kind in left_out]
            left_out = yield from cell._not_kept(list(dict.fromkeys(single)), may_all_stay=False)
        is_all = all(kind in left_out or name in left_out for kind, name in names)
        return None if is_all else tuple(left_out)

    def second_fault(self, culprits: Collection[str]) -> Plan[Verdict | None]:
        """Returns the failure of the rest of the circuit, if it has one."""
        verdict, first = (yield from self._without(culprits)), self.failure
        if not (verdict and verdict.has_failed):
            return None
        verdict = replace(verdict, backend=first.backend, variant=first.variant)
        return replace(verdict, values=first.values, novelty="second fault")

    def has_mended_one(self, culprits: Sequence[str]) -> Plan[bool]:
        """Says whether it is right with one of an earlier failure's culprits put back."""
        for each in culprits[:_MOST_TRIES]:
            if (yield from self._holds_without({*culprits} - {each})):
                return True
        return False

    @property
    def _circuit(self) -> Circuit:
        case, _, options, _ = self.task
        if options.deep and isinstance(self.failure.asked, Estimation):
            return with_made_up_observables(case, options).written
        return case.written

    def _not_kept(self, names: list[str], may_all_stay: bool = True) -> Plan[list[str]]:
        """Puts the operations back by halves, and returns those that could not be."""
        left_out, pending = set(names), [names]
        for count in range(_MOST_TRIES):
            if not pending:
                break
            group = pending.pop()
            if (count or may_all_stay) and (yield from self._holds_without(left_out - {*group})):
                left_out.difference_update(group)
            elif half := len(group) // 2:
                pending += [group[half:], group[:half]]
        return [name for name in names if name in left_out]

    def _holds_without(self, culprits: Collection[str]) -> Plan[bool]:
        verdict = yield from self._without(culprits)
        return bool(verdict and verdict.has_held)

    def _without(self, culprits: Collection[str]) -> Plan[Verdict | None]:
        """Asks of the rest of the circuit what was asked of the whole."""
        circuit, doomed, asked = self._circuit, set(culprits), self.failure.asked
        body = tuple(op for op in circuit.body if doomed.isdisjoint(_names(op) or ()))
        try:
            rest = self.task.of(Case.of(replace(circuit, body=body)))
            if isinstance(asked, Law):
                return (yield from examine_laws(rest))
            return (yield from examine(rest, asked if self.failure.variant else None))
        except INVALID_CASE:
            return None


def _names(operation: Operation) -> tuple[str, str] | None:
    """Returns its kind, and that with its qubits. Neither changes as the circuit is added to."""
    if isinstance(operation, Measure | Store):  # which give the outcomes their meaning
        return None
    if isinstance(operation, Gate):
        words = [*(each.kind for each in operation.modifiers), re.sub(r"\W", "_", operation.name)]
    else:
        words = [type(operation).__name__.lower()]
    qubits = qubits_of(operation) or qubits_in([operation])
    return " ".join(words), " ".join([*words, "on", *map(str, qubits)])
