"""A wide simulator's stabilizers, local values and amplitudes must be the reference's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np

from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Place,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    failed,
    held,
    untested,
)
from qdiff.checks.wide_references import wide_circuit
from qdiff.ir.compact import is_static
from qdiff.ir.observables import as_pauli_sum, spell
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.cones import bits_in
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.circuit import Observable, Term
from qdiff_adapters.protocol import Estimates, Values

AMPLITUDES = "amplitudes"
# Each kind of value is asked within these, of Pauli strings and of the letters in them.
_MOST_STRINGS = 4000
_MOST_LETTERS = 1_000_000
_MOST_AMPLITUDES = 64
_INDEX_BITS = 63  # SDKs number a basis state with a machine integer
_ROUNDING = 1e-6


@dataclass(frozen=True, kw_only=True)
class _ValuesDetail(Detail):
    worst: int  # of the values that were asked for


class _Known(NamedTuple):
    """This holds observables with their right values. An amplitude's has X on each qubit at 1."""

    values: list[tuple[Observable, float]]
    method: str = ""
    fixes_the_state: bool = False


@dataclass(frozen=True)
class WideValues(Oracle):
    """This oracle asks one estimator for those values that a wide reference can work out."""

    estimator: str
    quantity: str

    name = "expectation"
    fault = "wrong value"
    shows_in_outcomes = False
    is_wide = True

    def _known(self, case: Case) -> _Known:
        def work_out() -> _Known:
            circuit = wide_circuit(case) if is_static(case.circuit) else None
            known = _amplitudes if self.quantity == AMPLITUDES else _expectations
            return known(circuit) if circuit else _Known([])

        return case.once(("wide", self.quantity), work_out)

    def requests(self, task: Task) -> Sequence[Request]:
        asked = [observable for observable, _ in self._known(task.case).values]
        if asked and self.quantity != AMPLITUDES:
            # One more, which is not judged, keeps a simulator from dropping the other qubits.
            asked.append(_string(range(task.case.circuit.num_qubits), "Z"))
        return (
            [task.request(Estimates(self.estimator, [*map(as_pauli_sum, asked)]))] if asked else []
        )

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), (values, method, fixes_the_state) = answers, self._known(task.case)
        assert isinstance(answer.reply.result, Values)
        numbers = np.frombuffer(answer.reply.result.numbers, dtype=np.complex128)[: len(values)]
        seen = np.abs(numbers) if self.quantity == AMPLITUDES else numbers.real
        gaps = np.nan_to_num(np.abs(seen - [value for _, value in values]), nan=2.0)
        worst, tolerance = int(np.argmax(gaps)), _ROUNDING + 2 * answer.tolerance
        how = f"by {method}, on {len(values)} values of {self.estimator}"
        gap = float(gaps[worst])
        detail = _ValuesDetail(distance=gap, tolerance=tolerance, method=method, worst=worst)
        if gap <= tolerance and not fixes_the_state:
            why = f"it was checked only {how}, which other states share"
            return untested(answer, Untested.PARTLY_CHECKED, why)
        if gap <= tolerance:
            return held(answer, detail).noting(f"judged {how}")
        observable, right = values[worst]
        message = f"{self._name(observable)} is {right:.6g}, but it gives {seen[worst]:.6g}"
        failure = failed(answer, self, message, detail, Place("simulate", self.estimator))
        return failure.noting(f"judged {how}")

    def _name(self, observable: Observable) -> str:
        (weight, factors), *others = observable
        if self.quantity == AMPLITUDES:
            return f"the size of amplitude {sum(1 << qubit for qubit, _ in factors)}"
        rest = " ..." if others or factors[8:] else ""
        return f"<{spell((Term(weight, factors[:8]),))}{rest}>"

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.estimator

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer and isinstance(failure.detail, _ValuesDetail)
        query, entry, gap = failure.answer.request.query, failure.detail.worst, failure.detail.error
        assert isinstance(query, Estimates)
        right = round(self._known(failure.case).values[entry][1], 12)
        picked = "abs(values[{}])" if self.quantity == AMPLITUDES else "np.ravel(values)[{}]"
        alone = query._replace(observables=[query.observables[entry], query.observables[-1]])
        for each, index in ((alone, 0), (query, entry)):
            ending = partial(
                last_lines.two_numbers, observed=picked.format(index), expected=right, gap=gap
            )
            yield ending_with(ending, rerun(failure, each))


def _expectations(circuit: WideCircuit) -> _Known:
    """Returns the state's stabilizers, which fix it if all are in reach, and values beside them.

    A small error moves a stabilizer only by its square, and the others in proportion.
    """
    stabilizers = _within_limits(map(circuit.stabilizer, range(circuit.num_qubits)))
    values = [(each, 1.0) for each in stabilizers]
    fixes_the_state = len(stabilizers) == circuit.num_qubits
    if circuit.is_clifford:
        return _Known(values, "stabilizers", fixes_the_state)
    for each in _within_limits(chain(_phases(circuit), _local(circuit))):
        if (value := circuit.expectation(each)) is not None:
            values.append((each, value))
    return _Known(values, "sparse states" if circuit.sparse else "light cones", fixes_the_state)


def _within_limits(observables: Iterable[Observable | None]) -> list[Observable]:
    """Returns the first observables, up to a limit or to one that is out of reach."""
    taken, strings, letters = [], 0, 0
    for each in takewhile(bool, observables):
        assert each
        strings, letters = strings + len(each), letters + sum(len(e.factors) for e in each)
        if strings > _MOST_STRINGS or letters > _MOST_LETTERS:
            break
        taken.append(each)
    return taken


def _local(circuit: WideCircuit) -> Iterator[Observable]:
    """Yields X, Y and Z on each qubit, and XX and ZZ on each pair that a gate joins."""
    for qubit in range(circuit.num_qubits):
        yield from (_string([qubit], letter) for letter in "ZXY")
    for pair in circuit.neighbours:
        yield from (_string(pair, letter) for letter in "ZX")


def _phases(circuit: WideCircuit) -> Iterator[Observable]:
    """Yields the strings that show the phases between a sparse state's basis states."""
    keys = sorted(circuit.sparse or ())[:_MOST_AMPLITUDES]
    for key in keys[1:]:
        first, *others = bits_in(key ^ keys[0])
        for letter in "XY":
            yield (Term(1.0, ((first, letter), *((qubit, "X") for qubit in others))),)


def _amplitudes(circuit: WideCircuit) -> _Known:
    state = circuit.sparse or {}
    keys = [key for key in sorted(state) if not key >> _INDEX_BITS][:_MOST_AMPLITUDES]
    values = [(_string(bits_in(key), "X"), abs(state[key])) for key in keys]
    return _Known(values, "sparse states", fixes_the_state=len(keys) == len(state) == 1)


def _string(qubits: Iterable[int], letter: str) -> Observable:
    return (Term(1.0, tuple((qubit, letter) for qubit in qubits)),)
