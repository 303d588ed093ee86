"""Reading and writing OpenQASM 2 and 3. docs/language.md describes the language that is read."""

from qdiff.qasm.errors import QasmError, QasmLimitError, QasmUnsupportedError
from qdiff.qasm.program import Dialect, Program, Version
from qdiff.qasm.reading import Params, read_bytes, read_file, read_text
from qdiff.qasm.writer import NotExpressibleError, write

__all__ = [
    "Dialect",
    "NotExpressibleError",
    "Params",
    "Program",
    "QasmError",
    "QasmLimitError",
    "QasmUnsupportedError",
    "Version",
    "read_bytes",
    "read_file",
    "read_text",
    "write",
]
