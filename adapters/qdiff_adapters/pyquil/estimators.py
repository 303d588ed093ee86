"""These estimators are the simulators' `expectation`, and pyQuil's Pauli algebra."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters import estimator_interface
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.estimator_interface import Estimator, Job
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.protocol import PauliSum
from qdiff_adapters.pyquil.build import build
from qdiff_adapters.pyquil.native import Native
from qdiff_adapters.pyquil.simulators import simulator_after
from qdiff_adapters.script import Script

_SIMPLIFIED = 1e-7  # a sum drops each weight below 1e-8


def _terms(script: Script, observable: PauliSum) -> list[Any]:
    kind = script.take("pyquil.paulis", "PauliTerm")
    return [
        kind.from_list(list(zip(letters, qubits)) or [("I", 0)], weight)
        for weight, letters, qubits in observable
    ]


def _sums(script: Script, job: Job) -> Any:
    kind = script.take("pyquil.paulis", "PauliSum")
    return script.let("observables", [kind(_terms(script, e)) for e in job.query.observables])


def _expectations(script: Script, native: Native, job: Job, sums: Any = None) -> Any:
    simulator = simulator_after(script, job.simulator, native)
    return [simulator.expectation(each) for each in sums or _sums(script, job)]


def _shifted(script: Script, circuit: Circuit, job: Job) -> Any:
    def call(name: str, operand: Any) -> Any:
        if name not in ("sin", "cos", "exp", "sqrt"):
            raise Unsupported(f"Quil has no {name}")
        return script.take("pyquil.quilatom", f"quil_{name}")(operand)

    parameter, points = script.take("pyquil.quilatom", "Parameter"), job.query.points
    # Quil's names are narrower than those of inputs.
    symbols = {name: script.let("symbol", parameter(f"p{i}")) for i, name in enumerate(points[0])}
    native = build(script, estimator_interface.with_symbols(circuit, symbols, call))
    sums, rows = _sums(script, job), []
    for point in points:
        values = {symbols[name]: value for name, value in point.items()}
        program = script.let("bound", script.helper(_substituted)(native.program, values))
        rows.append(_expectations(script, native._replace(program=program), job, sums))
    return rows


def _substituted(program: Any, values: Any) -> Any:
    from pyquil.quilatom import substitute
    from pyquil.quilbase import Gate

    bound = program.copy_everything_except_instructions()
    for gate in (each for each in program.instructions if type(each) is Gate):
        angles = [substitute(each, values) for each in gate.params]
        bound += Gate(gate.name, angles, gate.qubits, super(Gate, gate).modifiers)
    return bound


def _combined(how: Callable[[Any, Any], Any], script: Script, native: Native, job: Job) -> Any:
    lifted = script.take("pyquil.simulation.tools", "lifted_pauli")
    return lifted(how(*_sums(script, job)), list(range(native.num_qubits))[::-1])


def _commutation(script: Script, native: Native, job: Job) -> Any:
    first, second = (script.let("terms", _terms(script, each)) for each in job.query.observables)
    commutes = script.take("pyquil.paulis", "check_commutation")
    return [[commutes([a], b) for b in second] for a in first]


_FIRST = ["numpy"]
ESTIMATORS = [
    Estimator("expectation", "value", ["numpy", "reference"], _expectations),
    Estimator("shift rule on expectation", "shifted values", _FIRST, _shifted),
    Estimator("PauliSum sum", "sum", _FIRST, partial(_combined, operator.add), _SIMPLIFIED),
    Estimator("PauliSum product", "product", _FIRST, partial(_combined, operator.mul), _SIMPLIFIED),
    Estimator("check_commutation", "commutation", _FIRST, _commutation),
]
