"""Where no reference can judge a compiler's output, this plan tries related circuits."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.ir.compact import is_static
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.ir.modifiers import inverse
from qdiff.oracles.compiled import COMPILED
from qdiff.plan.route import examine
from qdiff_adapters.circuit import Barrier, Circuit, Gate, Operation
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts

_NOTE = "a weaker check: it shows nothing of the circuit's own angles"


def weaker_checks(task: Task, out_of_reach: Verdict) -> Plan[list[Verdict]]:
    """Returns the verdicts on Clifford circuits of the same shape as the one out of reach."""
    case, verdicts = out_of_reach.case, []
    for name, related in case.once("related", lambda: _related(case.circuit)).items():
        verdict = yield from examine(task.of(related).on(out_of_reach.route), COMPILED)
        verdicts.append(replace(verdict, backend=out_of_reach.backend, variant=name).noting(_NOTE))
    return verdicts


def _related(circuit: Circuit) -> dict[str, Case]:
    try:
        plain = (
            lower(circuit, Accepts(PRIMITIVES - {"gphase"})).circuit if is_static(circuit) else None
        )
    except TooManyGates:
        return {}
    if not plain:
        return {}
    gates = [_at_right_angles(op) for op in plain.body if isinstance(op, Gate)]
    width = circuit.num_qubits
    mirror: list[Operation] = [*gates, Barrier(tuple(range(width))), *map(inverse, reversed(gates))]
    related: dict[str, Sequence[Operation]] = {
        "Clifford copy": gates,
        "mirror of the Clifford copy": mirror,
    }
    return {name: Case.of(Circuit.of(width, 0, body)) for name, body in related.items()}


def _at_right_angles(gate: Gate) -> Gate:
    """Rounds each angle to a right one, but never to 0, at which a compiler drops the gate."""
    quarters = (round(angle / (math.pi / 2)) % 4 or 1 for angle in gate.params)
    return replace(gate, params=tuple(each * math.pi / 2 for each in quarters))
