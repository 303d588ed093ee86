"""A circuit's gates must keep the von Neumann entropy of a mixture of inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from qdiff.config.options import Options
from qdiff.ir.circuit import Gate
from qdiff.ir.matrices import Amplitudes
from qdiff.oracles import fragment, scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.exact import EXACT
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.workers import Route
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


class Entropy(Oracle):
    name = "entropy"

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        inputs = case.once(self.name, lambda: _mixture(case))
        return [Request(each, route, Probabilities(with_state=True)) for each in inputs]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        if not (change := _change(answers)):
            return answers[0].verdict("unsupported", "it gives no state")
        before, after = change
        if abs(after - before) <= _SENSITIVITY * answers[-1].tolerance:
            return None
        # One of the inputs must come out wrong, and the reference can say which.
        judged = (EXACT.judge(answer.case, [answer], options) for answer in answers)
        witness = next((each for each in judged if each.failed), answers[0].verdict("differ"))
        message = f"a mixture's entropy goes from {before:.6f} to {after:.6f} bits"
        return replace(witness, oracle=self, message=message)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        requests = self.plan(failure.case, failure.route, options)
        yield Check([each._replace(record="script") for each in requests], _script)


def _mixture(case: Case) -> list[Case]:
    gates, width = fragment.gates_of(case), case.circuit.num_qubits
    if not gates:
        return []
    qubits = sorted({qubit for gate in gates for qubit in gate.qubits})
    tilts = [[], *([Gate("h", (qubit,))] for qubit in dict.fromkeys((qubits[0], qubits[-1])))]
    return [fragment.measured(width, [*each, *fragment.scrambled(width), *gates]) for each in tilts]


def _change(answers: Sequence[Answer]) -> tuple[float, float] | None:
    states = [answer.state for answer in answers if answer.state is not None]
    if len(states) < len(answers):
        return None
    overlaps = np.array([[np.vdot(first, second) for second in states] for first in states])
    return _entropy(_OVERLAPS[: len(states), : len(states)]), _entropy(overlaps)


def _entropy(overlaps: Amplitudes) -> float:
    """In bits, of an even mixture: it has the spectrum of the states' overlaps."""
    spectrum = np.linalg.eigvalsh(overlaps / len(overlaps))
    spectrum = spectrum[spectrum > 0]
    return float(-spectrum @ np.log2(spectrum))


def _script(answers: Sequence[Answer]) -> str | None:
    if not (all(each.reply.expressions for each in answers) and (change := _change(answers))):
        return None
    before, after = change
    runs = (f"{each.reply.script}states.append({scripts.vector(each)})\n\n" for each in answers)
    test = f"not abs(entropy - {before:.12f}) < {abs(after - before) / 2:.2g}"
    return "".join(
        ["import numpy as np\n\nstates = []\n\n", *runs, _ENDING.format(before=before)]
    ) + scripts.fail_if(test, "gates cannot change it")


ENTROPY = Entropy()
