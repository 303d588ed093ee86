"""Suites of tests on a circuit: running, generating and scoring them."""
