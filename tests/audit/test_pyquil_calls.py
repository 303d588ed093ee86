"""A program's calls into pyQuil are judged, and the program does not notice."""

import pytest

from tests.audit.annotated import audited


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return audited("pyquil_calls.py", tmp_path_factory.mktemp("audit"))


def test_each_call_is_right_wrong_or_counted_with_its_reason(program):
    assert program.surprises() == []


def test_the_output_the_warnings_and_the_random_stream_are_its_own(program):
    assert program.under_audit == program.alone


def test_a_known_fault_is_labelled(program):
    (finding,) = program.findings_at("dagger()")
    assert finding["known"]["id"] == "pyquil-dagger-ignored"
