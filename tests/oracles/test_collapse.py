"""A state that measurements leave wrong is found, though the shots are right."""

import pytest

from qdiff.checks import Case
from qdiff.oracles.collapse import CollapsedState
from qdiff.workers import parse_route
from tests.triage.runs import broken_law, passes_without_the_fault

TRACE_DECAYS = """
    import cirq.sim
    real = cirq.sim.measure_density_matrix
    def leaking(matrix, *given, **named):
        bits, after = real(matrix, *given, **named)
        after *= 0.9
        return bits, after
    cirq.sim.measure_density_matrix = leaking
"""
NO_COLLAPSE = """
    import cirq.sim
    real = cirq.sim.measure_state_vector
    def on_a_copy(state, *given, **named):
        return real(state, *given, **{**named, "out": state.copy()})
    cirq.sim.measure_state_vector = on_a_copy
"""


@pytest.mark.parametrize("simulator", ["state_vector_single", "density_matrix_single"])
def test_rounding_does_not_build_up_over_many_measurements(asker, simulator):
    text = 'OPENQASM 3.0; include "stdgates.inc"; qubit[2] q; bit c;'
    case = Case.of_text(text + "cx q[0], q[1]; h q[0]; c = measure q[0];" * 24)
    assert asker.examine(case, parse_route(f"cirq:{simulator}"), CollapsedState()).status == "agree"


def test_a_trace_that_decays_gets_a_script(asker, python_with):
    finding = broken_law(asker, "h q[0];", f"cirq@{python_with(TRACE_DECAYS)}:density_matrix")
    assert (finding.oracle, finding.confirmed) == ("collapse", True)
    assert passes_without_the_fault(finding)


def test_a_state_that_the_last_measurements_leave_as_it_was_is_found(asker, python_with):
    body = "h q[0]; cx q[0], q[1]; measure q -> c;"
    assert broken_law(asker, body, f"cirq@{python_with(NO_COLLAPSE)}").oracle == "collapse"
