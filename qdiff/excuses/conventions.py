"""A difference that comes from another documented reading of the language is no bug."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from qdiff import qasm
from qdiff.checks import Case, Oracle, Plan, Task, Verdict
from qdiff.excuses.moved_qubits import has_moved_unmeasured_qubits
from qdiff.excuses.reexamine import Reexamine
from qdiff.excuses.roots import root_probes, without_disputed_roots
from qdiff.ir.matrices import has_disputed_root
from qdiff.oracles.exact import EXACT, Exact
from qdiff.oracles.sampled import SAMPLED
from qdiff.results.status import Held, Untested

_ROOT_READING = "takes another branch of a fractional power, on which the specification is silent"

_APPROXIMATION = "runs a gate as the approximation that its SDK documents, such as a Trotter step"

_MOVED_QUBITS = "moves the qubits, and is right on the circuit once that measures them"

_READINGS = {
    "phaseless_u": "gives U, u2 and u3 Qiskit's global phases, not those of OpenQASM 3",
    "true_division": "reads a quotient of integers as a fraction",
    "double_floats": "keeps a narrow float in double precision",
    "library_wins": "puts its own gate in place of the file's gate of the same name",
}


def by_convention(
    task: Task, verdict: Verdict, reexamine: Reexamine, allows_roots: bool = True
) -> Plan[Verdict]:
    """Excuses a wrong result that is right under another reading, or comes of an illegal text."""
    if not verdict.has_failed:
        return verdict

    def reconsider(case: Case) -> Plan[Verdict]:
        return (
            yield from by_convention(task, (yield from reexamine(case)), reexamine, allows_roots)
        )

    case, imports = verdict.case, task.catalogue.imports(verdict.route)
    if imports and case.breach:
        # Only what is wrong in a legal spelling too is the SDK's fault.
        legal = yield from reconsider(Case.of(case.written))
        why = f"the text is not strictly OpenQASM ({case.breach}), and then: {verdict.message}"
        excused = replace(verdict, ending=Untested.ILLEGAL_TEXT, oracle=None, message=why)
        return legal if legal.has_failed else excused
    if not (verdict.oracle and verdict.oracle.depends_on_reading):
        return verdict
    if otherwise_read := (yield from _in_dialect_of_export(verdict, reexamine)):
        return otherwise_read
    reading = (yield from _dialect_of_import(case, reexamine)) if imports else None
    if not reading and case.native and case.original_for(verdict.route):
        compiled = Case.of_native(case.native, approximated=True)
        if compiled.written != case.written and (yield from reconsider(compiled)).has_held:
            reading = _APPROXIMATION
    if not reading and has_moved_unmeasured_qubits(verdict):
        reading = _MOVED_QUBITS if (yield from reexamine(Case.of(case.circuit))).has_held else None
    if not reading and allows_roots and _sees_a_disputed_root(verdict, imports):
        without_roots = yield from reconsider(Case.of(without_disputed_roots(case.written)))
        # Whatever is still wrong is beyond dispute, so that is what must be reported.
        if without_roots.has_failed:
            return without_roots
        for probe in root_probes(case):
            as_root = yield from _examine_root(task, probe, reexamine)
            if as_root.has_failed:
                return as_root
            if not as_root.has_held:
                why = f"it may take another root, which could not be tried: {as_root.message}"
                return replace(verdict, ending=Untested.UNDECIDED, oracle=None, message=why)
        reading = _ROOT_READING
    if not reading:
        return verdict
    return replace(verdict, ending=Held.OTHER_READING, oracle=None, message=reading)


def _examine_root(task: Task, probe: Case, reexamine: Reexamine) -> Plan[Verdict]:
    """Plans the check of a case that no branch of a root changes, so none can excuse it."""

    def as_asked(case: Case, oracle: Oracle | None = None) -> Plan[Verdict]:
        verdict = yield from reexamine(case, oracle or EXACT)
        return verdict if verdict.is_judged or oracle else (yield from reexamine(case, SAMPLED))

    return (yield from by_convention(task, (yield from as_asked(probe)), as_asked, False))


def _sees_a_disputed_root(verdict: Verdict, imports: bool) -> bool:
    # Whichever branch the SDK takes, a step must not go over to another.
    if not (imports or verdict.route.modifiers) or (verdict.answer and verdict.answer.was_changed):
        return False
    return any(map(has_disputed_root, verdict.case.gates()))


def _in_dialect_of_export(verdict: Verdict, reexamine: Reexamine) -> Plan[Verdict | None]:
    """Returns the verdict under another reading of the export, unless each of those fails too."""
    if not verdict.detail.exported:
        return None
    for dialect, reading in _other_dialects(verdict.detail.exported):
        other = yield from reexamine(verdict.case, Exact(dialect=dialect))
        if other.has_held:
            return replace(verdict, ending=Held.OTHER_READING, oracle=None, message=reading)
        if other.ending is Untested.TOO_COARSE:
            return other
    return None


def _dialect_of_import(case: Case, reexamine: Reexamine) -> Plan[str | None]:
    assert case.program
    for dialect, reading in _other_dialects(case.program):
        try:
            program = qasm.read_text(case.text, dialect=dialect)
        except qasm.QasmError:
            continue
        verdict = yield from reexamine(Case.of_program(program))
        # An SDK that reads in a dialect may write in it too.
        if verdict.has_failed:
            verdict = (yield from _in_dialect_of_export(verdict, reexamine)) or verdict
        if verdict.has_held:
            return reading
    return None


def _other_dialects(program: qasm.Program) -> Iterator[tuple[qasm.Dialect, str]]:
    """Yields each reading that could change this program's meaning, the nearest first."""
    names = sorted(program.dialect_sensitive)
    for count in range(1, len(names) + 1):
        for chosen in itertools.combinations(names, count):
            dialect = qasm.Dialect(**dict.fromkeys(chosen, True))
            yield dialect, "; ".join(_READINGS[name] for name in chosen)
