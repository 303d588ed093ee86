"""This package reads and writes OpenQASM 2 and 3.

docs/language.md describes the language that is read.
"""

from qdiff.qasm.errors import QasmError, QasmLimitError, QasmUnsupportedError
from qdiff.qasm.optional_parts import Stripped, strip
from qdiff.qasm.plain_spelling import respell
from qdiff.qasm.program import AS_SYMBOLS, MOVED, Dialect, Params, Program, Version
from qdiff.qasm.reader import read_bytes, read_file, read_text
from qdiff.qasm.structure import Block, Statement, statements
from qdiff.qasm.writer import NotExpressibleError, write, write_with_spans

__all__ = [
    "AS_SYMBOLS",
    "MOVED",
    "Block",
    "Dialect",
    "NotExpressibleError",
    "Params",
    "Program",
    "QasmError",
    "QasmLimitError",
    "QasmUnsupportedError",
    "Statement",
    "Stripped",
    "Version",
    "read_bytes",
    "read_file",
    "read_text",
    "respell",
    "statements",
    "strip",
    "write",
    "write_with_spans",
]
