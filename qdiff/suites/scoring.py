"""How many of a circuit's mutants a suite tells from the circuit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from qdiff import qasm, reference
from qdiff._errors import UsageError
from qdiff.compare.comparison import Comparison
from qdiff.equiv.conclusion import Limits, Witness
from qdiff.equiv.outcomes import compare_outcomes
from qdiff.equiv.pair import pair_up
from qdiff.inputs.circuits import measured, touched
from qdiff.inputs.listing import Listing
from qdiff.ir.circuit import Circuit
from qdiff.oracles import Case
from qdiff.oracles.stated import IMPOSSIBLE, ForbiddenOutcome, Stated
from qdiff.suites.mutants import Mutant
from qdiff.suites.running import Tested, on_reference, on_route
from qdiff.suites.suite import Suite

# "undecided": it was not killed, and may or may not be equivalent. It counts against the suite.
Fate = Literal["killed", "survived", "equivalent", "undecided"]
RunSuite = Callable[[Circuit], Iterable[Tested]]

_MAX_WORK = 2**37  # amplitudes times operations, were each mutant given each test
_WORK_A_STEP = 2**11


@dataclass(frozen=True)
class Judged:
    mutant: Mutant
    fate: Fate
    killer: Tested | None = None
    witness: Witness | None = None  # an input that would kill a survivor
    why: str = ""  # it is undecided


@dataclass(frozen=True)
class Tally:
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


def reference_run(suite: Suite, max_qubits: int) -> RunSuite:
    # The most general inputs kill the most, so they go first.
    tests = sorted(suite.tests, key=lambda test: (not test.state.gates, test.state.is_basis))
    ordered = replace(suite, tests=tests)
    return lambda circuit: on_reference(circuit, ordered, max_qubits)


def backend_run(comparison: Comparison, original: Circuit, suite: Suite) -> RunSuite:
    routes = comparison.selection.simulating_routes(Case.of(original))

    def run(circuit: Circuit) -> Iterator[Tested]:
        for test in suite.tests:
            for route in routes:
                yield on_route(comparison.engine, comparison.options, route, circuit, suite, test)

    return run


def check_affordable(circuit: Circuit, suite: Suite, mutants: int) -> None:
    width = len(touched(circuit.body).union(suite.inputs))
    each = circuit.size * max(_WORK_A_STEP, len(suite.tests) << min(width, 64))
    if each * mutants > _MAX_WORK:
        most = _MAX_WORK // each
        remedy = f"--max-mutants {most} would fit" if most else "not even one would fit"
        raise UsageError(
            f"refused: {mutants:,} mutants of {circuit.size:,} operations on {width} qubits are "
            f"too many for {len(suite.tests):,} tests; {remedy}"
        )


def check_original(circuit: Circuit, run: RunSuite) -> None:
    for tested in run(circuit):
        test, result, _ = tested
        if result.status != "agree":
            raise UsageError(
                f"the circuit itself {'does not pass' if tested.ran else 'cannot be given'} "
                f"{test.name!r} (line {test.line}) on {result.backend}, "
                f"so there is nothing to score: {result.message}"
            )


def judge_mutant(
    listing: Listing, mutant: Mutant, suite: Suite, run: RunSuite, limits: Limits
) -> Judged | None:
    """None if the edit leaves no valid program."""
    try:
        circuit = mutant.circuit(listing)
    except qasm.QasmError:
        return None
    skipped = ""
    for tested in run(circuit):
        test, result, _ = tested
        # A backend's crash is no credit to the suite, but a loop that no longer ends is.
        if result.status == "timeout" or result.oracle in (Stated.name, ForbiddenOutcome.name):
            return Judged(mutant, "killed", tested)
        if result.status != "agree":
            skipped = f"{test.name} did not run on {result.backend}: {result.message}"
    pair = pair_up(measured(listing.circuit), circuit, "outcomes", inputs=suite.inputs)
    try:
        # No test can see less than this, whatever its own tolerance.
        answer = compare_outcomes(pair, replace(limits, tolerance=IMPOSSIBLE))
    except reference.EndlessLoop:
        return Judged(mutant, "undecided", why="on some input, a loop does not end")
    if answer.verdict == "equivalent":
        return Judged(mutant, "equivalent")
    if answer.witness and not skipped:
        return Judged(mutant, "survived", witness=answer.witness)
    return Judged(mutant, "undecided", why=skipped or answer.message)
