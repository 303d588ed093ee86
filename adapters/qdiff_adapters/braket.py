"""This adapter runs Amazon Braket's `LocalSimulator`, with no AWS session and no account.

docs/adapters.md walks through this file, so it keeps to the names that are public there.
"""

from __future__ import annotations

import importlib
import os
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from qdiff_adapters.circuit import Barrier, Circuit, Gate, Measure, Modifier, Undo
from qdiff_adapters.interface import Adapter, Cost, Exact, Samples, Simulator, Size, Unsupported
from qdiff_adapters.protocol import Accepts
from qdiff_adapters.script import Script

os.environ["NUMBA_NUM_THREADS"] = "1"  # parallelism comes from the workers
importlib.import_module("braket.devices")  # now, so that no circuit's time-out pays for it

# Braket's classes. `Circuit` has a method for each, under the same name in lower case.
_GATES = {
    "gphase": "GPhase",
    "id": "I",
    "x": "X",
    "y": "Y",
    "z": "Z",
    "h": "H",
    "s": "S",
    "sdg": "Si",
    "t": "T",
    "tdg": "Ti",
    "sx": "V",
    "sxdg": "Vi",
    "rx": "Rx",
    "ry": "Ry",
    "rz": "Rz",
    "p": "PhaseShift",
    "u1": "PhaseShift",
    "u": "U",
    "u3": "U",
    "cx": "CNot",
    "cy": "CY",
    "cz": "CZ",
    "csx": "CV",
    "cp": "CPhaseShift",
    "cu1": "CPhaseShift",
    "swap": "Swap",
    "rxx": "XX",
    "rzz": "ZZ",
    "ccx": "CCNot",
    "cswap": "CSwap",
}
_CONTROL_STATES = {"ctrl": 1, "negctrl": 0}

_PLAIN = Accepts(frozenset(_GATES), barrier=True)
_WITH_MODIFIERS = _PLAIN._replace(modifiers=frozenset({"ctrl", "negctrl", "inv", "pow", "root"}))


class Native(NamedTuple):
    """This is a Braket circuit, with what its measurements read.

    Braket refuses a result type beside a measurement, so those are added at the last moment.
    """

    circuit: Any
    reads: dict[int, int]  # the qubit that each measured bit reads
    num_bits: int


def _build(script: Script, given: Circuit) -> Native:
    circuit = _new_circuit(script, "circuit")
    reads: dict[int, int] = {}
    measured: set[int] = set()
    for operation in given.body:
        if isinstance(operation, Measure):
            reads[operation.bit] = operation.qubit
            measured.add(operation.qubit)
        elif isinstance(operation, Barrier):
            script.do(circuit.barrier(list(operation.qubits)))
        elif isinstance(operation, Gate):
            _add_gates(script, circuit, [operation], measured)
        elif isinstance(operation, Undo):
            fragment = _new_circuit(script, "fragment")
            _add_gates(script, fragment, operation.body, measured)
            script.do(circuit.add_circuit(fragment.adjoint()))
        else:
            raise Unsupported("Braket's Circuit has no reset, condition or loop")
    # Braket drops the qubits that no gate touches.
    instructions = script.peek(circuit).instructions
    gates = [each for each in instructions if each.operator.name != "Barrier"]
    touched = {qubit for gate in gates for qubit in (*gate.target, *gate.control)}
    if idle := [qubit for qubit in range(given.num_qubits) if qubit not in touched]:
        script.do(circuit.i(idle))
    return Native(circuit, dict(sorted(reads.items())), given.num_bits)


def _new_circuit(script: Script, name: str) -> Any:
    return script.let(name, script.take("braket.circuits", "Circuit")())


def _add_gates(script: Script, circuit: Any, gates: Sequence[Gate], measured: set[int]) -> None:
    for gate in gates:
        if not measured.isdisjoint(gate.qubits):
            raise Unsupported("Braket's Circuit takes no gate on a qubit that was measured")
        script.do(_with_gate(script, circuit, gate))


def _with_gate(script: Script, circuit: Any, gate: Gate) -> Any:
    name = _GATES[gate.name]
    states = [_CONTROL_STATES[m.kind] for m in gate.modifiers if m.kind in _CONTROL_STATES]
    controls, targets = list(gate.qubits[: len(states)]), list(gate.qubits[len(states) :])
    keywords: dict[str, Any] = {"control": controls, "control_state": states} if states else {}
    if (power := _power(gate.modifiers)) != 1:
        keywords["power"] = power
    if not (controls and targets):
        return getattr(circuit, name.lower())(*targets, *gate.params, **keywords)
    # `cnot` and its like take no `control_state`, but an Instruction does for every gate.
    operator = getattr(script.take("braket.circuits", "Gate"), name)(*gate.params)
    return circuit.add(script.take("braket.circuits", "Instruction")(operator, targets, **keywords))


def _power(modifiers: Sequence[Modifier]) -> float:
    """Returns the one exponent that Braket has for a gate. An inverse is a negative one."""
    powers = [m for m in reversed(modifiers) if m.kind not in _CONTROL_STATES]
    power = 1.0
    for depth, modifier in enumerate(powers):
        exponent = -1 if modifier.kind == "inv" else modifier.exponent
        if depth and exponent % 1:  # the root of a square is not the gate itself
            raise Unsupported("Braket has no fractional power of a power or an inverse")
        power *= exponent
    return power if power % 1 else int(power)


def _size(native: Native) -> Size:
    return Size(native.circuit.qubit_count, native.num_bits, len(native.circuit.instructions), 0)


def _run(script: Script, backend: str, circuit: Any, shots: int) -> Any:
    device = script.let("device", script.take("braket.devices", "LocalSimulator")(backend))
    return script.let("result", device.run(circuit, shots=shots).result())


def _exact(backend: str, script: Script, native: Native) -> Exact:
    copy = native.circuit.copy()
    is_mixed = backend == "braket_dm"
    result = _run(script, backend, copy.density_matrix() if is_mixed else copy.state_vector(), 0)
    places = list(range(script.peek(native.circuit).qubit_count))  # qubit 0 leads an index
    return Exact("density" if is_mixed else "state", result.values[0], native.reads, places)


def _sample(backend: str, script: Script, native: Native, shots: int, seed: int) -> Samples:
    qubits = list(dict.fromkeys(native.reads.values()))  # Braket measures a qubit only once
    # LocalSimulator takes no seed, and makes a new generator for each run.
    generator = script.module("numpy", "np").random.default_rng(seed)
    patch = script.take("unittest.mock", "patch")
    with script.enter(patch("numpy.random.default_rng", return_value=generator)):
        result = _run(script, backend, native.circuit.copy().measure(qubits), shots)
    columns = [qubits.index(qubit) for qubit in native.reads.values()]
    return Samples(result.measurements.take(columns, axis=1), list(native.reads))


def _cost(digits_a_qubit: int, size: Size) -> Cost:
    digits = digits_a_qubit * size.qubits
    # Past 10 digits, Numba compiles kernels anew for each width. That must not look like a hang.
    start = 5.0 if digits > 10 else 5e-3
    once = start + size.operations * (4e-4 + 1e-8 * 2.0**digits)
    return Cost(once, once, 1e-5)


def _simulator(name: str, backend: str, digits_a_qubit: int, max_qubits: int) -> Simulator:
    return Simulator(
        name,
        f'LocalSimulator("{backend}")',
        exact=partial(_exact, backend),
        sample=partial(_sample, backend),
        cost=partial(_cost, digits_a_qubit),
        max_qubits=max_qubits,
    )


ADAPTER = Adapter(
    packages=("amazon-braket-sdk", "amazon-braket-default-simulator"),
    plain=_PLAIN,
    with_modifiers=_WITH_MODIFIERS,
    build=_build,
    size=_size,
    is_same=lambda before, after: before is after,
    is_refusal=lambda error, stage: False,  # `_build` turns down all that Braket would
    # The widths are those that the simulators state in their `properties`.
    simulators=(
        _simulator("state_vector", "braket_sv", digits_a_qubit=1, max_qubits=26),
        _simulator("density_matrix", "braket_dm", digits_a_qubit=2, max_qubits=13),
    ),
    steps=(),
    routes=(":density_matrix",),
)
