"""Which estimators are asked about a case."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from qdiff.config.options import Options
from qdiff.engine import Engine, Task
from qdiff.generate.observables import with_observables
from qdiff.ir.compact import is_static
from qdiff.oracles import Case, Verdict
from qdiff.oracles.estimation import Estimation
from qdiff.oracles.quantities import ALGEBRA
from qdiff.workers import Route

# Observables are made up for a circuit within these. A larger one would add time, and little else.
_MADE_UP_QUBITS = 8
_MADE_UP_OPERATIONS = 60


def with_made_up_observables(case: Case, options: Options) -> Case:
    """Unless it has its own, or takes none."""
    circuit = case.written
    is_small = circuit.num_qubits <= _MADE_UP_QUBITS and circuit.size <= _MADE_UP_OPERATIONS
    if circuit.observables or options.noise or case.native or not is_small:
        return case

    def made_up() -> Case:
        rng = Random(options.seed_for(circuit.digest))
        return Case.of(with_observables(circuit, rng)) if is_static(circuit) else case

    return case.once("made up", made_up)


def estimation_tasks(
    engine: Engine, options: Options, case: Case, routes: Sequence[Route]
) -> list[Task]:
    def is_wanted(oracle: Estimation, route: Route) -> bool:
        if oracle.quantity in ALGEBRA and (route.steps or not options.deep):
            return False
        is_sampled = oracle.quantity == "sampled value"
        return options.mode != ("exact" if is_sampled else "sampled") and bool(
            oracle.question(case, route, options)
        )

    return [
        Task(case, route, options, oracle)
        for route in (routes if case.written.observables else ())
        for offered in engine.catalogue(route).estimators_on(route)
        if is_wanted(oracle := Estimation(*offered), route)
    ]


def examine_estimators(engine: Engine, tasks: Sequence[Task]) -> list[Verdict]:
    return [
        replace(verdict, variant=task.oracle.estimator)
        for task, verdict in zip(tasks, engine.examine_all(tasks), strict=True)
        if isinstance(task.oracle, Estimation)
    ]
