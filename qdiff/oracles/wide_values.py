"""A wide simulator's stabilizers, local values and amplitudes must be the reference's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

from qdiff.config.options import Options
from qdiff.ir.compact import is_static
from qdiff.ir.observables import Factors, Term, spell
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.oracles.wide_references import wide_circuit
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.cones import bits_in
from qdiff.workers import Route
from qdiff_adapters.protocol import Estimates, Values

AMPLITUDES = "amplitudes"
_MOST_STABILIZERS = 256
_MOST_LOCAL = 24
_MOST_AMPLITUDES = 16
_INDEX_BITS = 63  # SDKs number a basis state with a machine integer
_ROUNDING = 1e-6


@dataclass(frozen=True)
class WideValues(Oracle):
    estimator: str
    quantity: str

    name = "expectation"
    shows_in_outcomes = False
    is_wide = True

    def _known(self, case: Case) -> list[Term]:
        """Each string with its right value. For an amplitude, X on the qubits that are 1."""

        def work_out() -> list[Term]:
            circuit = wide_circuit(case) if is_static(case.circuit) else None
            known = _amplitudes if self.quantity == AMPLITUDES else _strings
            return known(circuit) if circuit else []

        return case.once(("wide", self.quantity), work_out)

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        strings = [term.factors for term in self._known(case)]
        asked = [[(1.0, "".join(p for _, p in each), [q for q, _ in each])] for each in strings]
        if asked and self.quantity != AMPLITUDES:
            # One more, which is not judged, keeps a simulator from dropping the other qubits.
            asked.append([(1.0, "Z" * case.circuit.num_qubits, [*range(case.circuit.num_qubits)])])
        return [Request(case, route, Estimates(self.estimator, asked))] if asked else []

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,), known = answers, self._known(case)
        assert isinstance(answer.reply.result, Values)
        numbers = np.frombuffer(answer.reply.result.numbers, dtype=np.complex128)[: len(known)]
        seen = np.abs(numbers) if self.quantity == AMPLITUDES else numbers.real
        gaps = np.nan_to_num(np.abs(seen - [term.weight for term in known]), nan=2.0)
        worst, tolerance = int(np.argmax(gaps)), _ROUNDING + 2 * answer.tolerance
        circuit = wide_circuit(case)
        method = "stabilizers" if circuit and circuit.is_clifford else "light cones"
        method = "sparse states" if self.quantity == AMPLITUDES else method
        note = f"judged by {method}, on {len(known)} values of {self.estimator}"
        verdict = answer.verdict("agree", distance=float(gaps[worst]), tolerance=tolerance)
        verdict = replace(verdict, notes=(*verdict.notes, note), method=method)
        if gaps[worst] <= tolerance:
            return verdict
        right, factors = known[worst]
        name = f"<{spell((Term(1.0, factors[:8]),))}{' ...' * bool(factors[8:])}>"
        if self.quantity == AMPLITUDES:
            name = f"the size of amplitude {sum(1 << qubit for qubit, _ in factors)}"
        message = f"{name} is {right:.6g}, but it gives {seen[worst]:.6g}"
        place: dict[str, Any] = {"stage": "simulate", "part": self.estimator, "entry": worst}
        return replace(verdict, status="differ", message=message, oracle=self, **place)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.estimator

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        query, entry, gap = failure.query, failure.entry, failure.distance
        assert isinstance(query, Estimates) and entry is not None and gap
        right = round(self._known(failure.case)[entry].weight, 12)
        picked = "abs(values[{}])" if self.quantity == AMPLITUDES else "np.ravel(values)[{}]"
        alone = query._replace(observables=[query.observables[entry], query.observables[-1]])
        for each, index in ((alone, 0), (query, entry)):
            ending = partial(
                scripts.two_numbers, observed=picked.format(index), expected=right, gap=gap
            )
            yield scripts.ending_with(ending, failure, each)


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
    values = (circuit.expectation((Term(1.0, each),)) for each in local)
    return [Term(v, each) for v, each in zip(values, local, strict=True) if v is not None]


def _amplitudes(circuit: WideCircuit) -> list[Term]:
    state = circuit.sparse or {}
    keys = [key for key in sorted(state) if not key >> _INDEX_BITS][:_MOST_AMPLITUDES]
    return [Term(abs(state[key]), tuple((qubit, "X") for qubit in bits_in(key))) for key in keys]
