"""This step is one of PyZX's documented ways to optimise a circuit."""

from __future__ import annotations

import math
from typing import Any

import pyzx

from qdiff_adapters.interface import Promise, Step, TooLarge, Unsupported
from qdiff_adapters.last_native import kept_for_last_native
from qdiff_adapters.qiskit import native
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.qiskit.optional import texts
from qdiff_adapters.qiskit.optional.plain_circuits import (
    NARROW_GATES,
    Plain,
    circuit_of,
    plain,
    restore_bits,
)
from qdiff_adapters.script import Script

# An angle over pi becomes the nearest fraction with a bounded denominator. Two such fractions are
# at most one over that bound apart, and an angle moves a state by no more than it is moved itself.
ANGLE_ERROR = math.pi / 2 / int(pyzx.settings.float_to_fraction_max_denominator) + texts.ANGLE_ERROR
_MOST_GATES = 1_000  # of its basic ones
_MOST_FOR_TODD = 60  # T gates


@kept_for_last_native
def _plain(program: Program) -> Plain:
    return plain(program.circuit, NARROW_GATES | {"ccx", "cswap"})


def _error_on(program: Program) -> float:
    """Returns the error of one angle, or of as many as the circuit has for each operation."""
    rows, error = _plain(program)
    angles = sum(len(operation.params) for operation, _, _ in rows)
    operations = native.size(program).operations + 1
    return ANGLE_ERROR * max(min(angles, 1), angles / operations) + error / operations


def _read(script: Script, text: Any) -> Any:
    try:
        return script.let("given", script.module("pyzx", "zx").Circuit.from_qasm(text))
    except TypeError as error:
        if "cannot appear in a divisor" in str(error):  # Qiskit writes 0.159... as 1/(2*pi)
            raise Unsupported("PyZX takes no angle that is divided by pi") from None
        raise


def _optimised(script: Script, circuit: Any, by: str) -> Any:
    zx = script.module("pyzx", "zx")
    if by in ("basic_optimization", "full_optimize"):
        return getattr(zx, by)(circuit.to_basic_gates())
    graph = script.let("graph", circuit.to_graph())
    if by == "teleport_reduce":
        return zx.Circuit.from_graph(zx.teleport_reduce(graph))
    script.do(getattr(zx, by)(graph))
    return zx.extract_circuit(graph)


def _require_in_reach(circuit: Any, by: str) -> None:
    gates = circuit.to_basic_gates().gates
    if len(gates) > _MOST_GATES:
        raise TooLarge(f"PyZX is given up to {_MOST_GATES:,} of its basic gates")
    if by == "full_optimize":
        denominators = [each.phase.denominator for each in gates if hasattr(each, "phase")]
        if not {1, 2, 4}.issuperset(denominators):
            raise Unsupported("full_optimize is documented for Clifford+T circuits alone")
        if denominators.count(4) > _MOST_FOR_TODD:
            raise TooLarge(f"full_optimize is given up to {_MOST_FOR_TODD} T gates")


def _run(script: Script, program: Program, by: str) -> Program:
    real, rows = script.peek(program.circuit), _plain(script.peek(program)).rows
    gates = [row for row in rows if row[0].name not in ("measure", "barrier")]
    if native.count_dynamic(circuit_of(Script(), real, rows)):
        raise Unsupported("PyZX optimises only unitary circuits")
    unitary = circuit_of(script, real, gates, has_bits=False)  # each would become a wire
    texts.require_well_written(script.peek(unitary))
    given = _read(script, script.take("qiskit", "qasm2").dumps(unitary))
    _require_in_reach(script.peek(given), by)
    text = script.let("text", script.let("optimised", _optimised(script, given, by)).to_qasm())
    texts.require_well_read(script.peek(text))
    compiled = script.let("compiled", script.take("qiskit", "QuantumCircuit").from_qasm_str(text))
    restore_bits(script, compiled, real.num_clbits)
    for operation, qubits, clbits in rows:
        # A lost qubit shows in the size.
        if operation.name == "measure" and qubits[0] < script.peek(compiled).num_qubits:
            script.do(compiled.measure(*qubits, *clbits))
    return Program(compiled, program.bits, program.wires, starts=program.starts)


PACKAGES = ("pyzx",)
STEP = Step(
    "pyzx",
    "compile",
    "PyZX's optimisers, through OpenQASM 2",
    _run,
    {
        "by": [
            "full_reduce",
            "clifford_simp",
            "teleport_reduce",
            "basic_optimization",
            "full_optimize",
        ]
    },
    Promise(keeps_unitary=True),
    on_any_input=True,
    error_on=_error_on,
)
