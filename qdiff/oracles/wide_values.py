"""A wide simulator's stabilizers, local values and amplitudes must be the reference's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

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
)
from qdiff.checks.wide_references import wide_circuit
from qdiff.ir.compact import is_static
from qdiff.ir.observables import spell
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.cones import bits_in
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.circuit import Factors, Term
from qdiff_adapters.protocol import Estimates, Values

AMPLITUDES = "amplitudes"
_MOST_STABILIZERS = 256
_MOST_LOCAL = 24
_MOST_AMPLITUDES = 16
_INDEX_BITS = 63  # SDKs number a basis state with a machine integer
_ROUNDING = 1e-6


@dataclass(frozen=True, kw_only=True)
class _ValuesDetail(Detail):
    worst: int  # of the values that were asked for


@dataclass(frozen=True)
class WideValues(Oracle):
    """This oracle asks one estimator for those values that a wide reference can work out."""

    estimator: str
    quantity: str

    name = "expectation"
    fault = "wrong value"
    shows_in_outcomes = False
    is_wide = True

    def _known(self, case: Case) -> list[Term]:
        """Returns each string with its right value. An amplitude's has X on each qubit at 1."""

        def work_out() -> list[Term]:
            circuit = wide_circuit(case) if is_static(case.circuit) else None
            known = _amplitudes if self.quantity == AMPLITUDES else _strings
            return known(circuit) if circuit else []

        return case.once(("wide", self.quantity), work_out)

    def requests(self, task: Task) -> Sequence[Request]:
        case = task.case
        strings = [term.factors for term in self._known(case)]
        asked = [[(1.0, "".join(p for _, p in each), [q for q, _ in each])] for each in strings]
        if asked and self.quantity != AMPLITUDES:
            # One more, which is not judged, keeps a simulator from dropping the other qubits.
            asked.append([(1.0, "Z" * case.circuit.num_qubits, [*range(case.circuit.num_qubits)])])
        return [task.request(Estimates(self.estimator, asked))] if asked else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), known = answers, self._known(task.case)
        assert isinstance(answer.reply.result, Values)
        numbers = np.frombuffer(answer.reply.result.numbers, dtype=np.complex128)[: len(known)]
        seen = np.abs(numbers) if self.quantity == AMPLITUDES else numbers.real
        gaps = np.nan_to_num(np.abs(seen - [term.weight for term in known]), nan=2.0)
        worst, tolerance = int(np.argmax(gaps)), _ROUNDING + 2 * answer.tolerance
        circuit = wide_circuit(task.case)
        method = "stabilizers" if circuit and circuit.is_clifford else "light cones"
        method = "sparse states" if self.quantity == AMPLITUDES else method
        note = f"judged by {method}, on {len(known)} values of {self.estimator}"
        gap = float(gaps[worst])
        detail = _ValuesDetail(distance=gap, tolerance=tolerance, method=method, worst=worst)
        if gap <= tolerance:
            return held(answer, detail).noting(note)
        right, factors = known[worst]
        name = f"<{spell((Term(1.0, factors[:8]),))}{' ...' * bool(factors[8:])}>"
        if self.quantity == AMPLITUDES:
            name = f"the size of amplitude {sum(1 << qubit for qubit, _ in factors)}"
        message = f"{name} is {right:.6g}, but it gives {seen[worst]:.6g}"
        return failed(answer, self, message, detail, Place("simulate", self.estimator)).noting(note)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.estimator

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer and isinstance(failure.detail, _ValuesDetail)
        query, entry, gap = failure.answer.request.query, failure.detail.worst, failure.detail.error
        assert isinstance(query, Estimates)
        right = round(self._known(failure.case)[entry].weight, 12)
        picked = "abs(values[{}])" if self.quantity == AMPLITUDES else "np.ravel(values)[{}]"
        alone = query._replace(observables=[query.observables[entry], query.observables[-1]])
        for each, index in ((alone, 0), (query, entry)):
            ending = partial(
                last_lines.two_numbers, observed=picked.format(index), expected=right, gap=gap
            )
            yield ending_with(ending, rerun(failure, each))


def _strings(circuit: WideCircuit) -> list[Term]:
    rng, qubits = Random(0), range(circuit.num_qubits)
    if circuit.form and circuit.is_clifford:
        forward = circuit.form.back.inverse()
        chosen = sorted(rng.sample(qubits, min(len(qubits), _MOST_STABILIZERS)))
        return [
            Term(each.sign.real, tuple((q, "IXYZ"[each[q]]) for q in each.pauli_indices()))
            for each in map(forward.z_output, chosen)
        ]
    ends = {qubits[0], qubits[-1], *rng.sample(qubits, min(len(qubits), _MOST_LOCAL // 3))}
    local: list[Factors] = [((qubit, letter),) for qubit in sorted(ends) for letter in "ZXY"]
    joined = {
        qubit: gate.qubits[:2]
        for gate in circuit.gates
        if gate.qubits[1:]
        for qubit in gate.qubits[:2]
    }
    pairs = sorted({tuple(sorted(joined[qubit])) for qubit in ends & joined.keys()})
    local += [tuple((qubit, letter) for qubit in pair) for pair in pairs for letter in "ZX"]
    values = (circuit.expectation((Term(1.0, each),)) for each in local)
    return [Term(v, each) for v, each in zip(values, local, strict=True) if v is not None]


def _amplitudes(circuit: WideCircuit) -> list[Term]:
    state = circuit.sparse or {}
    keys = [key for key in sorted(state) if not key >> _INDEX_BITS][:_MOST_AMPLITUDES]
    return [Term(abs(state[key]), tuple((qubit, "X") for qubit in bits_in(key))) for key in keys]
