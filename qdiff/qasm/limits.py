"""These are the limits of the readers. docs/language.md states the same figures."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from qdiff.qasm.errors import QasmLimitError

MAX_BYTES = 32 * 2**20
MAX_INCLUDES = 1_000
MAX_OPERATIONS = 5_000_000
MAX_NESTING = 200
MAX_DECLARED = 100_000  # qubits, bits, or elements of one array
MAX_INTEGER_BITS = 4_096
MAX_STEPS = 500_000  # statements run in unrolled loops and inlined subroutines, all told
MAX_OPEN_LOOP_STEPS = 100_000  # in one loop whose end is not known ahead
MAX_CHAIN = 2_000  # operators in one OpenQASM 3 expression
MAX_TOKEN = 20_000  # characters of one OpenQASM 3 name, number or string
MAX_CASES = 512  # values of one number that depends on measurements

_FRAMES = 50 * MAX_NESTING
_recursion_lock = threading.RLock()


def check_nesting(depth: int, what: str) -> None:
    if depth > MAX_NESTING:
        raise QasmLimitError(f"{what} are nested more than {MAX_NESTING} deep, which is the limit")


def check_operations(count: int) -> None:
    if count > MAX_OPERATIONS:
        raise QasmLimitError(
            f"the program expands to more than {MAX_OPERATIONS:,} operations, which is the limit"
        )


def check_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise QasmLimitError(
            f"loops, subroutines and classical code take more than {MAX_STEPS:,} steps,"
            " which is the limit"
        )


def check_open_loop(steps: int) -> None:
    if steps > MAX_OPEN_LOOP_STEPS:
        raise QasmLimitError(
            f"this loop has not ended after {MAX_OPEN_LOOP_STEPS:,} steps, which is the limit"
        )


def check_declared(count: int, what: str) -> None:
    if count > MAX_DECLARED:
        raise QasmLimitError(f"more than {MAX_DECLARED:,} {what} are declared, which is the limit")


def check_integer_bits(bits: int) -> None:
    if bits > MAX_INTEGER_BITS:
        raise QasmLimitError(f"this integer is past the limit of {MAX_INTEGER_BITS:,} bits")


def too_deep() -> QasmLimitError:
    """Returns the error for a RecursionError, which thousands of chained operators can cause."""
    return QasmLimitError("this statement is too deeply nested, or chains too many operators")


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Raises Python's limit of 1,000 frames, which is too few to parse MAX_NESTING levels."""
    with _recursion_lock:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(max(before, _FRAMES))
        try:
            yield
        finally:
            sys.setrecursionlimit(before)
