"""Qiskit's transpiler and its `Operator` are independent witnesses.

benchmarks/equivalence.py takes the wider files too.
"""

import pytest

from benchmarks import equivalence
from tests.shared import expectations, needs_shared

SMALL = [path for path, entry in expectations("qasmbench").items() if entry.get("qubits", 9) <= 3]


@needs_shared
@pytest.mark.parametrize("path", SMALL, ids=lambda path: path.name)
def test_transpiled_forms_are_accepted_and_verdicts_on_mutants_match_qiskit(path, tmp_path):
    counts = equivalence.check_file(path, tmp_path, mutants=4)
    if counts is None:
        pytest.skip("the circuit is dynamic")
    assert counts["transpiled"] == counts["accepted"] > 0
    assert counts["mutants"] == counts["matched"] > 0
