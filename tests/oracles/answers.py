"""Oracles are pure, so their tests make up the answers."""

import numpy as np

from qdiff.checks import Answer, Case, Request, Task
from qdiff.config.options import Options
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
