"""Running out of time, memory or stack is no fault where the circuit is large."""

from __future__ import annotations

import math
import re
import sys
from collections import Counter
from dataclasses import replace

from qdiff.checks import Answer, Case, Plan, Task, Verdict
from qdiff.config.options import Options
from qdiff.excuses.reexamine import Reexamine
from qdiff.ir.compact import is_static
from qdiff.oracles.crash import Crash
from qdiff.reference import Expected
from qdiff.results.status import Failed, Untested
from qdiff.workers.pool import LEAST_MEMORY_CAP
from qdiff.workers.worker import as_only_slow
from qdiff_adapters.circuit import Gate, Operation, size_of
from qdiff_adapters.protocol import USER_PASS, Compilation, Probabilities, Shots

_SMALL_QUBITS = 16
_SMALL_GATE = 5  # qubits; a wider gate can take long to decompose
_MATRIX_QUBITS = 13  # no simulator that holds a matrix takes more
_TINY_QUBITS = 10  # whose unitary takes 16 MiB
_AMPLITUDE_BYTES = 16
_OPERATION_BYTES = 2**18  # far more than any SDK takes
_COPIES = 8  # of its largest array, that a stage may hold at once
_AMPLITUDES_A_SECOND = 10**6  # far fewer than any simulator updates
_ASKED_FOR = re.compile(r"allocate (\d+\.?\d*) ([KMGTPE])iB")
_FEW_TURNS = 100_000  # an SDK may unroll a large power
_SHALLOW = 100  # a worker has 50 frames of stack for each
# For each operation of the gate table, in the slowest SDK. A compiler has no such rate.
_SECONDS = {"build": 2e-4, "import": 1e-3, "export": 5e-4, "simulate": 2e-4}
_SECONDS_TO_PARSE_3 = 5e-3
_SHARE_OF_A_HANG = 1 / 20  # of the time-out, within which its job should have been done
_OF_EACH_KIND = 3  # of operation, in the excerpt of a circuit that ran out of time
_EXCERPT_SHARE = 1 / 5  # of the operations that a circuit with a hang may have


def by_limit(task: Task, verdict: Verdict) -> Verdict | None:
    """Excuses a request that was past a stated limit, and a large circuit that was too much."""
    answer = verdict.answer
    if not answer or not (
        type(verdict.oracle) is Crash or verdict.ending is Untested.ADAPTER_FAULT
    ):
        return None
    if is_past_a_limit(answer):
        why = answer.reply.message
    elif is_only_slow(answer, task.options):
        why = as_only_slow(answer.reply).message
    elif _nests_too_deeply(answer):
        why = "it nests too deeply for the SDK"
    else:
        return None
    return replace(verdict, ending=Untested.LIMIT, message=why, oracle=None)


def is_past_a_limit(answer: Answer) -> bool:
    """Says whether a limit was met, other than that on memory by a stage that needs little."""
    reply = answer.reply
    if not reply.is_out_of_memory:
        return reply.status == "limit"
    needed = _most_bytes(answer)
    if asked := _ASKED_FOR.search(reply.message):
        return needed >= max(LEAST_MEMORY_CAP, float(asked[1]) * 1024 ** " KMGTPE".index(asked[2]))
    return needed >= LEAST_MEMORY_CAP


def is_only_slow(answer: Answer, options: Options) -> bool:
    """Says whether the worker ran out of time in a stage with too much work to call that a hang."""
    if answer.reply.status != "timeout":
        return False
    case = answer.case
    is_long = answer.given.size > options.effort.hang_operations
    if is_long and _most_seconds(answer) > _SHARE_OF_A_HANG * options.timeout:
        return True
    if case.circuit.num_qubits <= _SMALL_QUBITS:
        return case.has_loop and not isinstance(case.simulated(), Expected)  # it may never end
    if _widest_gate(answer) > _SMALL_GATE or answer.reply.part == USER_PASS:
        return True
    if answer.reply.stage != "simulate":
        return False
    updates = _operations(answer) << _qubits(answer)
    return not _is_one_pass(answer) or updates > _AMPLITUDES_A_SECOND * options.timeout


def unless_an_excerpt_hangs(task: Task, verdict: Verdict, reexamine: Reexamine) -> Plan[Verdict]:
    """Returns the hang of a few of a long circuit's operations of each kind, if they have one."""
    answer, written = verdict.answer, verdict.case.written
    if not (answer and answer.reply.status == "timeout") or verdict.route.device:
        return verdict
    small = task.options.effort.hang_operations
    if answer.given.size <= small or not task.options.effort.second_chance:
        return verdict
    room, seen, body = _EXCERPT_SHARE * small, Counter[object](), []
    for operation in written.body:
        seen[_kind(operation)] += 1
        size = size_of([operation])
        if seen[_kind(operation)] <= _OF_EACH_KIND and size <= room:
            room -= size
            body.append(operation)
    excerpt = yield from reexamine(Case.of(replace(written, body=tuple(body))))
    return excerpt if excerpt.ending is Failed.HUNG else verdict


def _kind(operation: Operation) -> object:
    if isinstance(operation, Gate):
        return operation.name, *(each.kind for each in operation.modifiers)
    return type(operation)


def _most_seconds(answer: Answer) -> float:
    """Returns a generous bound on the time that the operations take, up to the stage that failed.

    A simulator's arithmetic is left out, since its own cost formula has been heard.
    """
    case, stage = answer.case, answer.reply.stage
    stages = [*answer.catalogue.stages(answer.route), "simulate"]
    stages = ["build", *stages[: stages.index(stage) + 1]] if stage in stages else ["build"]
    is_plain = isinstance(answer.request.query, Probabilities | Shots | Compilation)
    needs_synthesis = any(gate.modifiers or gate.library for gate in case.gates())
    if not is_plain or needs_synthesis or (stage == "simulate" and not _is_one_pass(answer)):
        return math.inf
    seconds = sum(_SECONDS.get(each, math.inf) for each in stages)
    if "import" in stages and case.program and case.program.version == 3:
        seconds += _SECONDS_TO_PARSE_3
    return seconds * _operations(answer)


def _most_bytes(answer: Answer) -> int:
    """Returns a generous bound on the memory that the failing stage could need."""
    qubits, operations, copies = _qubits(answer), _operations(answer), _COPIES
    if answer.case.winding >= _FEW_TURNS:
        operations += int(min(answer.case.winding, sys.maxsize))
    digits = 2 * _widest_gate(answer)  # of an index into the largest array
    if answer.reply.part == USER_PASS:  # which may take the whole unitary
        digits = 2 * qubits
    elif answer.reply.stage == "simulate":
        is_vector = _is_one_pass(answer) and qubits > _MATRIX_QUBITS
        digits = max(digits, qubits if is_vector else 2 * qubits)
        if not _is_one_pass(answer) and qubits > _TINY_QUBITS:
            copies += operations  # for its branches, or for a gradient
    return (copies * _AMPLITUDE_BYTES << digits) + operations * _OPERATION_BYTES


def _is_one_pass(answer: Answer) -> bool:
    """Says whether the simulator need only apply each gate once, to one dense array."""
    is_plain = isinstance(answer.request.query, Probabilities | Shots) and not answer.route.device
    is_dense = not answer.catalogue.simulator(answer.route).holds
    return is_plain and is_dense and is_static(answer.case.circuit)


def _qubits(answer: Answer) -> int:
    return max([answer.given.num_qubits, *(each.qubits for each in answer.reply.sizes)])


def _operations(answer: Answer) -> int:
    return max([answer.given.size, *(each.operations for each in answer.reply.sizes)])


def _widest_gate(answer: Answer) -> int:
    return max((len(gate.qubits) for gate in answer.case.gates()), default=0)


def _nests_too_deeply(answer: Answer) -> bool:
    if not (answer.reply.raised_in or "").startswith("RecursionError"):
        return False
    text = answer.case.text if answer.catalogue.imports(answer.route) else ""
    # All that an SDK might nest: operations, a condition's bits, brackets and operators.
    brackets = len(re.findall(r"[-+*/({]", text))
    sizes = answer.given.size, answer.given.num_bits, brackets, len(answer.case.gates())
    return max(sizes) > _SHALLOW
