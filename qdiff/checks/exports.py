"""This module works out what exported OpenQASM means."""

from __future__ import annotations

from functools import lru_cache

from qdiff import qasm
from qdiff.checks.answer import Answer
from qdiff.checks.case import Case
from qdiff.ir.compact import is_measured
from qdiff.reference import Expected, OutOfReach

SPECIFICATION = qasm.Dialect()


def read(text: str, dialect: qasm.Dialect = SPECIFICATION) -> Case | qasm.QasmError:
    return _read(text, dialect)  # one spelling of the arguments, for the cache


@lru_cache(maxsize=16)
def _read(text: str, dialect: qasm.Dialect) -> Case | qasm.QasmError:
    try:
        return Case.of_program(qasm.read_text(text, "export", dialect=dialect, strict=True))
    except qasm.QasmError as error:
        return error.with_traceback(None)


def meaning(answer: Answer, export: Case) -> Expected | OutOfReach:
    """Returns what the export should give, in the bits and qubits of the case that was exported.

    Raises EndlessLoop.
    """
    assert answer.export
    meant = export.simulated()
    if isinstance(meant, OutOfReach):
        return meant
    starts = {register.name: register.start for register in export.written.bit_registers}
    place_of = {bit: place for place, bit in enumerate(export.circuit.output_bits)}
    places = {
        bit: place_of.get(starts[name] + index)
        for bit, name, index in answer.export.bits
        if is_measured(export.written) and name in starts
    }
    outcomes = meant.probabilities.select([places.get(b) for b in answer.case.circuit.output_bits])
    same_qubits = export.circuit.num_qubits == export.written.num_qubits
    has_state = same_qubits and answer.export.keeps_qubits and answer.keeps_state
    return Expected(outcomes, meant.state if has_state else None, frozenset())
