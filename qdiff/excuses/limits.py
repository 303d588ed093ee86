"""Running out of time, memory or stack is no fault where the circuit is large."""

from __future__ import annotations

import re
from dataclasses import replace

from qdiff.checks import Answer, Task, Verdict
from qdiff.config.options import Options
from qdiff.oracles.crash import Crash
from qdiff.reference import Expected
from qdiff.results.status import Untested
from qdiff.workers.worker import as_only_slow

_SMALL_QUBITS = 16
_TINY_QUBITS = 10  # whose unitary takes 16 MiB
_FEW_TURNS = 100_000  # an SDK may unroll a large power
_SHALLOW = 100  # a worker has 50 frames of stack for each


def by_limit(task: Task, verdict: Verdict) -> Verdict | None:
    """Excuses a request that was past a stated limit, and a large circuit that was too much."""
    answer = verdict.answer
    if not answer or not (
        type(verdict.oracle) is Crash or verdict.ending is Untested.ADAPTER_FAULT
    ):
        return None
    if is_past_a_limit(answer, task.options):
        why = answer.reply.message
    elif is_only_slow(answer, task.options):
        why = as_only_slow(answer.reply).message
    elif _nests_too_deeply(answer):
        why = "it nests too deeply for the SDK"
    else:
        return None
    return replace(verdict, ending=Untested.LIMIT, message=why, oracle=None)


def is_past_a_limit(answer: Answer, options: Options) -> bool:
    """Says whether a limit was met, other than that on memory by a circuit that needs none."""
    reply = answer.reply
    if not reply.is_out_of_memory:
        return reply.status == "limit"
    qubits = max([answer.given.num_qubits, *(each.qubits for each in reply.sizes)])
    operations = max([answer.given.size, *(each.operations for each in reply.sizes)])
    is_short = operations <= options.effort.hang_operations and answer.case.winding < _FEW_TURNS
    return not (qubits <= _TINY_QUBITS and is_short)


def is_only_slow(answer: Answer, options: Options) -> bool:
    """Says whether the worker ran out of time on a circuit too large to call that a hang."""
    if answer.reply.status != "timeout":
        return False
    case = answer.case
    if (
        answer.given.size > options.effort.hang_operations
        or case.circuit.num_qubits > _SMALL_QUBITS
    ):
        return True
    return case.has_loop and not isinstance(case.simulated(), Expected)  # it may never end


def _nests_too_deeply(answer: Answer) -> bool:
    if not (answer.reply.raised_in or "").startswith("RecursionError"):
        return False
    text = answer.case.text if answer.catalogue.imports(answer.route) else ""
    # All that an SDK might nest: operations, a condition's bits, brackets and operators.
    brackets = len(re.findall(r"[-+*/({]", text))
    sizes = answer.given.size, answer.given.num_bits, brackets, len(answer.case.gates())
    return max(sizes) > _SHALLOW
