"""Tracing a circuit to its lines does not change it."""

from qdiff import reference, stats
from qdiff.inputs.circuits import measured
from qdiff.inputs.corpus import corpus_inputs
from qdiff.inputs.listing import Listing
from qdiff.inputs.provenance import trace
from qdiff_adapters.circuit import walk


def test_tracing_leaves_the_corpus_as_it_was():
    for given in corpus_inputs(["dynamic", "language", "modifier"])[::2]:
        listing = Listing.of_file(str(given.path))
        traced = trace(listing)
        assert len(traced.offsets) == len(list(walk(traced.circuit.body)))
        if listing.circuit.num_qubits <= 10:
            runs = (reference.simulate(measured(c)) for c in (listing.circuit, traced.circuit))
            assert stats.total_variation(*(run.probabilities for run in runs)) < 1e-9, given.name
