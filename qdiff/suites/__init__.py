"""This package runs, generates and scores suites of tests on a circuit."""
