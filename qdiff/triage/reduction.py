"""This module gives the reducer its predicate: that a smaller case still fails in the same way."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from qdiff import qasm
from qdiff.checks import Case, Verdict
from qdiff.ir import simpler_forms
from qdiff.ir.compact import used_bits
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.load.cases import with_operations
from qdiff.reduce import reduce, text_passes
from qdiff.results.status import Failed
from qdiff.triage.retry import Retry
from qdiff.triage.triggers import Trigger
from qdiff_adapters.circuit import Circuit, Measure
from qdiff_adapters.protocol import Accepts

T = TypeVar("T")

# Tries are counted, not timed, so that a seed always gives the same result.
_TRIES = 2_000
# In time-outs: a last resort against a route that is far slower than its cost formula says.
_LONGEST = 3
_DEAREST_TRY = 30
_LONG = 200  # operations
_COST_OF_A_RESTART = 60
_COST_OF_A_HANG = 200
_PLAIN_ENOUGH = 0.02  # a difference that shots can show


class _OutOfTries(Exception):
    pass


def reduced(retry: Retry, failure: Verdict, triggers: Sequence[Trigger] = ()) -> Verdict:
    """Returns the same failure on the smallest circuit that was found. The route stays as it is.

    No step adds one of the `triggers`: another bug could then take over.
    """
    same = _SameFailure(retry, failure, triggers)
    with contextlib.suppress(_OutOfTries):
        _reduce_each_form(retry, same)
    return same.best


def _reduce_each_form(retry: Retry, same: _SameFailure) -> None:
    """Goes from the user's own object to the text, the circuit, and the gates that the SDK got."""
    route = same.best.route
    catalogue = retry.engine.catalogue(route)
    imports, accepts = catalogue.imports(route), catalogue.accepts(route)

    def with_only(kept: list[int]) -> Case | None:
        return with_operations(retry.engine, retry.options, same.best.case, kept)

    def if_native(circuit: Circuit) -> Case | None:
        return Case.of(circuit) if _with_gates_lowered(circuit, accepts) == circuit else None

    if not same.takes(Case.of(same.best.case.written)):
        if same.best.case.original_for(route):
            reduce(_InForm(same, _kept_operations, with_only), [_fewer_operations])
        if not imports:
            return
        reduce(_InForm(same, lambda case: case.text, _case_of_text), text_passes.PASSES)
        same.tried.clear()
        if not same.takes(Case.of(same.best.case.written)):
            return
    reduce(_InForm(same, lambda case: case.written, Case.of), simpler_forms.PASSES)
    # What the SDK was given may be many gates for one of ours, and few of them matter.
    lowered = None if imports else _with_gates_lowered(same.best.case.written, accepts)
    if lowered and lowered != same.best.case.written and same.takes(Case.of(lowered)):
        same.tried.clear()
        reduce(_InForm(same, lambda case: case.written, if_native), simpler_forms.PASSES)


class _SameFailure:
    """This is the predicate on cases. It raises `_OutOfTries` when it has cost enough."""

    def __init__(self, retry: Retry, failure: Verdict, triggers: Sequence[Trigger]) -> None:
        self.best = failure
        self._triggers = triggers
        self.tried: set[str] = set()
        self._retry = retry
        self._plainest = failure.detail.visible_error
        self._tries_left = _TRIES
        size = failure.case.circuit.size
        self._size_at_refill = size if size > _LONG else -1
        self._deadline = time.monotonic() + _LONGEST * max(retry.options.timeout, 10)
        # A simpler gate may set off a fault of the simulator, which would then take over.
        bare = failure.route.with_steps(())
        is_in_a_step = failure.place.stage in ("import", "compile") and failure.status == "differ"
        self._innocent = bare if is_in_a_step and not retry.again(failure.case, bare) else None

    def takes(self, case: Case) -> bool:
        if self._tries_left <= 0 or time.monotonic() > self._deadline:
            raise _OutOfTries
        identity = case.program.text if case.program else case.written.digest
        identity += repr(case.native.original.kept) if case.native else ""
        if identity in self.tried:
            return False
        self.tried.add(identity)
        verdict = self._retry.again(case, self.best.route)
        self._tries_left -= self._cost(case, verdict)
        if not verdict or verdict.detail.visible_error < min(_PLAIN_ENOUGH, self._plainest / 4):
            return False
        if self._innocent and self._retry.again(case, self._innocent):
            return False
        if adds_disputes(case, self.best.case) or self._adds_a_trigger(case):
            return False
        if 2 * case.circuit.size <= self._size_at_refill:  # tries are cheaper now, and pay off
            self._size_at_refill, self._tries_left = case.circuit.size, _TRIES
        self.best, self._plainest = verdict, max(self._plainest, verdict.detail.visible_error)
        return True

    def _adds_a_trigger(self, case: Case) -> bool:
        where = self.best.route, self._retry.engine.catalogue(self.best.route)
        return any(each.is_added(self.best.case, case, *where) for each in self._triggers)

    def _cost(self, case: Case, verdict: Verdict | None) -> int:
        size = case.circuit.size
        work = size << (16 if self._retry.oracle.is_wide else min(case.circuit.num_qubits, 30))
        cost = min(_DEAREST_TRY, 1 + work // 2**23 + size // 200)
        if verdict and verdict.died:
            cost += _COST_OF_A_HANG if verdict.ending is Failed.HUNG else _COST_OF_A_RESTART
        return cost


@dataclass
class _InForm(Generic[T]):
    """This is the reducer's problem for one form of a case, such as its text."""

    same: _SameFailure
    form_of: Callable[[Case], T]
    case_of: Callable[[T], Case | None]

    @property
    def simplest(self) -> T:
        return self.form_of(self.same.best.case)

    def takes(self, form: T) -> bool:
        case = self.case_of(form)
        return case is not None and self.same.takes(case)


def _kept_operations(case: Case) -> list[int]:
    assert case.native
    kept = case.native.original.kept
    return list(range(case.native.lifted.length) if kept is None else kept)


def _fewer_operations(kept: list[int]) -> Iterator[list[int]]:
    return (kept[:start] + kept[end:] for start, end in simpler_forms.spans(len(kept)))


def _with_gates_lowered(circuit: Circuit, accepts: Accepts) -> Circuit | None:
    any_flow = accepts._replace(barrier=True, reset=True, store=True, blocks=True)
    try:
        return lower(circuit, any_flow).circuit
    except TooManyGates:
        return None


def adds_disputes(new: Case, old: Case) -> bool:
    """Says whether the new case has gained an overflow or the like, which could hide our fault."""
    return not _disputes(new) <= _disputes(old)


def _disputes(case: Case) -> frozenset[str]:
    if not (
        case.program or used_bits([op for op in case.written.body if not isinstance(op, Measure)])
    ):
        return frozenset()
    try:
        program = case.spelled_out().program
    except (qasm.QasmError, qasm.NotExpressibleError):
        return frozenset()
    return program.disputed if program else frozenset()


def _case_of_text(text: str) -> Case | None:
    try:
        # Strictly, or the reduction could slip to a text that an importer is right to refuse.
        return Case.of_program(qasm.read_text(text, strict=True))
    except qasm.QasmError:
        return None
