"""This module asks MQT QCEC, in its own process, about circuits too wide to simulate.

Only its ZX rewriting counts as a proof. Its decision diagrams round small entries away: on 26
qubits they take Grover's reflection for the identity.
"""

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
from qdiff.equiv.conclusion import Conclusion, Limits, Witness
from qdiff.equiv.pair import Pair, gates_of, readout
from qdiff.equiv.witnesses import candidates
from qdiff.inputs.states import State
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.ir.modifiers import undone
from qdiff.qasm.library import words
from qdiff.workers.machine import usable_memory
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.protocol import Accepts

_ACCEPTS = Accepts(
    words("x y z h s sdg t tdg sx p rx ry rz cx cy cz cp ccx swap"), frozenset({"ctrl"})
)
_PLAIN = Accepts(words("x z h s sdg t tdg p rx ry rz cx cz swap"))
_WIDEST_SPELLED_OUT = 6  # qubits of one gate
_ERROR_A_GATE = 1e-10  # QCEC rounds angles, by less than this
_SMALLEST_DISTANCE = 1e-4  # an overlap gives a distance to half its digits
_BASIS_TRIES = 16
_SECONDS_TO_DOUBT = 5  # for seeking an input, once the diagrams have been found equal
_NO_INPUT = "no input was found that shows it"
_UNPROVED = (
    "QCEC's decision diagrams are equal. That is no proof: they round away a difference that is "
    "confined to a few of the many possible inputs"
)
_SAME_READINGS = (
    "with a random phase for each bit, QCEC's ZX rewriting finds that they measure the same. "
    "That is no proof: two outcomes could draw phases too close to tell apart"
)


def is_installed() -> bool:
    return bool(importlib.util.find_spec("mqt") and importlib.util.find_spec("mqt.qcec"))


def compare(pair: Pair, limits: Limits, proof_only: bool = False) -> Conclusion:
    """Asks QCEC about a pair of gates alone. Each of three stages gets a third of the time."""

    def undecided(why: str = "") -> Conclusion:
        size = f"{pair.first.size + pair.second.size:,} gates on {pair.width} qubits"
        return Conclusion("inconclusive", "qcec", f"{size} are too many to simulate{why}")

    if limits.timeout is None:
        return undecided()
    if not is_installed():
        return undecided(". MQT QCEC may manage them: pip install 'qdiff-quantum[qcec]'")
    try:
        circuits = [lower(each, _ACCEPTS).circuit for each in (pair.first, pair.second)]
    except TooManyGates:
        return undecided()
    texts, seconds = [qasm.write(each, 3) for each in circuits], limits.timeout / 3
    if _rewrites_to_identity(circuits, limits, seconds):
        return Conclusion("equivalent", "qcec", "proved by QCEC's ZX rewriting", confidence=1.0)
    if proof_only:
        return undecided()
    ancillas = sorted(set(range(pair.width)) - set(pair.inputs))
    diagrams = _ask(
        limits, "decision diagrams", seconds, circuits=texts, checker="diagrams", ancillas=ancillas
    )
    states = _trial_states(len(pair.inputs), limits.seed)
    found = _ask(
        limits,
        "search for a telling input",
        min(seconds, _SECONDS_TO_DOUBT) if diagrams.get("equal") else seconds,
        circuits=texts,
        starts=[[(g.name, *g.qubits) for g in s.preparation(pair.inputs)] for s in states],
        overlap=1 - max(limits.tolerance, _SMALLEST_DISTANCE) ** 2 / 2,
    )
    if "start" in found:
        witness = Witness(states[found["start"]], math.sqrt(2 - 2 * found["overlap"]))
        return Conclusion("not equivalent", "qcec", "their output states differ", witness=witness)
    if diagrams.get("equal"):
        return Conclusion("no difference found", "qcec", _UNPROVED)
    if "error" in diagrams:
        return undecided(f", and QCEC {diagrams['error']}")
    why = f"the search for an input {found['error']}" if "error" in found else _NO_INPUT
    return undecided(f". QCEC's decision diagrams differ, but {why}")


def same_readings(pair: Pair, limits: Limits) -> Conclusion | None:
    """Looks for evidence of equal outcomes, for circuits whose states differ.

    Turn each measured qubit by its bit's random angle, and undo the circuit. The eigenspaces of
    that unitary are the outcomes, so two circuits that give the same one read every input alike.
    """
    if not pair.is_static:
        return None
    rng = Random(limits.seed)
    angles = [rng.uniform(0.1, 3) for _ in pair.first.output_bits]
    conjugates = []
    for circuit in (pair.first, pair.second):
        gates, bits = gates_of(circuit), zip(readout(circuit), angles, strict=True)
        turns = [Gate("p", (qubit,), (angle,)) for qubit, angle in bits if qubit is not None]
        conjugates.append([*gates, *turns, *undone(gates)])
    turned = pair.with_gates(*conjugates).without_idle_qubits()[0]
    if compare(turned, limits, proof_only=True).verdict != "equivalent":
        return None
    return Conclusion("no difference found", "qcec", _SAME_READINGS)


def _rewrites_to_identity(circuits: list[Circuit], limits: Limits, seconds: float) -> bool:
    """Says whether ZX rewriting proves the circuits equal.

    ZX knows few controlled gates, and would take ancillas for garbage, so it is told of none.

    What holds on all inputs holds where the ancillas are 0, too.
    """
    gates = [op for circuit in circuits for op in circuit.body if isinstance(op, Gate)]
    if any(len(gate.qubits) > _WIDEST_SPELLED_OUT for gate in gates):
        return False
    try:
        plain = [lower(circuit, _PLAIN).circuit for circuit in circuits]
    except TooManyGates:
        return False
    if sum(circuit.size for circuit in plain) * _ERROR_A_GATE > limits.tolerance:
        return False
    texts = [qasm.write(circuit, 3) for circuit in plain]
    reply = _ask(limits, "ZX rewriting", seconds, circuits=texts, checker="zx", ancillas=[])
    return bool(reply.get("equal"))


def _trial_states(count: int, seed: int) -> list[State]:
    """Returns inputs to try, basis states first, as their decision diagrams tend to stay small."""
    rng = Random(seed)
    near_ones = candidates(count, (1 << count) - 1, seed)
    basis = [State.random(rng, count, "01") for _ in range(_BASIS_TRIES)]
    # Half of each lies in a state that algorithms like to reflect about.
    halves = [State(letter * (count - 1) + "0") for letter in "+-" if count]
    return list(dict.fromkeys([*islice(near_ones, 2), *halves, *basis, *near_ones]))


def _ask(limits: Limits, task: str, seconds: float, **request: Any) -> dict[str, Any]:
    try:
        ended = subprocess.run(
            [sys.executable, "-P", "-m", "qdiff_adapters.qcec"],
            input=json.dumps({**request, "seconds": seconds, "memory": usable_memory() // 2}),
            capture_output=True,
            text=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        limits.on_timeout(f"{task} ({seconds:.3g} s)")
        return {"error": "ran out of time (see --timeout)"}
    if ended.returncode:
        last = ended.stderr.strip().rpartition("\n")[2]
        return {"error": f"failed: {last or f'its process ended with {ended.returncode}'}"}
    reply: dict[str, Any] = json.loads(ended.stdout.splitlines()[-1])
    return reply
