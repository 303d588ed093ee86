"""This module generates suites, and measures their coverage."""

from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State
from qdiff.suites.coverage import measure_coverage
from qdiff.suites.generation import Aims, generate_suite
from qdiff.suites.probe import Probe
from qdiff.suites.suite import Suite, SuiteTest


def coverage_of(text, suite):
    listing = text if isinstance(text, Listing) else Listing.of_text(text)
    if not isinstance(suite, Suite):
        cases = [SuiteTest("", State(label), None) for label in suite.split()]
        suite = Suite(tuple(range(listing.circuit.num_qubits)), cases)
    coverage = measure_coverage(listing, Probe(listing, suite.inputs, 24), suite, 0)
    counts = {name: (each.covered, each.total) for name, each in coverage.measures.items()}
    return counts, {gap.line.number: gap.missed for gap in coverage.gaps}, coverage


def generated(text, *aims, **more):
    listing = Listing.of_text(text)
    inputs = tuple(range(listing.circuit.num_qubits))
    return generate_suite(Probe(listing, inputs, 24), inputs, Aims(*aims, **more))
