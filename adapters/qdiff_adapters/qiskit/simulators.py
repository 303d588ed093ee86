"""These are Aer's methods, and `quantum_info.Statevector`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from qiskit.circuit import Gate

from qdiff_adapters import calls
from qdiff_adapters.interface import (
    Cost,
    Exact,
    Outcomes,
    Samples,
    Simulator,
    Size,
    TooLarge,
    Unsupported,
)
from qdiff_adapters.qiskit import aer, aer_options, dynamic
from qdiff_adapters.qiskit.bindings import VALUES, in_rows
from qdiff_adapters.qiskit.native import Program, bits_of, count_dynamic, size
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import options_of

# What each of Aer's methods is asked to save, and what kind of result that is.
_SAVES = {
    "statevector": ("statevector", "state"),
    "density_matrix": ("density_matrix", "density"),
    "matrix_product_state": ("statevector", "state"),
    "stabilizer": ("probabilities", "probabilities"),
}
_MAX_SAVED_QUBITS = {"amplitudes": 12, "probabilities": 20, "expectations": 6}
_MAX_DENSE_QUBITS = 22  # of the methods that can sample far wider circuits


def _split_measurements(circuit: Any) -> tuple[Any, dict[int, int]]:
    """Returns the gates alone, and the qubit that each bit reads, counted from the last qubit."""
    gates, reads = circuit.copy(), {}
    found = [i for i, each in enumerate(circuit.data) if each.operation.name == "measure"]
    for removed, index in enumerate(found):
        measure = gates.data.pop(index - removed)
        qubit, bit = (circuit.find_bit(wire).index for wire in measure.qubits + measure.clbits)
        reads[bit] = circuit.num_qubits - 1 - qubit
    return gates, reads


def _renumbered(reads: dict[int, int], bits: list[int | None]) -> dict[int, int]:
    return {
        bit: reads[index] for index, bit in enumerate(bits) if bit is not None and index in reads
    }


def static_result(
    script: Script, program: Program, circuit: Any, kind: str, simulate: Callable[[Any], Any]
) -> Exact:
    parts = script.let("parts", script.helper(_split_measurements)(circuit))
    gates, reads = script.let("gates", parts[0]), parts[1]
    real = script.peek(circuit)
    bits = bits_of(program, real)
    if bits != list(range(len(bits))):
        reads = script.helper(_renumbered)(reads, bits)
    places = None
    if program.wires is not None and all(w < real.num_qubits for w in script.peek(program.wires)):
        places = [real.num_qubits - 1 - wire for wire in program.wires]
    return Exact(kind, simulate(gates), reads, places)


def _aer_exact(
    method: str,
    script: Script,
    program: Program,
    save: str = "state",
    values: str = "bound",
    **options: str,
) -> Exact | Outcomes:
    real = script.peek(program.circuit)
    is_dynamic = size(script.peek(program)).dynamic > 0
    if is_dynamic or save != "state":
        calls.require_plain("this exact result", values=values)
    if is_dynamic and save != "state":
        raise Unsupported(f"a dynamic circuit has no one set of {save} to save")
    if is_dynamic and method != "statevector":
        raise Unsupported(f"{method} can only sample a dynamic circuit")
    if method != "statevector" and real.num_qubits > _MAX_DENSE_QUBITS:
        raise TooLarge(f"{method} gives exact results on up to {_MAX_DENSE_QUBITS} qubits")
    backend = aer.simulator(script, method, **options)
    circuit = aer.unroll(script, backend, program.circuit)
    if is_dynamic:
        return dynamic.follow(script.peek(backend), script.peek(circuit), bits_of(program, real))
    circuit = aer.with_phases_of_loops(script, circuit)
    if save != "state":
        return _partial_result(script, program, circuit, backend, save)
    saved, kind = _SAVES[method]

    def simulate(gates: Any) -> Any:
        script.do(getattr(gates, f"save_{saved}")())
        if values != "bound":
            gates, rows, place = in_rows(script, gates, values)
            binds = script.helper(_by_parameter)(gates, rows)
            data = aer.run(script, backend, gates, shots=1, parameter_binds=binds).data(place)
        else:
            data = aer.run(script, backend, gates, shots=1).data()
        return data[saved] if kind == "probabilities" else data[saved].data

    return static_result(script, program, circuit, kind, simulate)


def _by_parameter(circuit: Any, rows: Any) -> Any:
    return [dict(zip(circuit.parameters, map(list, zip(*rows))))]


def _partial_result(
    script: Script, program: Program, circuit: Any, backend: Any, save: str
) -> Exact:
    """Returns a result that is saved as less than a whole state.

    Unlike a whole state, these leave Aer free to drop the qubits that it takes for idle.
    """
    real = script.peek(circuit)
    measured = sorted({real.num_qubits - 1 - at for at in _split_measurements(real)[1].values()})
    qubits = list(range(real.num_qubits)) if save == "amplitudes" else measured
    if not qubits:
        raise Unsupported("nothing is measured")
    if len(qubits) > _MAX_SAVED_QUBITS[save]:
        raise TooLarge(f"{save} are saved for up to {_MAX_SAVED_QUBITS[save]} qubits")

    def simulate(gates: Any) -> Any:
        if save == "amplitudes":
            script.do(gates.save_amplitudes(script.let("indices", script.helper(_indices)(gates))))
        elif save == "probabilities":
            script.do(gates.save_probabilities(qubits))
        else:
            script.do(script.helper(_save_parities)(gates, qubits))
        data = aer.run(script, backend, gates, shots=1).data()
        return script.helper(_from_parities)(data, qubits) if save == "expectations" else data[save]

    if save == "amplitudes":
        return static_result(script, program, circuit, "state", simulate)
    whole = static_result(script, program, circuit, "probabilities", simulate)
    places = [real.num_qubits - 1 - qubit for qubit in reversed(qubits)]
    reads = {bit: places.index(place) for bit, place in script.peek(whole.reads).items()}
    if len(set(reads.values())) < len(qubits):
        raise Unsupported("a qubit is measured into a bit that is of no interest")
    return Exact("probabilities", whole.values, reads)


def _indices(circuit: Any) -> list[int]:
    return list(range(2**circuit.num_qubits))


def _save_parities(circuit: Any, qubits: list[int]) -> None:
    """Saves the expectation value of Z on each subset of the qubits."""
    from qiskit.quantum_info import Pauli

    for subset in range(1, 2 ** len(qubits)):
        chosen = [qubit for place, qubit in enumerate(qubits) if subset >> place & 1]
        circuit.save_expectation_value(Pauli("Z" * len(chosen)), chosen, label=str(subset))


def _from_parities(data: Any, qubits: list[int]) -> Any:
    """Returns the probabilities that these expectation values amount to."""
    from scipy.linalg import hadamard

    size = 2 ** len(qubits)
    return hadamard(size) @ [1.0, *(data[str(subset)] for subset in range(1, size))] / size


def _aer_sample(
    method: str,
    script: Script,
    program: Program,
    shots: int,
    seed: int,
    save: str = "state",
    values: str = "bound",
    **options: str,
) -> Samples:
    calls.require_plain("this sampler", values=values)
    if save != "state":
        raise Unsupported(f"saving {save} has no bearing on shots")
    aer_options.limit_memory(method, size(script.peek(program)), shots, options)
    backend = aer.simulator(script, method, **options)
    circuit = aer.unroll(script, backend, program.circuit)
    result = aer.run(script, backend, circuit, shots=shots, seed_simulator=seed)
    counts = counts_of(script, result, circuit, shots)
    return Samples(counts, bits_of(program, script.peek(circuit))[::-1])


def counts_of(script: Script, result: Any, circuit: Any, shots: int) -> Any:
    real = script.peek(circuit)
    in_registers = [clbit for register in real.cregs for clbit in register]
    if in_registers == list(real.clbits) and "counts" in script.peek(result).data():
        return result.get_counts()
    return script.helper(_plain_counts)(result, real.num_clbits, shots)


def _plain_counts(result: Any, width: int, shots: int) -> dict[str, int]:
    """Returns the counts, where get_counts() would need a measurement and one register a bit."""
    counts = result.data().get("counts", {"0x0": shots})
    return {format(int(key, 16) | 1 << width, "b")[1:]: count for key, count in counts.items()}


def require_applicable(circuit: Any) -> None:
    """Refuses what `Statevector` is right to refuse, though Aer takes it.

    OpenQASM 2 has a delay only as an opaque gate. A subcircuit may hold bits that it never uses.
    """
    for each in circuit.data:
        is_opaque = each.operation.name == "delay" and isinstance(each.operation, Gate)
        if is_opaque or (each.clbits and each.operation.name != "measure"):
            raise Unsupported("Statevector takes no opaque gate, and no instruction on bits")


def _quantum_info_exact(script: Script, program: Program, start: str) -> Exact:
    real = script.peek(program.circuit)
    if count_dynamic(real) or any(hasattr(each.operation, "blocks") for each in real.data):
        raise Unsupported("Statevector takes unitary circuits without control flow")
    require_applicable(real)
    statevector = script.take("qiskit.quantum_info", "Statevector")

    def simulate(gates: Any) -> Any:
        if start == "zeros":
            return statevector(gates).data
        state = statevector(gates.copy_empty_like())
        for index, each in enumerate(script.peek(gates).data):
            qubits = [real.find_bit(qubit).index for qubit in each.qubits]
            evolved = calls.as_start(script, state).evolve(gates.data[index].operation, qubits)
            state = script.let("evolved", evolved)
        return state.data

    return static_result(script, program, program.circuit, "state", simulate)


def _dense_cost(size: Size, amplitudes: float) -> Cost:
    gates = size.operations * 1e-9 * amplitudes
    once = 1e-3 + 2e-5 * size.operations + gates + 1e-8 * amplitudes
    if not size.dynamic:
        return Cost(once, once, 2e-6)
    # Aer runs every shot of a dynamic circuit from the start.
    per_shot = 1e-5 + 4e-7 * size.operations + gates + 4e-9 * size.dynamic * amplitudes
    branches = min(2.0 ** min(size.dynamic, 10), 1e3) / 4 + 1
    return Cost(3e-3 * size.dynamic + branches * once, 3e-3 + once, per_shot)


def _statevector_cost(size: Size) -> Cost:
    return _dense_cost(size, 2.0**size.qubits)


def _density_cost(size: Size) -> Cost:
    return _dense_cost(size, 4.0**size.qubits)


def _matrix_product_cost(size: Size) -> Cost:
    # A bond doubles at most with each layer of gates.
    # Of a wider circuit, the host has made sure that it stays small.
    most = size.qubits / 2 if size.qubits <= 24 else 4
    bond = 2.0 ** min(most, size.operations / (2 * size.qubits + 1))
    gates = size.operations * (2e-5 + 2e-8 * size.qubits * bond**3)
    once = 1e-3 + 2e-5 * size.operations + gates
    exact = once + 1e-7 * 2.0 ** min(size.qubits, _MAX_DENSE_QUBITS)
    per_shot = size.qubits * (3e-6 + 1e-8 * bond**2) + (gates if size.dynamic else 0)
    return Cost(exact, once, per_shot)


def _stabilizer_cost(size: Size) -> Cost:
    once = 1e-3 + 2e-5 * size.operations
    exact = once + 2e-6 * 2.0 ** min(size.qubits, _MAX_DENSE_QUBITS)
    per_shot = (
        1e-5
        + 1e-6 * size.qubits * min(size.qubits, 16 + size.qubits / 8)
        + (4e-7 * size.operations if size.dynamic else 0)
    )
    return Cost(exact, once, per_shot)


def _quantum_info_cost(size: Size) -> Cost:
    return Cost(1e-3 + size.operations * (6e-5 + 1e-8 * 2.0**size.qubits), 0, 0)


def _aer(method: str, summary: str, cost: Callable[[Size], Cost], **more: Any) -> Simulator:
    exact, sample = partial(_aer_exact, method), partial(_aer_sample, method)
    options = {**more.pop("options", {}), **options_of(aer_options.choices_of(method))}
    return Simulator(method, summary, exact, sample, cost, options=options, **more)


_FUSION = {"fusion": ("on", "off")}
_SAVE = {"save": ("state", *_MAX_SAVED_QUBITS)}

SIMULATORS = [
    _aer(
        "statevector",
        "Aer's state vector, without transpile",
        _statevector_cost,
        options={**_FUSION, **_SAVE, **VALUES},
        keeps_phase=True,
    ),
    _aer("density_matrix", "Aer's density matrix", _density_cost, max_qubits=12, options=_FUSION),
    _aer(
        "matrix_product_state",
        "Aer's matrix product state",
        _matrix_product_cost,
        max_qubits=1000,
        holds="matrix products",
        error=1e-8,  # it drops Schmidt coefficients whose squares sum to less than 1e-16
        options=_SAVE,
    ),
    _aer(
        "stabilizer",
        "Aer's Clifford simulator",
        _stabilizer_cost,
        max_qubits=10_000,
        holds="stabilizers",
    ),
    Simulator(
        "quantum_info",
        "qiskit.quantum_info.Statevector",
        _quantum_info_exact,
        None,
        _quantum_info_cost,
        max_qubits=24,
        options=calls.START,
        keeps_phase=True,
    ),
]
