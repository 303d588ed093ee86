import pytest

from qdiff.oracles.exact import EXACT
from tests.oracles.answers import ROOT, TASK, answer, export, said, tally
from tests.running import BELL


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
