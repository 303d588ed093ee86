"""Steps that promise to keep the global phase must keep it.

The state after them is held to the state before them, on the same simulator. That leaves out the
phase conventions of OpenQASM and of lowering, and needs no reference.
"""

from __future__ import annotations

import cmath
from collections.abc import Iterator
from dataclasses import replace

from qdiff.checks import Answer, Detail, Guard, ScriptDraft, Task, Verdict, failed
from qdiff.checks.oracle import WRONG
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff.workers.user_pass import user_passes
from qdiff_adapters.protocol import Probabilities


class Phase(Guard):
    """This guard reads the overlap of the two states, which the worker takes."""

    name = "phase"
    fault = "wrong global phase"
    order = 70
    message_tells_cause = True  # the pass is a narrow enough place
    shows_in_outcomes = False

    def objection(self, answer: Answer) -> Verdict | None:
        if answer.reply.overlap is None:
            return None
        if any(gate.library and not gate.library.HAS_PHASE for gate in answer.case.gates()):
            return None  # such as a Clifford, whose tableau holds none
        overlap, tolerance = complex(*answer.reply.overlap), 2 * answer.tolerance  # of two states
        # A state that is wrong in more than its phase is for the oracle that asked.
        if answer.was_changed or abs(overlap - 1) <= tolerance:
            return None
        message = f"the global phase has moved by {cmath.phase(overlap):.3g}"
        detail = Detail(state_distance=abs(overlap - 1), tolerance=tolerance)
        # A user's pass is there to have its promise tested, and has further checks ahead of it.
        is_incidental = not user_passes(answer.route)
        return replace(failed(answer, self, message, detail), is_incidental=is_incidental)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def could_object_to(self, agreement: Verdict) -> bool:
        return bool(agreement.answer and agreement.answer.reply.overlap)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        yield ending_with(_overlap, rerun(failure, Probabilities(True, with_earlier=True)))


def _overlap(answer: Answer) -> str | None:
    before, after, overlap = answer.reply.earlier, answer.reply.expressions, answer.reply.overlap
    if not (before and after and overlap):
        return None
    gap = abs(complex(*overlap) - 1)
    if last_lines.is_rounding(gap, answer):
        return None
    width = answer.case.circuit.num_qubits
    is_in_place = before.places == after.places and last_lines.literal_places(after.places)
    if is_in_place and all(each.qubits == width for each in answer.reply.sizes):
        product = f"overlap = np.vdot({before.values}, {after.values})\n"
    else:
        product = (
            last_lines.in_order("before", before.values, before.places, width)
            + last_lines.in_order("after", after.values, after.places, width)
            + "overlap = np.vdot(before, after)\n"
        )
    return (
        f"{last_lines.numpy(answer)}{product}"
        f"assert abs(overlap - 1) < {gap / 2:.2g}, "
        f'f"{WRONG}: the global phase has moved by {{abs(np.angle(overlap)):.3g}}"\n'
    )
