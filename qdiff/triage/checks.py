"""The last lines of a reproducer, which compare what the SDK gave with what is right."""

from __future__ import annotations

import ast
import contextlib
import math
import pprint
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qdiff.ir.distribution import Distribution, side_by_side
from qdiff.ir.matrices import Amplitudes
from qdiff.oracles import Run, Verdict
from qdiff.oracles.exact import state_distance
from qdiff.oracles.runner import View
from qdiff.reference import Expected

WRONG = "WRONG"

_PLAIN_TO_SEE = 0.2  # counts are the easiest to read, where the difference is this large
_MAX_SHOTS = 200_000
_MAX_LISTED = 64
_LISTED_AMPLITUDES = 4


class Check(NamedTuple):
    view: View
    shots: int
    write: Callable[[Run], str | None]


def candidates(verdict: Verdict, expected: Expected | None) -> Iterator[Check]:
    """The ways to show this failure, the most readable first."""
    if verdict.oracle == "syntax" or verdict.exported:
        yield Check("exact", 0, lambda run: _export(run, verdict))
        return
    if verdict.oracle == "validity":
        yield Check("exact", 0, _sum_of_probabilities)
        yield Check("sampled", 100, _sum_of_counts)
    if verdict.oracle == "conservation":
        yield Check("exact", 0, _number_of_qubits)
    if expected is None:
        return
    gap = _gap(expected.probabilities, verdict.observed) if verdict.observed else 0.5
    # By Hoeffding's bound, a sound SDK then strays by half the gap once in a million runs.
    shots = math.ceil(2 * math.log(2e6 * _MAX_LISTED) / max(gap, 1e-6) ** 2 / 500) * 500
    counts = Check("sampled", shots, lambda run: _counts(run, expected, gap))
    if gap >= _PLAIN_TO_SEE:
        yield counts
    if verdict.oracle == "state":
        yield Check("exact", 0, lambda run: _state(run, expected))
    elif verdict.oracle != "sampled":
        yield Check("exact", 0, lambda run: _probabilities(run, expected))
    if gap < _PLAIN_TO_SEE and shots <= _MAX_SHOTS:
        yield counts


def _gap(expected: Distribution, observed: Distribution) -> float:
    ours, theirs = side_by_side(expected, observed)
    return float(np.abs(ours - theirs / (observed.total or 1)).max(initial=0.0))


def _fail_if(condition: str, message: str) -> str:
    return f'if {condition}:\n    raise SystemExit("{WRONG}: {message}")\n'


def _export(run: Run, verdict: Verdict) -> str | None:
    if verdict.offending_line:
        line = verdict.offending_line.strip()
        return f"print(exported)\ninvalid = {line!r}\n" + _fail_if(
            "invalid in [line.strip() for line in exported.splitlines()]",
            "this line is not valid OpenQASM",
        )
    lines = [each for each in (run.reply.text or "").splitlines() if each and each[:2] != "//"]
    return (
        "print(exported)\n"
        "# By the OpenQASM specification, this program does not do what the circuit does.\n"
        f"wrong = {pprint.pformat(lines, width=90)}\n"
    ) + _fail_if(
        'wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]',
        "the export means something else",
    )


def _weights(run: Run) -> str | None:
    """An expression for the probability of each basis state."""
    result = run.reply.result
    if not result:
        return None
    form = {"state": "np.abs(np.ravel({})) ** 2", "density": "np.diagonal({}).real"}
    return form.get(result["kind"], "np.ravel({})").format(result["values"])


def _numpy(run: Run) -> str:
    return "" if "import numpy as np\n" in (run.script or "") else "import numpy as np\n\n"


def _sum_of_probabilities(run: Run) -> str | None:
    weights = _weights(run)
    return weights and (
        f'{_numpy(run)}weights = {weights}\nprint(weights, "sum to", weights.sum())\n'
    ) + _fail_if(
        f"not (abs(weights.sum() - 1) <= {2 * run.tolerance:.1e} and weights.min() > -1e-6)",
        "these are no probabilities",
    )


def _number_of_qubits(run: Run) -> str | None:
    weights, result = _weights(run), run.reply.result
    if not (weights and result and result["kind"] != "probabilities"):
        return None
    return f"{_numpy(run)}qubits = len({weights}).bit_length() - 1\n" + _fail_if(
        f"qubits != {run.qubits}", f"the result is not one of {run.qubits} qubits"
    )


def _sum_of_counts(run: Run) -> str | None:
    assert run.reply.result
    values, shots = run.reply.result["values"], run.reply.shots
    total = f"sum({values}.values())" if run.reply.result["kind"] == "counts" else f"len({values})"
    return _fail_if(f"{total} != {shots}", f"{shots} shots were asked for")


def _comparison(expected: Distribution, observed: Distribution, margin: float) -> str:
    """Keys are spelled with the distribution's highest bit first."""
    keys = np.union1d(expected.keys, observed.keys)
    gaps = np.abs(expected.at(keys) - observed.at(keys) / (observed.total or 1))
    is_whole = len(expected.keys) <= _MAX_LISTED
    listed = expected.keys if is_whole else np.sort(keys[np.argsort(-gaps, kind="stable")[:8]])
    digits = max(3, 2 - math.floor(math.log10(margin)))
    table = {
        format(int(key), f"0{expected.width}b"): round(float(weight), digits)
        for key, weight in zip(listed, expected.at(listed), strict=True)
    }
    outcomes = "{*expected, *observed}" if is_whole else "expected"
    return (
        f"expected = {pprint.pformat(table, width=84, compact=True)}\n"
        'print("expected:", expected)\n'
        + (
            'print("observed:", dict(sorted(observed.items())))\n'
            if is_whole
            else 'print("observed:", {key: observed.get(key, 0) for key in expected})\n'
        )
        + f"gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {outcomes})\n"
        + _fail_if(f"not gap < {margin:.2g}", "the outcomes differ")
    )


def _over(distribution: Distribution, run: Run, bits: Sequence[int]) -> Distribution:
    """The distribution over these bits, the first of them highest."""
    outputs = run.case.circuit.output_bits
    return distribution.select([outputs.index(bit) for bit in reversed(bits)])


def _counts(run: Run, expected: Expected, gap: float) -> str | None:
    tally, right, seen = _tally(run, expected)
    noise = math.sqrt(math.log(2e6 * _MAX_LISTED) / 2 / run.reply.shots)
    margin = max(gap / 2, noise)
    if not right.width or _gap(right, seen) <= margin:
        return None
    return tally + _comparison(right, seen, margin)


def hellinger(run: Run, expected: Expected, verdict: Verdict) -> str:
    """For a device: midway between its bound and what was seen. Empty if that is too long."""
    tally, right, _ = _tally(run, expected)
    if len(right.keys) > 4 * _MAX_LISTED:
        return ""
    table = {format(key, f"0{right.width}b"): round(p, 6) for key, p in right.likeliest(2**10)}
    limit = ((verdict.tolerance or 0) + (verdict.distance or 0)) / 2
    return (
        f"{tally}expected = {pprint.pformat(table, width=84, compact=True)}\n"
        "overlap = sum((p * observed.get(key, 0)) ** 0.5 for key, p in expected.items())\n"
        "distance = max(0, 1 - overlap) ** 0.5\n"
        'print("Hellinger distance:", distance)\n'
    ) + _fail_if(f"distance > {limit:.3g}", "that is more than its noise explains")


def _tally(run: Run, expected: Expected) -> tuple[str, Distribution, Distribution]:
    """Lines that make `observed` of the shots; and in its keys, the right and the seen result."""
    reply, outputs = run.reply, set(run.case.circuit.output_bits)
    assert reply.result
    kept = [column for column, bit in enumerate(reply.columns) if bit in outputs]
    bits = [bit for bit in reply.columns if bit in outputs and bit is not None]
    right, seen = (_over(each, run, bits) for each in (expected.probabilities, run.distribution()))
    values = reply.result["values"]
    if reply.result["kind"] == "counts":
        loop, digits, weight = f"key, count in {values}.items()", 'key.replace(" ", "")', "count"
    else:
        loop, digits, weight = f"row in {values}", '"".join(str(int(bit)) for bit in row)', "1"
    picking = f'    key = "".join(key[column] for column in {kept})\n'
    lines = (
        f"observed = {{}}\nfor {loop}:\n    key = {digits}\n"
        + (picking if len(kept) < len(reply.columns) else "")
        + f"    observed[key] = round(observed.get(key, 0) + {weight} / {reply.shots}, 9)\n"
    )
    return lines, right, seen


def _probabilities(run: Run, expected: Expected) -> str | None:
    weights = _weights(run)
    if not weights or not run.reply.result:
        return None
    reads, bits = run.reply.result["reads"], run.case.circuit.output_bits[::-1]
    places = f"[{reads}.get(bit) for bit in {list(bits)}]"
    with contextlib.suppress(ValueError, SyntaxError):
        places = str([ast.literal_eval(reads).get(bit) for bit in bits])
    seen = run.distribution()
    margin = max(_gap(expected.probabilities, seen) / 2, run.tolerance / 2)
    return (
        f"{_numpy(run)}weights = {weights}\n"
        f"places = {places}  # the digit of an index that each bit reads\n"
        "observed = {}\n"
        "for index in np.flatnonzero(weights > 1e-15):\n"
        "    digits = np.binary_repr(index, len(weights).bit_length() - 1)\n"
        '    key = "".join("0" if place is None else digits[place] for place in places)\n'
        "    observed[key] = observed.get(key, 0) + float(weights[index])\n"
    ) + _comparison(expected.probabilities, seen, margin)


def _state(run: Run, expected: Expected) -> str | None:
    result, right, seen = run.reply.result, expected.state, run.reply.state
    if not result or right is None or seen is None or seen.size != right.size:
        return None
    indices = _telling_indices(right, seen)
    margin = state_distance(right[indices], seen[indices]) / 2
    if not margin:
        return None
    width, values = run.case.circuit.num_qubits, result["values"]
    digits = max(6, 3 - math.floor(math.log10(margin)))
    amplitudes = {int(index): complex(np.round(right[index], digits)) + 0 for index in indices}
    vector = f"np.ravel({values})"
    if result["kind"] == "density":
        vector = f"np.linalg.eigh({values})[1][:, -1]"
    return (
        f"{_numpy(run)}observed = {vector}\n"
        f"places = list({result['places']})  # where each qubit is, from the most significant\n"
        "axes = [2] * (len(observed).bit_length() - 1)\n"
        f"observed = np.moveaxis(observed.reshape(axes), places, range({width}))\n"
        f"amplitudes = {pprint.pformat(amplitudes, width=84, compact=True)}\n"
        "expected = np.array(list(amplitudes.values()))\n"
        f"observed = observed.reshape({1 << width}, -1)[list(amplitudes), 0]\n"
        "observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase\n"
        'print("expected:", expected)\nprint("observed:", observed.round(8))\n'
    ) + _fail_if(f"not np.linalg.norm(observed - expected) < {margin:.2g}", "the states differ")


def _telling_indices(right: Amplitudes, seen: Amplitudes) -> list[int]:
    """The largest amplitudes, which fix the global phase, and those that are then furthest off."""
    largest = np.argsort(-np.abs(right).round(9), kind="stable")[:_LISTED_AMPLITUDES]
    phase = np.exp(1j * np.angle(np.vdot(seen[largest], right[largest])))
    worst = np.argsort(-np.abs(right - phase * seen).round(9), kind="stable")[:_LISTED_AMPLITUDES]
    return sorted({*map(int, largest), *map(int, worst)})
