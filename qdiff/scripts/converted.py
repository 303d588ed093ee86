"""These scripts show a wrong conversion by the two SDKs' matrices, or by the target's simulator."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from qdiff.checks import Answer, Case, Request, ScriptDraft, Verdict
from qdiff.checks.compiled_output import Output
from qdiff.checks.oracle import WRONG
from qdiff.checks.other_inputs import free_qubits, general_turns
from qdiff.config.options import Options
from qdiff.ir.compact import active_qubits, is_static, renumber, used_bits
from qdiff.ir.matrices import unitary
from qdiff.reference import Expected
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, script_shots
from qdiff.stats import total_variation
from qdiff_adapters.circuit import Barrier, Circuit, Measure, Register, rewrite
from qdiff_adapters.conversion_messages import Conversion, Convert, InTarget
from qdiff_adapters.protocol import Probabilities, Shots, Turns

_SHOTS = 2000
_STRAY = 0.05  # how far a simulator's shots may be from what the converted circuit means
_SIMULATORS = 3
_MATRIX_QUBITS = 4
_LEAST_LOSS = 1e-12

_Ending = Callable[[Answer, Expected], str | None]


def wrong_conversion(
    failure: Verdict, options: Options, source: Circuit | None, output: Output | None
) -> Iterator[ScriptDraft]:
    """Yields drafts by matrices, then by simulators on two inputs, and last one by neither."""
    conversion = failure.answer and failure.answer.reply.result
    assert isinstance(conversion, Conversion)
    if source and output and output.ends is not None:
        yield from _by_matrices(failure, source, output)
        free = sorted(active_qubits(source).intersection(free_qubits(source)))
        turned = dict(zip(output.ends, general_turns(source.num_qubits, free), strict=True))
        other_input = [turned.get(q, (0, 0)) for q in range(output.circuit.num_qubits)]
        pair = _in_target(source, output)
        for turns in ((), other_input):
            for simulator in conversion.simulators[:_SIMULATORS]:
                yield from _drafts(failure, options, pair, turns, simulator)
    yield ending_with(_same_circuit, Request(failure.ran, failure.route, Convert()))


def _by_matrices(failure: Verdict, source: Circuit, output: Output) -> Iterator[ScriptDraft]:
    """The SDKs' matrices must be as far apart as the reference's, or they show something else."""
    width, circuits = source.num_qubits, (source, output.circuit)
    is_in_place = list(output.ends or ()) == [*range(output.circuit.num_qubits)]
    if not (is_in_place and width <= _MATRIX_QUBITS and all(map(is_static, circuits))):
        return
    if len(free_qubits(source)) < width:
        return
    gates = ([op for op in each.body if not isinstance(op, Measure)] for each in circuits)
    right = abs(np.vdot(*(unitary(each, width) for each in gates))) / 2**width  # type: ignore[arg-type]
    loss = (1 - right) / 2

    def ending(answer: Answer) -> str | None:
        seen = math.hypot(*answer.reply.overlap or ())
        if loss < _LEAST_LOSS or abs(seen - right) > loss / 10:
            return None
        digits = max(2, 1 - math.floor(math.log10(loss)))
        return (
            f"assert abs(overlap) > {1 - loss:.{digits}f}, "
            f'f"{WRONG}: the two matrices overlap by {{abs(overlap):.{digits}f}}, not 1"\n'
        )

    yield ending_with(ending, Request(failure.ran, failure.route, Convert(with_overlap=True)))


def _in_target(source: Circuit, output: Output) -> tuple[Case, Case]:
    """Returns what is right and what was made, both on the qubits and bits of the latter."""
    made, bits = output.circuit, dict(output.bits or {})
    outputs = tuple(Register(f"b{bit}", bit, 1) for bit in sorted(bits.values()))
    for count, bit in enumerate(sorted(used_bits(source.body) - bits.keys())):
        bits[bit] = made.num_bits + count
    body = rewrite(source.body, lambda op: () if isinstance(op, Barrier) else (op,))
    body = renumber(body, dict(enumerate(output.ends or ())), bits)
    width = max([made.num_bits, *(bit + 1 for bit in bits.values())])
    right = Circuit(made.qubit_registers, outputs, width, body)
    return Case.as_it_is(right), Case.as_it_is(replace(made, bit_registers=outputs))


def _drafts(
    failure: Verdict, options: Options, pair: tuple[Case, Case], turns: Turns, simulator: str
) -> Iterator[ScriptDraft]:
    right, made = (each.on_input(turns) for each in pair)
    expected, meant = right.simulated(), made.simulated()
    if not (isinstance(expected, Expected) and isinstance(meant, Expected)):
        return

    def draft(query: Probabilities | Shots, ending: _Ending) -> ScriptDraft:
        def write(answers: Sequence[Answer]) -> str | None:
            answer = replace(answers[0], request=Request(right, failure.route, query))
            if not (answer.reply.status == "ok" and answer.reply.expressions):
                return None
            lines = ending(answer, expected) if _runs_it_rightly(answer, meant) else None
            return lines and f"{answer.reply.script}\n{lines}"

        sent = failure.ran.on_input(turns)
        return ScriptDraft(
            [Request(sent, failure.route, InTarget(query, simulator), "script")], write
        )

    exact = Probabilities(with_state=True)
    if expected.state is not None and meant.state is not None:
        yield draft(exact, _if_apart(last_lines.overlap))
        yield draft(exact, _if_apart(last_lines.state))
    distance = total_variation(expected.probabilities, meant.probabilities)
    if distance > (failure.detail.tolerance or 0):
        yield draft(script_shots(_SHOTS, options), last_lines.share)
        yield draft(exact, last_lines.probabilities)


def _if_apart(ending: _Ending) -> _Ending:
    return lambda answer, right: (
        None if last_lines.is_close(answer, right) else ending(answer, right)
    )


def _runs_it_rightly(answer: Answer, meant: Expected) -> bool:
    """Says whether the simulator gives what the converted circuit means, and adds no fault."""
    is_drawn = isinstance(answer.request.query, Shots)
    gap = total_variation(answer.distribution, meant.probabilities)
    if gap > (_STRAY if is_drawn else answer.tolerance):
        return False
    return answer.state is None or meant.state is None or last_lines.is_close(answer, meant)


def _same_circuit(answer: Answer) -> str | None:
    """Returns lines that fail on this very circuit, for want of a simulator that shows why."""
    listing = answer.reply.expressions
    return listing and (
        f"listed = {listing.values}\nwrong = {listing.reads}\n"
        f'assert listed != wrong, f"{WRONG}: this is not the circuit that went in:\\n{{listed}}"\n'
    )
