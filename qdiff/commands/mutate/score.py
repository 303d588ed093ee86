"""This module counts how many of a circuit's mutants a suite tells from the circuit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.checks import Case
from qdiff.commands.mutate.mutants import Mutant
from qdiff.equiv import question
from qdiff.equiv.conclusion import Limits, Witness
from qdiff.equiv.pair import pair_up
from qdiff.inputs.circuits import measured, touched
from qdiff.inputs.listing import Listing
from qdiff.ir.distribution import IMPOSSIBLE
from qdiff.oracles.assertion import Asserted
from qdiff.oracles.forbidden_outcome import ForbiddenOutcome
from qdiff.oracles.stated import Stated
from qdiff.run import Run
from qdiff.stats.tails import binomial_at_least
from qdiff.suites.runner import Tested, examine_test, on_reference, prepared
from qdiff.suites.suite import Suite
from qdiff_adapters.circuit import Circuit, has_loop

# "undecided": it was not killed, and may or may not be equivalent. It counts against the suite.
Fate = Literal["killed", "survived", "equivalent", "undecided"]
# Tests a mutant, or with None the circuit itself. Raises QasmError.
RunSuite = Callable[[Mutant | None], Iterable[Tested]]

_KILLERS = Stated.name, ForbiddenOutcome.name, Asserted.name
_MAX_WORK = 2**37  # amplitudes times operations, were each mutant given each test
_WORK_A_STEP = 2**11
_SAMPLE_RISK = 1e-3  # that a sample passes --fail-under where all the mutants would not


@dataclass(frozen=True)
class Judged:
    """This is a mutant with its fate, and the test or the input that decides it."""

    mutant: Mutant
    fate: Fate
    killer: Tested | None = None
    witness: Witness | None = None  # an input that would kill a survivor
    why: str = ""  # it is undecided, or where a survivor differs if not in its outcomes


@dataclass(frozen=True)
class Tally:
    """A tally counts mutants by their fate."""

    mutants: int
    killed: int
    survived: int
    equivalent: int
    undecided: int

    @classmethod
    def of(cls, judged: Sequence[Judged]) -> Tally:
        fates = Counter[str](each.fate for each in judged)
        names = ("killed", "survived", "equivalent", "undecided")
        return cls(len(judged), *(fates[name] for name in names))

    @property
    def score(self) -> float | None:
        killable = self.mutants - self.equivalent
        return self.killed / killable if killable else None


def is_surely_above(tally: Tally, share: float) -> bool:
    """Says whether a sample of the mutants shows that the score of them all reaches this share."""
    killable = tally.mutants - tally.equivalent
    return not share or float(binomial_at_least(tally.killed, killable, share)) <= _SAMPLE_RISK


def _circuit(listing: Listing, mutant: Mutant | None) -> Circuit:
    return mutant.circuit(listing) if mutant else measured(listing.circuit)


def reference_run(listing: Listing, suite: Suite, max_qubits: int) -> RunSuite:
    # The most general inputs kill the most, so they go first.
    tests = sorted(suite.tests, key=lambda test: (not test.state.gates, test.state.is_basis))
    parts = list(replace(suite, tests=tests).by_params(listing))

    def run(mutant: Mutant | None) -> Iterator[Tested]:
        for own, part in parts:
            yield from on_reference(_circuit(own, mutant), part, max_qubits)

    return run


def backend_run(run: Run, listing: Listing, suite: Suite) -> RunSuite:
    """Returns the way to run the suite on the selected routes."""
    routes = run.selection.simulating_routes(Case.of(measured(listing.circuit)))
    parts = list(suite.by_params(listing))

    def run_suite(mutant: Mutant | None) -> Iterator[Tested]:
        for own, part in parts:
            circuit = _circuit(own, mutant)
            for test, route in product(part.tests, routes):
                task = run.task(prepared(circuit, part, test), route)
                yield run.engine.run(examine_test(task, test))

    return run_suite


def check_affordable(circuit: Circuit, suite: Suite, mutants: int, dense_up_to: int | None) -> None:
    """Raises UsageError. Past `dense_up_to` qubits, a backend and the wide references work."""
    width = len(touched(circuit.body).union(suite.inputs))
    is_dense = dense_up_to is None or width <= dense_up_to
    amplitudes = 1 << min(width, 64) if is_dense else _WORK_A_STEP
    each = circuit.size * max(_WORK_A_STEP, len(suite.tests) * amplitudes)
    if each * mutants > _MAX_WORK:
        most = _MAX_WORK // each
        remedy = f"--max-mutants {most} would fit" if most else "not even one would fit"
        if is_dense and not most and dense_up_to is None:
            remedy += ", unless -b names a simulator for wide circuits to run a suite"
        raise UsageError(
            f"refused: {mutants:,} mutants of {circuit.size:,} operations on {width} qubits are "
            f"too many for {len(suite.tests):,} tests; {remedy}"
        )


def check_original(run: RunSuite) -> set[str]:
    """Returns the backends on which the circuit itself has passed. Raises UsageError."""
    backends = set()
    for test, result, _ in run(None):
        if result.status != "agree":
            raise UsageError(
                f"the circuit itself {'does not pass' if result.is_judged else 'cannot be given'} "
                f"{test.name!r} (line {test.line}) on {result.backend}, "
                f"so there is nothing to score: {result.message}"
            )
        backends.add(result.backend)
    return backends


def judge_mutant(
    listing: Listing, mutant: Mutant, suite: Suite, run: RunSuite, limits: Limits
) -> Judged | None:
    """Returns the mutant's fate under the suite, or None if the edit leaves no valid program."""
    skipped = ""
    try:
        for tested in run(mutant):
            test, result, _ = tested
            # A backend's crash is no credit to the suite, but a loop that no longer ends is.
            is_endless = result.status == "timeout" and has_loop(mutant.circuit(listing).body)
            if is_endless or result.oracle in _KILLERS:
                return Judged(mutant, "killed", tested)
            if result.status != "agree":
                skipped = f"{test.name} did not run on {result.backend}: {result.message}"
        versions = [(own, mutant.circuit(own)) for own, _ in suite.by_params(listing)]
    except qasm.QasmError:
        return None
    for own, circuit in versions:
        pair = pair_up(measured(own.circuit), circuit, "outcomes", inputs=suite.inputs)
        # No test can see less than this, whatever its own tolerance.
        strict = replace(limits, tolerance=IMPOSSIBLE)
        _, answer = question.on_reference(question.Question("outcomes", pair, ()), strict)
        if answer.witness and not skipped:
            return Judged(mutant, "survived", witness=answer.witness)
        if answer.verdict != "equivalent":
            return Judged(mutant, "undecided", why=skipped or answer.message)
    return Judged(mutant, "equivalent")
