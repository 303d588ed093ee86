"""A program's calls into PennyLane are judged, and the program does not notice."""

from types import SimpleNamespace

import pytest

from qdiff_adapters.pennylane.audit.tensors import differentiators_of
from tests.audit.annotated import audited


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return audited("pennylane_calls.py", tmp_path_factory.mktemp("audit"))


def test_each_call_is_right_wrong_or_counted_with_its_reason(program):
    assert program.surprises() == []


def test_the_output_the_warnings_the_counts_and_the_random_streams_are_its_own(program):
    assert program.under_audit == program.alone


def test_a_wrong_derivative_names_its_order_and_its_method(program):
    (finding,) = program.findings_at("qml.grad(twice)")
    assert finding["message"].startswith("by adjoint, the second derivative along one direction")


@pytest.mark.parametrize(
    ("module", "mark", "library"),
    [("jax.core", "primal", "JAX"), ("torch", "requires_grad", "Torch")],
)
def test_a_value_that_another_library_differentiates_is_noticed(module, mark, library):
    kind = type("Tensor", (SimpleNamespace,), {"__module__": module})
    assert differentiators_of({"a": [0.5, kind(**{mark: True})]}) == {library}
    assert differentiators_of(kind()) == set()


def test_each_row_of_a_batch_counts_as_a_call(program):
    (number,) = (n for n, line in enumerate(program.lines, 1) if "qnode(pair)(rows)" in line)
    assert len(program.results()[number]) == 2


def test_a_known_fault_in_a_gradient_is_reduced_and_labelled(program):
    (finding,) = program.findings_at("qml.grad(fixed_u3)")
    assert finding["known"]["id"] == "pennylane-adjoint-fixed-u3"
