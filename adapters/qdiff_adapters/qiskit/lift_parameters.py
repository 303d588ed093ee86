"""This module lifts a circuit with parameters, and finds its angles without Qiskit's binding."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

from qiskit import QuantumCircuit
from qiskit import circuit as circuits

from qdiff_adapters.lift_expressions import NotEvaluated, binding_of, evaluate
from qdiff_adapters.lifter_interface import Lifted
from qdiff_adapters.qiskit.lift_circuit import lift
from qdiff_adapters.qiskit.lift_gates import UnboundError


def lift_at(circuit: Any, values: Mapping[str, float]) -> Lifted:
    if not values:
        return lift(circuit)
    binder = _Binder(values)
    try:
        lifted = lift(binder.circuit(circuit))
    except (NotEvaluated, UnboundError):  # a parameter is kept where we do not look
        lifted = lift(_bound_by_qiskit(circuit, values))
        binder.trusted = [binding_of("its parameters")]
    return lifted._replace(trusted=[*lifted.trusted, *binder.trusted])


def _bound_by_qiskit(circuit: Any, values: Mapping[str, float]) -> Any:
    own = {each: values[each.name] for each in circuit.parameters if each.name in values}
    return circuit.assign_parameters(own)


def _has_parameters(operation: Any) -> bool:
    return any(
        isinstance(each, circuits.ParameterExpression)
        or (isinstance(each, QuantumCircuit) and each.parameters)
        for each in getattr(operation, "params", ())
    )


class _Binder:
    """A binder copies a circuit, with numbers in the place of its expressions."""

    def __init__(self, values: Mapping[str, float]) -> None:
        self.trusted: list[str] = []
        self._values = values

    def circuit(self, circuit: Any) -> Any:
        made = circuit.copy_empty_like()
        made.global_phase = self._number(circuit.global_phase)
        for each in circuit.data:
            if _has_parameters(each.operation):
                each = each.replace(operation=self._operation(each.operation))
            made._append(each)
        return made

    def _operation(self, operation: Any) -> Any:
        try:
            return self._with_numbers(operation)
        except NotEvaluated:  # such as an angle that a loop's counter has a part in
            self.trusted.append(binding_of(operation.name))
            alone = QuantumCircuit(operation.num_qubits, operation.num_clbits)
            alone._append(circuits.CircuitInstruction(operation, alone.qubits, alone.clbits))
            return _bound_by_qiskit(alone, self._values).data[0].operation

    def _with_numbers(self, operation: Any) -> Any:
        if isinstance(operation, circuits.ControlFlowOp):
            return operation.replace_blocks([*map(self.circuit, operation.blocks)])
        made = copy.copy(operation)
        if isinstance(operation, circuits.AnnotatedOperation):
            made.base_op = self._with_numbers(operation.base_op)
            return made
        if isinstance(operation, circuits.ControlledGate):
            made.base_gate = self._with_numbers(operation.base_gate)
        made._params = [*map(self._number, operation._params)]
        if operation._definition is not None:
            made._definition = self.circuit(operation._definition)
        return made

    def _number(self, value: Any) -> Any:
        if isinstance(value, QuantumCircuit):
            raise NotEvaluated
        if not isinstance(value, circuits.ParameterExpression):
            return value
        if isinstance(value, circuits.Parameter) and value.name in self._values:
            return self._values[value.name]
        try:
            expression = value.sympify()
            # Where a parameter cancels out, as in x - x + y, Qiskit may keep the wrong one.
            if len(getattr(expression, "free_symbols", ())) < len(value.parameters):
                raise NotEvaluated
            return evaluate(expression, self._values)
        except (ImportError, circuits.exceptions.QiskitError):  # SymPy is optional
            raise NotEvaluated from None
