"""This module tells which of PennyLane's errors are deliberate refusals of a feature."""

from __future__ import annotations

_NO_DECOMPOSITION = "and does not provide a decomposition"

# The type's name and a part of the message, by stage.
_REFUSALS = {
    "import": [
        ("NotImplementedError", "An unsupported QASM instruction"),
        ("NotImplementedError", "Unsupported gate encountered"),
        ("NotImplementedError", "is supported for indexing into registers"),
        ("NotImplementedError", "Array index does not evaluate to"),
        ("NotImplementedError", "are not supported"),
        ("ValueError", "can not be used as conditions to a while loop"),
        ("NotImplementedError", "Mapping the wires of"),
        ("ValueError", "Missing input"),
        # OpenQASM 3 leaves such a value undefined, where qdiff reads it as 0.
        ("ValueError", "Attempt to reference uninitialized parameter"),
        ("NameError", "Attempt to reference wire(s): {'$"),  # physical qubits
        ("TypeError", "Unable to cast"),
        ("TypeError", "Qubit registers are not yet supported"),
        ("ConditionalTransformError", "contain no measurements can be applied conditionally"),
    ],
    "compile": [
        ("DecompositionUndefinedError", _NO_DECOMPOSITION),
        ("QuantumFunctionError", "currently not supported. Prod, Sprod, and Sum"),
        # It checks this anew for each pattern, on what the one before left of the circuit.
        ("QuantumFunctionError", "Circuit has less qubits than the pattern"),
        ("QuantumFunctionError", " not supported."),
        ("NotImplementedError", "Mapping the wires of"),
        # On some releases the graph asks this of a user's operator.
        ("NotImplementedError", "resource_params undefined"),
        ("NotImplementedError", "only supports gates acting on 1 or 2 qubits"),
        ("MatrixUndefinedError", "must define a matrix, sparse matrix, or decomposition"),
        ("ValueError", "into the Clifford+T basis as no rule exists"),
    ],
    "simulate": [
        ("DeviceError", _NO_DECOMPOSITION),
        ("DeviceError", "not supported on device"),
        ("ValueError", "The state vector wasn't a stabilizer state"),  # from Stim
        ("OperatorPropertyUndefined", "No parameter shift rule can be applied"),
        ("RuntimeError", "not supported using the adjoint differentiation method"),
        ("QuantumFunctionError", "does not support adjoint with requested circuit"),
        ("QuantumFunctionError", "not supported with the adjoint differentiation method"),
        ("QuantumFunctionError", "A quantum function must return either a single measurement"),
        ("QuantumFunctionError", "All measurements must be returned in the order"),
        ("ValueError", "Cannot differentiate with respect to parameter"),
        ("ValueError", "The analytic gradient method cannot be used with the parameter"),
    ],
    "export": [
        ("NotImplementedError", "Unable to translate mid circuit measurement"),
        ("NotImplementedError", "does not support translating Conditionals"),
        ("ValueError", "not supported by the QASM serializer"),
        ("ValueError", _NO_DECOMPOSITION),
    ],
}


def is_refusal(error: BaseException, stage: str) -> bool:
    kind, message = type(error).__name__, str(error)
    return any(kind == name and part in message for name, part in _REFUSALS[stage])
