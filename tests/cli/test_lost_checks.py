"""Checks are dropped or refused at random. A command that then exits with 0 has judged it all."""

import sys
from dataclasses import replace
from random import Random

import pytest

from qdiff.cli.main import run
from qdiff.engine.sender import Sender
from qdiff.plan import Choices
from qdiff.workers import Pool
from qdiff_adapters.protocol import Estimates, Reply
from tests.running import BELL, program

# A file is known by its width, since commands derive other circuits from it.
FILES = {
    "two.qasm": BELL,
    "three.qasm": program("h q[0]; cx q[0], q[1]; cx q[1], q[2];"),
    "claim.qasm": program("x q;\n// qdiff: assert classical q", 2),
    "suite.toml": 'format = 1\n[[test]]\ninput = "00"\nexpect = { "00" = 0.5, "11" = 0.5 }\n',
}
ROUTES = "toy", "toy+optimise"
ON_BOTH = "-b toy -b toy+optimise"
VALUE = "a value"
COMMANDS = {
    f"diff two.qasm three.qasm {ON_BOTH}": {2, 3, *ROUTES},
    "diff two.qasm -b pyquil --observable Z0 --mode exact": {2, "pyquil", VALUE},
    f"reduce two.qasm {ON_BOTH}": {2, *ROUTES},
    f"regress two.qasm three.qasm {ON_BOTH}": {2, 3, *ROUTES},
    f"regress two.qasm three.qasm {ON_BOTH} --baseline b.toml --update-baseline": {2, 3, *ROUTES},
    f"releases pyquil OLD {sys.executable} two.qasm three.qasm --no-deep": {2, 3},
    "fuzz two.qasm three.qasm -b toy -b toy+bind --count 2": {2, 3, "toy", "toy+bind"},
    f"test two.qasm suite.toml {ON_BOTH}": {2, *ROUTES},
    f"test claim.qasm {ON_BOTH}": {2, *ROUTES},
    f"equiv two.qasm two.qasm {ON_BOTH} --trials 2": {*ROUTES},
    f"mutate two.qasm suite.toml {ON_BOTH} --max-mutants 3": {2, *ROUTES},
}
ROUNDS = 16


class Saboteur:
    """It drops checks from the plan and refuses requests, and notes what was really answered."""

    def __init__(self, seed):
        self.seed, self.answered = seed, set()
        self.share = (seed % 4) / 5

    def strikes(self, *subject):
        return Random(repr((self.seed, subject))).random() < self.share

    def install(self, patch):
        send, routes, estimates = Sender.send, Choices.routes, Choices.estimates

        def refusing(sender, request, options):
            answer = send(sender, request, options)
            width, route = request.case.circuit.num_qubits, str(request.route)
            kind = VALUE if isinstance(request.query, Estimates) else "outcomes"
            if self.strikes(width, route, kind):
                status = ("unsupported", "limit", "fault")[self.seed % 3]
                return replace(answer, reply=Reply(status, "simulate", message="no"))
            self.answered |= {width, route, kind}
            return answer

        def fewer_routes(choices, task):
            width = task.case.circuit.num_qubits
            return [e for e in routes(choices, task) if not self.strikes("drop", width, str(e))]

        def fewer_estimates(*arguments):
            return [] if self.strikes("drop", VALUE) else estimates(*arguments)

        patch.setattr(Sender, "send", refusing)
        patch.setattr(Sender, "send_quick_ones", lambda *_: {})
        patch.setattr(Choices, "routes", fewer_routes)
        patch.setattr(Choices, "estimates", fewer_estimates)


@pytest.fixture
def workers_that_stay(monkeypatch):
    pools = []

    def shared(*arguments, **more):
        if not pools:
            pools.append(Pool(*arguments, **more))
            pools[0].close = lambda: None
        return pools[0]

    monkeypatch.setattr("qdiff.engine.engine.Pool", shared)
    yield
    Pool.close(*pools)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda line: line.replace(sys.executable, "NEW"))
def test_no_command_passes_what_nothing_judged(command, qdiff, monkeypatch, workers_that_stay):
    monkeypatch.chdir(qdiff.folder)
    for name, text in FILES.items():
        qdiff.write(name, text)
    old = qdiff.folder / qdiff.write("old", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    old.chmod(0o755)
    statuses = set()
    for saboteur in map(Saboteur, range(ROUNDS)):
        with monkeypatch.context() as patch:
            saboteur.install(patch)
            status = run(command.replace("OLD", str(old)).split())
        assert status or COMMANDS[command] <= saboteur.answered, saboteur.seed
        statuses.add(status)
    assert {0, 2} <= statuses
