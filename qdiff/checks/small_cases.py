"""The laws of a call are asked on small circuits, since a larger one adds time and little else."""

from __future__ import annotations

from qdiff.checks.case import Case

_QUBITS = 8
_OPERATIONS = 200


def small_form(case: Case) -> Case | None:
    """Returns the case if it is small. A user's object is lifted, so that no call can harm it."""
    if case.circuit.num_qubits > _QUBITS or case.circuit.size > _OPERATIONS:
        return None
    return case.once("lifted form", lambda: Case.of(case.written)) if case.native else case
