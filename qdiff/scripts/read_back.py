"""These scripts show a wrong export. They read the text back, so they pass however it is mended."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from qdiff import qasm
from qdiff.checks import Answer, Case, Request, ScriptDraft, Verdict, exports
from qdiff.checks.oracle import WRONG
from qdiff.config.options import Options
from qdiff.reference import Expected
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun, script_shots
from qdiff.stats import total_variation
from qdiff.workers import Part, Route
from qdiff_adapters.protocol import Compilation, Probabilities, Query

# Its importers take the most of both versions. They read what an SDK's own cannot.
READER_SDK = "qiskit"
_SHOTS = 2000
_MOST_INVALID_LINES = 20
_STRAY = 0.05  # how far a reader's shots may be from what the text means


def wrong_meaning(failure: Verdict, options: Options) -> Iterator[ScriptDraft]:
    assert failure.detail.exported
    text = Case.of_program(failure.detail.exported)
    if expected := failure.standard(options):
        for query in (Probabilities(with_state=True), script_shots(_SHOTS, options)):
            yield from _drafts(failure, text, query, partial(_compared, expected))
    yield ending_with(_same_text, rerun(failure))


def invalid_text(failure: Verdict) -> Iterator[ScriptDraft]:
    """Drafts scripts in which a reader refuses the export.

    The reader must take the text without its invalid lines, or it refuses something else.
    """
    export = failure.answer and failure.answer.export
    if export and (rest := _valid_part(export.text)):
        yield from _drafts(failure, rest, Compilation(), _refused)
    yield ending_with(_same_text, rerun(failure))


def _drafts(
    failure: Verdict, text: Case, query: Query, ending: Callable[[Answer, Answer, str], str | None]
) -> Iterator[ScriptDraft]:
    def write(answers: Sequence[Answer]) -> str | None:
        writing, reading = answers
        if not (writing.export and reading.reply.status == "ok" and reading.reply.script):
            return None
        calls = _reading_exported(reading.reply.script, text.text)
        lines = calls and ending(writing, reading, calls)
        return lines and f"{writing.reply.script}\n{lines}"

    route = failure.route
    own = Route(route.sdk, route.release, steps=(Part("import"),))
    # Another release's environment has no other SDK.
    other = own if route.release else Route(READER_SDK, steps=(Part("import"),))
    export = Request(failure.ran, route, Probabilities(with_state=True), "script")
    for reader in dict.fromkeys([own, other]):
        yield ScriptDraft([export, Request(text, reader, query, "script")], write)


def _reading_exported(script: str, text: str) -> str | None:
    """Returns a reader's script with the export for its text, and names apart from the writer's."""
    for each in ast.parse(script).body:
        match each:
            case ast.Assign([ast.Name(name)], ast.Constant(str(value))) if value == text:
                lines = script.splitlines()
                rest = "\n".join([*lines[: each.lineno - 1], *lines[each.end_lineno :], ""])
                for old, new in ((name, "exported"), ("circuit", "read_back"), ("q", "qubits")):
                    rest = re.sub(rf"(?<![\w.'\"]){old}\b", new, rest)
                return rest
    return None


def _valid_part(text: str) -> Case | None:
    lines = text.splitlines(keepends=True)
    for _ in range(_MOST_INVALID_LINES):
        read = exports.read("".join(lines))
        if not isinstance(read, qasm.QasmError):
            return read
        if not read.line or read.line > len(lines):
            break
        del lines[read.line - 1]
    return None


def _refused(_: Answer, __: Answer, calls: str) -> str | None:
    imports = re.findall(r"^(?:import|from) .*\n", calls, re.M)
    call = re.search(r"^read_back = (.*\(exported\b.*)$", calls, re.M)
    return call and (
        f"{''.join(imports)}try:\n    {call[1]}\nexcept Exception as error:\n"
        f'    raise SystemExit(f"{WRONG}: this is no valid OpenQASM: {{error}}\\n{{exported}}")\n'
    )


def _compared(expected: Expected, writing: Answer, reading: Answer, calls: str) -> str | None:
    assert writing.export
    text, meant = reading.case, reading.case.simulated()
    if not (isinstance(meant, Expected) and reading.reply.expressions):
        return None
    if isinstance(reading.request.query, Probabilities):
        has_state = writing.export.keeps_qubits and writing.keeps_state
        if not (has_state and last_lines.is_close(reading, meant)):
            return None
        ending = last_lines.overlap(reading, expected)
        return ending and calls + ending
    if total_variation(reading.distribution, meant.probabilities) > _STRAY:
        return None
    starts = {register.name: register.start for register in text.written.bit_registers}
    outputs = writing.case.circuit.output_bits
    origins = {
        starts[name] + index: outputs.index(bit)
        for bit, name, index in writing.export.bits
        if name in starts and bit in outputs
    }
    right = expected.probabilities.select([origins.get(bit) for bit in text.circuit.output_bits])
    ending = last_lines.share(reading, replace(expected, probabilities=right), origins)
    return ending and calls + ending


def _same_text(answer: Answer) -> str:
    """Returns lines that fail on this very text, for want of a reader.

    Spacing and comments do not count, but any other change passes.
    """
    assert answer.export
    words = re.sub(r"//.*|\s", "", answer.export.text)
    return f"import re\n\nprint(exported)\nwrong = {words!r}\n" + last_lines.fail_if(
        'wrong == re.sub(r"//.*|\\s", "", exported)', "by the specification, this text is wrong"
    )
