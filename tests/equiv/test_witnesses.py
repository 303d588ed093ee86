"""A difference comes with an input that shows it."""

import pytest

from qdiff import qasm, stats
from tests.equiv.support import from_witness
from tests.programs import answer_for, two


def test_a_difference_that_few_pauli_eigenstates_show_still_gets_its_input():
    parity = "".join(f"h q[{i}]; cx q[{i}], q[0];" for i in range(1, 8, 2))
    parity += "".join(f"sx q[{i}]; cx q[{i}], q[0];" for i in range(2, 8, 2))
    texts = (two(f"{parity} {flip} measure q[0] -> c[0];", 9, 1) for flip in ("", "x q[0];"))
    circuits = [qasm.read_text(text).circuit for text in texts]
    witness = answer_for(*circuits).witness
    found = (from_witness(each, witness).probabilities for each in circuits)
    assert witness.state.gates
    assert stats.total_variation(*found) == pytest.approx(witness.distance)
