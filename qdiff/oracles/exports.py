"""Judges exported OpenQASM: it is read strictly, and what it means is held to the reference."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from qdiff import qasm, reference
from qdiff.ir.compact import is_measured
from qdiff.oracles.case import Case
from qdiff.oracles.exact import judge_exact
from qdiff.oracles.runner import Run
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected

_SPECIFICATION = qasm.Dialect()


def judge_export(
    run: Run, expected: Expected | None, dialect: qasm.Dialect = _SPECIFICATION
) -> Verdict:
    assert run.reply.text is not None
    here = {"stage": "export", "part": run.backend.steps[-1].name}
    try:
        export = _read(run.reply.text, dialect)
    except (qasm.QasmLimitError, qasm.QasmUnsupportedError) as error:
        return run.verdict("inconclusive", message=f"qdiff cannot read the export: {error.message}")
    except qasm.QasmError as error:
        message = f"the export is not valid OpenQASM: {error.message}"
        line = error.source_line
        return run.verdict("differ", oracle="syntax", message=message, offending_line=line, **here)
    if problem := _lost_or_invented(run, export):
        verdict = run.verdict("differ", oracle="conservation", message=problem, **here)
    elif expected is None:
        verdict = run.verdict("inconclusive", message="its meaning needs the reference")
    else:
        verdict = _judge_meaning(run, export, expected)
    return replace(verdict, exported=export.program)


@lru_cache(maxsize=4)
def _read(text: str, dialect: qasm.Dialect) -> Case:
    return Case.of_program(qasm.read_text(text, "export", dialect=dialect, strict=True))


def _lost_or_invented(run: Run, export: Case) -> str | None:
    had, has = run.reply.sizes[-1].qubits, export.written.num_qubits
    if run.reply.keeps_qubits and had != has:
        return f"the number of qubits went from {had} to {has}"
    sizes = {register.name: register.size for register in export.written.bit_registers}
    outputs = set(run.case.circuit.output_bits)
    for bit, name, index in run.reply.bits:
        if bit in outputs and index >= sizes.get(name, 0):
            return f"the export has no bit {name}[{index}]"
    return None


def _judge_meaning(run: Run, export: Case, expected: Expected) -> Verdict:
    try:
        meant = export.simulated()
    except reference.EndlessLoop:
        return run.verdict("differ", oracle="exact", message="a loop of the export never ends")
    if isinstance(meant, reference.OutOfReach):
        return run.verdict("limit", message=f"the export is past the reference's reach: {meant}")
    starts = {register.name: register.start for register in export.written.bit_registers}
    place_of = {bit: place for place, bit in enumerate(export.circuit.output_bits)}
    places = {
        bit: place_of[starts[name] + index]
        for bit, name, index in run.reply.bits
        if is_measured(export.written) and name in starts
    }
    outcomes = meant.probabilities.select([places.get(b) for b in run.case.circuit.output_bits])
    same_qubits = run.reply.keeps_qubits and export.circuit.num_qubits == export.written.num_qubits
    return judge_exact(run, expected, outcomes, meant.state if same_qubits else None)
