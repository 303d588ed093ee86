"""This step turns angles into SymPy symbols, and resolves them late, perhaps after a pass."""

from __future__ import annotations

from typing import Any

from qdiff_adapters import calls
from qdiff_adapters.cirq.native import Native, limit_work, with_circuit
from qdiff_adapters.cirq.targets import optimize, promise_of_optimize
from qdiff_adapters.cirq.transformers import ANGLE_ERROR, find
from qdiff_adapters.interface import Promise, Step
from qdiff_adapters.script import Script

_EJECTORS = ["eject_z", "eject_phased_paulis"]
_MERGE = "merge_single_qubit_gates_to_phxz_symbolized"
_OPTIMIZE = "optimize_for_target_gateset"
_GATESET = "sqrt_iswap"


def _bind(script: Script, native: Native, after: str) -> Native:
    limit_work(script, native)
    cirq = script.module("cirq")
    values = script.let("values", {})
    circuit = script.let("symbolic", script.helper(symbolize)(native.circuit, values))
    if after in _EJECTORS:
        circuit = script.let("symbolic", find(script, after)(circuit, eject_parameterized=True))
    elif after == _OPTIMIZE:
        circuit = optimize(script, native._replace(circuit=circuit), _GATESET).circuit
    elif after == _MERGE:
        merged = script.let("merged", find(script, _MERGE)(circuit, sweep=cirq.ListSweep([values])))
        circuit, values = merged[0], merged[1][0]
    return with_circuit(script, native, cirq.resolve_parameters(circuit, values))


def symbolize(circuit: Any, values: Any) -> Any:
    """Gives each rotation a symbol, whose value goes into `values`."""
    import cirq
    import numpy as np
    import sympy

    def symbol_for(value: float) -> Any:
        name = f"t{len(values)}"
        values[name] = value
        return sympy.Symbol(name)

    def replace(op: Any, _: int) -> Any:
        kind = type(op.gate)
        if kind in (cirq.Rx, cirq.Ry, cirq.Rz):
            return kind(rads=symbol_for(op.gate.exponent * np.pi)).on(*op.qubits)
        powers = (cirq.XPowGate, cirq.ZPowGate, cirq.CZPowGate, cirq.XXPowGate, cirq.ZZPowGate)
        if kind in powers and op.gate.exponent != 1:
            exponent = symbol_for(op.gate.exponent)
            return kind(exponent=exponent, global_shift=op.gate.global_shift).on(*op.qubits)
        return op

    return cirq.map_operations(circuit, replace)


def with_sweep(script: Script, circuit: Any) -> tuple[Any, Any, int]:
    """Returns the circuit with symbols for its angles, a sweep, and the place of their values."""
    values = script.let("values", {})
    symbolic = script.let("symbolic", script.helper(symbolize)(circuit, values))
    calls.require_angles(own := script.peek(values))
    rows, place = calls.rows_around([*map(float, own.values())])
    return symbolic, script.let("sweep", [dict(zip(own, row)) for row in rows]), place


def _promise(after: str) -> Promise:
    if after == _OPTIMIZE:
        return promise_of_optimize(_GATESET)
    error = 0.0 if after in ("nothing", "eject_z") else ANGLE_ERROR
    return Promise(error=error, keeps_state=after not in _EJECTORS)


BIND = Step(
    "bind",
    "compile",
    "makes the angles symbols, and resolves them after another transformer",
    _bind,
    {"after": ["nothing", *_EJECTORS, _MERGE, _OPTIMIZE]},
    _promise,
)
