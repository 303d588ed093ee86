"""A circuit's gates must keep the von Neumann entropy of a mixture of inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from qdiff.checks import (
    Answer,
    Case,
    Law,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    failed,
    held,
    unitary_part,
    untested,
)
from qdiff.ir.matrices import Amplitudes
from qdiff.oracles.exact import EXACT
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff_adapters.circuit import Gate
from qdiff_adapters.protocol import Probabilities

# Of |0...0> and of two states with one qubit in |+>, before a unitary that they all share.
_ROOT = np.sqrt(0.5)
_OVERLAPS = np.array([[1, _ROOT, _ROOT], [_ROOT, 1, 0.5], [_ROOT, 0.5, 1]], dtype=np.complex128)
# Entropy changes this much faster than the states, at most, for inputs that overlap so.
_SENSITIVITY = 30

_ENDING = """\
spectrum = np.linalg.eigvalsh(np.conj(states) @ np.transpose(states) / len(states))
entropy = -sum(p * np.log2(p) for p in spectrum if p > 0)
print("the entropy of an even mixture goes from {before:.6f} to", entropy)
"""


class Entropy(Law):
    """This law runs the gates on three inputs, and takes the entropy of their even mixture."""

    name = "entropy"
    order = 20

    def requests(self, task: Task) -> Sequence[Request]:
        inputs = task.case.once(self.name, lambda: _mixture(task.case))
        return [Request(each, task.route, Probabilities(with_state=True)) for each in inputs]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        if not (change := _change(answers)):
            return untested(answers[0], Untested.NOT_APPLICABLE, "it gives no state")
        before, after = change
        if abs(after - before) <= _SENSITIVITY * answers[-1].tolerance:
            return held(answers[0])
        message = f"a mixture's entropy goes from {before:.6f} to {after:.6f} bits"
        # One of the inputs must come out wrong, and the reference can say which.
        for answer in answers:
            if (witness := EXACT.judge(task.of(answer.case), [answer])).has_failed:
                return replace(witness, oracle=self, message=message)
        return failed(answers[0], self, message)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        yield ScriptDraft([each._replace(record="script") for each in self.requests(task)], _script)


def _mixture(case: Case) -> list[Case]:
    gates, width = unitary_part.gates_of(case), case.circuit.num_qubits
    if not gates:
        return []
    qubits = sorted({qubit for gate in gates for qubit in gate.qubits})
    tilts = [[], *([Gate("h", (qubit,))] for qubit in dict.fromkeys((qubits[0], qubits[-1])))]
    return [
        unitary_part.measured(width, [*each, *unitary_part.scrambled(width), *gates])
        for each in tilts
    ]


def _change(answers: Sequence[Answer]) -> tuple[float, float] | None:
    states = [answer.state for answer in answers if answer.state is not None]
    if len(states) < len(answers):
        return None
    overlaps = np.array([[np.vdot(first, second) for second in states] for first in states])
    return _entropy(_OVERLAPS[: len(states), : len(states)]), _entropy(overlaps)


def _entropy(overlaps: Amplitudes) -> float:
    """Returns the bits of entropy of an even mixture, whose spectrum is that of the overlaps."""
    spectrum = np.linalg.eigvalsh(overlaps / len(overlaps))
    spectrum = spectrum[spectrum > 0]
    return float(-spectrum @ np.log2(spectrum))


def _script(answers: Sequence[Answer]) -> str | None:
    if not (all(each.reply.expressions for each in answers) and (change := _change(answers))):
        return None
    before, after = change
    runs = (f"{each.reply.script}states.append({last_lines.vector(each)})\n\n" for each in answers)
    test = f"not abs(entropy - {before:.12f}) < {abs(after - before) / 2:.2g}"
    return "".join(
        ["import numpy as np\n\nstates = []\n\n", *runs, _ENDING.format(before=before)]
    ) + last_lines.fail_if(test, "gates cannot change it")
