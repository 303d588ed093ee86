"""Exact results must be the reference's."""

import pytest

from qdiff import qasm
from qdiff.ir.library import operation_of
from qdiff.oracles.exact import EXACT
from qdiff_adapters.circuit import Circuit, Gate
from tests.oracles.answers import ROOT, TASK, answer, export, said, tally
from tests.oracles.planting import finding_under
from tests.running import BELL

MATRIX = operation_of("matrix", {"rows": [[[0, 0], [1, 0]], [[1, 0], [0, 0]]]})


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (answer(tally({0: 0.5, 3: 0.5}, [1j * ROOT, 0, 0, 1j * ROOT])), ("agree", None)),
        (answer(tally({0: 0.5, 3: 0.5}, [ROOT, 0, 0, -ROOT])), ("differ", "state")),
        (answer(tally({0: 0.5 + 1e-8, 3: 0.5 - 1e-8})), ("differ", "exact")),
        (export(BELL), ("agree", None)),
        (export(BELL.replace("h q", "x q")), ("differ", "exact")),
    ],
)
def test_exact_results(given, expected):
    assert said(EXACT.judge(TASK, [given])) == expected


def test_the_allowance_of_a_library_operation_excuses_no_larger_error(qdiff):
    plant = (
        "import cirq; made = cirq.MatrixGate",
        "cirq.MatrixGate = lambda rows: made(rows @ cirq.unitary(cirq.ry(1e-5)))",
    )
    text = qasm.write(Circuit.of(1, 0, [Gate("h", (0,)), MATRIX.on(0)]))
    assert finding_under(qdiff, "cirq", text, *plant)["features"][-1] == "matrix"
