"""This module makes one text of a file and its includes, and maps places in it back to files."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from qdiff import _files
from qdiff._reads import note_read
from qdiff.qasm.characters import cleaned, with_line_feeds
from qdiff.qasm.directive_comments import scan
from qdiff.qasm.errors import QasmError, QasmLimitError, quoted
from qdiff.qasm.library import LIBRARIES, QUANTINUUM_LIBRARIES
from qdiff.qasm.limits import MAX_BYTES, MAX_INCLUDES, check_nesting
from qdiff.qasm.tokens import GAP, STRING, token_at

_INCLUDE = re.compile(
    rf"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\binclude{GAP}(?P<file>{STRING}){GAP};|{STRING}"
)
# A stranger's circuit may include a file of secrets, and an error would copy them into a log.
_QUOTED_SUFFIXES = (".inc", ".qasm", ".qasm2", ".qasm3", ".oq2", ".oq3", ".quil")
_NOT_QUOTED = "there is a mistake here; to have it quoted, end the included file's name in .inc"
_USUAL_BYTES = 1 << 16
_BINARY = "".join(map(chr, range(9)))


@dataclass(frozen=True)
class Language:
    """This says how a language writes its includes. Where they may lead is the same for all."""

    name: str
    # Matches an include, with the quoted name as the group `file`, and all text that can hide one.
    includes: re.Pattern[str]
    keyword: str = ""  # past the last of these, no include is looked for
    libraries: Collection[str] = ()  # built in, and so not read
    tidy: Callable[[str], str] = with_line_feeds
    body_start: Callable[[str], int] = lambda _: 0  # in an included file


def _past_version(text: str) -> int:
    first = token_at(text, 0)
    return text.find(";", first.end) + 1 if first.text == "OPENQASM" else 0


_OPENQASM = Language(
    "OpenQASM", _INCLUDE, "include", {*LIBRARIES, *QUANTINUUM_LIBRARIES}, cleaned, _past_version
)


def load(path: Path) -> bytes:
    note_read(path)
    try:
        with path.open("rb") as stream:
            start = stream.read(_USUAL_BYTES)  # since `read` maps all the memory that it may need
            is_whole = len(start) < _USUAL_BYTES
            return start if is_whole else start + stream.read(MAX_BYTES + 1 - _USUAL_BYTES)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise QasmError(f"cannot read the file: {reason.lower()}", str(path)) from None


def decode(data: bytes, name: str) -> str:
    _check_size(len(data), name)
    return _files.decode(data)


def _check_size(size: int, name: str | None) -> None:
    if size > MAX_BYTES:
        raise QasmLimitError(f"the program is past the limit of {MAX_BYTES >> 20} MiB", name)


@dataclass(frozen=True)
class _File:
    name: str
    text: str
    may_be_quoted: bool = True

    @classmethod
    def of(cls, name: str, text: str, language: Language, strict: bool = False) -> _File:
        _check_size(len(text), name)
        if any(control in text for control in _BINARY):
            raise QasmError(f"this is a binary file, not {language.name} text", name)
        text = with_line_feeds(text) if strict else language.tidy(text)
        return cls(name, text if text.endswith("\n") else text + "\n")

    def position(self, offset: int) -> tuple[int, int]:
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)

    def place(self, error: QasmError, offset: int) -> QasmError:
        if error.file is None:
            offset = min(offset, len(self.text) - 1)
            error.file = self.name
            error.line, error.column = self.position(offset)
            if self.may_be_quoted:
                start, end = offset - error.column + 1, self.text.find("\n", offset)
                error.source_line = self.text[start:end]
            else:
                error.message, error.args = _NOT_QUOTED, (_NOT_QUOTED,)
        return error


class Source:
    """A source is a program's whole text.

    Only the includes of built-in libraries are left in it.
    """

    def __init__(
        self,
        text: str,
        name: str,
        *,
        local_includes: bool,
        strict: bool = False,
        language: Language = _OPENQASM,
    ) -> None:
        self._language = language
        self.name = name
        self.strict = strict
        self.libraries: set[str] = set()
        self._local_includes = local_includes
        self._includes = 0
        self._size = 0
        self._starts: list[int] = []
        self._pieces: list[tuple[_File, int, int]] = []
        self._inline(_File.of(name, text, language, strict), 0, ())
        self.text = "".join(file.text[start:end] for file, start, end in self._pieces)

    def marked(self, line_mark: str) -> str:
        """Returns the text with a line before each part, which names its {line} and its {file}."""
        if len(self._pieces) == 1:
            return self.text
        parts = []
        for file, start, end in self._pieces:
            mark = line_mark.format(line=file.position(start)[0], file=json.dumps(file.name))
            parts += [mark, file.text[start:end]]
        return "\n".join(parts)

    def place(self, error: QasmError, offset: int) -> QasmError:
        """Gives `error` the place of `offset`, unless it has a place already."""
        file, offset = self._origin(offset)
        return file.place(error, offset)

    def position(self, offset: int) -> tuple[int, int]:
        """Returns the line and column in the file that `offset` came from."""
        file, offset = self._origin(offset)
        return file.position(offset)

    def offset(self, line: int, column: int) -> int:
        """Returns the offset of a line (from 1) and a column (from 0) of the whole text."""
        return self._line_starts[line - 1] + column

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def _origin(self, offset: int) -> tuple[_File, int]:
        index = bisect_right(self._starts, offset) - 1
        file, start, _ = self._pieces[index]
        return file, start + offset - self._starts[index]

    def _inline(self, file: _File, start: int, parents: tuple[Path, ...]) -> None:
        last = file.text.rfind(self._language.keyword)
        for found in self._language.includes.finditer(file.text, start):
            if found.start() > last:
                break
            if found["file"] is None:
                continue
            target = found["file"][1:-1]
            if target in self._language.libraries:
                self.libraries.add(target)
                continue
            try:
                self._append(file, start, found.start())
                self._include(target, Path(file.name), parents)
            except QasmError as error:
                raise file.place(error, found.start("file")) from None
            start = found.end()
        self._append(file, start, len(file.text))

    def _include(self, target: str, parent: Path, parents: tuple[Path, ...]) -> None:
        if not self._local_includes:
            raise QasmError(f"{quoted(target)} is not a standard library")
        self._includes += 1
        if self._includes > MAX_INCLUDES:
            raise QasmLimitError(f"the program is past the limit of {MAX_INCLUDES:,} includes")
        check_nesting(len(parents) + 1, "includes")
        path = parent.parent / target
        try:
            if not path.is_file():
                reason = "it is not a regular file" if path.exists() else "there is no such file"
                raise QasmError(f"cannot include {quoted(target)}: {reason}")
            parents = (*parents, parent.resolve())
            if path.resolve() in parents:
                raise QasmError(f"{quoted(target)} includes itself: the includes form a cycle")
        except OSError as error:
            raise QasmError(f"cannot include {quoted(target)}: {error.strerror}") from None
        file = _File.of(str(path), decode(load(path), str(path)), self._language)
        file = replace(file, may_be_quoted=path.resolve().suffix.lower() in _QUOTED_SUFFIXES)
        start = self._language.body_start(file.text)
        if lost := scan(file.text[:start]):
            message = "in an included file, a directive comes after the version line"
            raise file.place(QasmError(message), lost[0].offset)
        self._inline(file, start, parents)

    def _append(self, file: _File, start: int, end: int) -> None:
        self._starts.append(self._size)
        self._pieces.append((file, start, end))
        self._size += end - start
        _check_size(self._size - 1, self.name)  # less the final newline, which may be ours
