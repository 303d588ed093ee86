"""This plan tells a simulator's call that `--deep` made up from one that the user would make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Case, Plan, Task
from qdiff.ir.gradient_inputs import plain
from qdiff.ir.lowering import GateLowering, TooManyGates
from qdiff.plan.route import examine
from qdiff.workers import Part
from qdiff_adapters.circuit import Gate, Operation, rewrite
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import START_OPTION, VALUES_OPTION, Accepts


def fails_only_as_made_up(task: Task) -> Plan[bool]:
    """Says whether the task, which has failed, owes that to a call that is not the user's.

    To give a circuit's own parameters their values beside it is the user's call.
    """
    case, route = task.case, task.route
    options = dict(route.simulator.options) if route.simulator else {}
    if not (route.simulator and VALUES_OPTION in options and case.given_angles):
        return START_OPTION in options or VALUES_OPTION in options
    options.pop(START_OPTION, None)
    own = replace(route, simulator=Part(route.simulator.name, tuple(options.items())))
    own_case = _with_fixed_angles_lowered(case)
    if own == route and own_case is case:
        return False
    return (yield from examine(task.of(own_case).on(own))).has_held


def _with_fixed_angles_lowered(case: Case) -> Case:
    """The route makes a symbol of every angle, so the other gates become the plainest there are."""
    circuit, lowering = plain(case.written), GateLowering(Accepts(PRIMITIVES))

    def lowered(op: Operation) -> Sequence[Operation]:
        is_fixed = isinstance(op, Gate) and op not in case.given_angles
        return lowering.lower(op) if isinstance(op, Gate) and is_fixed and op.params else [op]

    try:
        body = rewrite(circuit.body, lowered)
    except TooManyGates:
        return case
    return case if body == circuit.body else Case.of(replace(circuit, body=body))
