"""These observers take calls of Cirq's simulators, and of a circuit's own matrix and state."""

from __future__ import annotations

import numbers
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

import cirq
import numpy as np

from qdiff_adapters.circuit import Measure, While, has_loop, walk
from qdiff_adapters.cirq.audit import qudits
from qdiff_adapters.cirq.audit.circuits import Given, ordered, subject_of, unmeasured, with_qubits
from qdiff_adapters.interface import SINGLE, Promise, Samples, Unsupported
from qdiff_adapters.lift_expressions import NotEvaluated, evaluate
from qdiff_adapters.recorded_calls import RunValues
from qdiff_adapters.recording import observations
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import START_ERROR, precision_of, readable
from qdiff_adapters.results import pack_samples
from qdiff_adapters.returned_values import Returns

_DEFAULT_ORDER = cirq.QubitOrder.DEFAULT
_SIMULATORS = {
    cirq.Simulator: "state_vector",
    cirq.DensityMatrixSimulator: "density_matrix",
    cirq.CliffordSimulator: "clifford",
}


def simulate(
    name: str,
    simulator: Any,
    /,
    program: Any,
    params: Any = None,
    qubit_order: Any = _DEFAULT_ORDER,
    initial_state: Any = None,
    param_resolver: Any = None,
) -> list[Subject]:
    def begin(resolver: Any) -> Begun:
        fields = _about(simulator, initial_state)
        given, order = _started(program, resolver, qubit_order, initial_state)
        places, shapes = given.places(order), qudits.shapes_of_keys(program)
        body = list(walk(given.circuit.body))
        writes = Counter(op.bit for op in body if isinstance(op, Measure))
        shows_all = set(writes.values()) <= {1} and not any(isinstance(e, While) for e in body)
        is_matrix = type(simulator) is cirq.DensityMatrixSimulator
        # Cirq keeps a product state in parts, and multiplies them out only when it is asked.
        observations.require_small_state((4 if is_matrix else 2) ** len(places))

        def state(result: Any) -> Any:
            outcome = [
                (bit, int(value))
                for each in given.circuit.bit_registers
                for digits in [result.measurements[each.name]]
                for bit, value in zip(
                    each.indices, qudits.bits_of(digits, shapes.get(each.name, ()))
                )
            ]
            values = qudits.padded(_state_in(result), cirq.qid_shape(order))
            return observations.final_state(
                values, places, outcome=outcome, is_mixture=is_matrix and shows_all
            )

        return _leaving_alone(initial_state, (given.observed(**fields), state))

    return _rows(name, program, param_resolver if params is None else params, begin)


def _state_in(result: Any) -> Any:
    if hasattr(result, "final_density_matrix"):
        return result.final_density_matrix
    if isinstance(result, cirq.CliffordTrialResult):
        return result.final_state.state_vector()
    return result.final_state_vector


def run(
    name: str,
    sampler: Any,
    /,
    program: Any,
    params: Any = None,
    repetitions: int = 1,
    param_resolver: Any = None,
) -> list[Subject]:
    def begin(resolver: Any) -> Begun:
        fields = _about(sampler, None)
        if not repetitions:
            raise Unsupported("it draws no shot")
        given = Given.of(program, _values(program, resolver), takes_qudits=True)
        shapes = qudits.shapes_of_keys(program)
        if has_loop(given.circuit.body):
            raise Unsupported("Cirq pads the records of a loop, so a shot's last is not known")

        def shots(result: Any) -> Any:
            keys = given.circuit.bit_registers
            last = {each.name: result.records[each.name][:, -1] for each in keys}
            rows = np.hstack([qudits.bits_of(last[key], shapes.get(key, ())) for key in last])
            tally = pack_samples(Samples(rows, [bit for each in keys for bit in each.indices]))
            return tally._replace(shots=int(repetitions))

        return given.observed(**fields), shots

    return _rows(name, program, param_resolver if params is None else params, begin)


def expectation_values(
    name: str,
    simulator: Any,
    /,
    program: Any,
    observables: Any,
    params: Any = None,
    qubit_order: Any = _DEFAULT_ORDER,
    initial_state: Any = None,
    permit_terminal_measurements: bool = False,
    param_resolver: Any = None,
) -> list[Subject]:
    def begin(resolver: Any) -> Begun:
        fields = _about(simulator, initial_state)
        given, _ = _started(program, resolver, qubit_order, initial_state)
        places = {str(qubit): at for at, qubit in enumerate(given.qubits)}
        listed = observables if isinstance(observables, list) else [observables]
        returned = [observations.expectation_of(cirq.PauliSum.wrap(e), places) for e in listed]
        if not observations.is_unitary(given.circuit):
            is_pure = type(simulator) is not cirq.DensityMatrixSimulator
            given = given._replace(circuit=observations.with_draws_kept(given.circuit, is_pure))
            observation = given.observed(returned=returned, **fields)
            return observation, lambda values: RunValues([float(each.real) for each in values])
        estimators = ["simulate_expectation_values"]
        observation = given.observed(returned=returned, estimators=estimators, **fields)
        return observation, lambda values: Returns([*map(observations.as_bytes, values)], 0.0)

    return _rows(name, program, param_resolver if params is None else params, begin)


def unitary(
    _: str,
    circuit: Any,
    /,
    qubit_order: Any = _DEFAULT_ORDER,
    qubits_that_should_be_present: Any = (),
    ignore_terminal_measurements: bool = True,
    dtype: Any = np.complex128,
) -> list[Subject]:
    def begin() -> Begun:
        order = ordered(with_qubits(circuit, readable(qubits_that_should_be_present)), qubit_order)
        given = Given.of(unmeasured(circuit), more=order)
        turned, image = observations.on_a_product_state(given.circuit, given.places(order))
        return given._replace(circuit=turned).observed(promise=precision_of(dtype)), image

    return [subject_of(circuit, begin)]


def state_vector(
    _: str,
    circuit: Any,
    /,
    initial_state: Any = 0,
    qubit_order: Any = _DEFAULT_ORDER,
    dtype: Any = np.complex128,
    param_resolver: Any = None,
    **_others: Any,
) -> list[Subject]:
    def begin() -> Begun:
        resolver = cirq.ParamResolver(param_resolver)
        given, order = _started(unmeasured(circuit), resolver, qubit_order, initial_state)
        promise = _with_start(precision_of(dtype), initial_state)
        observation = given.observed(promise=promise, routes=[""])

        def state(values: Any) -> Any:
            values = qudits.padded(values, cirq.qid_shape(order))
            return observations.final_state(values, given.places(order))

        return _leaving_alone(initial_state, (observation, state))

    return [subject_of(circuit, begin)]


def _rows(name: str, circuit: Any, params: Any, begin: Callable[[Any], Begun]) -> list[Subject]:
    """Returns a subject for each set of values. A sweep gives a list, with a result for each."""
    if not name.endswith("_sweep"):
        return [subject_of(circuit, lambda: begin(cirq.ParamResolver(params)))]

    def begin_row(row: int, resolver: Any) -> Begun:
        return observations.entry_of(begin(resolver), itemgetter(row))

    first = subject_of(circuit, partial(begin, None))
    rows = enumerate(cirq.to_resolvers(readable(params)))
    return [first._replace(begin=partial(begin_row, *each)) for each in rows]


def _about(simulator: Any, start: Any) -> dict[str, Any]:
    """Returns what the simulator promises, and its like among the routes."""
    if type(simulator) not in _SIMULATORS:
        raise Unsupported(f"{type(simulator).__name__} may be noisy, approximate or remote")
    if simulator.noise is not cirq.NO_NOISE:
        raise Unsupported("the simulator has a noise model")
    promise = precision_of(getattr(simulator, "_dtype", None) or complex)
    name = _SIMULATORS[type(simulator)] + "_single" * (promise.error == SINGLE)
    return {"promise": _with_start(promise, start), "routes": [f":{name}"]}


def _with_start(promise: Promise, start: Any) -> Promise:
    if isinstance(start, cirq.SimulationStateBase):  # which has a precision of its own
        return Promise(SINGLE)
    is_exact = start is None or isinstance(start, numbers.Integral)
    return promise if is_exact else Promise(max(promise.error, START_ERROR))


def _values(circuit: Any, resolver: Any) -> dict[str, float]:
    """Returns the symbols' values. Only those that are formulas are left to Cirq."""
    own = {str(name): value for name, value in resolver.param_dict.items()}
    values = {}
    for name in cirq.parameter_names(circuit):
        value = own.get(name)
        try:
            values[name] = evaluate(
                value if isinstance(value, numbers.Real) else resolver[name], {}
            )
        except (NotEvaluated, TypeError):
            raise Unsupported(f"the symbol {name} has no real value") from None
    return values


def _started(
    circuit: Any, resolver: Any, qubit_order: Any, start: Any
) -> tuple[Given, Sequence[Any]]:
    """Returns the circuit behind what makes its start, and its qubits in the call's order."""
    if isinstance(start, cirq.SimulationStateBase):
        order, start = start.qubits, _tensor_of(start)
    else:
        order = ordered(circuit, qubit_order)
    given = Given.of(circuit, _values(circuit, resolver), order, takes_qudits=True)
    places, shape = given.places(order), cirq.qid_shape(order)
    if start is None or isinstance(start, numbers.Integral):
        start = cirq.big_endian_int_to_digits(int(start or 0), base=shape)
    if isinstance(start, (tuple, list)) and _are_levels(start, shape):
        index = cirq.big_endian_bits_to_int(qudits.bits_of(start, shape))
        started = observations.from_basis_state(given.circuit, index, places)
    elif isinstance(start, cirq.ProductState):
        started = observations.from_start(given.circuit, start.state_vector(order), places)
    elif isinstance(start, np.ndarray) and start.dtype.kind in "fc":
        started = observations.from_start(given.circuit, qudits.padded(start, shape), places)
    else:
        raise Unsupported(f"it starts from a {type(start).__name__}")
    return given._replace(circuit=started), order


def _are_levels(start: Sequence[Any], shape: Sequence[int]) -> bool:
    return len(start) == len(shape) and all(e in range(size) for e, size in zip(start, shape))


def _tensor_of(state: Any) -> Any:
    """Returns the vector or the matrix in a simulator's own state, which the call will change."""
    if state.classical_data.keys():
        raise Unsupported("it starts from a state that has been measured")
    observations.require_small_state(4 ** len(state.qubits))
    merged = state.copy().create_merged_state()
    if type(merged) is cirq.StabilizerChFormSimulationState:
        return merged.state.state_vector()
    if type(merged) in (cirq.StateVectorSimulationState, cirq.DensityMatrixSimulationState):
        return merged.target_tensor
    raise Unsupported(f"it starts from a {type(merged).__name__}")


def _leaving_alone(start: Any, begun: Begun) -> Begun:
    return observations.leaving_alone(lambda: start, begun) if type(start) is np.ndarray else begun
