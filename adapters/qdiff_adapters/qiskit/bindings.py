"""These are the usual ways to give a circuit's parameters their values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qiskit.circuit import ForLoopOp

from qdiff_adapters import calls
from qdiff_adapters.qiskit.native import operations_in
from qdiff_adapters.script import Script

# uncontrolled: as rows, but controlled gates keep their numbers.
VALUES = {"values": (*calls.VALUES["values"], "uncontrolled")}


def parameter_names(circuit: Any) -> list[str]:
    """Returns the names of the circuit's parameters.

    Older releases list the counters of loops too, which take no value from outside.
    """
    if not circuit.parameters:
        return []
    counters = [each.params[1] for each in operations_in(circuit) if isinstance(each, ForLoopOp)]
    return [parameter.name for parameter in circuit.parameters if parameter not in counters]


def by_name(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    names = parameter_names(script.peek(circuit))
    if not names:
        return circuit
    return script.let("circuit", circuit.assign_parameters({name: values[name] for name in names}))


def _by_list(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    names = _documented_order(script.peek(circuit))
    if len(names) != len(values):  # a loop's counter is among them
        return by_name(script, circuit, values)
    return script.let("circuit", circuit.assign_parameters([values[name] for name in names]))


def _documented_order(circuit: Any) -> list[str]:
    """Returns the names in alphabetical order, with a vector's elements by their numbers."""

    def order(bracket: str) -> list[str]:
        def key(each: Any) -> tuple[str, int]:
            is_element = hasattr(each, "vector")
            return (each.vector.name + bracket, each.index) if is_element else (each.name, -1)

        return [each.name for each in sorted(circuit.parameters, key=key)]

    # The manual does not say whether `a[0]` comes before `a1`.
    return order("") if order("") == order("[") else [each.name for each in circuit.parameters]


def _by_object(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    return script.let("circuit", script.helper(_assigned_in_two_steps)(circuit, dict(values)))


def _assigned_in_two_steps(circuit: Any, values: dict[str, float]) -> Any:
    """Binds the whole vectors in a copy, and then the other parameters in place."""
    names = set(values)
    vectors = [each.vector for each in circuit.parameters if hasattr(each, "vector")]
    whole = [each for each in dict.fromkeys(vectors) if names >= {e.name for e in each}]
    bound = circuit.assign_parameters({each: [values[e.name] for e in each] for each in whole})
    rest = {each: values[each.name] for each in bound.parameters if each.name in names}
    bound.assign_parameters(rest, inplace=True)
    return bound


def with_parameters(
    circuit: Any, of_controlled: bool = True, in_vector: bool = False
) -> tuple[Any, dict[Any, float]]:
    """Returns the circuit with a parameter for each angle of a standard gate, and their values."""
    from qiskit.circuit import Parameter, ParameterVector
    from qiskit.circuit.library import get_standard_gate_name_mapping

    standard = get_standard_gate_name_mapping()
    symbolic = circuit.copy_empty_like()
    values: dict[object, float] = {}
    vector = ParameterVector("a", 4 * len(circuit.data) if in_vector else 0)  # cu has four angles
    for instruction in circuit.data:
        gate = instruction.operation
        is_standard = type(gate) is type(standard.get(gate.name)) and gate.name != "delay"
        is_standard &= of_controlled or not hasattr(gate, "base_gate")
        if is_standard and gate.params and not getattr(gate, "condition", None):
            angles = {
                vector[i] if in_vector else Parameter(f"a{i}"): angle
                for i, angle in enumerate(gate.params, len(values))
            }
            values.update(angles)
            instruction = instruction.replace(operation=type(gate)(*angles))
        symbolic.append(instruction)
    return symbolic, values


def in_rows(script: Script, circuit: Any, values: str) -> tuple[Any, Any, int]:
    """Returns the circuit with parameters for its angles, rows of values, and its own row's place.

    They are a vector's, as in Qiskit's own ansatzes, whose order is not that of their names.
    """
    made = script.helper(with_parameters)(circuit, values == "rows", in_vector=True)
    symbolic = script.let("symbolic", made)
    real, angles = script.peek(symbolic)
    calls.require_angles(angles)
    rows, place = calls.rows_around([float(angles[each]) for each in real.parameters])
    return script.let("unbound", symbolic[0]), script.let("rows", rows), place


OTHER_BINDINGS = (_by_list, _by_object)
