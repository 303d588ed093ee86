from tests.lifting.isolated import assert_checks_pass


def test_the_lifter():
    """Apart, because loading the adapter hides Cirq from its process."""
    assert_checks_pass("pennylane_checks.py")


def test_the_arithmetic_templates():
    assert_checks_pass("pennylane_arithmetic_checks.py")
