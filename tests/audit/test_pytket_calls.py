"""A program's calls into pytket are judged, and the program does not notice."""

from tests.audit.annotated import audited


def test_each_call_is_right_wrong_or_counted_with_its_reason(tmp_path):
    program = audited("pytket_calls.py", tmp_path)
    assert program.surprises() == []
    assert program.under_audit == program.alone
