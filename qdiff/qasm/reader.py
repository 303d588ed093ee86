"""This module finds a text's version, and hands the text to that version's reader."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from qdiff.ir import gradient_inputs
from qdiff.qasm import directives
from qdiff.qasm.characters import first_breach, swallowed_code
from qdiff.qasm.errors import QasmError, QasmLimitError, QasmUnsupportedError, quoted
from qdiff.qasm.library import QUANTINUUM_LIBRARIES
from qdiff.qasm.limits import room_to_recurse
from qdiff.qasm.program import AS_SYMBOLS, Dialect, Params, Program, Version
from qdiff.qasm.source import Source, decode, load
from qdiff.qasm.tokens import token_at, tokenize
from qdiff.qasm.v2 import reader as qasm2

_SPECIFICATION = Dialect()
_CARET_OR_QUOTIENT = re.compile(r"\^|(?<![\w.])[0-9]++[\s)]*+/")


def read_file(path: str | os.PathLike[str], *, params: Params | None = None) -> Program:
    return read_bytes(load(Path(path)), os.fspath(path), params=params)


def read_bytes(data: bytes, name: str, *, params: Params | None = None) -> Program:
    return read_text(decode(data, name), name, params=params)


def read_text(
    text: str,
    name: str = "<text>",
    *,
    params: Params | None = None,
    dialect: Dialect = _SPECIFICATION,
    strict: bool = False,
) -> Program:
    """Reads a program, or raises QasmError. Includes are looked for beside `name`.

    `strict` refuses local includes, a missing version line, and the liberties of files in the
    wild that docs/language.md lists.
    """
    with room_to_recurse():
        source = Source(text, name, local_includes=not strict, strict=strict)
        if strict:
            _check_characters(source, 3)  # first those that neither version allows
        version, start = _version_line(source)

        params = params or {}
        directives.refuse_faulty(source, "observable", "gradient")
        if directives.directives(source, "observable"):
            point = directives.stated_point(source)
            params = params if point is None else {**point, **params, AS_SYMBOLS: 1}
        elif lone := directives.directives(source, "gradient"):
            message = "a gradient needs an observable in the file, as in `// qdiff: observable Z0`"
            raise source.place(QasmError(message), lone[0].comment)

        def read_as(version: Version) -> Program:
            if version == 2:
                if strict:
                    _check_characters(source, 2)
                return _finished(qasm2.read(source, start, dialect, strict), source)
            from qdiff.qasm.v3.reader import read  # the parser takes long to import

            return _finished(read(source, start, params, dialect, strict), source)

        if version is not None:
            return read_as(version)
        if strict:
            raise source.place(QasmError("the version line is missing"), 0)
        if source.libraries & QUANTINUUM_LIBRARIES:
            return read_as(2)
        if "stdgates.inc" in source.libraries:
            return read_as(3)
        try:
            return _note_guess(read_as(2))
        except (QasmLimitError, QasmUnsupportedError):
            raise
        except QasmError as error:
            as_two = error
        try:
            return read_as(3)
        except QasmError as as_three:
            # The version that reads further is the likelier one.
            is_two = "qelib1.inc" in source.libraries
            reach = (as_two.line or 0, is_two), (as_three.line or 0, not is_two)
            raise (as_two if reach[0] > reach[1] else as_three) from None


def _finished(program: Program, source: Source) -> Program:
    circuit = program.circuit
    if stated := tuple(directives.stated_observables(source, circuit.num_qubits)):
        circuit = replace(circuit, observables=stated)
    try:
        circuit = gradient_inputs.exposed(circuit) if program.point else circuit
    except gradient_inputs.NotDifferentiable as error:
        raise QasmError(f"it cannot be differentiated: {error}", source.name) from None
    return _note_comment(replace(program, circuit=circuit), source)


def _version_line(source: Source) -> tuple[Version | None, int]:
    """Returns the stated version, and where the statements start."""
    keyword = token_at(source.text, 0)
    if keyword.kind == "end":
        raise _no_statement(source)
    if keyword.kind == "unclosed":
        raise source.place(QasmError("this comment is never closed"), keyword.start)
    if keyword.text != "OPENQASM":
        if keyword.text.upper() == "OPENQASM":
            raise source.place(QasmError("'OPENQASM' is written in capitals"), keyword.start)
        return None, 0
    number = token_at(source.text, keyword.end)
    if number.kind != "number":
        raise source.place(QasmError("expected a version, such as 2.0 or 3.0"), keyword.end)
    if number.text not in ("2", "2.0", "3", "3.0", "3.1"):
        message = f"version {quoted(number.text)} is not supported: qdiff reads 2.0, 3.0 and 3.1"
        raise source.place(QasmUnsupportedError(message), number.start)
    semicolon = token_at(source.text, number.end)
    if semicolon.text != ";":
        raise source.place(QasmError("expected ';' after the version"), number.end)
    if source.strict and number.text == "2":
        raise source.place(QasmError("the version is written 2.0"), number.start)
    version: Version = 2 if number.text.startswith("2") else 3
    if source.strict and version == 3 and source.text[keyword.end : number.start].strip():
        raise source.place(QasmError("no comment may stand before the version"), keyword.end)
    return version, semicolon.end


def _check_characters(source: Source, version: Version) -> None:
    if breach := first_breach(source.text, version):
        raise source.place(QasmError(breach.message), breach.offset)


def _no_statement(source: Source) -> QasmError:
    text = source.text
    if not text.strip():
        return QasmError("the file is empty: it holds no OpenQASM statement", source.name)
    if found := swallowed_code(text):
        error = QasmError(f"this comment takes in the whole program: {found.message}")
        return source.place(error, found.offset)
    error = QasmError("the file holds only comments, and no OpenQASM statement")
    return source.place(error, len(text) - len(text.lstrip()))


def _note_comment(program: Program, source: Source) -> Program:
    """Notes where part of the program seems lost in a comment, and refuses it if all of it is."""
    found = swallowed_code(source.text)
    if not found:
        return program
    if not (program.circuit.num_qubits or source.strict):
        error = QasmError(f"this comment takes in the rest of the program: {found.message}")
        raise source.place(error, found.offset)
    line, column = source.position(found.offset)
    note = f"the comment at line {line}, column {column} seems to take in code: {found.message}"
    return replace(program, notes=(*program.notes, note))


def _note_guess(program: Program) -> Program:
    """Adds a note where OpenQASM 3 might compute an angle otherwise."""
    if not _CARET_OR_QUOTIENT.search(program.text):
        return program
    # Whether the term so far, at each depth of parentheses, is made of integers alone.
    integral = [True]
    for token, following in pairwise(tokenize(program.text)):
        if token.text == "(":
            integral.append(True)
        elif token.text == ")":
            inner = integral.pop()
            integral[-1] = integral[-1] and inner
        elif token.text in (",", "+", "-"):
            integral[-1] = True
        elif token.kind in ("name", "number") and not token.text.isdigit():
            integral[-1] = False
        divisor_is_integral = following.text.isdigit() or following.text in ("(", "-")
        if token.text == "^" or (token.text == "/" and integral[-1] and divisor_is_integral):
            note = (
                "there is no version line, so this was read as OpenQASM 2, where 1/2 is 0.5 and"
                " ^ is a power; in OpenQASM 3, 1/2 is 0 and ^ is exclusive or"
            )
            return replace(program, notes=(*program.notes, note))
    return program
