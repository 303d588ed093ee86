"""Tells Qiskit's deliberate refusals of a feature from its internal errors."""

from __future__ import annotations

# By stage: the name of the error's type, and a phrase in its message.
_REFUSALS = {
    "simulate": [
        ("AerError", "unknown instruction"),
        ("AerError", "contains invalid instructions"),
        ("AerError", "contains invalid parameters"),
    ],
}


def is_refusal(error: BaseException, stage: str) -> bool:
    kind, message = type(error).__name__, str(error)
    return any(kind == name and phrase in message for name, phrase in _REFUSALS.get(stage, ()))
