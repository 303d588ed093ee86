"""An SDK may refuse a feature cleanly, and a device's service may fail."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Case, Plan, Verdict
from qdiff.excuses.reexamine import Reexamine
from qdiff.ir.compact import is_static
from qdiff.oracles.crash import Crash
from qdiff.results.status import Failed, Untested
from qdiff_adapters.circuit import Barrier, Gate, Measure, Operation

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


def unless_it_refuses_an_ordinary_gate(verdict: Verdict, reexamine: Reexamine) -> Plan[Verdict]:
    """Withdraws the excuse from an importer or exporter that refuses a gate which all support.

    It must refuse qdiff's own spelling of the circuit, and take that circuit with X gates alone.
    """
    written, (stage, _, raised_in) = verdict.case.written, verdict.place
    is_the_sdks = verdict.ending is Untested.REFUSED and raised_in and stage in ("import", "export")
    if not (is_the_sdks and is_static(written) and all(map(_is_ordinary, written.body))):
        return verdict
    plain = yield from reexamine(Case.of(written))
    if (plain.ending, plain.place) != (verdict.ending, verdict.place):
        return verdict
    body = [Gate("x", op.qubits[:1]) if isinstance(op, Gate) else op for op in written.body]
    if not (yield from reexamine(Case.of(replace(written, body=tuple(body))))).has_held:
        return verdict
    message = f"refuses an ordinary gate: {plain.message}"
    return replace(plain, ending=Failed.CRASHED, oracle=Crash(), message=message)


def _is_ordinary(op: Operation) -> bool:
    if isinstance(op, Gate):
        return op.name in _ORDINARY_GATES and not (op.modifiers or op.definition)
    return isinstance(op, Measure | Barrier)


def by_outage(verdict: Verdict) -> Verdict | None:
    """Excuses an error while a device runs a job, since a queue says nothing of the SDK."""
    if type(verdict.oracle) is Crash and verdict.route.device and verdict.place.stage == "simulate":
        return replace(verdict, ending=Untested.OUTAGE, oracle=None)
    return None
