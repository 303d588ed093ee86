"""The state that a program got must be one that the circuit leaves after the reported outcome."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from qdiff import reference
from qdiff.checks import Answer, Detail, Oracle, Place, Task, Verdict, failed, held, untested
from qdiff.ir.matrices import Amplitudes
from qdiff.oracles.exact import LOOSEST_TOLERANCE
from qdiff.reference.branches import Branches
from qdiff.reference.density import unravelled
from qdiff.reference.subsystems import branches_after
from qdiff.results.status import Untested
from qdiff_adapters.circuit import Circuit, has_channel
from qdiff_adapters.recorded_calls import FinalState

_LEAST_CHANCE = 1e-18  # of an outcome that can come
_LEAST_AMPLITUDE = 1e-7  # of a branch; a density matrix leaves rounding of its square


class RecordedState(Oracle):
    """This oracle holds a state vector or a density matrix to the reference's branches."""

    name = "final state"
    fault = "wrong state"
    shows_in_outcomes = False

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), circuit = answers, task.case.written
        result, place = answer.reply.result, Place("simulate", answer.reply.part)
        assert isinstance(result, FinalState)
        values, side = np.frombuffer(result.values, dtype=np.complex128), 1 << circuit.num_qubits
        if len(values) not in (side, side * side):
            message = f"a state of {circuit.num_qubits} qubits has {len(values):,} entries"
            return failed(answer, self, message, place=place)
        try:
            branches = _branches(circuit, result)
        except reference.OutOfReach as error:
            return untested(answer, Untested.OUT_OF_REACH, str(error))
        chance = float(np.vdot(branches, branches).real)
        if chance < _LEAST_CHANCE:
            return failed(answer, self, "the outcome that it reports cannot come", place=place)
        gap = _gap(values, branches / np.sqrt(chance), result.is_mixture)
        # Collapsing onto a rare outcome magnifies the rounding before it.
        tolerance = 2 * answer.tolerance / math.sqrt(least_step(chance, len(result.outcome)))
        detail = Detail(state_distance=gap, tolerance=tolerance)
        if not gap <= tolerance:
            return failed(answer, self, f"the state is off by {gap:.3g}", detail, place)
        if tolerance > LOOSEST_TOLERANCE:
            why = f"its precision allows an error of {tolerance:.2g} here"
            return untested(answer, Untested.TOO_COARSE, why, detail)
        return held(answer, detail)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name


def least_step(chance: float, bits: int) -> float:
    """Returns the outcome's chance, as a share of what it would be if all were as likely."""
    return min(1.0, chance * 2.0 ** min(bits, 100))


def final_branches(circuit: Circuit) -> Branches:
    """Returns the states that the whole circuit may leave. Raises OutOfReach."""
    reference.check_reach(circuit)
    follow = unravelled if has_channel(circuit.body) else branches_after
    return follow(circuit.body, circuit).merged()


def _branches(circuit: Circuit, result: FinalState) -> Amplitudes:
    """Returns a row for each state that has the outcome, in the result's order of qubits."""
    branches = final_branches(circuit)
    fits = [
        all(int(key) >> bit & 1 == value for bit, value in result.outcome) for key in branches.keys
    ]
    states: Amplitudes = branches.states[np.array(fits)].transpose(
        0, *(qubit + 1 for qubit in result.qubits)
    )
    return states.reshape(len(states), 1 << circuit.num_qubits)


def _gap(values: Amplitudes, branches: Amplitudes, is_mixture: bool) -> float:
    """Returns how far the state is from the branches' mixture, or else from their span."""
    side = branches.shape[1]
    if is_mixture and len(values) > side:
        return float(np.linalg.norm(values.reshape(side, side) - branches.T @ branches.conj()))
    _, sizes, rows = np.linalg.svd(branches, full_matrices=False)
    basis = rows[sizes > _LEAST_AMPLITUDE]
    if len(values) == side:
        inside = basis.T @ (basis.conj() @ values)
        return float(np.linalg.norm(values - inside) + abs(np.linalg.norm(values) - 1))
    matrix = values.reshape(side, side)
    core = basis.conj() @ matrix @ basis.T
    flaws = [matrix - basis.T @ core @ basis.conj(), core - core.conj().T, np.trace(matrix) - 1]
    return float(sum(map(np.linalg.norm, flaws)))


RECORDED_STATE = RecordedState()
