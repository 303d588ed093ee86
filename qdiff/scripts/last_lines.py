"""A reproducer's last lines compare what the SDK gave with what is right."""

from __future__ import annotations

import ast
import contextlib
import math
import pprint
import re
from collections.abc import Collection, Sequence

import numpy as np

from qdiff.checks import Answer
from qdiff.checks.oracle import WRONG
from qdiff.ir.distribution import Distribution, side_by_side
from qdiff.ir.matrices import Amplitudes, state_distance
from qdiff.reference import Expected

MAX_LISTED = 64
_LISTED_AMPLITUDES = 4
_MAX_AMPLITUDES = 16
_ROUNDING = 1e-12
_ABOUT_READS = "# the digit of an index that each bit reads"
_SHOWN_BY_PRODUCT = {
    r"np\.vdot\(expected, (\w+)\)": "the state is",
    r"(\w+)\.inner\(expected\)": "the state is",
    r"np\.vdot\(expected, (np\.ravel\(\w+\)\[\[[\d, ]+\]\])\)": "those amplitudes are",
}


def largest_gap(expected: Distribution, observed: Distribution) -> float:
    ours, theirs = side_by_side(expected, observed)
    return float(np.abs(ours - theirs / (observed.total or 1)).max(initial=0.0))


def is_rounding(gap: float, answer: Answer) -> bool:
    """Says whether a sound SDK may be as far off, as when a fault has not struck in this run."""
    return gap <= max(_ROUNDING, answer.reply.error)


def fail_if(condition: str, message: str) -> str:
    test = ast.parse(condition, mode="eval").body
    match test:
        case ast.UnaryOp(ast.Not()):
            holds = condition.removeprefix("not ")
        case ast.Compare(left, [ast.NotEq()], right):
            holds = ast.unparse(ast.Compare(left, [ast.Eq()], right))
        case _:
            holds = ast.unparse(ast.UnaryOp(ast.Not(), test))
    return f'assert {holds}, "{WRONG}: {message}"\n'


def two_numbers(answer: Answer, observed: str, expected: complex, gap: float) -> str:
    return (
        f"{numpy(answer)}observed, expected = {observed}, {expected:.12g}\n"
        f"assert abs(observed - expected) < {gap / 2:.2g}, "
        f'f"{WRONG}: the value is {{observed}}, not {{expected}}"\n'
    )


def weights(answer: Answer) -> str | None:
    """Returns an expression for the probability of each basis state."""
    result = answer.reply.expressions
    if not result:
        return None
    form = {"state": "np.abs(np.ravel({})) ** 2", "density": "np.diagonal({}).real"}
    return form.get(result.kind, "np.ravel({})").format(result.values)


def numpy(answer: Answer) -> str:
    is_there = "import numpy as np" in (answer.reply.script or "").splitlines()
    return "" if is_there else "import numpy as np\n\n"


def vector(answer: Answer) -> str:
    """Returns an expression for the state."""
    assert answer.reply.expressions
    kind, values, *_ = answer.reply.expressions
    return f"np.linalg.eigh({values})[1][:, -1]" if kind == "density" else f"np.ravel({values})"


def _over(distribution: Distribution, answer: Answer, bits: Sequence[int]) -> Distribution:
    """Returns the distribution over these bits, the first of them highest."""
    outputs = answer.case.circuit.output_bits
    return distribution.select([outputs.index(bit) for bit in reversed(bits)])


def share(answer: Answer, expected: Expected, only: Collection[int] | None = None) -> str | None:
    """Returns lines that check the share of the outcome that is furthest off.

    `only` these bits count.
    """
    result, shots = answer.reply.expressions, answer.tally.shots
    assert result
    wanted = set(answer.case.circuit.output_bits if only is None else only)
    kept = {at: bit for at, bit in enumerate(result.columns) if bit is not None and bit in wanted}
    right, seen = (
        _over(each, answer, [*kept.values()])
        for each in (expected.probabilities, answer.distribution)
    )
    keys = np.union1d(right.keys, seen.keys)
    gaps = np.abs(right.at(keys) - seen.at(keys) / shots)
    margin = max(gaps.max(initial=0) / 2, math.sqrt(math.log(2e6) / 2 / shots))
    if not kept or gaps.max() <= margin:
        return None
    worst = int(np.lexsort((-right.at(keys), -gaps.round(2)))[0])
    outcome, chance = format(int(keys[worst]), f"0{len(kept)}b"), right.at(keys)[worst]
    is_whole = len(kept) == len(result.columns)
    if result.kind == "counts":
        key = 'key.replace(" ", "")'
        key = key if is_whole else f'"".join({key}[i] for i in {list(kept)})'
        hits = f'n for key, n in {result.values}.items() if {key} == "{outcome}"'
    else:
        row = "list(row)" if is_whole else f"[row[i] for i in {list(kept)}]"
        hits = f"{row} == {list(map(int, outcome))} for row in {result.values}"
    digits = max(2, 1 - math.floor(math.log10(margin)))
    right_share = f"{round(float(chance), digits):g}"
    return (
        f"share = sum({hits}) / {shots}\n"
        f"assert abs(share - {right_share}) < {margin:.2g}, "
        f'f"{WRONG}: {outcome} has {{share}} of the shots, not {right_share}"\n'
    )


def is_close(answer: Answer, expected: Expected) -> bool:
    right, seen = expected.state, answer.state
    if right is None or seen is None or seen.size != right.size:
        return False
    return state_distance(right, seen) <= answer.tolerance


def overlap(answer: Answer, expected: Expected) -> str | None:
    """Returns lines that check the overlap with the right state, in the SDK's own order.

    It returns None if they would be long, or too coarse.
    """
    result, right, seen = answer.reply.expressions, expected.state, answer.state
    width = answer.case.circuit.num_qubits
    if not result or right is None or seen is None or seen.size != right.size:
        return None
    places, loss = literal_places(result.places), state_distance(right, seen) ** 2 / 8
    if sorted(places) != list(range(width)) or answer.reply.sizes[-1].qubits != width:
        return None
    if not (
        loss > 20 * answer.reply.error and np.count_nonzero(right.round(12)) <= _MAX_AMPLITUDES
    ):
        return None
    if is_rounding(state_distance(right, seen), answer):
        return None
    digits = max(2, 1 - math.floor(math.log10(loss)))
    right = np.moveaxis(right.reshape([2] * width), range(width), places).ravel().round(digits + 2)
    state = vector(answer) if result.kind == "density" else result.values
    if len(right) > _MAX_AMPLITUDES:
        state, right = f"np.ravel({state})[{np.flatnonzero(right).tolist()}]", right[right != 0]
    return (
        f"{numpy(answer)}expected = [{', '.join(map(_amplitude, right.tolist()))}]\n"
        f"overlap = abs(np.vdot(expected, {state}))\n"
        f"assert overlap > {1 - loss:.{digits}f}, "
        f'f"{WRONG}: the overlap is {{overlap:.{digits}f}}, not 1"\n'
    )


def showing_the_state(script: str) -> str:
    """Returns the script with the state in its message, in place of the overlap.

    An overlap shows whether a shorter script sees the same. A reader wants the state itself.
    """
    for product, said in _SHOWN_BY_PRODUCT.items():
        script = re.sub(
            rf"^overlap = (abs\({product}\))\nassert overlap (> [\d.]+),.*",
            rf'assert \1 \3, f"{WRONG}: {said} {{\2}}"',
            script,
            flags=re.M,
        )
    return script


def _amplitude(value: complex) -> str:
    return re.sub(r"\.0$", "", repr(value + 0 if value.imag else value.real + 0)).strip("()")


def literal_places(text: str) -> list[int]:
    """Returns the places that the text lists, or none at all if the script computes them."""
    if found := re.fullmatch(r"range\(0, (\d+)\)", text):
        return list(range(int(found[1])))
    return list(ast.literal_eval(text)) if re.fullmatch(r"\[[\d, ]*\]", text) else []


def hellinger(answer: Answer, expected: Expected, limit: float) -> str:
    """Returns lines that check the Hellinger distance, or nothing if they would be too long."""
    tally, right, _ = _tally(answer, expected)
    if len(right.keys) > 4 * MAX_LISTED:
        return ""
    table = {format(key, f"0{right.width}b"): round(p, 6) for key, p in right.likeliest(2**10)}
    return (
        f"{tally}expected = {pprint.pformat(table, width=84, compact=True)}\n"
        "overlap = sum((p * observed.get(key, 0)) ** 0.5 for key, p in expected.items())\n"
        "distance = max(0, 1 - overlap) ** 0.5\n"
        'print("Hellinger distance:", distance)\n'
    ) + fail_if(f"distance > {limit:.3g}", "that is more than its noise explains")


def _tally(answer: Answer, expected: Expected) -> tuple[str, Distribution, Distribution]:
    """Returns lines that make `observed` of the shots, with the right and the seen result.

    Both results are in the keys of `observed`.
    """
    reply, outputs = answer.reply, set(answer.case.circuit.output_bits)
    assert reply.expressions
    kept = [column for column, bit in enumerate(reply.expressions.columns) if bit in outputs]
    bits = [bit for bit in reply.expressions.columns if bit in outputs and bit is not None]
    right, seen = (
        _over(each, answer, bits) for each in (expected.probabilities, answer.distribution)
    )
    values = reply.expressions.values
    if reply.expressions.kind == "counts":
        loop, digits, weight = f"key, count in {values}.items()", 'key.replace(" ", "")', "count"
    else:
        loop, digits, weight = f"row in {values}", '"".join(str(int(bit)) for bit in row)', "1"
    picking = f'    key = "".join(key[column] for column in {kept})\n'
    lines = (
        f"observed = {{}}\nfor {loop}:\n    key = {digits}\n"
        + (picking if len(kept) < len(reply.expressions.columns) else "")
        + f"    observed[key] = round(observed.get(key, 0) + {weight} / {answer.tally.shots}, 9)\n"
    )
    return lines, right, seen


def probabilities(answer: Answer, expected: Expected) -> str | None:
    """Returns lines that check the probability of the outcome that is furthest off."""
    if not answer.reply.expressions:
        return None
    right, seen = expected.probabilities, answer.distribution
    keys = np.union1d(right.keys, seen.keys)
    gaps = np.nan_to_num(np.abs(right.at(keys) - seen.at(keys) / (seen.total or 1)), nan=1.0)
    worst = int(np.argmax(gaps))
    margin = min(max(gaps[worst], answer.tolerance) / 2, 0.75 * gaps[worst])
    if is_rounding(gaps[worst], answer):
        margin = answer.tolerance
    outcome = format(int(keys[worst]), f"0{right.width}b")
    due = round(float(right.at(keys)[worst]), max(3, 2 - math.floor(math.log10(margin))))
    return (
        f"{numpy(answer)}weights = {weights(answer)}\n{_probability_of(outcome, answer)}"
        f"assert abs(probability - {due}) < {margin:.2g}, "
        f'f"{WRONG}: {outcome} has the probability {{probability}}, not {due}"\n'
    )


def _probability_of(outcome: str, answer: Answer) -> str:
    """Returns lines that sum the weights of an outcome, whose highest bit is first."""
    assert answer.reply.expressions
    reads, bits = answer.reply.expressions.reads, list(answer.case.circuit.output_bits[::-1])
    with contextlib.suppress(ValueError, SyntaxError, KeyError):
        digits = dict(zip([ast.literal_eval(reads)[bit] for bit in bits], outcome, strict=True))
        if len(digits) == len(bits):
            index = [digits.get(place, ":") for place in range(max(digits) + 1)]
            shape = (*[2] * len(index), -1)
            return f"probability = weights.reshape{shape}[{', '.join(index)}].sum()\n"
    return (
        f"reads = {reads}  {_ABOUT_READS}\n"
        "probability = 0\n"
        "for index in np.flatnonzero(weights):\n"
        "    digits = np.binary_repr(index, len(weights).bit_length() - 1)\n"
        f'    outcome = "".join(digits[reads[bit]] if bit in reads else "0" for bit in {bits})\n'
        f'    probability += weights[index] * (outcome == "{outcome}")\n'
    )


def reads_measurements(script: str) -> bool:
    """Says whether the script works out which qubit each bit reads, and so needs measurements."""
    return _ABOUT_READS in script


def state(answer: Answer, expected: Expected) -> str | None:
    """Returns lines that check a few amplitudes, up to a global phase."""
    result, right, seen = answer.reply.expressions, expected.state, answer.state
    if not result or right is None or seen is None or seen.size != right.size:
        return None
    indices = list(telling_amplitudes(right, seen))
    margin = state_distance(right[indices], seen[indices]) / 2
    if is_rounding(margin, answer):
        return None
    width, places = answer.case.circuit.num_qubits, literal_places(result.places)
    digits = max(6, 3 - math.floor(math.log10(margin)))
    amplitudes = ", ".join(map(_amplitude, right[indices].round(digits).tolist()))
    if sorted(places) == list(range(width)) and answer.reply.sizes[-1].qubits == width:
        numbers = np.moveaxis(np.arange(right.size).reshape([2] * width), places, range(width))
        picking = f"observed = {vector(answer)}[{numbers.ravel()[indices].tolist()}]\n"
    else:
        picking = in_order("ordered", vector(answer), result.places, width)
        picking += f"observed = ordered[{indices}]\n"
    return (
        f"{numpy(answer)}{picking}expected = [{amplitudes}]\n"
        "global_phase = np.exp(1j * np.angle(np.vdot(observed, expected)))\n"
        f"assert np.linalg.norm(observed * global_phase - expected) < {margin:.2g}, "
        f'f"{WRONG}: those amplitudes are {{observed.round({digits}) + 0}}"\n'
    )


def in_order(name: str, state: str, places: str, width: int) -> str:
    """Returns lines that name the state of the circuit's own qubits, the first of them highest."""
    return (
        f"{name} = np.reshape({state}, [2] * (np.size({state}).bit_length() - 1))\n"
        f"{name} = np.moveaxis({name}, {places}, range({width})).reshape({1 << width}, -1)[:, 0]\n"
    )


def telling_amplitudes(right: Amplitudes, seen: Amplitudes) -> dict[int, tuple[complex, complex]]:
    """Returns the largest amplitudes, which fix the global phase, and those then furthest off."""
    largest = np.argsort(-np.abs(right).round(9), kind="stable")[:_LISTED_AMPLITUDES]
    phase = np.exp(1j * np.angle(np.vdot(seen[largest], right[largest])))
    worst = np.argsort(-np.abs(right - phase * seen).round(9), kind="stable")[:_LISTED_AMPLITUDES]
    indices = sorted({*map(int, largest), *map(int, worst)})
    return {index: (complex(right[index]), complex(phase * seen[index])) for index in indices}
