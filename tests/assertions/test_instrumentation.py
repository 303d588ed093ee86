"""The checks of true assertions leave a circuit's outcomes alone."""

import pytest

from qdiff import qasm, reference, stats
from qdiff.assertions.instrumentation import with_every_check
from tests.assertions.support import CLAIMS, checker_for


@pytest.mark.parametrize("method", ["ancilla", "projection", "swap", "concurrent"])
def test_true_assertions_change_no_outcome(method):
    for claim, true, _ in CLAIMS:
        body = f"{true} @{claim} @{claim}\n rx(0.7) q; cx q[0], q[1]; h q[0]; c = measure q;"
        asserting = checker_for(body).asserting
        whole, _ = with_every_check(asserting.circuit, [1, 2], method)
        found = reference.simulate(qasm.read_text(qasm.write(whole)).circuit).probabilities
        wanted = reference.simulate(asserting.listing.circuit).probabilities
        assert found.weights[found.keys > 3].sum() < 1e-12, claim
        assert stats.total_variation(found.select([0, 1]), wanted) < 1e-9, claim
