"""No step may lose or invent a qubit or a bit, unless its documentation says that it widens."""

from __future__ import annotations

from collections.abc import Iterator

from qdiff import qasm
from qdiff._text import counted
from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Guard,
    Place,
    ScriptDraft,
    Task,
    Verdict,
    exports,
    failed,
)
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff.scripts.outcomes import wrong_outcomes


class Conservation(Guard):
    """This guard counts the qubits and the bits after each step."""

    name = "conservation"
    order = 10

    def objection(self, answer: Answer) -> Verdict | None:
        if answer.reply.status in ("fault", "interrupted", "mistake"):
            return None
        for step, message, exported in _breaches(answer):
            place = Place(answer.catalogue.steps[step].stage, step)
            return failed(answer, self, message, Detail(exported=exported), place)
        if answer.reply.status == "misshapen":
            return failed(answer, self, answer.reply.message)
        return None

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        if not failure.detail.exported:
            yield ending_with(_number_of_qubits, rerun(failure), ("ok", "misshapen"))
        yield from wrong_outcomes(failure, task.options, last_lines.probabilities)


def _breaches(answer: Answer) -> Iterator[tuple[str, str, qasm.Program | None]]:
    """Yields each breach with its step, and with the export if it is in one."""
    names = (step.name for step in answer.route.steps)
    sizes, steps = answer.reply.sizes, list(zip(names, answer.reply.promises, strict=False))
    if steps and answer.catalogue.imports(answer.route):
        importer, _ = steps.pop(0)
        is_declared = not (answer.case.program and answer.case.program.is_physical)
        if sizes and is_declared and sizes[0].qubits != answer.given.num_qubits:
            yield importer, _went("qubits", answer.given.num_qubits, sizes[0].qubits), None
    for (step, promise), before, after in zip(steps, sizes, sizes[1:], strict=False):
        if after.qubits < before.qubits or (after.qubits > before.qubits and not promise.widens):
            yield step, _went("qubits", before.qubits, after.qubits), None
        if after.bits != before.bits:
            yield step, _went("bits", before.bits, after.bits), None
    if answer.export and isinstance(export := exports.read(answer.export.text), Case):
        exporter, had, has = steps[-1][0], sizes[-1].qubits, export.written.num_qubits
        if answer.export.keeps_qubits and had != has:
            yield exporter, _went("qubits", had, has), export.program
        widths = {register.name: register.size for register in export.written.bit_registers}
        outputs = set(answer.case.circuit.output_bits)
        for bit, name, index in answer.export.bits:
            if bit in outputs and index >= widths.get(name, 0):
                yield exporter, f"the export has no bit {name}[{index}]", export.program


def _went(kind: str, had: int, has: int) -> str:
    return f"the number of {kind} went from {had} to {has}"


def _number_of_qubits(answer: Answer) -> str | None:
    written = answer.reply.expressions
    if not written or written.kind == "probabilities":
        return None
    count = f"qubits = len({last_lines.weights(answer)}).bit_length() - 1\n"
    return (
        last_lines.numpy(answer)
        + count
        + last_lines.fail_if(
            f"qubits != {answer.given.num_qubits}",
            f"the result is not one of {counted(answer.given.num_qubits, 'qubit')}",
        )
    )
