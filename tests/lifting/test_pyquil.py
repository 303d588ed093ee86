from tests.lifting.isolated import assert_checks_pass


def test_the_lifter():
    assert_checks_pass("pyquil_checks.py")
