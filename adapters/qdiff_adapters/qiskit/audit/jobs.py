"""These observers take jobs on local simulators and primitives, whose results come later."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import SparsePauliOp

from qdiff_adapters.circuit import Measure, walk
from qdiff_adapters.interface import DOUBLE, SINGLE, Samples, Unsupported
from qdiff_adapters.lifter_interface import Lifted
from qdiff_adapters.qiskit.audit.circuits import lifted_copy, observed, subject_of
from qdiff_adapters.qiskit.audit.saves import BLOCKS, Save, places_of_saves
from qdiff_adapters.qiskit.audit.states import highest_first, precision_on
from qdiff_adapters.recorded_calls import Result, RunValues, ShotsApart
from qdiff_adapters.recording import observations
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.results import pack_samples
from qdiff_adapters.returned_values import Returns

_SAVING = {"StatevectorSimulator": "statevector", "UnitarySimulator": "unitary"}  # unasked
_LOCAL = ("AerSimulator", "QasmSimulator", "BasicSimulator", *_SAVING)
_START = "initial_statevector"
_APPROXIMATING = ("max_bond_dimension", "truncation_threshold", _START)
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
    method = options.get("method", _SAVING.get(kind.__name__, "basic"))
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
    """Returns a subject for each circuit's shots, and one for each thing that it saves."""
    circuits: Any = given[0] if given else named.get("circuits", named.get("run_input"))
    listed = [circuits] if isinstance(circuits, QuantumCircuit) else circuits
    kind, has_memory = type(backend).__name__, named.get("memory", backend.options.get("memory"))

    def started(circuit: Any) -> tuple[Lifted, dict[str, Any]]:
        start = named.get(_START) if kind == "BasicSimulator" else None
        error, route = _settings(backend, named if start is None else {**named, _START: None})
        if given[1:] or named.get("parameter_binds"):
            raise Unsupported("its values are bound by `parameter_binds`")
        if error > SINGLE:
            raise Unsupported("its method is approximate, and promises nothing of one run")
        lifted, order = lifted_copy(circuit), highest_first(circuit)
        if start is not None:
            lifted = lifted._replace(circuit=observations.from_start(lifted.circuit, start, order))
            error = max(error, observations.START_ERROR)
        return lifted, {"promise": precision_on(circuit, error), "routes": [route]}

    def begin_shots(number: int) -> Begun:
        circuit = listed[number]
        lifted, fields = started(circuit)
        if not _is_measured(lifted):
            raise Unsupported("it measures nothing")
        return observed(lifted, **fields), partial(shots, circuit.copy_empty_like(), number)

    def shots(circuit: Any, number: int, result: Any) -> Result:
        experiment, bits = _experiment(result, number), range(circuit.num_clbits)
        # The formatted results leave out a bit that is in no register.
        has_registers = [bit for each in circuit.cregs for bit in each] == list(circuit.clbits)
        counts = _by_number(result.get_counts(number) if has_registers else experiment.data.counts)
        if has_memory:
            memory = Counter(result.get_memory(number) if has_registers else experiment.data.memory)
            if (listed_shots := _by_number(memory)) != counts:
                apart = counts - listed_shots, listed_shots - counts
                return ShotsApart(max(sum(each.values()) for each in apart))
        strings = {f"{each:0{len(bits)}b}": count for each, count in counts.items()}
        return pack_samples(Samples(strings, bits[::-1]))._replace(shots=int(experiment.shots))

    def begin_save(number: int, place: int) -> Begun:
        method = _SAVING.get(kind) or named.get("method", backend.options.get("method"))
        save = Save.at(listed[number], place, method)
        lifted, fields = started(save.before)
        if _is_measured(lifted):
            raise Unsupported("it saves a state after a measurement")
        circuit, convert = save.reading(lifted.circuit)
        observation = observed(lifted._replace(circuit=circuit), **fields)
        return observation, lambda result: convert(_experiment(result, number))

    subjects = []
    for number, circuit in enumerate(listed):
        names = circuit.count_ops()
        places = places_of_saves(circuit, names)
        if kind in _SAVING:
            places.append(len(circuit.data))
        if not places or any(each.startswith(("measure", *BLOCKS)) for each in names):
            subjects.append(subject_of(circuit, partial(begin_shots, number)))
        subjects += [subject_of(circuit, partial(begin_save, number, each)) for each in places]
    return subjects


def _experiment(result: Any, number: int) -> Any:
    if not result.results[number].success:
        raise Unsupported("the job failed")
    return result.results[number]


def _is_measured(lifted: Lifted) -> bool:
    return any(isinstance(op, Measure) for op in walk(lifted.circuit.body))


def _by_number(counts: Mapping[str, int]) -> Counter[int]:
    """Takes counts by a number in hexadecimal, or in binary with spaces between the registers."""
    numbers = (int(e, 16) if e.startswith("0x") else int(e.replace(" ", ""), 2) for e in counts)
    return Counter(dict(zip(numbers, counts.values())))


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
