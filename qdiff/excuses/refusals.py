"""An SDK may refuse a feature cleanly, and a device's service may fail."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.excuses.reexamine import Reexamine
from qdiff.oracles.crash import Crash
from qdiff.results.status import Failed, Untested
from qdiff_adapters.circuit import Channel, Circuit, Gate, rewrite, walk
from qdiff_adapters.protocol import USER_PASS, Estimates

# These are in the standard libraries of both versions of OpenQASM.
_ORDINARY_GATES = frozenset(
    {"x", "y", "z", "h", "s", "sdg", "t", "tdg", "rx", "ry", "rz", "cx", "cy", "cz", "ccx"}
)


def by_refusal(verdict: Verdict) -> Verdict | None:
    """Excuses an error that the adapter knows for its SDK's way to say "not supported"."""
    answer = verdict.answer
    if answer and type(verdict.oracle) is Crash and answer.reply.status == "unsupported":
        return replace(verdict, ending=Untested.REFUSED, oracle=None)
    return None


def unless_it_refuses_an_ordinary_gate(
    task: Task, verdict: Verdict, reexamine: Reexamine
) -> Plan[Verdict]:
    """Withdraws the excuse from a part of an SDK that refuses a gate which all support.

    It must refuse the circuit's ordinary gates by themselves, and take X gates in their place.
    """
    if not (verdict.ending is Untested.REFUSED and _should_take_ordinary_gates(task, verdict)):
        return verdict
    written = verdict.case.written
    gates = [op for op in walk(written.body) if isinstance(op, Gate) and _is_ordinary(op)]
    if not gates:
        return verdict
    plain = yield from reexamine(Case.of(Circuit.of(written.num_qubits, 0, gates)))
    if (plain.ending, plain.place) != (verdict.ending, verdict.place):
        return verdict
    flips = [Gate("x", gate.qubits[:1]) for gate in gates]
    if not (yield from reexamine(Case.of(Circuit.of(written.num_qubits, 0, flips)))).has_held:
        return verdict
    message = f"refuses an ordinary gate: {plain.message}"
    return replace(plain, ending=Failed.CRASHED, oracle=Crash(), message=message)


def _should_take_ordinary_gates(task: Task, verdict: Verdict) -> bool:
    """Says whether the SDK itself refused, in a part that is not made for special circuits.

    A pass may need a gate set or leave one, and an estimator may need a kind of parameter.
    """
    (stage, _, raised_in), route = verdict.place, verdict.route
    if not (raised_in and verdict.answer) or route.device:
        return False
    if "compile" in task.catalogue.stages(route):
        return False
    if stage != "simulate":
        return True
    is_clifford = task.catalogue.simulator(route).holds == "stabilizers"
    return not (is_clifford or isinstance(verdict.answer.request.query, Estimates))


def _is_ordinary(gate: Gate) -> bool:
    return gate.name in _ORDINARY_GATES and not (gate.modifiers or gate.definition)


def by_a_channel(verdict: Verdict, reexamine: Reexamine) -> Plan[Verdict]:
    """Excuses an SDK's pass that raises on a noise channel, since few are made for one.

    The circuit without its channels must not fail in the same way.
    """
    stage, part, _ = verdict.place
    is_raised = verdict.ending is Failed.CRASHED and not verdict.died
    if not (is_raised and stage == "compile" and part != USER_PASS and verdict.case.has_channels):
        return verdict
    written = verdict.case.written
    body = rewrite(written.body, lambda op: () if isinstance(op, Channel) else (op,))
    without = yield from reexamine(Case.of(replace(written, body=body)))
    if without.symptom == verdict.symptom:
        return verdict
    message = f"it takes no noise channel: {verdict.message}"
    return replace(verdict, ending=Untested.REFUSED, oracle=None, message=message)


def by_outage(verdict: Verdict) -> Verdict | None:
    """Excuses an error while a device runs a job, since a queue says nothing of the SDK."""
    if type(verdict.oracle) is Crash and verdict.route.device and verdict.place.stage == "simulate":
        return replace(verdict, ending=Untested.OUTAGE, oracle=None)
    return None
