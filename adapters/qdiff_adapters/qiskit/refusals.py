"""Tells Qiskit's deliberate refusals of a feature from its internal errors."""

from __future__ import annotations

# By stage and by the name of the error's type: phrases, one of which its message must hold.
_REFUSALS = {
    "import": {
        "QASM2ParseError": ["is not defined in this scope", "[strict]", "unable to find"],
        # Both OpenQASM 3 readers raise this for whatever they do not cover yet.
        "QASM3ImporterError": [""],
        # The native reader's parser refuses some features by a panic that says so.
        "PanicException": ["not supported", "not implemented", "not yet implemented"],
    },
    "compile": {"TranspilerError": ["Some options cannot be used with control flow"]},
    "simulate": {
        "AerError": [
            "unknown instruction",
            "contains invalid instructions",
            "contains invalid parameters",
        ],
    },
    "export": {
        "QASM2ExportError": ["OpenQASM 2"],
        "QASM3ExporterError": ["gate 'id' that has no definition"],
        "QASM3ImporterError": ["is not supported"],  # from the native exporter
    },
}


def is_refusal(error: BaseException, stage: str) -> bool:
    phrases = _REFUSALS[stage].get(type(error).__name__, ())
    return any(phrase in str(error) for phrase in phrases)
