"""Checks of the user's own circuits: equivalence, test suites, coverage and mutation scores."""
