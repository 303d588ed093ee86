"""Checks from a backend's shots alone, after Long and Zhao's for black-box quantum programs.

Each trial takes a random Pauli eigenstate. It either shows a fault, or bounds how large one can be
on that input.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from qdiff import stats
from qdiff.equiv.answer import Answer, Verdict, Witness
from qdiff.equiv.outcomes import widest_gaps
from qdiff.equiv.pair import Pair
from qdiff.equiv.shots import NoResult, counts_of
from qdiff.inputs.states import LETTERS, OPPOSITES, State
from qdiff.ir.circuit import Circuit, Gate, Measure, Operation, Register
from qdiff.ir.compact import renumber
from qdiff.ir.distribution import Distribution
from qdiff.ir.modifiers import inverse
from qdiff.oracles import Case
from qdiff.oracles.runner import Runner
from qdiff.workers import Route

CONFIDENCE = 0.99
# A trial's bound comes from its first draw or its confirmation, and may rest on two samples.
_RISK_A_SAMPLE = (1 - CONFIDENCE) / 4


class _Fault(Exception):
    def __init__(self, message: str, witness: Witness) -> None:
        self.message, self.witness = message, witness


@dataclass(frozen=True)
class _Trial:
    runner: Runner
    backend: Route
    pair: Pair
    state: State
    rng: Random

    def start(self, circuit: Circuit, state: State | None = None) -> Circuit:
        gates = (state or self.state).preparation(self.pair.inputs)
        return replace(circuit, body=(*gates, *circuit.body))

    def decide(self, measure: Callable[[int, int], stats.Evidence]) -> bool:
        settings = self.runner.settings
        return stats.decide(measure, settings.shots, settings.comparisons).differs

    def rate(
        self, circuit: Circuit, chance: float, fault: str, partner: State | None = None
    ) -> float:
        """A bound on how far the share of outcomes that are not all 0 is from `chance`."""
        subject, drawn = Case.of(circuit), []
        expected = Distribution.of(1, {0: 1 - chance, 1: chance})

        def measure(shots: int, attempt: int) -> stats.Evidence:
            counts, slack = counts_of(self.runner, subject, self.backend, shots, attempt)
            drawn.append(Distribution.collect(1, counts.keys != 0, counts.weights))
            return stats.compare_to_exact(drawn[-1], expected, slack=slack)

        differs = self.decide(measure)
        shots = int(drawn[-1].total)
        hits = int(drawn[-1].weights[drawn[-1].keys == 1].sum())
        if differs:
            raise _Fault(
                fault.format(f"{hits:,} of {shots:,} shots"), Witness(self.state, partner=partner)
            )
        # Orthogonal outputs give the most 1s that a swap test can, so one side is enough there too.
        if chance:
            return _clopper_pearson(shots - hits, shots) - (1 - chance)
        return _clopper_pearson(hits, shots)


def _clopper_pearson(hits: int, shots: int) -> float:
    from scipy.special import betaincinv

    return 1.0 if hits == shots else float(betaincinv(hits + 1, shots - hits, 1 - _RISK_A_SAMPLE))


def _with_outputs(width: int, bits: int, body: Iterable[Operation], read: range) -> Circuit:
    """`body` keeps its bits as scratch, and the qubits `read` make the outcome."""
    final = (Measure(qubit, bits + place) for place, qubit in enumerate(read))
    registers = (Register("q", 0, width),), (Register("c", bits, len(read)),)
    return Circuit(*registers, bits + len(read), (*body, *final))


def _swap_test(first: Circuit, second: Circuit) -> Circuit:
    """Reads 1 with chance (1 - overlap) / 2."""
    width, probe = first.num_qubits, 2 * first.num_qubits
    bits = {bit: first.num_bits + bit for bit in range(second.num_bits)}
    beside = renumber(second.body, {qubit: width + qubit for qubit in range(width)}, bits)
    swaps = [Gate("cswap", (probe, qubit, width + qubit)) for qubit in range(width)]
    body = [*first.body, *beside, Gate("h", (probe,)), *swaps, Gate("h", (probe,))]
    return _with_outputs(probe + 1, first.num_bits + second.num_bits, body, range(probe, probe + 1))


def _same_states(trial: _Trial) -> float:
    circuit = _swap_test(trial.start(trial.pair.first), trial.start(trial.pair.second))
    return 2 * trial.rate(circuit, 0, "the swap test read 1 in {}, which equal states never do")


def _same_outcomes(trial: _Trial) -> float:
    subjects = [Case.of(trial.start(each)) for each in (trial.pair.first, trial.pair.second)]
    drawn: list[Distribution] = []

    def measure(shots: int, attempt: int) -> stats.Evidence:
        drawn[:] = (counts_of(trial.runner, s, trial.backend, shots, attempt)[0] for s in subjects)
        return stats.compare_samples(drawn[0], drawn[1])

    if trial.decide(measure):
        gaps = widest_gaps(trial.pair.first, *drawn)
        raise _Fault("their outcomes differ", Witness(trial.state, outcomes=gaps))
    # A sample is further than this from its source, on any of 2^outcomes sets, only by that risk.
    spread = 2.0 ** min(drawn[0].width, 64) * math.log(2) - math.log(_RISK_A_SAMPLE)
    return stats.total_variation(*drawn) + sum(math.sqrt(spread / 2 / d.total) for d in drawn)


def _identity(trial: _Trial) -> float:
    circuit, width = trial.start(trial.pair.first), trial.pair.width
    undoing = map(inverse, reversed(trial.state.preparation(trial.pair.inputs)))
    whole = _with_outputs(width, circuit.num_bits, [*circuit.body, *undoing], range(width))
    return trial.rate(whole, 0, "the input did not come back in {}")


def _unitary(trial: _Trial) -> float:
    state, circuit = trial.state, trial.start(trial.pair.first)
    place = trial.rng.randrange(len(state.label))
    partner = state.with_letter(place, OPPOSITES[state.letter(place)])
    crossed = _swap_test(circuit, trial.start(trial.pair.first, partner))
    overlapping = "orthogonal inputs overlap afterwards: the swap test read 1 in {}, not in half"
    mixed = "the output is mixed: the swap test of two copies read 1 in {}"
    return 2 * max(
        trial.rate(crossed, 0.5, overlapping, partner),
        trial.rate(_swap_test(circuit, circuit), 0, mixed),
    )


@dataclass(frozen=True)
class _Check:
    method: str
    failure: Verdict
    quantity: str  # what a trial bounds
    run: Callable[[_Trial], float]


_CHECKS = {
    "states": _Check("swap test", "not equivalent", "the outputs' infidelity", _same_states),
    "outcomes": _Check("shots", "not equivalent", "the total variation", _same_outcomes),
    "identity": _Check("round trip", "not identity", "the chance of not returning", _identity),
    "unitary": _Check("swap test", "not unitary", "the overlap or impurity", _unitary),
}


def check_by_shots(runner: Runner, backend: Route, pair: Pair, kind: str, trials: int) -> Answer:
    """`kind` is states or outcomes, or identity or unitary, which look at the first circuit."""
    check, rng, count = _CHECKS[kind], Random(runner.settings.seed), len(pair.inputs)
    # With two inputs or more, the check of unitarity also picks a partner at random.
    takes_all = len(LETTERS) ** min(count, 64) <= trials and (kind != "unitary" or count == 1)
    states = [State.random(rng, count) for _ in range(trials)]
    if takes_all:
        states = [State("".join(letters)) for letters in product(LETTERS, repeat=count)]
    bound = 0.0
    try:
        for number, state in enumerate(states):
            # An input that is drawn twice must not get the same shots twice.
            settings = replace(runner.settings, seed=runner.settings.seed_for("trial", number))
            trial = _Trial(Runner(runner.pool, settings), backend, pair, state, rng)
            bound = max(bound, check.run(trial))
    except _Fault as fault:
        witness = fault.witness
        return Answer(
            check.failure, check.method, fault.message, witness=witness, backend=str(backend)
        )
    except NoResult as failure:
        ending: Verdict = "crash" if failure.verdict.failed else "inconclusive"
        ending = "timeout" if failure.verdict.status == "timeout" else ending
        return Answer(ending, check.method, failure.verdict.message, backend=str(backend))
    bound = min(1.0, math.ceil(1000 * bound) / 1000)
    if bound == 1:
        # Counts are still tested by their parities, but a swap test has nothing else to go by.
        ending = "no difference found" if kind == "outcomes" else "inconclusive"
        message = f"more --shots are needed to put a bound on {check.quantity}"
        return Answer(ending, check.method, message, backend=str(backend))
    if takes_all:
        message = f"{check.quantity} is at most {bound:g} on all {len(states)} Pauli eigenstates"
    else:
        # Were it past the bound on a larger share, a trial would have met such an input.
        missed = (1 - (1 - CONFIDENCE) ** (1 / trials)) / CONFIDENCE
        share = max(0, math.floor(100 * (1 - missed)))
        message = f"{check.quantity} is at most {bound:g} on {share}% of Pauli eigenstates or more"
    return Answer(
        "no difference found", check.method, message, bound, CONFIDENCE, None, str(backend)
    )
