"""These are Cirq's ways to an expectation value, and its Pauli algebra."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters import estimator_interface
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.cirq.build import build
from qdiff_adapters.cirq.native import Native, size
from qdiff_adapters.cirq.simulators import maker_of, without_measurements
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script


def _strings(script: Script, native: Native, observable: PauliSum) -> list[Any]:
    cirq = script.module("cirq")
    return [
        cirq.PauliString(
            {native.qubits[qubit]: getattr(cirq, each) for qubit, each in zip(qubits, letters)},
            coefficient=weight,
        )
        for weight, letters, qubits in observable
    ]


def _sums(script: Script, native: Native, job: Job) -> Any:
    make = script.module("cirq").PauliSum.from_pauli_strings
    made = [make(_strings(script, native, each)) for each in job.query.observables]
    return estimator_interface.as_observables(script, made)


def _gates(script: Script, native: Native) -> Any:
    if not script.peek(native.circuit).has_measurements() or size(real(native)).dynamic:
        return native.circuit
    return script.let("gates", script.helper(without_measurements)(native.circuit))


def _simulator(script: Script, native: Native, job: Job, **keywords: int) -> Any:
    make = maker_of(job.simulator, script, job.options)
    return script.let("simulator", make(script, native, **keywords))


def _simulated(script: Script, native: Native, job: Job) -> Any:
    return _simulator(script, native, job).simulate_expectation_values(
        _gates(script, native), _sums(script, native, job), qubit_order=native.qubits
    )


def _sampled(script: Script, native: Native, job: Job) -> Any:
    return _simulator(script, native, job, seed=job.query.seed).sample_expectation_values(
        _gates(script, native), _sums(script, native, job), num_samples=job.query.shots
    )


def _on_result(script: Script, native: Native, job: Job, observables: Any) -> Any:
    simulator = _simulator(script, native, job)
    result = simulator.simulate(_gates(script, native), qubit_order=native.qubits)
    kind = "density_matrix" if job.simulator == "density_matrix" else "state_vector"
    state = script.let("state", getattr(result, f"final_{kind}"))
    places = script.let("places", {qubit: place for place, qubit in enumerate(native.qubits)})
    return [getattr(each, f"expectation_from_{kind}")(state, places) for each in observables]


def _of_sums(script: Script, native: Native, job: Job) -> Any:
    return _on_result(script, native, job, _sums(script, native, job))


def _of_projectors(script: Script, native: Native, job: Job) -> Any:
    states = map(estimator_interface.bits_of, job.query.observables)
    kind = script.module("cirq").ProjectorString
    made = [kind({native.qubits[qubit]: bit for qubit, bit in each.items()}) for each in states]
    return _on_result(script, native, job, made)


def _reduced(script: Script, native: Native, job: Job) -> list[Any]:
    simulator = _simulator(script, native, job)
    result = simulator.simulate(_gates(script, native), qubit_order=native.qubits)
    result, parts = script.let("result", result), estimator_interface.subsystems(job)
    return [result.density_matrix_of([native.qubits[qubit] for qubit in each]) for each in parts]


def _density_matrices(script: Script, native: Native, job: Job) -> Any:
    return estimator_interface.of_subsystems(script, job, _reduced(script, native, job), 2)


def _entropies(script: Script, native: Native, job: Job) -> Any:
    in_bits = script.module("cirq").von_neumann_entropy
    return [in_bits(each) * math.log(2) for each in _reduced(script, native, job)]


def _shifted(script: Script, circuit: Circuit, job: Job) -> Any:
    def call(name: str, operand: Any) -> Any:
        return getattr(sympy, name.replace("arc", "a"))(operand)

    sympy, points = script.module("sympy"), job.query.points
    symbols = {name: script.let("symbol", sympy.Symbol(name)) for name in points[0]}
    native = job.compiled(build(script, estimator_interface.with_symbols(circuit, symbols, call)))
    return _simulator(script, native, job).simulate_expectation_values_sweep(
        native.circuit,
        _sums(script, native, job),
        script.let("points", [dict(each) for each in points]),
        qubit_order=native.qubits,
    )


def _combined(how: Callable[[Any, Any], Any], script: Script, native: Native, job: Job) -> Any:
    return how(*_sums(script, native, job)).matrix(native.qubits)


def _commutation(script: Script, native: Native, job: Job) -> Any:
    first, second = (
        script.let("terms", _strings(script, native, e)) for e in job.query.observables
    )
    return [[script.module("cirq").commutes(a, b) for b in second] for a in first]


def _conjugate(script: Script, native: Native, job: Job) -> Any:
    moved = [e.after(native.circuit) for e in _strings(script, native, job.query.observables[0])]
    return script.module("cirq").PauliSum.from_pauli_strings(moved).matrix(native.qubits)


_DOUBLE = ["state_vector", "density_matrix"]
_FIRST = _DOUBLE[:1]
ESTIMATORS = [
    Estimator(
        "simulate_expectation_values", "value", [*_DOUBLE, "state_vector_single"], _simulated
    ),
    Estimator("sample_expectation_values", "sampled value", _FIRST, _sampled, takes_dynamic=True),
    Estimator(
        "density_matrix_of", "density matrix", [*_FIRST, "state_vector_single"], _density_matrices
    ),
    Estimator("von_neumann_entropy", "entropy", _FIRST, _entropies),
    Estimator("PauliSum.expectation", "value", _DOUBLE, _of_sums),
    Estimator("ProjectorString.expectation", "projector value", _DOUBLE, _of_projectors),
    Estimator("shift rule on simulate_expectation_values", "shifted values", _FIRST, _shifted),
    Estimator("PauliSum sum", "sum", _FIRST, partial(_combined, operator.add)),
    Estimator("PauliSum product", "product", _FIRST, partial(_combined, operator.mul)),
    Estimator("commutes", "commutation", _FIRST, _commutation),
    Estimator("PauliString.after", "conjugate", _FIRST, _conjugate),
]
