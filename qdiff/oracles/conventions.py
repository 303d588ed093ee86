"""Differences that come from another documented reading of the language, and are no bugs."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace

from qdiff import qasm, reference
from qdiff.ir.circuit import Barrier, Circuit, Definition, Gate, rewrite
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import bare_matrix, has_disputed_root
from qdiff.ir.modifiers import controlled, split_controls
from qdiff.oracles.case import Case
from qdiff.oracles.exact import Exact
from qdiff.oracles.oracle import Oracle
from qdiff.oracles.sampled import Sampled
from qdiff.oracles.verdict import Verdict
from qdiff.results.status import SUCCESSES
from qdiff.workers import Catalogue

_ROOT_READING = "takes another branch of a fractional power, on which the specification is silent"

_APPROXIMATION = "runs a gate as the approximation that its SDK documents, such as a Trotter step"

_READINGS = {
    "phaseless_u": "gives U, u2 and u3 Qiskit's global phases, not those of OpenQASM 3",
    "true_division": "reads a quotient of integers as a fraction",
    "double_floats": "keeps a narrow float in double precision",
    "library_wins": "puts its own gate in place of the file's gate of the same name",
}

# Judges another case on the same route, with no thought of conventions. With no oracle, as before.
Examine = Callable[[Case, Oracle | None], Verdict]


def reconsidered(verdict: Verdict, catalogue: Catalogue, examine: Examine) -> Verdict:
    """A wrong result becomes a `convention` if it is right under another reading."""
    if verdict.failed and catalogue.imports(verdict.route) and (breach := verdict.case.breach):
        # Only what is wrong in a legal spelling too is the SDK's fault.
        legal = reconsidered(examine(Case.of(verdict.case.written), None), catalogue, examine)
        why = f"the text is not strictly OpenQASM ({breach}), and then: {verdict.message}"
        return (
            legal
            if legal.failed
            else replace(verdict, status="unsupported", oracle=None, message=why)
        )
    if not (
        verdict.symptom == ("differ", "result") and isinstance(verdict.oracle, Exact | Sampled)
    ):
        return verdict
    case, imports = verdict.case, catalogue.imports(verdict.route)
    reading = _dialect_of_export(verdict, examine)
    if imports and not reading:
        reading = _dialect_of_import(case, examine)
    reading = reading or _documented_approximation(verdict, catalogue, examine)
    sees_roots = imports or verdict.route.modifiers
    # Whichever branch the SDK takes, a step must not go over to another.
    sees_roots = sees_roots and not verdict.was_changed
    if not reading and sees_roots and any(map(has_disputed_root, case.gates())):
        without_roots = examine(Case.of(_without_disputed_roots(case.written)), None)
        without_roots = reconsidered(without_roots, catalogue, examine)
        # Whatever is still wrong is beyond dispute, so that is what must be reported.
        if without_roots.failed:
            return without_roots
        reading = _ROOT_READING
    return (
        replace(verdict, status="convention", oracle=None, message=reading) if reading else verdict
    )


def _documented_approximation(
    verdict: Verdict, catalogue: Catalogue, examine: Examine
) -> str | None:
    case = verdict.case
    if not (case.native and case.original_for(verdict.route)):
        return None
    compiled = Case.of_native(case.native, approximated=True)
    if compiled.written == case.written:
        return None
    again = reconsidered(examine(compiled, None), catalogue, examine)
    return _APPROXIMATION if again.status in SUCCESSES else None


def _dialect_of_export(verdict: Verdict, examine: Examine) -> str | None:
    for dialect, reading in _other_dialects(verdict.exported) if verdict.exported else ():
        if examine(verdict.case, Exact(dialect=dialect)).status == "agree":
            return reading
    return None


def _dialect_of_import(case: Case, examine: Examine) -> str | None:
    assert case.program
    for dialect, reading in _other_dialects(case.program):
        try:
            verdict = examine(Case.of_program(qasm.read_text(case.text, dialect=dialect)), None)
            # An SDK that reads in a dialect may write in it too.
            if verdict.status == "agree" or (
                verdict.failed and _dialect_of_export(verdict, examine)
            ):
                return reading
        except (qasm.QasmError, reference.EndlessLoop):
            continue
    return None


def _other_dialects(program: qasm.Program) -> Iterator[tuple[qasm.Dialect, str]]:
    """Each reading that could change this program's meaning, the nearest first."""
    names = sorted(program.dialect_sensitive)
    for count in range(1, len(names) + 1):
        for chosen in itertools.combinations(names, count):
            dialect = qasm.Dialect(**dict.fromkeys(chosen, True))
            yield dialect, "; ".join(_READINGS[name] for name in chosen)


def _without_disputed_roots(circuit: Circuit) -> Circuit:
    """The same circuit, with each such root spelled out as we read it."""
    definitions: dict[Definition, Definition] = {}

    def settle_gate(gate: Gate | Barrier) -> list[Gate | Barrier]:
        if isinstance(gate, Barrier):
            return [gate]
        if has_disputed_root(gate):
            controls, bare = split_controls(gate)
            parts = synthesize(bare_matrix(bare), bare.qubits)
            return [controlled(part, controls) for part in parts]
        if not (old := gate.definition):
            return [gate]
        if old not in definitions:
            body = tuple(part for inner in old.body for part in settle_gate(inner))
            definitions[old] = Definition(old.num_qubits, body)
        return [replace(gate, definition=definitions[old])]

    body = rewrite(circuit.body, lambda op: settle_gate(op) if isinstance(op, Gate) else [op])
    return replace(circuit, body=body)
