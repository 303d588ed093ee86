"""Asks MQT QCEC, in a process of its own, about circuits that are too wide to simulate."""

from __future__ import annotations

import importlib.util
import json
import math
import subprocess
import sys
from itertools import islice
from random import Random
from typing import Any

from qdiff import qasm
from qdiff.backends.machine import usable_memory
from qdiff.checking.equivalence.answer import Answer, Limits, Witness
from qdiff.checking.equivalence.pair import Pair
from qdiff.checking.equivalence.witnesses import candidates
from qdiff.checking.states import State
from qdiff.ir.circuit import Circuit
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.qasm.library import words
from qdiff_adapters.protocol import Accepts

_ACCEPTS = Accepts(
    words("x y z h s sdg t tdg sx p rx ry rz cx cy cz cp ccx swap"), frozenset({"ctrl"})
)
_PROOFS = ("equivalent", "equivalent_up_to_global_phase")
# QCEC's own thresholds are near 1e-8, and an overlap gives a distance to half its digits.
_FINEST_TOLERANCE = 1e-7
_SMALLEST_DISTANCE = 1e-4
_BASIS_TRIES = 16


def is_installed() -> bool:
    return bool(importlib.util.find_spec("mqt") and importlib.util.find_spec("mqt.qcec"))


def compare(pair: Pair, limits: Limits) -> Answer:
    """`pair` holds gates alone."""

    def undecided(why: str) -> Answer:
        size = f"{pair.first.size + pair.second.size:,} gates on {pair.width} qubits"
        return Answer("inconclusive", "qcec", f"{size} are too many to simulate{why}")

    if limits.timeout is None:
        return undecided("")
    if not is_installed():
        return undecided(". MQT QCEC may manage them: pip install 'qdiff-quantum[qcec]'")
    if limits.tolerance < _FINEST_TOLERANCE:
        return undecided(f", and QCEC cannot keep to a tolerance below {_FINEST_TOLERANCE:g}")
    states = _trial_states(len(pair.inputs), limits.seed)
    enough = max(limits.tolerance, _SMALLEST_DISTANCE)
    try:
        request = {
            "circuits": [_text(pair.first), _text(pair.second)],
            "ancillas": sorted(set(range(pair.width)) - set(pair.inputs)),
            "proofs": _PROOFS,
            "starts": [[(g.name, *g.qubits) for g in s.preparation(pair.inputs)] for s in states],
            "overlap": 1 - enough**2 / 2,
            "seed": limits.seed % 2**31 + 1,
            "seconds": limits.timeout,
            "memory": usable_memory() // 2,
        }
        reply = _ask(request, limits.timeout)
    except TooManyGates:
        return undecided("")
    except subprocess.TimeoutExpired:
        return undecided(f", and QCEC gave no answer in {limits.timeout:g} s (see --timeout)")
    if "error" in reply:
        return undecided(f", and QCEC failed: {reply['error']}")
    if reply["criterion"] in _PROOFS:
        return Answer("equivalent", "qcec", "proved by MQT QCEC", confidence=1.0)
    if "start" in reply:
        witness = Witness(states[reply["start"]], math.sqrt(2 - 2 * reply["overlap"]))
        return Answer("not equivalent", "qcec", "their output states differ", witness=witness)
    said = reply["criterion"].replace("_", " ")
    return undecided(f". QCEC says '{said}', and no input was found that is past the tolerance")


def _trial_states(count: int, seed: int) -> list[State]:
    """Basis states come first, since their decision diagrams tend to stay small."""
    rng = Random(seed)
    near_ones = candidates(count, (1 << count) - 1, seed)
    basis = [State.random(rng, count, "01") for _ in range(_BASIS_TRIES)]
    return list(dict.fromkeys([*islice(near_ones, 2), *basis, *near_ones]))


def _text(circuit: Circuit) -> str:
    return qasm.write(lower(circuit, _ACCEPTS).circuit, 3)


def _ask(request: dict[str, Any], timeout: float) -> dict[str, Any]:
    ended = subprocess.run(
        [sys.executable, "-P", "-m", "qdiff_adapters.qcec"],
        input=json.dumps(request),
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    if ended.returncode:
        last = ended.stderr.strip().rpartition("\n")[2]
        return {"error": last or f"its process ended with status {ended.returncode}"}
    reply: dict[str, Any] = json.loads(ended.stdout.splitlines()[-1])
    return reply
