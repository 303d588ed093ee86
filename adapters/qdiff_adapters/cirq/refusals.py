"""This module tells Cirq's deliberate refusals from its internal errors."""

from __future__ import annotations

# The stage, the error's class, and a part of its message.
_REFUSALS = [
    ("import", "QasmException", ""),
    ("import", "ValueError", "Infinite loop: condition is not modified in subcircuit"),
    ("compile", "ValueError", "Cannot unroll circuit due to nondeterministic repetitions"),
    ("simulate", "TypeError", "CliffordSimulator doesn't support"),
    ("export", "ValueError", "Cannot unroll circuit due to nondeterministic repetitions"),
    ("export", "ValueError", "Cannot output operation as QASM"),
    ("export", "ValueError", "QASM is defined only for"),
    ("export", "ValueError", "does not support multiple conditions"),
    ("export", "ValueError", "does not support while loops"),
    ("export", "TypeError", "is not JSON serializable"),
]
# The importer gets only valid programs, so with these words it has a known gate's signature wrong.
_MISCOUNTS = ("parameter(s), got", "arg(s) (qubits and/or registers), got")


def is_refusal(error: BaseException, stage: str) -> bool:
    if any(words in str(error) for words in _MISCOUNTS):
        return False
    return any(
        (stage, type(error).__name__) == (at, kind) and words in str(error)
        for at, kind, words in _REFUSALS
    )
