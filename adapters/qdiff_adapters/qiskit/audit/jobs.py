"""These observers take jobs on local simulators and primitives, whose results come later."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import SparsePauliOp

from qdiff_adapters.circuit import Measure, walk
from qdiff_adapters.interface import DOUBLE, SINGLE, Samples, Unsupported
from qdiff_adapters.lifter_interface import Lifted
from qdiff_adapters.qiskit.audit.circuits import lifted_copy, observed, subject_of
from qdiff_adapters.qiskit.audit.states import highest_first, precision_on
from qdiff_adapters.recorded_calls import Result, RunValues
from qdiff_adapters.recording import observations
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.results import pack_samples
from qdiff_adapters.returned_values import Returns

_LOCAL = ("AerSimulator", "QasmSimulator", "StatevectorSimulator", "BasicSimulator")
_START = "initial_statevector"
_APPROXIMATING = ("max_bond_dimension", "truncation_threshold", _START)
_SAVED_STATES = ("save_statevector", "save_density_matrix")
_MATRIX_PRODUCT_ERROR = 1e-8
_DEVIATIONS = 7  # of the normal noise that a `precision` asks for


def _settings(backend: Any, overrides: Mapping[str, Any]) -> tuple[float, str]:
    """Returns a backend's error for each gate, and its like among the routes' simulators."""
    kind = type(backend)
    if kind.__name__ not in _LOCAL or not kind.__module__.startswith("qiskit"):
        raise Unsupported(f"{kind.__name__} may be noisy, approximate or remote")
    defaults = dict(kind._default_options())
    options = {**dict(backend.options), **overrides}
    if (noise := options.get("noise_model")) and not noise.is_ideal():
        raise Unsupported("the simulator has a noise model")
    for name in (each for each in options if each.endswith(_APPROXIMATING)):
        if options[name] is not None and np.any(options[name] != defaults.get(name)):
            raise Unsupported(f"the simulator was given {name}")
    method = options.get("method", "basic")
    error = _MATRIX_PRODUCT_ERROR if method == "matrix_product_state" else DOUBLE
    if method == "extended_stabilizer":
        error = options["extended_stabilizer_approximation_error"]
    route = "" if method == "automatic" else f":{method}"
    return max(error, SINGLE if options.get("precision") == "single" else 0), route


def _of_primitive(primitive: Any, own_route: str) -> tuple[float, str]:
    if (backend := getattr(primitive, "_backend", None)) is None:
        return DOUBLE, own_route
    return _settings(backend, getattr(primitive.options, "run_options", None) or {})


def backend(_: str, backend: Any, /, *given: Any, **named: Any) -> list[Subject]:
    circuits: Any = given[0] if given else named.get("circuits", named.get("run_input"))
    listed = [circuits] if isinstance(circuits, QuantumCircuit) else circuits

    def begin(number: int, from_memory: bool) -> Begun:
        start = named.get(_START) if type(backend).__name__ == "BasicSimulator" else None
        error, route = _settings(backend, named if start is None else {**named, _START: None})
        if given[1:] or named.get("parameter_binds"):
            raise Unsupported("its values are bound by `parameter_binds`")
        if error > SINGLE:
            raise Unsupported("its method is approximate, and promises nothing of one run")
        circuit = listed[number]
        lifted, bits, order = lifted_copy(circuit), circuit.num_clbits, highest_first(circuit)
        if start is not None:
            lifted = lifted._replace(circuit=observations.from_start(lifted.circuit, start, order))
            error = max(error, observations.START_ERROR)
        has_registers = [bit for each in circuit.cregs for bit in each] == list(circuit.clbits)
        label = None if _is_measured(lifted) else _label_of_the_final_state(circuit)

        def outcome(result: Any) -> Result:
            experiment = result.results[number]
            if not experiment.success:
                raise Unsupported("the job failed")
            if not label:
                # The formatted results leave out a bit that is in no register.
                data = experiment.data
                if from_memory:
                    counts = Counter(result.get_memory(number) if has_registers else data.memory)
                else:
                    counts = result.get_counts(number) if has_registers else data.counts
                return _tally(counts, experiment.shots, range(bits))
            if not hasattr(state := getattr(experiment.data, label, None), "data"):
                raise Unsupported("it measures nothing, and saves no state at its end")
            return observations.final_state(getattr(state, "data", None), order)

        return observed(lifted, promise=precision_on(circuit, error), routes=[route]), outcome

    has_memory = named.get("memory", backend.options.get("memory"))
    return [
        subject_of(each, partial(begin, number, from_memory))
        for number, each in enumerate(listed)
        for from_memory in ((False, True) if has_memory and each.num_clbits else (False,))
    ]


def _label_of_the_final_state(circuit: Any) -> str:
    """A `StatevectorSimulator` saves one without being asked."""
    saves = [each for each in circuit.data if each.operation.name.startswith("save_")]
    if not saves:
        return "statevector"
    last = circuit.data[-1]
    # Aer saves a state vector in the circuit's order, whichever the instruction has.
    is_whole = last.operation.name == "save_statevector" or last.qubits == tuple(circuit.qubits)
    if last.operation.name not in _SAVED_STATES or not is_whole:
        raise Unsupported("it measures nothing, and saves no whole state at its end")
    return str(last.operation.label)


def _is_measured(lifted: Lifted) -> bool:
    return any(isinstance(op, Measure) for op in walk(lifted.circuit.body))


def _tally(counts: Mapping[str, int], shots: int, bits: Sequence[int]) -> Result:
    """Takes counts by a number in hexadecimal, or in binary with spaces between the registers."""
    numbers = (int(e, 16) if e.startswith("0x") else int(e.replace(" ", ""), 2) for e in counts)
    strings = {f"{each:0{len(bits)}b}": count for each, count in zip(numbers, counts.values())}
    return pack_samples(Samples(strings, bits[::-1]))._replace(shots=int(shots))


def _pubs(pubs: Any, kind: Any, setting: Any, begin: Callable[[Any, Any], Begun]) -> list[Subject]:
    """Returns a subject for each entry of each pub's shape."""
    parts = (e for pub in observations.readable(pubs) if isinstance(pub, tuple) for e in pub)
    for part in parts:
        for each in (part, *(part if isinstance(part, Mapping) else ())):
            observations.readable(each)

    def begin_entry(number: int, pub: Any, index: Any) -> Begun:
        return observations.entry_of(begin(pub, index), lambda result: result[number].data)

    coerced = [kind.coerce(each, setting) for each in pubs]
    return [
        subject_of(pub.circuit, partial(begin_entry, number, pub, index))
        for number, pub in enumerate(coerced)
        for index in np.ndindex(pub.shape)
    ]


def _lifted_entry(pub: Any, index: Any) -> Lifted:
    values: dict[str, float] = {}
    for names, array in pub.parameter_values.data.items():
        row = np.broadcast_to(array, (*pub.shape, len(names)))[index]
        values.update(zip(names, map(float, row)))
    return lifted_copy(pub.circuit, values)


def sampler(_: str, primitive: Any, /, pubs: Any, *, shots: int | None = None) -> list[Subject]:
    from qiskit.primitives.containers.sampler_pub import SamplerPub

    def begin(pub: Any, index: Any) -> Begun:
        error, route = _of_primitive(primitive, ":statevector_sampler")
        route = ":aer_sampler" if type(primitive).__name__ == "SamplerV2" else route
        lifted, circuit = _lifted_entry(pub, index), pub.circuit
        registers = {each.name: [circuit.find_bit(e).index for e in each] for each in circuit.cregs}
        bits = [bit for each in registers.values() for bit in each[::-1]]
        if not (_is_measured(lifted) and set(bits) == set(range(circuit.num_clbits))):
            raise Unsupported("it measures nothing, or a bit outside its registers")
        if error > SINGLE or (getattr(primitive, "options", None) and _is_raw(primitive.options)):
            raise Unsupported("its shots are approximate, or are no bits")
        count = (
            pub.shots or getattr(primitive, "default_shots", 0) or primitive.options.default_shots
        )
        promise = precision_on(circuit, error)

        def tally(data: Any) -> Result:
            arrays = [data[name] for name in registers]
            if len(arrays) == 1:
                counts = arrays[0].get_counts(index)
            else:
                counts = Counter(map("".join, zip(*(e.get_bitstrings(index) for e in arrays))))
            return pack_samples(Samples(counts, bits))._replace(shots=int(count))

        return observed(lifted, promise=promise, routes=[route, f"{route},values=rows"]), tally

    return _pubs(pubs, SamplerPub, shots, begin)


def _is_raw(options: Any) -> bool:
    return bool((getattr(options, "run_options", None) or {}).get("meas_level", 2) != 2)


def estimator(_: str, primitive: Any, /, pubs: Any, *, precision: Any = None) -> list[Subject]:
    from qiskit.primitives.containers.estimator_pub import EstimatorPub

    name = type(primitive).__name__

    def begin(pub: Any, index: Any) -> Begun:
        error, route = _of_primitive(primitive, ":quantum_info")
        lifted, circuit = _lifted_entry(pub, index), pub.circuit
        is_one_run = name == "StatevectorEstimator" and not observations.is_unitary(lifted.circuit)
        if is_one_run:
            lifted = lifted._replace(circuit=observations.with_draws_kept(lifted.circuit, True))
        else:
            observations.require_unitary(lifted.circuit)
        entries = np.broadcast_to(
            np.arange(pub.observables.size).reshape(pub.observables.shape), pub.shape
        )
        terms = pub.observables.ravel()[int(entries[index])]
        if not all(set(label) <= set("IXYZ") for label in terms):
            raise Unsupported("the observable holds projectors")
        own = getattr(primitive, "options", primitive).default_precision
        spread = own if pub.precision is None else pub.precision
        shots = math.ceil(1 / spread**2) if name == "BackendEstimatorV2" else 0
        places = {str(qubit): qubit for qubit in range(circuit.num_qubits)}
        value = observations.expectation_of(SparsePauliOp.from_list(terms.items()), places, shots)
        # An approximate method's error is one of the whole state, and not of each gate.
        whole = (0 if shots else _DEVIATIONS * spread / 2) + (error if error > SINGLE else 0)
        promise = precision_on(circuit, min(error, SINGLE))
        fields = {"returned": [value], "routes": [route], "estimators": [name]}
        observation = observed(lifted, promise=promise, **fields)
        if is_one_run:
            observation = observation._replace(estimators=())
            return observation, lambda data: RunValues([float(data.evs[index])], whole)
        return observation, lambda data: Returns([observations.as_bytes(data.evs[index])], whole)

    return _pubs(pubs, EstimatorPub, precision, begin)
