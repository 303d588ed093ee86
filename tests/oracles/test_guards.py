from dataclasses import replace

import numpy as np
import pytest

from qdiff.excuses import excused_at_once
from qdiff.oracles.registry import guards
from qdiff_adapters.protocol import Size
from tests.oracles.answers import DRAWN, SIZE, TASK, answer, export, said, tally
from tests.running import BELL


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (answer(tally({0: 0.5, 3: 0.5})), None),
        (export(BELL), None),
        (answer(status="crash"), ("crash", "crash")),
        (answer(status="timeout"), ("timeout", "crash")),
        (answer(status="limit"), ("limit", None)),
        (answer(status="fault"), ("inconclusive", None)),
        (replace(answer(status="unsupported"), is_misread=True), ("crash", "spelling")),
        (answer(status="misshapen"), ("differ", "conservation")),
        (answer(spec="toy+optimise", sizes=[SIZE, Size(1, 2, 4, 0)]), ("differ", "conservation")),
        (export(BELL.replace("qreg q[2];", "qreg q[2]; qreg r[1];")), ("differ", "conservation")),
        (export(BELL.replace("h q", "hh q")), ("differ", "syntax")),
        (answer(tally({0: 0.5, 3: 0.6})), ("differ", "validity")),
        (answer(tally({0: 1.1, 3: -0.1})), ("differ", "validity")),
        (answer(tally({0: np.nan})), ("differ", "validity")),
        (answer(tally({0: 999}, shots=1000), DRAWN), ("differ", "validity")),
    ],
)
def test_the_guards(given, expected):
    objection = next(filter(None, (each.objection(given) for each in guards())), None)
    assert said(objection and excused_at_once(TASK, objection)) == expected
