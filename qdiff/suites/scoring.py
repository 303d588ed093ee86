"""How many of a circuit's mutants a suite tells from the circuit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from qdiff import qasm, reference
from qdiff._errors import UsageError
from qdiff.compare.harness import Harness
from qdiff.equiv.answer import Limits, Witness
from qdiff.equiv.outcomes import compare_outcomes
from qdiff.equiv.pair import pair_up
from qdiff.equiv.shots import simulating_routes
from qdiff.inputs.circuits import measured, touched
from qdiff.inputs.listing import Listing
from qdiff.ir.circuit import Circuit
from qdiff.suites.mutants import Mutant
from qdiff.suites.running import Result, on_backend, on_reference
from qdiff.suites.suite import IMPOSSIBLE, Suite

# "undecided": it was not killed, and may or may not be equivalent. It counts against the suite.
Fate = Literal["killed", "survived", "equivalent", "undecided"]
Run = Callable[[Circuit], Iterable[Result]]

_MAX_WORK = 2**37  # amplitudes times operations, were each mutant given each test
_WORK_A_STEP = 2**11


@dataclass(frozen=True)
class Judged:
    mutant: Mutant
    fate: Fate
    killer: Result | None = None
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


def reference_run(suite: Suite, max_qubits: int) -> Run:
    # The most general inputs kill the most, so they go first.
    cases = sorted(suite.cases, key=lambda case: (not case.state.gates, case.state.is_basis))
    ordered = replace(suite, cases=cases)
    return lambda circuit: on_reference(circuit, ordered, max_qubits)


def backend_run(harness: Harness, original: Circuit, suite: Suite) -> Run:
    routes, runner = simulating_routes(harness, original), harness.examiner.runner

    def run(circuit: Circuit) -> Iterator[Result]:
        for case in suite.cases:
            for route in routes:
                yield on_backend(runner, route, circuit, suite, case)

    return run


def check_affordable(circuit: Circuit, suite: Suite, mutants: int) -> None:
    width = len(touched(circuit.body).union(suite.inputs))
    each = circuit.size * max(_WORK_A_STEP, len(suite.cases) << min(width, 64))
    if each * mutants > _MAX_WORK:
        most = _MAX_WORK // each
        remedy = f"--max-mutants {most} would fit" if most else "not even one would fit"
        raise UsageError(
            f"refused: {mutants:,} mutants of {circuit.size:,} operations on {width} qubits are "
            f"too many for {len(suite.cases):,} tests; {remedy}"
        )


def check_original(circuit: Circuit, run: Run) -> None:
    for result in run(circuit):
        if result.status != "pass":
            raise UsageError(
                f"the circuit itself {'does not pass' if result.ran else 'cannot be given'} "
                f"{result.case.name!r} (line {result.case.line}) on {result.backend}, "
                f"so there is nothing to score: {result.message}"
            )


def judge_mutant(
    listing: Listing, mutant: Mutant, suite: Suite, run: Run, limits: Limits
) -> Judged | None:
    """None if the edit leaves no valid program."""
    try:
        circuit = mutant.circuit(listing)
    except qasm.QasmError:
        return None
    skipped = ""
    for result in run(circuit):
        # A backend's crash is no credit to the suite, but a loop that no longer ends is.
        if result.status in ("fail", "timeout"):
            return Judged(mutant, "killed", result)
        if result.status != "pass":
            skipped = f"{result.case.name} did not run on {result.backend}: {result.message}"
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
