"""These checks use a backend's shots alone, after Long and Zhao's for black-box programs.

Each trial takes a random Pauli eigenstate. It either shows a fault, or bounds how large one can be
on that input.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from qdiff.checks import Case, Oracle, Plan, Task, Verdict
from qdiff.equiv.conclusion import Conclusion, Witness, Wording
from qdiff.equiv.distances import widest_gaps
from qdiff.equiv.pair import Pair
from qdiff.inputs.states import LETTERS, OPPOSITES, State
from qdiff.ir.compact import renumber
from qdiff.ir.modifiers import undone
from qdiff.oracles.nonzero_share import CONFIDENCE, NonzeroShare
from qdiff.oracles.same_outcomes import SameOutcomes
from qdiff.plan import examine
from qdiff.results.status import Untested
from qdiff_adapters.circuit import Circuit, Gate, Measure, Operation, Register


class _Trial(NamedTuple):
    case: Case
    oracle: Oracle
    partner: State | None = None  # the other input, where it takes two


def _started(pair: Pair, circuit: Circuit, state: State) -> Circuit:
    return replace(circuit, body=(*state.preparation(pair.inputs), *circuit.body))


def _with_outputs(width: int, bits: int, body: Iterable[Operation], read: range) -> Case:
    """Returns a case whose outcome is the qubits `read`. `body` keeps its bits as scratch."""
    final = (Measure(qubit, bits + place) for place, qubit in enumerate(read))
    registers = (Register("q", 0, width),), (Register("c", bits, len(read)),)
    return Case.of(Circuit(*registers, bits + len(read), (*body, *final)))


def _swap_test(first: Circuit, second: Circuit) -> Case:
    """Returns a swap test of the two circuits, which reads 1 with chance (1 - overlap) / 2."""
    width, probe = first.num_qubits, 2 * first.num_qubits
    bits = {bit: first.num_bits + bit for bit in range(second.num_bits)}
    beside = renumber(second.body, {qubit: width + qubit for qubit in range(width)}, bits)
    swaps = [Gate("cswap", (probe, qubit, width + qubit)) for qubit in range(width)]
    body = [*first.body, *beside, Gate("h", (probe,)), *swaps, Gate("h", (probe,))]
    return _with_outputs(probe + 1, first.num_bits + second.num_bits, body, range(probe, probe + 1))


def _same_states(pair: Pair, state: State, rng: Random) -> Iterator[_Trial]:
    case = _swap_test(_started(pair, pair.first, state), _started(pair, pair.second, state))
    yield _Trial(case, NonzeroShare(0, "the swap test read 1 in {}, which equal states never do"))


def _same_mixtures(pair: Pair, state: State, rng: Random) -> Iterator[_Trial]:
    """Yields swap tests. Two states are equal if each overlaps the other as much as itself."""
    first, second = (_started(pair, each, state) for each in (pair.first, pair.second))
    for each in (first, second):
        yield _Trial(_swap_test(first, second), SameOutcomes(_swap_test(each, each)))


def _same_outcomes(pair: Pair, state: State, rng: Random) -> Iterator[_Trial]:
    first, second = (Case.of(_started(pair, each, state)) for each in (pair.first, pair.second))
    yield _Trial(first, SameOutcomes(second))


def _identity(pair: Pair, state: State, rng: Random) -> Iterator[_Trial]:
    circuit, width = _started(pair, pair.first, state), pair.width
    back = undone(state.preparation(pair.inputs))
    whole = _with_outputs(width, circuit.num_bits, [*circuit.body, *back], range(width))
    yield _Trial(whole, NonzeroShare(0, "the input did not come back in {}"))


def _unitary(pair: Pair, state: State, rng: Random) -> Iterator[_Trial]:
    circuit, place = _started(pair, pair.first, state), rng.randrange(len(state.label))
    partner = state.with_letter(place, OPPOSITES[state.letter(place)])
    crossed = _swap_test(circuit, _started(pair, pair.first, partner))
    overlapping = "orthogonal inputs overlap afterwards: the swap test read 1 in {}, not in half"
    yield _Trial(crossed, NonzeroShare(0.5, overlapping), partner)
    mixed = "the output is mixed: the swap test of two copies read 1 in {}"
    yield _Trial(_swap_test(circuit, circuit), NonzeroShare(0, mixed))


class _Method(NamedTuple):
    method: str
    failure: Wording
    quantity: str  # what a trial bounds
    scale: int  # a swap test reads 1 with half of it
    trials: Callable[[Pair, State, Random], Iterator[_Trial]]


_METHODS = {
    "states": _Method("swap test", "not equivalent", "the outputs' infidelity", 2, _same_states),
    "channels": _Method(
        "swap test", "not equivalent", "the outputs' squared distance", 4, _same_mixtures
    ),
    "outcomes": _Method("shots", "not equivalent", "the total variation", 1, _same_outcomes),
    "identity": _Method("round trip", "not identity", "the chance of not returning", 1, _identity),
    "unitary": _Method("swap test", "not unitary", "the overlap or impurity", 2, _unitary),
}


def _cut_short(check: _Method, verdict: Verdict, witness: Witness) -> Conclusion:
    backend, detail, why = str(verdict.backend), verdict.detail, verdict.message
    if isinstance(verdict.ending, Untested):
        return Conclusion("inconclusive", check.method, why, backend=backend, reason=verdict.ending)
    if not detail.evidence:
        word: Wording = "timeout" if verdict.status == "timeout" else "crash"
        return Conclusion(word, check.method, why, backend=backend)
    if check.trials is _same_mixtures:
        why = "the outputs overlap each other less, or more, than one overlaps its own copy"
    elif detail.counts and detail.expected:
        gaps = widest_gaps(verdict.case.circuit, detail.counts, detail.expected.probabilities)
        witness = replace(witness, outcomes=gaps)
    return Conclusion(check.failure, check.method, why, witness=witness, backend=backend)


def examine_by_shots(task: Task, pair: Pair, kind: str, trials: int) -> Plan[Conclusion]:
    """Plans the trials on the task's route, and stops at the first that does not hold.

    `kind` is states, channels or outcomes, or identity or unitary, which look at the first circuit.
    """
    options, backend = task.options, task.route
    check, rng, count = _METHODS[kind], Random(options.seed), len(pair.inputs)
    # With two inputs or more, the check of unitarity also picks a partner at random.
    takes_all = len(LETTERS) ** min(count, 64) <= trials and (kind != "unitary" or count == 1)
    states = [State.random(rng, count) for _ in range(trials)]
    if takes_all:
        states = [State("".join(letters)) for letters in product(LETTERS, repeat=count)]
    bound = 0.0
    for number, state in enumerate(states):
        # An input that is drawn twice must not get the same shots twice.
        own = task.using(seed=options.seed_for("trial", number), reference=False)
        for case, oracle, partner in check.trials(pair, state, rng):
            verdict = yield from examine(own.of(case), oracle)
            if not verdict.has_held:
                return _cut_short(check, verdict, Witness(state, partner=partner))
            bound = max(bound, check.scale * (verdict.detail.tolerance or 0.0))
    bound = min(1.0, math.ceil(1000 * bound) / 1000)
    if bound == 1:
        # Counts are still tested by their parities, but a swap test has nothing else to go by.
        ending: Wording = "no difference found" if kind == "outcomes" else "inconclusive"
        message = f"more --shots are needed to put a bound on {check.quantity}"
        return Conclusion(ending, check.method, message, backend=str(backend))
    if takes_all:
        message = f"{check.quantity} is at most {bound:g} on all {len(states)} Pauli eigenstates"
    else:
        # Were it past the bound on a larger share, a trial would have met such an input.
        missed = (1 - (1 - CONFIDENCE) ** (1 / trials)) / CONFIDENCE
        share = max(0, math.floor(100 * (1 - missed)))
        message = f"{check.quantity} is at most {bound:g} on {share}% of Pauli eigenstates or more"
    return Conclusion(
        "no difference found", check.method, message, bound, CONFIDENCE, None, str(backend)
    )
