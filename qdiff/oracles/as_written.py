"""A pass must take a circuit as it is written, without the measurements that qdiff adds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Case, Law, Request, Task
from qdiff.checks.oracle import asks_laws_of_calls
from qdiff.ir.compact import is_measured, split_final_measurements
from qdiff.oracles.compiles import Compiles
from qdiff.workers.user_pass import user_passes
from qdiff_adapters.protocol import Compilation


class AsWritten(Compiles, Law):
    """This law compiles a circuit that measures nothing, and asks that no guard objects."""

    name = "as written"
    order = 60
    places_faults = True

    def applies(self, task: Task) -> bool:
        """A user's pass never gets those measurements, and an importer's input is a text."""
        case, route, options, catalogue = task
        only_compiles = set(catalogue.stages(route)) == {"compile"} and not user_passes(route)
        return only_compiles and not (options.asked.noise or is_measured(case.written))

    def requests(self, task: Task) -> Sequence[Request]:
        case = task.case
        if not asks_laws_of_calls(task):
            return []
        return [Request(case.once(self.name, lambda: _as_written(case)), task.route, Compilation())]


def _as_written(case: Case) -> Case:
    """Triage derives its cases from the measured circuit, so their last measurements go again."""
    circuit = case.unprepared
    if not case.native and is_measured(circuit):
        circuit = replace(circuit, body=split_final_measurements(circuit)[0])
    bare = Case.as_it_is(circuit)
    bare.native = case.native
    return bare
