"""A failure that was there before must not hide another in the same circuit on the same route.

Its *culprits* are operations without which the route is right. That rest must stay right.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from qdiff import qasm, reference
from qdiff.checks import Case, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.plan import examine
from qdiff.results.status import Failed
from qdiff_adapters.circuit import Gate, Measure, Operation, Store, qubits_in, qubits_of

_MOST_TRIES = 40
_MORE_SHOTS = 16  # so that what is kept does not fail by chance on another seed


@dataclass(frozen=True)
class Cell:
    """A cell is one circuit on one route, with the way in which it fails."""

    engine: Engine
    options: Options
    case: Case
    failure: Verdict

    def culprits(self) -> tuple[str, ...] | None:
        """Returns kinds of operation, or single ones, without which it is right, if there are any.

        The earliest operations are kept where there is a choice, since they prepare the state.
        """
        failure, cell = self.failure, self
        if failure.ending is Failed.HUNG:  # each try would take as long
            return None
        if failure.detail.evidence and not failure.is_wide:
            more = self.options.using(shots=_MORE_SHOTS * self.options.planned_shots)
            cell = replace(self, options=more)
        names = [each for op in self.case.written.body if (each := _names(op))]
        kinds = list(dict.fromkeys(kind for kind, _ in names))
        left_out = cell._not_kept(kinds)
        if failure.status == "differ":
            single = [name for kind, name in names if kind in left_out]
            left_out = cell._not_kept(list(dict.fromkeys(single)), may_all_stay=False)
        is_all = all(kind in left_out or name in left_out for kind, name in names)
        return None if is_all else tuple(left_out)

    def second_fault(self, culprits: Collection[str]) -> Verdict | None:
        """Returns the failure of the rest of the circuit, if it has one."""
        verdict = self._without(culprits)
        if not (verdict and verdict.has_failed):
            return None
        return replace(verdict, backend=self.failure.backend, novelty="second fault")

    def has_mended_one(self, culprits: Sequence[str]) -> bool:
        """Says whether it is right with one of an earlier failure's culprits put back."""
        return any(self._holds_without({*culprits} - {each}) for each in culprits[:_MOST_TRIES])

    def _not_kept(self, names: list[str], may_all_stay: bool = True) -> list[str]:
        """Puts the operations back by halves, and returns those that could not be."""
        left_out, pending = set(names), [names]
        for count in range(_MOST_TRIES):
            if not pending:
                break
            group = pending.pop()
            if (count or may_all_stay) and self._holds_without(left_out.difference(group)):
                left_out.difference_update(group)
            elif half := len(group) // 2:
                pending += [group[half:], group[:half]]
        return [name for name in names if name in left_out]

    def _holds_without(self, culprits: Collection[str]) -> bool:
        verdict = self._without(culprits)
        return bool(verdict and verdict.has_held)

    def _without(self, culprits: Collection[str]) -> Verdict | None:
        circuit, doomed = self.case.written, set(culprits)
        body = tuple(op for op in circuit.body if doomed.isdisjoint(_names(op) or ()))
        try:
            rest = Case.of(replace(circuit, body=body))
            task = self.engine.task(rest, self.failure.backend, self.options)
            return self.engine.run(examine(task))
        except (reference.EndlessLoop, qasm.QasmError, qasm.NotExpressibleError):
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
