import math
import random

import pytest

from qdiff import qasm
from qdiff.equiv import channels
from qdiff.equiv.conclusion import Limits
from qdiff.equiv.question import Question
from qdiff.equiv.wide import compare_wide
from tests.programs import answer_for, three, two

BELL = "reset q; h q[0]; cx q[0], q[1];"
LOSSY = "h q[0]; cx q[0], q[1]; reset q[1];"


@pytest.mark.parametrize("proof_qubits", [18, -1])
@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("reset q[0]; h q[0];", "reset q[0]; x q[0]; h q[0];", math.sqrt(2)),
        (BELL, f"{BELL} z q[0];", math.sqrt(2)),
        (BELL, f"{BELL} z q;", 0),
        (BELL, f"{BELL} z q[0]; measure q -> c;", math.sqrt(2)),
        ("reset q[0];", "id q[0];", 1),
        ("h q; reset q[1];", "h q; reset q[1]; z q[0];", 1),
        ("t q[1]; reset q[1]; h q[0];", "h q; reset q[1];", 0),
        (LOSSY, "h q[0]; cx q[0], q[1]; h q[1]; reset q[1];", 0),
        (f"reset q[1]; {LOSSY}", f"reset q[1]; {LOSSY} z q[0];", 0),
        (f"reset q[1]; {LOSSY}", "reset q[1]; h q[0];", 0.5),
    ],
)
def test_a_reset_hides_no_phase(monkeypatch, proof_qubits, first, second, distance):
    monkeypatch.setattr(channels, "_PROOF_QUBITS", proof_qubits)
    answer = answer_for(two(first, 2, 2), two(second, 2, 2))
    assert answer.verdict == ("not equivalent" if distance else "equivalent")
    assert (answer.witness.distance if distance else 0) == pytest.approx(distance)


def test_states_can_be_asked_of_a_circuit_that_measures_midway():
    gadget = "h q[1]; t q[1]; cx q[0], q[1]; c[0] = measure q[1]; if (c[0]) s q[0]; reset q[1];"
    for gate, verdict in (("t", "equivalent"), ("tdg", "not equivalent")):
        answer = answer_for(three(f"{gate} q;", 1), three(gadget, 2, 1), notion="states")
        assert answer.verdict == verdict


@pytest.mark.parametrize("start", ["reset q;", "h q; reset q;", "h q; t q; reset q[0];"])
def test_a_phase_is_seen_in_wide_circuits(start):
    chain = start + "h q[0];" + "".join(f"cx q[{i}], q[{i + 1}];" for i in range(29))
    first, same, other = (two(chain + end, 30) for end in ("s q[7];", "t q[7]; t q[7];", ""))
    assert answer_for(first, same).verdict == "equivalent"
    assert answer_for(first, other).verdict == "not equivalent"


def test_what_a_reset_discards_is_no_difference_between_wide_circuits():
    chain = "".join(f"ccx q[{i}], q[{i + 1}], q[{i + 2}];" for i in range(28))
    borrowing = f"{chain} cx q[29], q[30]; reset q[30];"
    assert answer_for(two(chain, 30), two(borrowing, 31), inputs=()).verdict == "equivalent"
    flipped = f"{chain} x q[30]; reset q[30];"
    assert answer_for(two(chain, 30), two(flipped, 31)).verdict != "not equivalent"


def test_the_wide_methods_never_contradict_the_matrices():
    rng, verdicts = random.Random(0), set()
    pool = [f"{g} q[{i}];" for g in ("h", "s", "t", "x", "reset", "reset") for i in range(2)]
    pool += ["cx q[0], q[1];", "cx q[1], q[0];"] * 2
    for _ in range(150):
        body = rng.choices(pool, k=6)
        cut = rng.randrange(6)
        texts = ("".join(each) for each in (body, body[:cut] + body[cut + 1 :]))
        circuits = (qasm.read_text(two(text)).circuit for text in texts)
        pair = Question.of_two(*circuits, inputs=range(rng.randrange(3))).pair
        if (wide := compare_wide(pair, "channels", Limits())) and wide.is_decided:
            verdicts.add(wide.verdict)
            assert wide.verdict == channels.compare_channels(pair, Limits()).verdict, body
    assert verdicts == {"equivalent", "not equivalent"}
