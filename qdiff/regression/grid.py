"""The grid of `regress` has a row for each circuit, and in that a cell for each of its routes."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from qdiff.checks import Case
from qdiff.inputs.corpus import stated_routes
from qdiff.inputs.files import Input, warn_of_unused_params
from qdiff.load.stated_routes import routes_stated_in
from qdiff.plan import Choices
from qdiff.plan.choices import Picks
from qdiff.regression.cover import Candidate
from qdiff.regression.traits import Traits, traits_of
from qdiff.results.model import CircuitReport
from qdiff.run import Run
from qdiff.run.circuits import ReadCircuit, read_circuit
from qdiff.workers import Route

# So many operations, or amplitudes, cost as much as a run of an empty circuit.
_OPERATIONS_A_RUN = 30
_AMPLITUDES_A_RUN = 2000
_COST_OF_A_BUG = 4  # a circuit that met one often fails elsewhere too, and is then explained


@dataclass
class Row:
    """A row is one circuit with its routes. One that cannot be split has none, and runs whole."""

    given: Input
    routes: Sequence[Route] = ()
    owed: frozenset[Route] = frozenset()  # these are never left out, and run together
    every: Picks | None = None  # what is asked of which of them
    stated: Sequence[Route] = ()  # by the circuit itself, which met a bug there
    digest: str = ""
    cost: float = 1.0
    traits: Traits | None = None
    has_met_bug: bool = False
    ran: set[Route] = field(default_factory=set)
    left_out: int = 0  # of this shard's routes
    reports: list[CircuitReport] = field(default_factory=list)  # one for each round

    def pick(self, thorough: Set[Route], brief: Set[Route] = frozenset()) -> Picks:
        """Returns the picks of these routes, and notes that they have run."""
        assert self.every
        now = thorough | brief
        self.ran |= now
        routes = [each for each in self.every.routes if each in now]
        return Picks(routes, [e for e in self.every.observing if e in thorough], frozenset(brief))

    def candidate(self, route: Route, imports: bool, is_preferred: bool) -> Candidate:
        """Returns the circuit as a route's cover sees it."""
        assert self.traits
        built, imported, modified, details = self.traits
        traits = imported if imports else modified if route.modifiers else built
        return Candidate(
            self.given.name, traits, self.cost, details, self.has_met_bug, is_preferred
        )


def rows_of(run: Run, inputs: Sequence[Input], selects: bool) -> Iterator[Row]:
    """Yields each input's row. Unless the run `selects`, every route is owed."""
    unused = set(run.options.asked.params)
    shared: dict[Route, Route] = {}  # or each cell would keep an object of its own
    for given in inputs:
        is_split = _can_be_split(given) and (selects or not given.is_users or _states_routes(given))
        read = is_split and read_circuit(run.engine, run.options, run.selection, given)
        if not isinstance(read, ReadCircuit):
            unused.clear()
            yield Row(given)
            continue
        unused.difference_update(read.case.inputs)
        # Without the reference, routes are judged by each other.
        has_reference = read.case.expected(run.options)
        yield _row(run, given, read.case, selects, shared) if has_reference else Row(given)
    if inputs:
        warn_of_unused_params(unused, run.engine.tell)


def _can_be_split(given: Input) -> bool:
    """A pipe can be read only once. An SDK's own object may hold what its lifted form does not."""
    return not given.original and (given.path is None or os.path.isfile(given.path))


def _states_routes(given: Input) -> bool:
    with contextlib.suppress(OSError):  # which reading the circuit reports
        return bool(given.path and b"// route: " in given.path.read_bytes())
    return False


def _row(run: Run, given: Input, case: Case, selects: bool, shared: dict[Route, Route]) -> Row:
    judged, observing, stated = list[Route](), list[Route](), list[Route]()
    for installation in run.selection.installations:
        choices = Choices(run.selection.named_on(installation))
        task = run.task(case, Route(*installation))
        stated += routes_stated_in(case.text, task.catalogue, is_trusted=not given.is_users)
        judged += (shared.setdefault(each, each) for each in [*choices.routes(task), *stated])
        observing += choices.observing_routes(task)
    every = Picks(list(dict.fromkeys(judged)), observing)
    routes = list(dict.fromkeys([*judged, *observing]))
    if not selects:
        return Row(given, routes, frozenset(routes), every)
    owed = observing if case.asked else run.selection.routes if given.is_users else []
    owed = [*owed, *stated] if given.is_users else owed
    circuit = case.circuit
    cost = 1 + circuit.size / _OPERATIONS_A_RUN + 2**circuit.num_qubits / _AMPLITUDES_A_RUN
    is_a_bug = bool(stated_routes(case.text)) and not given.is_users
    cost *= _COST_OF_A_BUG if is_a_bug else 1
    return Row(
        given,
        routes,
        frozenset(owed),
        every,
        stated,
        circuit.digest,
        cost,
        traits_of(case),
        is_a_bug,
    )
