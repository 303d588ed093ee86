"""This module tells Qiskit's deliberate refusals of a feature from its internal errors."""

from __future__ import annotations

import re

from qiskit.exceptions import QiskitError

# The native OpenQASM 3 reader and writer refuse some features by a panic that says so.
_DELIBERATE_PANICS = [
    "not supported",
    "not yet supported",
    "unsupported",
    "are supported",
    "not implemented",
    "not yet implemented",
]
# These have no definition, by design: only `transpile`, with spare qubits, can take them apart.
_OPAQUE_GATES = ["WeightedSum"]
# Synthesis takes these apart. The passes that only follow definitions say that they find none.
_SYNTHESISED = ["annotated", "clifford", "permutation"]
_NO_SERIALIZER = "No configured annotation serializer"  # only the user could give one
# FindCommutingPauliEvolutions takes only terms that act on two qubits.
_NO_PAIR = re.compile(r"'(?!I*[XYZ]I*[XYZ]I* )[IXYZ]+ does not have length two")
# The first LitinskiTransformation took no measurement.
_NO_MEASURE = re.compile(r'gates not supported by the pass: \[("(measure|barrier)",? ?)+\]')
# By stage and by the name of the error's type: phrases, one of which its message must hold.
_REFUSALS = {
    "import": {
        "QASM2ParseError": ["is not defined in this scope", "[strict]", "unable to find"],
        # Both OpenQASM 3 readers raise this for whatever they do not cover yet.
        "QASM3ImporterError": [""],
        "PanicException": _DELIBERATE_PANICS,
        "QiskitError": [
            "Cannot unroll the circuit to the given basis"
        ],  # control, with no definition
    },
    # Qiskit 1.0 takes no control flow unless a basis names it.
    "compile": {
        "QiskitError": [
            *(f"No rule to expand {name}'" for name in _SYNTHESISED),
            *(f"Instruction {name} not found" for name in _SYNTHESISED),
        ],
        "ValueError": ["cannot extract matrix from operation"],  # Solovay-Kitaev needs one
        "TranspilerError": [
            "The control-flow construct",
            "instructions not supported by the pass",
            "Call one of scheduling passes",  # a delay is off the target's grid
            "Lookahead failed to find a swap",
            "Scheduling cannot run on circuits with stretch durations",
        ],
    },
    "simulate": {
        "QiskitError": [
            "contains invalid instructions",
            "contains invalid parameters",
            "Cannot unroll the circuit to the given basis",  # as at import
        ],
        "AerError": [
            "unknown instruction",
            "contains invalid instructions",
            "contains invalid parameters",
        ],
    },
    "export": {
        "QASM2ExportError": ["OpenQASM 2"],
        "QASM3ExporterError": [
            "gate 'id' that has no definition",
            "not yet supported",
            _NO_SERIALIZER,
        ],
        "QpyError": [_NO_SERIALIZER],
        # The native writer raises the importer's error.
        "QASM3ImporterError": ["is not supported", "Failed to get definition for this gate"],
        "PanicException": _DELIBERATE_PANICS,
    },
}


def is_refusal(error: BaseException, stage: str) -> bool:
    if type(error).__name__ == "MissingOptionalLibraryError":
        return True
    if isinstance(error, QiskitError) and any(each in str(error) for each in _OPAQUE_GATES):
        return True
    if isinstance(error, QiskitError) and (
        _NO_PAIR.match(str(error)) or _NO_MEASURE.search(str(error))
    ):
        return True
    phrases = _REFUSALS.get(stage, {}).get(type(error).__name__, ())
    message = str(error).lower()
    return "internal error" not in message and any(each.lower() in message for each in phrases)
