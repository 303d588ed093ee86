"""Oracles are pure, so these tests make up the answers."""

import io
from dataclasses import replace

import numpy as np
import pytest

from qdiff import reference
from qdiff.checks import Answer, Case, Request, Task
from qdiff.config.options import Options
from qdiff.excuses import excused_at_once
from qdiff.oracles.against_peers import AgainstPeers
from qdiff.oracles.entropy import Entropy
from qdiff.oracles.exact import EXACT
from qdiff.oracles.registry import guards
from qdiff.oracles.reversibility import Reversibility
from qdiff.oracles.sampled import SAMPLED
from qdiff.workers import Catalogue, Installation, parse_route
from qdiff_adapters import protocol
from qdiff_adapters.protocol import Offer, Probabilities, Promise, Reply, Shots, Size, Tally, Text
from tests.running import BELL

OPTIONS, CASE, ROUTE = Options(), Case.of_text(BELL), parse_route("toy")
ACCEPTS = protocol.Accepts(frozenset({"h", "cx"}))
OFFERS = [
    Offer("numpy", "simulate", "", {}),
    Offer("optimise", "compile", "", {}),
    Offer("qasm2", "export", "", {}, writes_qasm=True),
]
DESCRIPTION = protocol.Description({"toysdk": "1"}, ACCEPTS, ACCEPTS, OFFERS, [], [], None)
SIZE, ROOT = Size(2, 2, 4, 0), 0.5**0.5
CATALOGUE = Catalogue(Installation("toy"), DESCRIPTION)
TASK = Task(CASE, ROUTE, OPTIONS, CATALOGUE)
EXACTLY, DRAWN = Probabilities(True), Shots(1000, 0, 1)


def tally(weights, state=None, shots=0):
    state = None if state is None else np.array(state, complex).tobytes()
    keys, values = np.array([*weights]), np.array([*weights.values()], float)
    return Tally(keys.tobytes(), values.tobytes(), state, shots)


def answer(result=None, query=EXACTLY, spec="toy", case=CASE, **fields):
    route = parse_route(spec)
    fields = {"status": "ok", "sizes": [SIZE], "promises": [Promise()] * len(route.steps), **fields}
    return Answer(
        Request(case, route, query), CATALOGUE, Reply(result=result, **fields), case.circuit
    )


def export(text):
    return answer(Text(text, [(0, "c", 0), (1, "c", 1)], True), spec="toy+qasm2")


def said(verdict):
    return verdict and (verdict.status, verdict.oracle and verdict.oracle.name)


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


def test_an_alarm_from_shots_carries_its_evidence():
    fair, biased = (answer(tally({0: n, 3: 1000 - n}, shots=1000), DRAWN) for n in (490, 400))
    assert said(SAMPLED.judge(TASK, [fair])) == ("agree", None)
    assert SAMPLED.judge(TASK, [biased]).detail.evidence.p_value < 1e-6


def test_peers_that_disagree_blame_nobody():
    right, wrong, other = (answer(tally(each)) for each in ({0: 1}, {1: 1}, {2: 1}))
    oracle = AgainstPeers([ROUTE, ROUTE])
    assert oracle.judge(TASK, [wrong, right, right]).status == "differ"
    assert oracle.judge(TASK, [wrong, right, other]).status == "inconclusive"


def test_the_laws_hold_of_the_reference_and_need_none():
    alone = TASK.using(reference=False)

    def answers(law):
        for request in law.requests(alone):
            right = reference.simulate(request.case.circuit)
            weights = dict(right.probabilities.likeliest(4))
            yield answer(tally(weights, right.state), case=request.case)

    assert Reversibility().judge(alone, [*answers(Reversibility())]).status == "agree"
    assert said(Reversibility().judge(alone, [answer(tally({1: 1}))]))[1] == "reversibility"
    inputs = list(answers(Entropy()))
    assert Entropy().judge(alone, inputs).has_held
    assert said(Entropy().judge(alone, [inputs[0]] * 3)) == ("differ", "entropy")


def test_messages_keep_their_types_and_attachments_on_the_way():
    replies = [Reply("ok", result=tally({3: 1}, state), sizes=[SIZE]) for state in (None, [1])]
    stream = io.BytesIO()
    protocol.send(stream, DESCRIPTION)
    protocol.send(stream, protocol.Batch(replies))
    stream.seek(0)
    assert protocol.receive(stream.read).plain == ACCEPTS
    for sent, got in zip(replies, protocol.receive(stream.read).messages, strict=True):
        assert (got.result, got.sizes[0].operations) == (sent.result, 4)
    with pytest.raises(EOFError):
        protocol.receive(stream.read)
