"""Makes a failing circuit small while it stays the same failure."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from qdiff import qasm
from qdiff.engine.reading import with_operations
from qdiff.ir import shrinking
from qdiff.ir.circuit import Circuit, Measure
from qdiff.ir.compact import used_bits
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.oracles import Case, Verdict
from qdiff.triage import text_passes
from qdiff.triage.retry import Retry
from qdiff.workers import Catalogue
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
_LOUD_ENOUGH = 0.02  # a difference that shots can show


def reduce(retry: Retry, verdict: Verdict) -> Verdict:
    """The verdict on the reduced circuit. The route is left as it is."""
    return _Reducer(retry, verdict).run()


class _Reducer:
    def __init__(self, retry: Retry, verdict: Verdict) -> None:
        self._retry = retry
        self._best = verdict
        self._loudest = _loudness(verdict)
        self._tries_left = _TRIES
        self._size_at_refill = (
            verdict.case.circuit.size if verdict.case.circuit.size > _LONG else -1
        )
        self._deadline = time.monotonic() + _LONGEST * max(retry.options.timeout, 10)
        self._seen: set[str] = set()
        # A simpler gate may set off a fault of the simulator, which would then take over.
        bare = verdict.route.with_steps(())
        is_elsewhere = verdict.stage in ("import", "compile") and verdict.status == "differ"
        self._innocent = bare if is_elsewhere and not retry.again(verdict.case, bare) else None

    def run(self) -> Verdict:
        catalogue = self._retry.engine.catalogue(self._best.route)
        imports = catalogue.imports(self._best.route)
        if not self._try(Case.of(self._best.case.written)):
            if self._best.case.original_for(self._best.route):
                self._exhaust([_fewer_operations], _kept_operations, self._with_operations)
            if not imports:
                return self._best
            self._exhaust(text_passes.PASSES, lambda case: case.text, _case_of_text)
            self._seen.clear()
            if not self._try(Case.of(self._best.case.written)):
                return self._best
        self._exhaust(shrinking.PASSES, lambda case: case.written, Case.of)
        # What the SDK was given may be many gates for one of ours, and few of them matter.
        if not imports and self._try(self._as_sent(catalogue)):
            self._seen.clear()
            native = partial(self._if_native, catalogue)
            self._exhaust(shrinking.PASSES, lambda case: case.written, native)
        return self._best

    def _with_operations(self, kept: list[int]) -> Case | None:
        return with_operations(self._retry.engine, self._retry.options, self._best.case, kept)

    def _as_sent(self, catalogue: Catalogue) -> Case | None:
        circuit = self._best.case.written
        lowered = _with_gates_lowered(circuit, catalogue.accepts(self._best.route))
        return Case.of(lowered) if lowered and lowered != circuit else None

    def _if_native(self, catalogue: Catalogue, circuit: Circuit) -> Case | None:
        is_native = _with_gates_lowered(circuit, catalogue.accepts(self._best.route)) == circuit
        return Case.of(circuit) if is_native else None

    def _exhaust(
        self,
        passes: Sequence[Callable[[T], Iterator[T]]],
        form_of: Callable[[Case], T],
        case_of: Callable[[T], Case | None],
    ) -> None:
        """Each pass offers simpler forms. After a success it goes on from the same position."""
        progressed = True
        while progressed and self._tries_left > 0:
            progressed = False
            for offer in passes:
                position = 0
                while self._tries_left > 0:
                    for index, form in enumerate(offer(form_of(self._best.case))):
                        if index >= position and self._try(case_of(form)):
                            progressed, position = True, index
                            break
                    else:
                        break

    def _try(self, case: Case | None) -> bool:
        if time.monotonic() > self._deadline:
            self._tries_left = 0
        if case is None or self._tries_left <= 0:
            return False
        identity = case.program.text if case.program else case.written.digest
        identity += repr(case.native.original.kept) if case.native else ""
        if identity in self._seen:
            return False
        self._seen.add(identity)
        verdict = self._retry.again(case, self._best.route)
        size, is_wide = case.circuit.size, self._retry.oracle.is_wide
        work = size << (16 if is_wide else min(case.circuit.num_qubits, 30))
        self._tries_left -= min(_DEAREST_TRY, 1 + work // 2**23 + size // 200)
        if verdict and verdict.died:
            self._tries_left -= (
                _COST_OF_A_HANG if verdict.status == "timeout" else _COST_OF_A_RESTART
            )
        if not verdict or _loudness(verdict) < min(_LOUD_ENOUGH, self._loudest / 4):
            return False
        if self._innocent and self._retry.again(case, self._innocent):
            return False
        if adds_disputes(case, self._best.case):
            return False
        if 2 * size <= self._size_at_refill:  # tries have become cheaper, and are paying off
            self._size_at_refill, self._tries_left = size, _TRIES
        self._best = replace(verdict, backend=self._best.backend)
        self._loudest = max(self._loudest, _loudness(verdict))
        return True


def _kept_operations(case: Case) -> list[int]:
    assert case.native
    kept = case.native.original.kept
    return list(range(case.native.lifted.length) if kept is None else kept)


def _fewer_operations(kept: list[int]) -> Iterator[list[int]]:
    return (kept[:start] + kept[end:] for start, end in shrinking.spans(len(kept)))


def _with_gates_lowered(circuit: Circuit, accepts: Accepts) -> Circuit | None:
    any_flow = accepts._replace(barrier=True, reset=True, store=True, blocks=True)
    try:
        return lower(circuit, any_flow).circuit
    except TooManyGates:
        return None


def adds_disputes(new: Case, old: Case) -> bool:
    """Such as an overflow, or a bit read before it is set. These could hide a fault of ours."""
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


def _loudness(verdict: Verdict) -> float:
    sampled = verdict.sampled and verdict.sampled.total_variation
    return max(verdict.error, sampled or 0.0)


def _case_of_text(text: str) -> Case | None:
    try:
        # Strictly, or the reduction could slip to a text that an importer is right to refuse.
        return Case.of_program(qasm.read_text(text, strict=True))
    except qasm.QasmError:
        return None
