"""These are Cirq's state-vector, density-matrix and Clifford simulators."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from types import MappingProxyType
from typing import Any

import cirq

from qdiff_adapters import branches, calls
from qdiff_adapters.cirq.binding import with_sweep
from qdiff_adapters.cirq.late_channels import without_late_channels
from qdiff_adapters.cirq.moves import has_loop, record_name
from qdiff_adapters.cirq.native import Native, columns, measured_keys, moves_in, unbound_form
from qdiff_adapters.interface import (
    SINGLE,
    Cost,
    Exact,
    Options,
    Outcomes,
    Samples,
    Simulator,
    Size,
    Unsupported,
)
from qdiff_adapters.recorder import real
from qdiff_adapters.results import Misshapen
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import Choices, harmless_choices, keywords_of, options_of

# (script, native, **keywords of the simulator's constructor) -> the simulator
Make = Callable[..., Any]

_ALL = "all qubits"  # a key that no circuit has
# index: the start is a basis state, given by its number, and a first X gate leads back to zeros.
_CALLS = {"start": (*calls.START["start"], "index"), **calls.VALUES}
_DENSITY_CALLS = {**_CALLS, "start": (*_CALLS["start"], calls.VECTOR)}


def _with_dtype(name: str, dtype: str, script: Script, native: Native, **keywords: int) -> Any:
    kind = getattr(script.module("cirq"), name)
    return kind(dtype=getattr(script.module("numpy", "np"), dtype), **keywords)


def _by_default(name: str, script: Script, native: Native, **keywords: int) -> Any:
    return getattr(script.module("cirq"), name)(**keywords)


density_simulator = partial(_with_dtype, "DensityMatrixSimulator", "complex128")


def _clifford(script: Script, native: Native, **keywords: int) -> Any:
    if not _is_clifford(moves_in(script.peek(native))):
        raise Unsupported("the Clifford simulator takes only Clifford gates")
    return script.module("cirq").CliffordSimulator(**keywords)


_MAKERS: dict[str, tuple[type, Make]] = {
    "state_vector": (cirq.Simulator, partial(_with_dtype, "Simulator", "complex128")),
    "state_vector_single": (cirq.Simulator, partial(_by_default, "Simulator")),
    "density_matrix": (cirq.DensityMatrixSimulator, density_simulator),
    "density_matrix_single": (
        cirq.DensityMatrixSimulator,
        partial(_by_default, "DensityMatrixSimulator"),
    ),
    "clifford": (cirq.CliffordSimulator, _clifford),
}


@cache
def _choices(name: str) -> Choices:
    return harmless_choices(_MAKERS[name][0])


def maker_of(name: str, script: Script, options: Mapping[str, str]) -> Make:
    """Returns what makes the simulator, with a route's options for its constructor."""
    return partial(_MAKERS[name][1], **keywords_of(script, _choices(name), options))


def _stabilizer_sampler(script: Script, native: Native, seed: int) -> Any:
    _clifford(Script(), real(native))
    return script.module("cirq").StabilizerSampler(seed=seed)


def _is_clifford(moves: Sequence[branches.Move]) -> bool:
    def holds(move: branches.Move) -> bool:
        if isinstance(move, branches.Apply):
            return bool(cirq.CliffordSimulator.is_supported_operation(move.operation))
        if isinstance(move, branches.Repeat):
            return _is_clifford(move.body)
        return not isinstance(move, branches.Choose) or _is_clifford(move.then)

    return all(map(holds, moves))


def _state_vector(make: Make, script: Script, native: Native, **call: str) -> Exact | Outcomes:
    simulator = make(script, native)
    if _is_static(script, native):
        state = _final("final_state_vector", script, native, simulator, **call)
        return _exact(script, native, "state", state)
    calls.require_plain("a dynamic circuit's exact result", **call)
    qubits = script.peek(native.qubits)

    def evolve(operations: list[Any], state: Any) -> Any:
        circuit = cirq.Circuit(operations)
        result = script.peek(simulator).simulate(circuit, qubit_order=qubits, initial_state=state)
        return result.final_state_vector

    moves = moves_in(script.peek(native))
    records = {bit: record_name(*column) for bit, column in columns(native).items()}
    return branches.follow(moves, len(qubits), evolve, records)


def density_result(make: Make, script: Script, native: Native, **call: str) -> Exact:
    native = without_late_channels(script, native)
    _require_static(script, native)
    matrix = _final("final_density_matrix", script, native, make(script, native), **call)
    return _exact(script, native, "density", matrix)


def _stabilizer_state(make: Make, script: Script, native: Native, **call: str) -> Exact:
    _require_static(script, native)
    state = _final("final_state", script, native, make(script, native), **call).state_vector()
    return _exact(script, native, "state", state)


def _is_static(script: Script, native: Native) -> bool:
    """Says whether the result can be read off one final state."""
    circuit = script.peek(native.circuit)
    rest, final = branches.split_final(moves_in(script.peek(native)))
    if not all(isinstance(move, branches.Apply) for move in rest):
        return False
    plain = (cirq.EigenGate, cirq.MeasurementGate)
    others = (op for op in circuit.all_operations() if not isinstance(op.gate, plain))
    if any(map(cirq.is_measurement, others)):
        return False
    return not any(move.inverted for move in final) or circuit.are_all_measurements_terminal()


def _require_static(script: Script, native: Native) -> None:
    if not _is_static(script, native):
        raise Unsupported("this simulator only samples dynamic circuits")


def _final(
    attribute: str,
    script: Script,
    native: Native,
    simulator: Any,
    start: str = "zeros",
    values: str = "bound",
) -> Any:
    """Returns this attribute of the result of `simulate`, on the circuit's unitary part."""
    gates = script.helper(without_measurements)(native.circuit)
    simulator, keywords = script.let("simulator", simulator), {"qubit_order": native.qubits}
    if start in ("given", calls.VECTOR):
        gates, middle = script.let("gates", gates), len(script.peek(gates)) // 2
        if start == "given":
            state = getattr(simulator.simulate(gates[:middle], **keywords), attribute)
        elif cirq.has_unitary(script.peek(gates)[:middle]):
            pure = _with_dtype("Simulator", "complex128", script, native)
            state = pure.simulate(gates[:middle], **keywords).final_state_vector
        else:
            raise Unsupported(calls.NO_VECTOR)
        gates, keywords["initial_state"] = gates[middle:], calls.as_start(script, state)
    elif start == "index" and script.peek(native.qubits):
        module = script.module("cirq")
        flip = module.Circuit(module.X(native.qubits[-1]))
        gates, keywords["initial_state"] = flip + gates, 1
    if values == "rows":
        *given, place = with_sweep(script, gates)
        result = simulator.simulate_sweep(*given, **keywords)[place]
    else:
        result = simulator.simulate(gates, **keywords)
    return getattr(script.let("result", result), attribute)


def _collapse(make: Make, script: Script, native: Native, seed: int, **call: str) -> Any:
    calls.require_plain("a run with measurements", **call)
    if not script.peek(native.qubits):
        raise Unsupported("there is no qubit to measure")
    last = script.module("cirq").Circuit(script.module("cirq").measure(*native.qubits, key=_ALL))
    circuit = native.circuit
    if _is_static(script, native):  # whose own measurements would leave nothing to collapse
        circuit = script.helper(without_measurements)(circuit)
    simulator = script.let("simulator", make(script, native, seed=seed))
    result = script.let("result", simulator.simulate(circuit + last, qubit_order=native.qubits))
    index = script.let(
        "index", script.module("cirq").big_endian_bits_to_int(result.measurements[_ALL])
    )
    if isinstance(script.peek(simulator), cirq.DensityMatrixSimulator):
        return result.final_density_matrix[index][index].real
    return script.module("numpy", "np").abs(result.final_state_vector[index]) ** 2


def without_measurements(circuit: Any) -> Any:
    import cirq

    def unmeasured(op: Any) -> Any:
        if not cirq.is_measurement(op):
            return op
        return [cirq.X(qubit) for qubit, flip in zip(op.qubits, op.gate.invert_mask) if flip]

    return cirq.Circuit(
        cirq.Moment(map(unmeasured, moment)) if cirq.measurement_key_objs(moment) else moment
        for moment in circuit
    )


def _exact(script: Script, native: Native, kind: str, values: Any) -> Exact:
    arguments = (native.circuit, native.qubits, dict(native.keys))
    if native.as_built:
        reads = _find_reads(*script.peek(arguments))
    else:
        reads = script.let("reads", script.helper(_find_reads)(*arguments))
    return Exact(kind, values, reads, list(range(native.num_original)))


def _find_reads(circuit: Any, qubits: Any, keys: Any) -> Any:
    """Returns, for each bit, the index of the qubit that is measured into it last."""
    import cirq

    measurements = circuit.findall_operations_with_gate_type(cirq.MeasurementGate)
    last = {gate.key: iter(op.qubits) for _, op, gate in measurements}
    return {bit: qubits.index(next(last[key])) for bit, key in keys.items() if key in last}


def _sample(
    make: Make,
    script: Script,
    native: Native,
    shots: int,
    seed: int,
    start: str = "zeros",
    values: str = "bound",
) -> Samples:
    calls.require_plain("`run`", start)
    return run(
        script, native, script.let("simulator", make(script, native, seed=seed)), shots, values
    )


def run(
    script: Script, native: Native, simulator: Any, shots: int, values: str = "bound"
) -> Samples:
    keys = measured_keys(script, native)
    if not keys:
        raise Unsupported("Cirq does not sample a circuit without measurements")
    names = list(dict.fromkeys(keys.values()))
    if has_loop(script.peek(native.circuit)):
        calls.require_plain("a loop", values=values)
        if not hasattr(script.peek(simulator), "simulate"):
            raise Unsupported("this sampler pads a loop's records, and so hides the last")
        wanted = [column for bit, column in columns(native).items() if bit in keys]
        rows = script.helper(_shot_by_shot)(simulator, native.circuit, shots, wanted)
    else:
        if values == "rows":
            symbolic, sweep, place = with_sweep(script, native.circuit)
            made = simulator.run_sweep(symbolic, sweep, shots)[place]
        else:
            given = unbound_form(script, native) or (native.circuit,)
            made = simulator.run(*given, repetitions=shots)
        result = script.let("result", made)
        if lost := set(names).difference(script.peek(result).records):
            raise Misshapen(f"the shots lack the measurement {min(lost)}")
        rows = script.helper(last_records)(result, names)
    return Samples(rows, list(keys))


def last_records(result: Any, keys: Any) -> Any:
    import numpy as np

    return np.hstack([result.records[key][:, -1] for key in keys])


def _shot_by_shot(simulator: Any, circuit: Any, shots: int, columns: Any) -> Any:
    """Simulates each shot apart, as `run` pads a loop's records with zeros that hide the last.

    A loop that runs no round may leave a key unmeasured, and its bits at 0.
    """
    results = (simulator.simulate(circuit).measurements for _ in range(shots))
    return [[int(each[key][at]) if key in each else 0 for key, at in columns] for each in results]


def _cost(size: Size, per_operation: float, readout: float) -> Cost:
    once = 1e-3 + size.operations * per_operation + readout
    if not size.dynamic:
        return Cost(once, once, 1e-6 * (1 + size.bits))
    per_shot = once - 1e-3 + 2e-4 * (size.dynamic + size.bits)
    # Outcomes are followed one by one, up to a limit, and each takes a part of the circuit.
    return Cost(once * 2 ** min(size.dynamic / 2, 5), once, per_shot)


def _state_vector_cost(size: Size) -> Cost:
    amplitudes = 2.0**size.qubits
    return _cost(size, 8e-5 + 3e-9 * amplitudes, 3e-8 * amplitudes)


def _density_matrix_cost(size: Size) -> Cost:
    entries = 4.0**size.qubits
    return _cost(size, 2e-4 + 1e-8 * entries, 3e-8 * entries)


def _tableau_cost(size: Size) -> Cost:
    """Returns the cost of the tableau simulator, which runs the whole circuit for each shot."""
    return Cost(0, 1e-3, 1e-4 * size.operations + 2e-5 * size.bits * size.qubits)


def _clifford_cost(size: Size) -> Cost:
    once = 1e-3 + 6e-5 * size.operations
    per_shot = 1e-4 * size.bits * max(1, size.qubits / 16) + (once if size.dynamic else 0)
    return Cost(once + 5e-6 * size.qubits * 2.0 ** min(size.qubits, 60), once, per_shot)


def _simulator(
    name: str,
    summary: str,
    exact: Callable[..., Any],
    cost: Callable[[Size], Cost],
    options: Options = MappingProxyType({}),
    **more: Any,
) -> Simulator:
    """Returns one of `_MAKERS`, with its constructor's options beside these."""

    def with_maker(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(script: Script, *given: Any, **chosen: str) -> Any:
            own = {each: chosen[each] for each in options}
            return function(maker_of(name, script, chosen), script, *given, **own)

        return call

    offered = {**options, **options_of(_choices(name))}
    collapse = None if "holds" in more else with_maker(_collapse)
    functions = with_maker(exact), with_maker(_sample)
    return Simulator(name, summary, *functions, cost, options=offered, collapse=collapse, **more)


SIMULATORS = [
    _simulator(
        "state_vector",
        "cirq.Simulator in double precision",
        _state_vector,
        _state_vector_cost,
        _CALLS,
        keeps_phase=True,
    ),
    _simulator(
        "state_vector_single",
        "cirq.Simulator in single precision, its own default",
        _state_vector,
        _state_vector_cost,
        error=SINGLE,
    ),
    _simulator(
        "density_matrix",
        "cirq.DensityMatrixSimulator in double precision",
        density_result,
        _density_matrix_cost,
        _DENSITY_CALLS,
        max_qubits=11,
    ),
    _simulator(
        "density_matrix_single",
        "cirq.DensityMatrixSimulator in single precision, its own default",
        density_result,
        _density_matrix_cost,
        max_qubits=11,
        error=SINGLE,
    ),
    _simulator(
        "clifford",
        "cirq.CliffordSimulator",
        _stabilizer_state,
        _clifford_cost,
        {"start": ("zeros", "index")},
        max_qubits=1000,
        holds="stabilizers",
    ),
    Simulator(
        "stabilizer_sampler",
        "cirq.StabilizerSampler, on a tableau",
        None,
        partial(_sample, _stabilizer_sampler),
        _tableau_cost,
        max_qubits=1000,
        holds="stabilizers",
    ),
]
