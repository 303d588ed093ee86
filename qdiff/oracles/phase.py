"""Steps that promise to keep the global phase must keep it.

The state after them is held to the state before them, on the same simulator. That leaves out the
phase conventions of OpenQASM and of lowering, and needs no reference.
"""

from __future__ import annotations

import cmath
from collections.abc import Iterator, Sequence

from qdiff.config.options import Options
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff_adapters.protocol import Probabilities


class Phase(Oracle):
    name = "phase"
    is_telling = True  # the pass is a narrow enough place
    shows_in_outcomes = False

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        (answer,) = answers
        if answer.reply.overlap is None:
            return None
        if any(gate.library and not gate.library.HAS_PHASE for gate in case.gates()):
            return None  # such as a Clifford, whose tableau holds none
        overlap, tolerance = complex(*answer.reply.overlap), 2 * answer.tolerance  # of two states
        # A state that is wrong in more than its phase is for the oracle that asked.
        if answer.was_changed or abs(overlap - 1) <= tolerance:
            return None
        message = f"the global phase has moved by {cmath.phase(overlap):.3g}"
        figures = {"state_distance": abs(overlap - 1), "tolerance": tolerance}
        return answer.verdict("differ", message, oracle=self, **figures)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        yield scripts.ending_with(_overlap, failure, Probabilities(True, with_earlier=True))


def _overlap(answer: Answer) -> str | None:
    before, after, overlap = answer.reply.earlier, answer.reply.expressions, answer.reply.overlap
    if not (before and after and overlap):
        return None
    return (
        f"{scripts.numpy(answer)}\n"
        "def in_order(state, places):  # where each qubit is, from the most significant\n"
        "    axes = np.reshape(state, [2] * (np.size(state).bit_length() - 1))\n"
        "    axes = np.moveaxis(axes, list(places), range(len(places)))\n"
        "    return axes.reshape(2 ** len(places), -1)[:, 0]\n\n\n"
        f"before = in_order({before.values}, {before.places})\n"
        f"after = in_order({after.values}, {after.places})\n"
        "overlap = np.vdot(before, after)\n"
        'print("the global phase has moved by", np.angle(overlap))\n'
    ) + scripts.fail_if(
        f"not abs(overlap - 1) < {abs(complex(*overlap) - 1) / 2:.2g}", "the global phase is lost"
    )


PHASE = Phase()
