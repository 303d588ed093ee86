"""These are Qiskit's and Aer's ways to an expectation value, and `quantum_info`'s Pauli algebra."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters import estimator_interface
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.qiskit import aer
from qdiff_adapters.qiskit.build import build
from qdiff_adapters.qiskit.layouts import is_whole
from qdiff_adapters.qiskit.native import Program, count_dynamic
from qdiff_adapters.script import Script

_AER = ("statevector", "density_matrix", "matrix_product_state", "stabilizer")
_SIMPLIFIED = 1e-7  # `simplify`, which the primitives call, drops each weight below 1e-8


def _take(script: Script, module: str, name: str) -> Any:
    try:
        return script.take(module, name)
    except (ImportError, AttributeError):
        raise Unsupported(f"this release has no {name}") from None


def _operator(script: Script, observable: PauliSum, width: int) -> Any:
    terms = [(letters, list(qubits), weight) for weight, letters, qubits in observable]
    return script.take("qiskit.quantum_info", "SparsePauliOp").from_sparse_list(terms, width)


def _gates(script: Script, program: Program) -> Any:
    real = script.peek(program.circuit)
    if "measure" not in real.count_ops() or count_dynamic(real):
        return program.circuit
    return script.let("gates", script.helper(_without_measurements)(program.circuit))


def _without_measurements(circuit: Any) -> Any:
    gates = circuit.copy()
    gates.data = [each for each in circuit.data if each.operation.name != "measure"]
    return gates


def _wires(script: Script, program: Program) -> list[int]:
    if program.wires is None:
        raise Unsupported("it is not known where the qubits end up")
    return list(script.peek(program.wires))


def _operators(script: Script, program: Program, job: Job) -> Any:
    """Returns the job's observables on the circuit's physical qubits."""
    real, wires = script.peek(program.circuit), _wires(script, program)
    operators = []
    for each in job.query.observables:
        placed = [(weight, letters, [wires[q] for q in qubits]) for weight, letters, qubits in each]
        if real.layout and is_whole(real.layout) and real.layout.final_index_layout() == wires:
            made = _operator(script, each, len(wires)).apply_layout(program.circuit.layout)
            if script.peek(made) != _operator(Script(), placed, real.num_qubits):
                job.misplaced_by.append("apply_layout")
        else:
            made = _operator(script, placed, real.num_qubits)
        operators.append(made)
    return estimator_interface.as_observables(script, operators)


def _state(script: Script, program: Program) -> Any:
    made = script.take("qiskit.quantum_info", "Statevector")(_gates(script, program))
    return script.let("state", made)


def _of_state(script: Script, program: Program, job: Job) -> Any:
    state = _state(script, program)
    return [state.expectation_value(each) for each in _operators(script, program, job)]


def _of_matrix(script: Script, program: Program, job: Job) -> Any:
    state, wires = _state(script, program), _wires(script, program)
    operator = script.take("qiskit.quantum_info", "Operator")
    return [
        state.expectation_value(
            operator(estimator_interface.matrix_of(each)),
            [wires[qubit] for qubit in reversed(estimator_interface.qubits_of(each))],
        )
        for each in job.query.observables
    ]


def _for_aer(script: Script, program: Program, job: Job) -> tuple[Any, Any]:
    backend = aer.simulator(script, job.simulator, **job.options)
    return backend, aer.unroll(script, backend, _gates(script, program))


def _saved(script: Script, program: Program, job: Job) -> Any:
    """Saves each value on just its own qubits, which leaves Aer free to drop the idle ones."""
    (backend, gates), wires = _for_aer(script, program, job), _wires(script, program)
    circuit = script.let("saving", gates.copy())
    for number, each in enumerate(job.query.observables):
        own = estimator_interface.qubits_of(each) or [0]
        narrow = [(weight, letters, [*map(own.index, qubits)]) for weight, letters, qubits in each]
        operator, qubits = _operator(script, narrow, len(own)), [wires[qubit] for qubit in own]
        script.do(circuit.save_expectation_value(operator, qubits, label=str(number)))
    return _what_is_saved(script, backend, circuit, job)


def _what_is_saved(script: Script, backend: Any, circuit: Any, job: Job) -> list[Any]:
    """Aer takes the mean of each value over the shots."""
    seeded = {"seed_simulator": job.query.seed} if job.query.shots else {}
    result = aer.run(script, backend, circuit, shots=job.query.shots or 1, **seeded)
    return [result.data()[str(number)] for number in range(len(job.query.observables))]


def _parts(script: Script, program: Program, job: Job) -> list[list[int]]:
    """Returns the job's subsystems on the physical qubits, the least significant first."""
    wires = _wires(script, program)
    return [[wires[qubit] for qubit in each[::-1]] for each in estimator_interface.subsystems(job)]


def _saved_part(save: str, axes: int, script: Script, program: Program, job: Job) -> Any:
    backend, gates = _for_aer(script, program, job)
    circuit = script.let("saving", gates.copy())
    for number, qubits in enumerate(_parts(script, program, job)):
        script.do(getattr(circuit, save)(qubits, label=str(number)))
    saved = _what_is_saved(script, backend, circuit, job)
    arrays = [each.data for each in saved] if axes == 2 else saved
    return estimator_interface.of_subsystems(script, job, arrays, axes)


def _marginals(script: Script, program: Program, job: Job) -> Any:
    state = _state(script, program)
    made = [state.probabilities(each) for each in _parts(script, program, job)]
    return estimator_interface.of_subsystems(script, job, made, 1)


def _of_reduced(name: str, script: Script, program: Program, job: Job) -> Any:
    state, info = _state(script, program), script.module("qiskit.quantum_info", "qi")
    every = range(script.peek(state).num_qubits)
    made = []
    for part in _parts(script, program, job):
        reduced = info.partial_trace(state, [qubit for qubit in every if qubit not in part])
        made.append(
            info.entropy(reduced, base=math.e) if name == "entropy" else info.purity(reduced)
        )
    return made


def _amplitudes(script: Script, program: Program, job: Job) -> Any:
    (backend, gates), wires = _for_aer(script, program, job), _wires(script, program)
    indices = [sum(1 << wires[qubit] for qubit in each[0][2]) for each in job.query.observables]
    circuit = script.let("saving", gates.copy())
    script.do(circuit.save_amplitudes(indices))
    return aer.run(script, backend, circuit, shots=1).data()["amplitudes"]


def _estimated(script: Script, estimator: Any, *pub: Any) -> Any:
    return script.let("estimator", estimator).run([pub]).result()[0].data.evs


def _statevector_estimator(script: Script, program: Program, job: Job) -> Any:
    estimator = _take(script, "qiskit.primitives", "StatevectorEstimator")()
    return _estimated(script, estimator, _gates(script, program), _operators(script, program, job))


def _aer_estimator(script: Script, program: Program, job: Job) -> Any:
    kind = _take(script, "qiskit_aer.primitives", "EstimatorV2")
    options: dict[str, Any] = {"backend_options": {"method": job.simulator}}
    if job.query.shots:  # it saves each value, of which Aer takes the mean over the shots
        options["run_options"] = {"shots": job.query.shots, "seed_simulator": job.query.seed}
    estimator = kind(options=options)
    _, gates = _for_aer(script, program, job)
    return _estimated(script, estimator, gates, _operators(script, program, job))


def _backend_estimator(script: Script, program: Program, job: Job) -> Any:
    backend, gates = _for_aer(script, program, job)
    # It takes ceil(1 / precision**2) shots of each group.
    options = {"default_precision": job.query.shots**-0.5, "seed_simulator": job.query.seed}
    kind = _take(script, "qiskit.primitives", "BackendEstimatorV2")
    return _estimated(
        script, kind(backend=backend, options=options), gates, _operators(script, program, job)
    )


def _shifted(script: Script, circuit: Circuit, job: Job) -> Any:
    def call(name: str, operand: Any) -> Any:
        return operand**0.5 if name == "sqrt" else getattr(operand, name)()

    parameter, points = script.take("qiskit.circuit", "Parameter"), job.query.points
    symbols = {name: script.let("symbol", parameter(name)) for name in points[0]}
    program = job.compiled(build(script, estimator_interface.with_symbols(circuit, symbols, call)))
    order = [each.name for each in script.peek(program.circuit).parameters]
    values = script.let("points", [[[point[name] for name in order]] for point in points])
    operators, gates = _operators(script, program, job), program.circuit
    if job.simulator == "quantum_info":
        estimator = _take(script, "qiskit.primitives", "StatevectorEstimator")()
    else:
        estimator = _take(script, "qiskit_aer.primitives", "EstimatorV2")()
        _, gates = _for_aer(script, program, job)
    return _estimated(script, estimator, gates, operators, values)


def _as_matrix(script: Script, operator: Any) -> Any:
    return script.take("qiskit.quantum_info", "Operator")(operator).reverse_qargs().data


def _combined(how: Callable[[Any, Any], Any], script: Script, program: Program, job: Job) -> Any:
    return _as_matrix(script, how(*_operators(script, program, job)).simplify())


def _commutation(script: Script, program: Program, job: Job) -> Any:
    first, second = _operators(script, program, job)
    return [second.paulis.commutes(each) for each in first.paulis]


def _conjugate(script: Script, program: Program, job: Job) -> Any:
    first = _operators(script, program, job)[0]
    clifford = script.take("qiskit.quantum_info", "Clifford")(program.circuit)
    kind = script.take("qiskit.quantum_info", "SparsePauliOp")
    return _as_matrix(script, kind(first.paulis.evolve(clifford, frame="s"), first.coeffs))


_OWN = ["quantum_info"]
ESTIMATORS = [
    Estimator("save_expectation_value", "value", _AER, _saved, _SIMPLIFIED),
    Estimator("EstimatorV2", "value", _AER, _aer_estimator, _SIMPLIFIED),
    Estimator("save_amplitudes", "amplitudes", _AER[2:3], _amplitudes),
    *(
        Estimator(name, "sampled value", _AER[:1], run, _SIMPLIFIED, takes_dynamic=True)
        for name, run in (
            ("BackendEstimatorV2", _backend_estimator),
            ("save_expectation_value, over shots", _saved),
            ("EstimatorV2, over shots", _aer_estimator),
        )
    ),
    Estimator(
        "save_probabilities", "probabilities", _AER, partial(_saved_part, "save_probabilities", 1)
    ),
    Estimator(
        "save_density_matrix",
        "density matrix",
        _AER[:3],
        partial(_saved_part, "save_density_matrix", 2),
    ),
    Estimator("Statevector.probabilities", "probabilities", _OWN, _marginals),
    *(Estimator(name, name, _OWN, partial(_of_reduced, name)) for name in ("purity", "entropy")),
    Estimator("shift rule on EstimatorV2", "shifted values", _AER[:1], _shifted, _SIMPLIFIED),
    Estimator("expectation_value", "value", _OWN, _of_state),
    Estimator("expectation_value of Operator", "matrix value", _OWN, _of_matrix),
    Estimator("StatevectorEstimator", "value", _OWN, _statevector_estimator, _SIMPLIFIED),
    Estimator("shift rule on StatevectorEstimator", "shifted values", _OWN, _shifted, _SIMPLIFIED),
    Estimator(
        "SparsePauliOp sum", "sum", _OWN, partial(_combined, lambda a, b: a + b), _SIMPLIFIED
    ),
    Estimator(
        "SparsePauliOp.dot", "product", _OWN, partial(_combined, lambda a, b: a.dot(b)), _SIMPLIFIED
    ),
    Estimator("PauliList.commutes", "commutation", _OWN, _commutation),
    Estimator("PauliList.evolve", "conjugate", _OWN, _conjugate),
]
